#include "modules/av/demuxer.h"

#include "base/memory.h"
#include "base/text.h"
#include "image/frame.h"
#include "io/spool.h"

#include <fcntl.h>
#include <libavutil/avstring.h>
#include <libavutil/intreadwrite.h>
#include <unistd.h>

enum { MOST_QUEUED_BYTES = 128 << 20, LIVE_PROBED_FRAMES = 3 };
static const double LOOK_AHEAD_SECONDS = 1.5, CLOCK_BREAK_SECONDS = 10;

// Sound that leads the picture by less than this is a codec's run-in, and is no reason to hold the first frame.
static const double RUN_IN_SECONDS = 0.1;

// None of these opens another file.
static const char SOUND_CONTAINERS[] = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dts,dv,eac3,flac,flv,libmodplug,libopenmpt,"
                                       "matroska,mov,mp3,mpeg,mpegts,mxf,nut,ogg,rm,tta,voc,w64,wav,wtv,wv";

static bool is_container(const Demuxer *demuxer, const char *names) {
    return av_match_list(demuxer->context->iformat->name, names, ',') > 0;
}

bool demuxer_has_exact_times(const Demuxer *demuxer) {
    return demuxer->file.seeks && is_container(demuxer, "mov,matroska,nut");
}

int demuxer_best_stream(const Demuxer *demuxer, enum AVMediaType type) {
    int best = -1;
    for (int i = 0; i < (int)demuxer->context->nb_streams; i++) {
        const AVStream *stream = demuxer->context->streams[i];
        if (stream->codecpar->codec_type != type ||
            stream->disposition & (AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS))
            continue;
        bool is_default = stream->disposition & AV_DISPOSITION_DEFAULT;
        if (best < 0 || (is_default && !(demuxer->context->streams[best]->disposition & AV_DISPOSITION_DEFAULT)))
            best = i;
    }
    return best;
}

static void find_origin(Demuxer *demuxer) {
    const AVFormatContext *context = demuxer->context;
    bool is_text = context->nb_streams > 0 && context->streams[0]->codecpar->codec_type == AVMEDIA_TYPE_SUBTITLE;
    if (context->start_time != AV_NOPTS_VALUE && !is_text)
        demuxer->origin = (double)context->start_time / AV_TIME_BASE;
    int picture = demuxer_best_stream(demuxer, AVMEDIA_TYPE_VIDEO);
    if (picture < 0 || context->streams[picture]->start_time == AV_NOPTS_VALUE)
        return;
    double delay = demuxer_seconds(demuxer, picture, context->streams[picture]->start_time);
    if (delay < RUN_IN_SECONDS)
        demuxer->origin += delay;
}

// Studying the streams decodes some of each, so the decoders get the limit on pixels.
static int study_streams(AVFormatContext *context) {
    unsigned count = context->nb_streams;
    AVDictionary **options = av_calloc(count + 1, sizeof(AVDictionary *));
    if (!options)
        return AVERROR(ENOMEM);
    for (unsigned i = 0; i < count; i++)
        av_dict_set_int(&options[i], "max_pixels", libav_max_pixels(), 0);
    int code = avformat_find_stream_info(context, options);
    for (unsigned i = 0; i < count; i++)
        av_dict_free(&options[i]);
    av_free(options);
    return code;
}

// An index that points past the end tells of truncation before any work is done.
static bool check_index(const Demuxer *demuxer, Error *error) {
    if (demuxer->lenient || !demuxer->file.seeks || !is_container(demuxer, "mov"))
        return true;
    int64_t size = avio_size(demuxer->context->pb);
    double lost_from = INFINITY;
    for (int i = 0; i < (int)demuxer->context->nb_streams; i++) {
        AVStream *stream = demuxer->context->streams[i];
        for (int n = avformat_index_get_entries_count(stream) - 1; n >= 0; n--) {
            const AVIndexEntry *entry = avformat_index_get_entry(stream, n);
            if (entry->pos + entry->size <= size)
                break;
            lost_from = fmin(lost_from, demuxer_seconds(demuxer, i, entry->timestamp));
        }
    }
    return isinf(lost_from) || libav_fail_damaged(error, "file", lost_from);
}

static bool refuse_header(const Demuxer *demuxer, const AVInputFormat *container, Error *error) {
    if (demuxer->file.failure)
        return FAIL(error, "%s", strerror(demuxer->file.failure));
    if (!container)
        return FAIL_BECAUSE(error, CAUSE_UNKNOWN_CONTENT, "not a sound or video file, or a damaged one");
    return FAIL(error, "damaged or truncated: its header or its index cannot be read");
}

static bool open_context(Demuxer *demuxer, const AVInputFormat *container, Error *error) {
    if (!av_file_open(&demuxer->file, false, error))
        return false;
    demuxer->context = avformat_alloc_context();
    if (!demuxer->context)
        return FAIL(error, "out of memory");
    av_file_attach(&demuxer->file, demuxer->context);
    AVDictionary *options = NULL;
    av_dict_set(&options, "protocol_whitelist", "none", 0);
    av_dict_set(&options, "default_fps", "10", 0); // for an APNG's delays of 0
    if (demuxer->is_live)
        av_dict_set_int(&options, "fpsprobesize", LIVE_PROBED_FRAMES, 0);
    if (!container)
        av_dict_set(&options, "format_whitelist", SOUND_CONTAINERS, 0);
    int code = avformat_open_input(&demuxer->context, "", container, &options);
    av_dict_free(&options);
    // A NUT that was written to a pipe has no index, and the search for one is no fault.
    if (code >= 0 && is_container(demuxer, "nut"))
        demuxer->file.complained = false;
    if (code >= 0)
        code = study_streams(demuxer->context);
    if (code == AVERROR(ENOMEM))
        return FAIL(error, "out of memory");
    if (code < 0)
        return refuse_header(demuxer, container, error);
    for (unsigned i = 0; i < demuxer->context->nb_streams; i++)
        demuxer->context->streams[i]->discard = AVDISCARD_ALL;
    find_origin(demuxer);
    return check_index(demuxer, error);
}

static Demuxer *new_demuxer(bool lenient, Error *error) {
    Demuxer *demuxer = memory_zeroed(1, sizeof *demuxer, error);
    if (demuxer)
        *demuxer = (Demuxer){.file.fd = -1, .lenient = lenient, .users = 1};
    return demuxer;
}

static bool share_descriptor(AvFile *file, int fd, int64_t base, Error *error) {
    *file = (AvFile){.fd = fcntl(fd, F_DUPFD_CLOEXEC, 0), .seeks = true, .base = base};
    return file->fd >= 0 || FAIL(error, "%s", strerror(errno));
}

static bool take_source(AvFile *file, Source *source, bool must_seek, Error *error) {
    if (source->is_regular)
        return share_descriptor(file, source->fd, lseek(source->fd, 0, SEEK_CUR) - (off_t)(source->end - source->at),
                                error);
    if (!must_seek) {
        file->source = source;
        return true;
    }
    bool ended;
    *file = (AvFile){.fd = spool_create(error), .seeks = true};
    if (file->fd < 0 || !spool_fill(file->fd, source, SPOOL_MAX_BYTES, &ended, error))
        return false;
    return ended || FAIL(error, "over the limit of %d GiB for a pipe; name a file", (int)(SPOOL_MAX_BYTES >> 30));
}

Demuxer *demuxer_open(Source *source, DemuxerRules rules, Error *error) {
    const AVInputFormat *container = rules.container ? av_find_input_format(rules.container) : NULL;
    if (rules.container && !container) {
        error_set(error, ERROR_FAILURE, "the installed libavformat cannot read %s", rules.container);
        return NULL;
    }
    Demuxer *demuxer = new_demuxer(rules.lenient, error);
    if (demuxer)
        demuxer->is_live = rules.is_live && !source->is_regular && !rules.must_seek;
    if (demuxer && take_source(&demuxer->file, source, rules.must_seek, error) &&
        open_context(demuxer, container, error))
        return demuxer;
    demuxer_release(demuxer);
    return NULL;
}

Demuxer *demuxer_open_again(const Demuxer *first, Error *error) {
    Demuxer *demuxer = new_demuxer(first->lenient, error);
    if (demuxer && share_descriptor(&demuxer->file, first->file.fd, first->file.base, error) &&
        open_context(demuxer, first->context->iformat, error))
        return demuxer;
    demuxer_release(demuxer);
    return NULL;
}

void demuxer_release(Demuxer *demuxer) {
    if (!demuxer || --demuxer->users > 0)
        return;
    for (int i = 0; i < DEMUXER_MAX_TAPS; i++)
        demuxer_untap(demuxer, &demuxer->taps[i]);
    avformat_close_input(&demuxer->context);
    av_file_close(&demuxer->file);
    if (demuxer->file.fd >= 0)
        close(demuxer->file.fd);
    free(demuxer);
}

static bool enqueue(Demuxer *demuxer, Tap *tap, const AVPacket *packet) {
    AVPacket *copy = av_packet_clone(packet);
    if (!copy || av_fifo_write(tap->queue, &copy, 1) < 0) {
        av_packet_free(&copy);
        return false;
    }
    demuxer->queued_bytes += (size_t)packet->size;
    return true;
}

// `packet` is NULL to drop it.
static bool dequeue(Demuxer *demuxer, Tap *tap, AVPacket *packet) {
    AVPacket *first;
    if (av_fifo_read(tap->queue, &first, 1) < 0)
        return false;
    demuxer->queued_bytes -= (size_t)first->size;
    if (packet)
        av_packet_move_ref(packet, first);
    av_packet_free(&first);
    return true;
}

Tap *demuxer_tap(Demuxer *demuxer, int stream, const Tap *like, Error *error) {
    Tap *tap = demuxer->taps;
    while (tap->queue && tap < demuxer->taps + DEMUXER_MAX_TAPS - 1)
        tap++;
    *tap = (Tap){av_fifo_alloc2(16, sizeof(AVPacket *), AV_FIFO_FLAG_AUTO_GROW), stream};
    bool ok = tap->queue;
    if (ok)
        av_fifo_auto_grow_limit(tap->queue, INT_MAX);
    AVPacket *packet;
    for (size_t i = 0; ok && like && av_fifo_peek(like->queue, &packet, 1, i) >= 0; i++)
        ok = enqueue(demuxer, tap, packet);
    demuxer->context->streams[stream]->discard = AVDISCARD_DEFAULT;
    if (!ok)
        error_set(error, ERROR_FAILURE, "out of memory");
    return ok ? tap : NULL;
}

void demuxer_untap(Demuxer *demuxer, Tap *tap) {
    while (tap && tap->queue)
        if (!dequeue(demuxer, tap, NULL))
            av_fifo_freep2(&tap->queue);
}

void demuxer_drop_before(Demuxer *demuxer, Tap *tap, double seconds) {
    AVPacket *first;
    while (av_fifo_peek(tap->queue, &first, 1, 0) >= 0 && demuxer_seconds(demuxer, tap->stream, first->pts) < seconds)
        dequeue(demuxer, tap, NULL);
}

// Recordings that were joined with cat start their clocks again.
static void follow_clock(Demuxer *demuxer, AVPacket *packet) {
    if (packet->dts == AV_NOPTS_VALUE)
        return;
    double seconds = demuxer_seconds(demuxer, packet->stream_index, packet->dts) - demuxer->shift;
    double jump = seconds - demuxer->latest;
    if (is_container(demuxer, "mpeg,mpegts") && (jump > CLOCK_BREAK_SECONDS || jump < -LOOK_AHEAD_SECONDS))
        demuxer->shift += jump;
    else
        demuxer->latest = seconds;
    int64_t shift = llround(demuxer->shift / av_q2d(demuxer->context->streams[packet->stream_index]->time_base));
    packet->dts -= shift;
    if (packet->pts != AV_NOPTS_VALUE)
        packet->pts -= shift;
}

static bool has_its_stated_size(const AvFile *file) {
    uint8_t size[4];
    if (pread(file->fd, size, sizeof size, file->base + 4) != sizeof size)
        return false;
    return llabs(avio_size(file->context) - 8 - (int64_t)AV_RL32(size)) <= 1;
}

// An AVI that is cut between two packets has only its header's size and count to show it.
static bool ends_early(const Demuxer *demuxer) {
    const AVStream *first = demuxer->context->streams[0];
    if (is_container(demuxer, "avi") && first->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
        first->discard != AVDISCARD_ALL)
        return demuxer->file.seeks && demuxer->latest + 1 < demuxer_seconds(demuxer, 0, first->nb_frames - 1) &&
               !has_its_stated_size(&demuxer->file);
    return false;
}

static int read_packet(Demuxer *demuxer, AVPacket *packet) {
    int code = av_read_frame(demuxer->context, packet);
    if (demuxer->file.failure)
        return AVERROR(EIO);
    if (demuxer->lenient)
        return code < 0 ? AVERROR_EOF : 0;
    if (code >= 0 && packet->flags & AV_PKT_FLAG_CORRUPT && !is_container(demuxer, "mpegts,wav,w64,au,aiff,mp3"))
        return AVERROR_INVALIDDATA;
    if ((code == AVERROR_EOF && ends_early(demuxer)) ||
        (code < 0 && demuxer->file.complained && is_container(demuxer, "matroska,nut")))
        return AVERROR_INVALIDDATA;
    return code == AVERROR(EAGAIN) ? AVERROR_INVALIDDATA : code;
}

static void deal_packet(Demuxer *demuxer, AVPacket *packet) {
    int code = read_packet(demuxer, packet);
    demuxer->end = FFMIN(code, 0);
    if (!demuxer->end)
        follow_clock(demuxer, packet);
    for (Tap *tap = demuxer->taps; !demuxer->end && tap < demuxer->taps + DEMUXER_MAX_TAPS; tap++)
        if (tap->queue && tap->stream == packet->stream_index && !enqueue(demuxer, tap, packet))
            demuxer->end = AVERROR(ENOMEM);
    av_packet_unref(packet);
}

// `packet` is scratch.
static int wait_for_packet(Demuxer *demuxer, const Tap *tap, double needed_until, AVPacket *packet) {
    while (av_fifo_can_read(tap->queue) == 0) {
        if (demuxer->end)
            return demuxer->end;
        bool is_far_ahead = demuxer->latest > needed_until + LOOK_AHEAD_SECONDS ||
                            (demuxer->latest > needed_until && demuxer->queued_bytes > MOST_QUEUED_BYTES);
        if (!demuxer->file.seeks && is_far_ahead)
            return AVERROR(EAGAIN);
        deal_packet(demuxer, packet);
    }
    return 0;
}

int demuxer_next(Demuxer *demuxer, Tap *tap, double needed_until, AVPacket *packet) {
    int code = wait_for_packet(demuxer, tap, needed_until, packet);
    if (code == 0)
        dequeue(demuxer, tap, packet);
    return code;
}

int demuxer_peek(Demuxer *demuxer, const Tap *tap, double needed_until, AVPacket *packet) {
    AVPacket *first;
    int code = wait_for_packet(demuxer, tap, needed_until, packet);
    return code == 0 && av_fifo_peek(tap->queue, &first, 1, 0) >= 0 ? av_packet_ref(packet, first) : code;
}

bool demuxer_seek(Demuxer *demuxer, int stream, double seconds) {
    if (seconds <= SEEK_MARGIN_SECONDS || !demuxer_has_exact_times(demuxer))
        return false;
    double time =
        (seconds - SEEK_MARGIN_SECONDS + demuxer->origin) / av_q2d(demuxer->context->streams[stream]->time_base);
    if (av_seek_frame(demuxer->context, stream, llround(time), AVSEEK_FLAG_BACKWARD) < 0)
        return false;
    for (Tap *tap = demuxer->taps; tap < demuxer->taps + DEMUXER_MAX_TAPS; tap++)
        if (tap->queue)
            demuxer_drop_before(demuxer, tap, INFINITY);
    demuxer->end = 0;
    demuxer->file.complained = false;
    return true;
}

bool demuxer_fail(const Demuxer *demuxer, const char *what, double seconds, Error *error) {
    if (demuxer->file.failure)
        return FAIL(error, "%s", strerror(demuxer->file.failure));
    if (demuxer->end == AVERROR(ENOMEM))
        return FAIL(error, "out of memory");
    return libav_fail_damaged(error, what, seconds);
}
