#include "engine/spool.h"

#include "base/array.h"
#include "io/spool.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
    FrameInfo info;
    Size size;
    int channels;
    off_t offset;
} KeptFrame;

typedef struct {
    Clip clip;
    bool keeps_all, keeps_sound;
    int frame_file, sound_file; // -1 until they are needed
    KeptFrame *frames;          // from `first` on
    int first, count;
    off_t bytes;

    SoundFormat format; // of the output's sound; no channels if there is none
    bool has_opened_sound;
    int64_t samples; // that are kept
    Sound scratch;
} SpoolClip;

static bool make_file(int *file, Error *error) {
    if (*file < 0)
        *file = spool_create(error);
    return *file >= 0;
}

static void forget_frames(SpoolClip *self, int first) {
    self->first = first;
    self->count = 0;
    self->bytes = 0;
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    SpoolClip *self = (SpoolClip *)clip;
    if (use != SOUND_FOR_OUTPUT)
        return clip_open_sound(clip->input, use, format, error);
    if (!self->has_opened_sound && !clip_open_sound(clip->input, use, &self->format, error))
        return false;
    self->has_opened_sound = true;
    *format = self->format;
    return true;
}

static off_t sound_offset(const Sound *sound, int64_t samples) {
    return samples * sound->channels * (off_t)sizeof(float);
}

// The sound is kept in the format of `scratch`.
static bool keep_sound_up_to(SpoolClip *self, int64_t end, Error *error) {
    Sound *sound = &self->scratch;
    while (self->samples < end) {
        size_t length = (size_t)(end - self->samples < sound->rate ? end - self->samples : sound->rate);
        SoundSpan span = {SOUND_FOR_OUTPUT, ticks_of_index(self->samples, (Ratio){sound->rate, 1}), length};
        sound->samples.size = 0;
        if (!make_file(&self->sound_file, error) || !clip_read_sound(self->clip.input, span, sound, error) ||
            !spool_write_at(self->sound_file, sound_offset(sound, self->samples), sound->samples.data,
                            sound->samples.size, error))
            return false;
        self->samples += (int64_t)length;
    }
    return true;
}

// A pipe's sound must be taken as its frames pass.
static bool keep_frame_sound(SpoolClip *self, const FrameInfo *info, Error *error) {
    if (self->clip.input->can_seek || !self->keeps_sound)
        return true;
    if (!open_sound(&self->clip, SOUND_FOR_OUTPUT, &(SoundFormat){0}, error))
        return false;
    if (self->format.channels == 0)
        return true;
    sound_restart(&self->scratch, &(Sound){self->format.rate, self->format.channels});
    return keep_sound_up_to(self, ticks_in_units(info->time + info->duration, self->format.rate), error);
}

// When the file is full it starts again, so that a long pipe can still be read forwards.
static bool keep_next_frame(SpoolClip *self, FrameInfo info, Error *error) {
    Frame frame = {0};
    bool ok = make_file(&self->frame_file, error) && keep_frame_sound(self, &info, error) &&
              clip_get_frame(self->clip.input, info.index, &frame, error);
    if (ok && self->bytes + (off_t)frame_bytes(&frame) > SPOOL_MAX_BYTES)
        forget_frames(self, info.index);
    ok = ok && spool_write_at(self->frame_file, self->bytes, frame.pixels, frame_bytes(&frame), error);
    KeptFrame *kept = ok ? ARRAY_PUSH(self->frames, self->count, error) : NULL;
    if (kept) {
        info.provenance = frame.info.provenance;
        *kept = (KeptFrame){info, frame_size(&frame), frame.channels, self->bytes};
        self->bytes += (off_t)frame_bytes(&frame);
    }
    frame_free(&frame);
    return kept;
}

static bool keep_up_to(SpoolClip *self, int index, bool *exists, Error *error) {
    for (*exists = true; *exists && self->first + self->count <= index;) {
        FrameInfo info;
        if (!clip_describe(self->clip.input, self->first + self->count, &info, exists, error))
            return false;
        if (*exists && !keep_next_frame(self, info, error))
            return false;
    }
    return true;
}

bool spool_clip_holds(const Clip *clip, int index) {
    const SpoolClip *self = (const SpoolClip *)clip;
    return index >= self->first && index < self->first + self->count;
}

bool spool_clip_hold(Clip *clip, Range range, Error *error) {
    SpoolClip *self = (SpoolClip *)clip;
    if (self->keeps_all || (spool_clip_holds(clip, range.from) && spool_clip_holds(clip, range.to - 1)))
        return true;
    forget_frames(self, range.from);
    return keep_up_to(self, range.to - 1, &(bool){false}, error);
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    SpoolClip *self = (SpoolClip *)clip;
    if (clip->input->can_seek)
        return clip_describe(clip->input, index, info, exists, error);
    if (index < self->first)
        return FAIL(error, "a pipe is kept up to %d GB of pixels, and this is longer; give a file",
                    (int)(SPOOL_MAX_BYTES >> 30));
    if (!keep_up_to(self, index, exists, error))
        return false;
    if (*exists)
        *info = self->frames[index - self->first].info;
    return true;
}

// The pixels are read at once, since the file may hold others by the time that the frame is wanted.
static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    SpoolClip *self = (SpoolClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    if (self->keeps_all && index < self->first)
        forget_frames(self, 0);
    if (self->keeps_all && !keep_up_to(self, index, &(bool){false}, error))
        return NULL;
    if (!spool_clip_holds(clip, index))
        return clip_request(clip->input, index, needs, error);
    const KeptFrame *kept = &self->frames[index - self->first];
    Request *request = request_new(&kept->info, NULL, 0, error);
    if (!request || !needs_picture(needs))
        return request;
    Frame *frame = &request->frame;
    if (frame_shape(frame, kept->size.width, kept->size.height, kept->channels, error) &&
        spool_read_at(self->frame_file, kept->offset, frame->pixels, frame_bytes(frame), error))
        return request;
    request_release(request);
    return NULL;
}

// Past its last frame, a pipe's sound is silence.
static bool keep_frames_for_sound(SpoolClip *self, int64_t end, Error *error) {
    for (bool exists = true; exists && self->format.channels > 0 && self->samples < end;)
        if (!keep_up_to(self, self->first + self->count, &exists, error))
            return false;
    return true;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    SpoolClip *self = (SpoolClip *)clip;
    if (span.use != SOUND_FOR_OUTPUT || !self->keeps_sound)
        return clip_read_sound(clip->input, span, sound, error);
    int64_t first = ticks_in_units(span.start, sound->rate), end = first + (int64_t)span.length;
    if (clip->input->can_seek) {
        sound_restart(&self->scratch, sound);
        if (!keep_sound_up_to(self, end, error))
            return false;
    } else if (!keep_frames_for_sound(self, end, error)) {
        return false;
    }
    float *samples = sound_extend(sound, span.length, error);
    if (!samples || first >= self->samples)
        return samples;
    if (sound->rate != self->scratch.rate || sound->channels != self->scratch.channels)
        return FAIL(error, "the sound of a pipe that is kept cannot change its rate or its channels");
    size_t size = (size_t)sound_offset(sound, (end < self->samples ? end : self->samples) - first);
    return spool_read_at(self->sound_file, sound_offset(sound, first), samples, size, error);
}

static void close_spool(Clip *clip) {
    SpoolClip *self = (SpoolClip *)clip;
    if (self->frame_file >= 0)
        close(self->frame_file);
    if (self->sound_file >= 0)
        close(self->sound_file);
    free(self->frames);
    sound_free(&self->scratch);
}

Clip *spool_clip(Clip *input, bool keeps_sound, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, .close = close_spool};
    SpoolClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->keeps_all = !input->can_seek || input->needs_every_frame;
    self->keeps_sound = keeps_sound;
    self->frame_file = self->sound_file = -1;
    self->clip.can_seek = true;
    self->clip.needs_every_frame = false;
    return &self->clip;
}
