#include "media/file_clip.h"

#include "base/memory.h"
#include "codec/jpeg/jpeg.h"
#include "media/frame_index.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A rough figure for a frame in flight, which is all that it needs if a stage then shrinks it.
enum { DECODING_BYTES_PER_PIXEL = 16 };

// A frame that has been read and not yet requested.
typedef struct {
    Packet packet;
    int index;
    bool is_held;
} HeldPacket;

typedef struct {
    ImageStream stream;
    int next;           // the frame that the stream gives next
    HeldPacket held[2]; // the last two, by the parity of their numbers
} OpenFile;

typedef struct {
    Clip clip;
    const char *path;
    const FileOptions *options;
    off_t stdin_start; // where standard input stood before anything read it
    OpenFile *file;    // NULL while it rests
    FileHeader header;
    FrameIndex index;
    int last;     // the number of the last frame, once that is known; else -1
    Error *fault; // that stands in the place of the first frame not in the index
    bool has_ended;
    bool wants_sound[SOUND_USES];
    TrackCursor sounds[SOUND_USES];
} FileClip;

static void close_file(FileClip *self) {
    if (!self->file)
        return;
    image_stream_close(&self->file->stream);
    for (int i = 0; i < COUNT_OF(self->file->held); i++)
        packet_free(&self->file->held[i].packet);
    free(self->file);
    self->file = NULL;
}

// A file that is opened again is being read out of order, so it learns where its frames are.
static bool open_file(FileClip *self, Error *error) {
    ReadOptions reading = self->options->reading;
    bool is_again = self->index.count > 0;
    if (is_again && !self->clip.can_seek)
        return FAIL(error, "cannot go back in a pipe");
    close_file(self);
    if (is_again && strcmp(self->path, "-") == 0)
        lseek(STDIN_FILENO, self->stdin_start, SEEK_SET);
    reading.may_skip |= is_again && reading.start == 0;
    self->file = memory_zeroed(1, sizeof *self->file, error);
    if (self->file && image_stream_open(&self->file->stream, self->path, reading, error))
        return true;
    close_file(self);
    return false;
}

static bool note_new_frame(FileClip *self, const Packet *packet, Error *error) {
    if (self->index.count == 0)
        self->header =
            (FileHeader){packet->format, packet->info, packet->seconds, packet->is_last, packet->is_cut_down};
    if (packet->is_last && self->file->stream.ended)
        self->last = self->index.count;
    if (self->options->reading.is_live && !self->clip.can_seek)
        frame_index_forget_old(&self->index);
    return frame_index_add(&self->index, packet, self->options->unstated_seconds, error);
}

// Sets *got to false at the end.
static bool read_packet(FileClip *self, bool *got, Error *error) {
    OpenFile *file = self->file;
    HeldPacket *held = &file->held[file->next % 2];
    *got = image_stream_more(&file->stream);
    if (!*got)
        return true;
    held->index = file->next;
    held->is_held = *got = image_stream_read(&file->stream, &held->packet, error);
    if (!*got) {
        if (file->next == 0)
            return false;
        bool is_forgiven = self->options->reading.lenient && error->kind == ERROR_TRUNCATED;
        return is_forgiven || FAIL_IN(error, "frame %d", file->next);
    }
    return file->next++ < self->index.count || note_new_frame(self, &held->packet, error);
}

// Reads on until frame `index` is the last that was read, or there are no more.
static bool read_up_to(FileClip *self, int index, bool *got, Error *error) {
    bool ok = self->file || open_file(self, error);
    for (*got = true; ok && *got && self->file->next <= index;)
        ok = read_packet(self, got, error);
    return ok || FAIL_IN(error, "%s", source_name(self->path));
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    FileClip *self = (FileClip *)clip;
    if (index >= self->index.count && self->fault) {
        *error = *self->fault;
        return false;
    }
    if (index >= self->index.count && !self->has_ended) {
        bool got;
        if (!read_up_to(self, index, &got, error)) {
            if ((self->fault = malloc(sizeof *error)))
                *self->fault = *error;
            return false;
        }
        self->has_ended = !got;
    }
    *exists = index < self->index.count;
    if (!*exists)
        return true;
    *info = frame_index_info(&self->index, index);
    info->name = self->path;
    info->label = source_name(self->path);
    info->is_last = index == self->last;
    return true;
}

// A reader that fetches can give only the frame that it read last.
static bool holds_packet(const OpenFile *file, int index) {
    const HeldPacket *held = &file->held[index % 2];
    if (!held->is_held || held->index != index)
        return false;
    return !held->packet.reader->fetch || (index == file->next - 1 && file->stream.state);
}

static bool go_back(FileClip *self, int index, Error *error) {
    ImageStream *stream = &self->file->stream;
    bool is_one_video = stream->state && stream->images == 1 && stream->reader->go_back;
    if (!is_one_video || !stream->reader->go_back(stream, index))
        return open_file(self, error) || FAIL_IN(error, "%s", source_name(self->path));
    self->file->next = index;
    return true;
}

static bool take_packet(FileClip *self, int index, Packet *packet, Error *error) {
    if (self->file && index < self->file->next && !holds_packet(self->file, index) && !go_back(self, index, error))
        return false;
    bool got;
    if (!read_up_to(self, index, &got, error))
        return false;
    if (!got)
        return FAIL(error, "%s: it changed while it was being read", source_name(self->path));
    HeldPacket *held = &self->file->held[index % 2];
    if (!image_stream_fetch(&self->file->stream, &held->packet, error))
        return FAIL_IN(error, "%s", source_name(self->path));
    *packet = held->packet;
    *held = (HeldPacket){0};
    return true;
}

typedef struct {
    Packet packet;
    FrameNeeds needs;
    bool keeps_pixel_shape;
} Decoding;

static void free_decoding(void *data) {
    packet_free(&((Decoding *)data)->packet);
}

static bool is_plain_jpeg(const Packet *packet) {
    return packet->format == format_by_extension("jpeg") && jpg_is_plain(packet->bytes.data, packet->bytes.size);
}

static bool decode(Request *request, Error *error) {
    Decoding *work = request->data;
    Packet *packet = &work->packet;
    Frame *frame = &request->frame;
    bool gives_jpeg = work->needs.source_jpeg && is_plain_jpeg(packet);
    if (work->needs.pixels || !gives_jpeg) {
        if (!packet_decode(packet, error) || (!work->keeps_pixel_shape && !packet_square_pixels(packet, error)))
            return false;
        frame_swap(frame, &packet->frame);
    } else {
        *frame = (Frame){packet->size.width, packet->size.height, 3, .info = frame->info};
    }
    frame->info.provenance = packet->provenance;
    if (!gives_jpeg)
        return true;
    if (!frame_add_extras(frame, error))
        return false;
    frame->extras->source_jpeg = packet->bytes;
    packet->bytes = (Buffer){0};
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    FileClip *self = (FileClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    if (!needs_picture(needs))
        return request_new(&info, NULL, 0, error);
    Request *request = request_new(&info, decode, sizeof(Decoding), error);
    if (!request)
        return NULL;
    Decoding *work = request->data;
    request->free_data = free_decoding;
    request->bytes = DECODING_BYTES_PER_PIXEL * size_area(info.size);
    if (!take_packet(self, index, &work->packet, error)) {
        request_release(request);
        return NULL;
    }
    work->needs = needs;
    work->keeps_pixel_shape = self->options->keeps_pixel_shape;
    work->packet.fit = needs.fit;
    work->packet.info.yuv.bt709 = self->options->is_bt709;
    return request;
}

static bool open_track(FileClip *self, SoundUse use, Error *error) {
    const TrackReader *calls = sound_track_reader(error);
    if (!calls)
        return false;
    bool got;
    bool is_inside_video = self->file && self->file->stream.state;
    if (!is_inside_video && (!open_file(self, error) || !read_packet(self, &got, error)))
        return false;
    self->sounds[use] = (TrackCursor){calls, NULL, source_name(self->path), self->clip.can_seek};
    return calls->open_beside(&self->file->stream, &self->sounds[use].track, error);
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    FileClip *self = (FileClip *)clip;
    FileHeader header;
    if (!file_clip_header(clip, &header, error))
        return false;
    if (header.format->is_video && !self->sounds[use].calls && !open_track(self, use, error))
        return FAIL_IN(error, "%s", source_name(self->path));
    self->wants_sound[use] = true;
    *format = track_cursor_format(&self->sounds[use]);
    return true;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    FileClip *self = (FileClip *)clip;
    bool has_rested = self->wants_sound[span.use] && !self->sounds[span.use].calls;
    if (has_rested && !open_sound(clip, span.use, &(SoundFormat){0}, error))
        return false;
    return track_cursor_read(&self->sounds[span.use], span, sound, error);
}

static void close_all(FileClip *self) {
    for (SoundUse use = 0; use < SOUND_USES; use++)
        track_cursor_close(&self->sounds[use]);
    close_file(self);
}

static void rest(Clip *clip) {
    FileClip *self = (FileClip *)clip;
    if (clip->can_seek || self->has_ended)
        close_all(self);
}

static void close_clip(Clip *clip) {
    FileClip *self = (FileClip *)clip;
    close_all(self);
    frame_index_free(&self->index);
    free(self->fault);
}

// A missing file passes for one that seeks, so that reading reports it.
Clip *file_clip(const char *path, const FileOptions *options, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, rest, close_clip};
    FileClip *self = clip_new(&kind, sizeof *self, NULL, error);
    if (!self)
        return NULL;
    bool is_stdin = strcmp(path, "-") == 0;
    struct stat status;
    self->clip.can_seek =
        (is_stdin ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0 || S_ISREG(status.st_mode);
    self->path = path;
    self->options = options;
    self->stdin_start = is_stdin ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0;
    self->last = -1;
    return &self->clip;
}

bool file_clip_header(Clip *clip, FileHeader *header, Error *error) {
    FrameInfo first;
    if (!clip_info(clip, 0, &first, error))
        return false;
    *header = ((FileClip *)clip)->header;
    return true;
}

TrackCursor *file_clip_track(Clip *clip) {
    return &((FileClip *)clip)->sounds[SOUND_FOR_OUTPUT];
}
