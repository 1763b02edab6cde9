#include "modules/av/libav.h"

#include "image/frame.h"
#include "io/sink.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 15 };

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t WrittenByte;
#else
typedef uint8_t WrittenByte;
#endif

static int open_output_again(AVFormatContext *context, AVIOContext **opened, const char *url, int flags,
                             AVDictionary **options);

// Some demuxers tell of damage only in their log, and then go on. Not every context in the process need be ours.
static void note_complaint(void *sender, int level, const char *format, va_list arguments) {
    (void)format;
    (void)arguments;
    if (level > AV_LOG_ERROR || !sender || *(const AVClass **)sender != avformat_get_class())
        return;
    const AVFormatContext *context = sender;
    if (context->io_open == open_output_again)
        ((AvFile *)context->opaque)->complained = true;
}

// Libraries are listed in the order of their loading, in which a module comes before those that it brings.
static bool was_loaded_by_host(void) {
    Dl_info ignored;
    struct link_map *own = NULL, *libav = NULL;
    dladdr1((void *)note_complaint, &ignored, (void **)&own, RTLD_DL_LINKMAP);
    dladdr1(av_version_info(), &ignored, (void **)&libav, RTLD_DL_LINKMAP);
    while (own && own != libav)
        own = own->l_prev;
    return own;
}

// There is one log in a process. Inside ffmpeg or an editor it is theirs.
static void take_over_log(void) {
    if (!process_wide->is_guest || !was_loaded_by_host())
        av_log_set_callback(note_complaint);
}

void libav_silence(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, take_over_log);
}

// To fill its buffer, libav gets what has arrived. It asks for more than that only when it needs it all.
static size_t read_stream(Source *source, uint8_t *to, size_t size) {
    const uint8_t *bytes;
    size_t ready = size <= BUFFER_BYTES ? source_peek(source, 1, &bytes) : size;
    return source_read(source, to, FFMIN(size, ready));
}

static int read_bytes(void *opaque, uint8_t *to, int size) {
    AvFile *file = opaque;
    ssize_t got = 0;
    if (file->seeks)
        got = pread(file->fd, to, (size_t)size, file->base + file->at);
    else if (file->source)
        got = (ssize_t)read_stream(file->source, to, (size_t)size);
    if (got < 0) {
        file->failure = errno;
        return AVERROR(EIO);
    }
    file->at += got;
    return got > 0 ? (int)got : AVERROR_EOF;
}

static int write_bytes(void *opaque, WrittenByte *bytes, int size) {
    AvFile *file = opaque;
    if ((file->seeks && lseek(file->fd, file->at, SEEK_SET) < 0) ||
        !sink_write_descriptor(file->fd, bytes, (size_t)size)) {
        file->failure = errno;
        return AVERROR(EIO);
    }
    file->at += size;
    return size;
}

static int64_t seek_bytes(void *opaque, int64_t offset, int whence) {
    AvFile *file = opaque;
    struct stat status;
    if (whence == AVSEEK_SIZE)
        return fstat(file->fd, &status) == 0 ? status.st_size - file->base : AVERROR(errno);
    if ((whence & ~AVSEEK_FORCE) != SEEK_SET || offset < 0 || offset > INT64_MAX / 2)
        return AVERROR(EINVAL);
    file->at = offset;
    return offset;
}

bool av_file_open(AvFile *file, bool writes, Error *error) {
    libav_silence();
    uint8_t *buffer = av_malloc(BUFFER_BYTES);
    if (buffer)
        file->context = avio_alloc_context(buffer, BUFFER_BYTES, writes, file, read_bytes, write_bytes,
                                           file->seeks ? seek_bytes : NULL);
    if (file->context)
        return true;
    av_free(buffer);
    return FAIL(error, "out of memory");
}

void av_file_close(AvFile *file) {
    if (file->context)
        av_freep(&file->context->buffer);
    avio_context_free(&file->context);
}

// A muxer that moves its index to the front opens its own output again, for reading. That is all that is allowed.
static int open_output_again(AVFormatContext *context, AVIOContext **opened, const char *url, int flags,
                             AVDictionary **options) {
    (void)url;
    (void)options;
    const AvFile *output = context->opaque;
    if (!context->oformat || flags != AVIO_FLAG_READ || !output->seeks)
        return AVERROR(EPERM);
    AvFile *again = av_mallocz(sizeof *again);
    if (!again)
        return AVERROR(ENOMEM);
    *again = (AvFile){.fd = output->fd, .seeks = true};
    Error ignored;
    if (!av_file_open(again, false, &ignored)) {
        av_free(again);
        return AVERROR(ENOMEM);
    }
    *opened = again->context;
    return 0;
}

static int close_output_again(AVFormatContext *context, AVIOContext *opened) {
    (void)context;
    AvFile *again = opened->opaque;
    av_file_close(again);
    av_free(again);
    return 0;
}

void av_file_attach(AvFile *file, AVFormatContext *context) {
    context->pb = file->context;
    context->opaque = file;
    context->flags |= AVFMT_FLAG_CUSTOM_IO;
    context->io_open = open_output_again;
    context->io_close2 = close_output_again;
}

int64_t libav_max_pixels(void) {
    return (int64_t)fmin(2 * frame_max_pixels + 1e5, INT_MAX);
}

bool libav_fail(Error *error, int code, const char *what) {
    if (code == AVERROR(ENOMEM))
        return FAIL(error, "%s: out of memory", what);
    // These are what a codec's own library, and a thread that cannot start, make of it.
    if (code == AVERROR_EXTERNAL || code == AVERROR(EAGAIN))
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "%s: out of memory, most likely", what);
    return FAIL(error, "%s: %s", what, av_err2str(code));
}

bool libav_fail_damaged(Error *error, const char *what, double seconds) {
    long tenths = lround(fmax(seconds, 0) * 10);
    return FAIL_BECAUSE(error, CAUSE_DAMAGED_INPUT, "damaged or truncated %s at %ld:%04.1f", what, tenths / 600,
                        (double)(tenths % 600) / 10);
}

#if LIBAVFORMAT_VERSION_MAJOR >= 61
int64_t libav_frame_duration(const AVFrame *frame) {
    return frame->duration;
}

void libav_rescale_filtered_duration(AVFrame *frame, AVRational from, AVRational to) {
    frame->duration = av_rescale_q(frame->duration, from, to);
}

bool libav_is_interlaced(const AVFrame *frame) {
    return frame->flags & AV_FRAME_FLAG_INTERLACED;
}

const int32_t *libav_display_matrix(const AVStream *stream) {
    const AVCodecParameters *codec = stream->codecpar;
    const AVPacketSideData *side =
        av_packet_side_data_get(codec->coded_side_data, codec->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
    return side ? (const int32_t *)side->data : NULL;
}
#else
int64_t libav_frame_duration(const AVFrame *frame) {
    return frame->pkt_duration;
}

// Filters leave pkt_duration in the stream's time base.
void libav_rescale_filtered_duration(AVFrame *frame, AVRational from, AVRational to) {
    (void)frame, (void)from, (void)to;
}

bool libav_is_interlaced(const AVFrame *frame) {
    return frame->interlaced_frame;
}

const int32_t *libav_display_matrix(const AVStream *stream) {
    return (const int32_t *)av_stream_get_side_data(stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
}
#endif
