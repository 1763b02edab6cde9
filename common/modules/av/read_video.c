// A frame lasts until the next one begins, so the reader stays one frame ahead. Where frames are to be skipped, it
// takes their times from the file's packets instead, and decodes only from the key frame before one that is fetched.
#include "modules/av/read_video.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "codec/format.h"
#include "modules/av/crop.h"
#include "modules/av/deinterlacer.h"
#include "modules/av/planes.h"
#include "modules/av/streams.h"
#include "modules/av/tags.h"

#include <libavutil/intreadwrite.h>
#include <libavutil/pixdesc.h>

static const double TIME_SLACK = 0.0011; // seconds; Matroska rounds times to milliseconds
enum { FASTEST_USUAL_RATE = 240 };

typedef struct {
    Demuxer *demuxer;
    StreamDecoder decoder;
    Deinterlacer deinterlacer;
    Tap *waiting_sound; // a pipe's, until the second frame is read
    ShownShape shape;
    StreamInfo info;
    Provenance provenance;
    int frames;   // read so far
    double clock; // when the next one begins

    AVFrame *current, *ahead;
    int ahead_code;  // what decoding `ahead` gave
    bool owes_ahead; // a live pipe's next frame is not waited for until it is asked for

    double *times; // when each frame begins, and then when the last ends; NULL unless frames are skipped
    int time_count;
    double *key_times; // of the frames that decoding can begin at
    int key_count;
} Video;

static double usual_seconds(const Video *video) {
    return (double)video->info.rate.denominator / video->info.rate.numerator;
}

static double time_of(const Video *video, int64_t pts) {
    double seconds = demuxer_seconds(video->demuxer, video->decoder.tap->stream, pts);
    double on_beat = round(seconds / usual_seconds(video)) * usual_seconds(video);
    return fabs(on_beat - seconds) < fmin(TIME_SLACK, av_q2d(video->decoder.stream->time_base)) ? on_beat : seconds;
}

// `duration` is in the time base, and 0 if the file does not say. An edit list may end the track inside the frame.
static double last_frame_seconds(const Video *video, int64_t pts, int64_t duration) {
    const AVStream *stream = video->decoder.stream;
    if (pts != AV_NOPTS_VALUE && stream->duration > 0 && stream->start_time != AV_NOPTS_VALUE &&
        demuxer_has_exact_times(video->demuxer)) {
        int64_t left = stream->start_time + stream->duration - pts;
        duration = left > 0 && left < duration ? left : duration;
    }
    double stated = (double)duration * av_q2d(stream->time_base);
    return stated <= 0 || fabs(stated - usual_seconds(video)) < TIME_SLACK ? usual_seconds(video) : stated;
}

static int orientation_of(const int32_t *matrix) {
    if (!matrix)
        return 1;
    if (llabs(matrix[1]) <= llabs(matrix[0])) {
        if (matrix[0] < 0)
            return matrix[4] < 0 ? 3 : 2;
        return matrix[4] < 0 ? 4 : 1;
    }
    if (matrix[1] > 0)
        return matrix[3] > 0 ? 5 : 6;
    return matrix[3] < 0 ? 7 : 8;
}

static bool settle_shape(Video *video, AVFrame *first, Error *error) {
    AVStream *stream = video->decoder.stream;
    AVRational aspect = av_guess_sample_aspect_ratio(video->demuxer->context, stream, first);
    video->shape.coded = (Size){first->width, first->height};
    Rect crop = video->shape.crop = crop_find(video->demuxer, stream, video->shape.coded, &aspect);
    double width = aspect.num > 0 ? round(crop.width * av_q2d(aspect)) : crop.width;
    const AVFrameSideData *own_matrix = av_frame_get_side_data(first, AV_FRAME_DATA_DISPLAYMATRIX);
    video->shape.size = (Size){(int)clamp(width, 1, INT_MAX), crop.height};
    video->shape.orientation =
        orientation_of(own_matrix ? (const int32_t *)own_matrix->data : libav_display_matrix(stream));
    return frame_check_size(video->shape.size.width, video->shape.size.height, error);
}

static Ratio usual_rate(const Video *video) {
    AVRational rate = av_guess_frame_rate(video->demuxer->context, video->decoder.stream, NULL);
    if (rate.num <= 0 || rate.den <= 0 || av_q2d(rate) > FASTEST_USUAL_RATE)
        rate = video->decoder.stream->avg_frame_rate;
    return rate.num > 0 && rate.den > 0 ? (Ratio){rate.num, rate.den} : (Ratio){25, 1};
}

static int by_time(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

// False if a packet has no time, or the file has a fault; decoding then finds out the rest.
static bool list_times(Video *video, Demuxer *demuxer, AVPacket *packet) {
    Error ignored;
    Tap *tap = demuxer_tap(demuxer, video->decoder.tap->stream, NULL, &ignored);
    double end = 0;
    int code = AVERROR(ENOMEM);
    for (; tap && (code = demuxer_next(demuxer, tap, INFINITY, packet)) == 0; av_packet_unref(packet)) {
        if (packet->flags & AV_PKT_FLAG_DISCARD)
            continue;
        double *time = packet->pts == AV_NOPTS_VALUE ? NULL : ARRAY_PUSH(video->times, video->time_count, &ignored);
        if (!time)
            return false;
        *time = time_of(video, packet->pts);
        if (packet->flags & AV_PKT_FLAG_KEY) {
            double *key_time = ARRAY_PUSH(video->key_times, video->key_count, &ignored);
            if (!key_time)
                return false;
            *key_time = *time;
        }
        if (*time >= video->times[0] && *time >= video->clock) {
            video->clock = *time;
            end = *time + last_frame_seconds(video, packet->pts, packet->duration);
        }
    }
    double *last =
        code == AVERROR_EOF && video->time_count > 0 ? ARRAY_PUSH(video->times, video->time_count, &ignored) : NULL;
    if (!last)
        return false;
    *last = end;
    qsort(video->times, (size_t)video->time_count, sizeof *video->times, by_time);
    for (int i = 1; i < video->time_count; i++)
        if (video->times[i] <= video->times[i - 1])
            return false;
    return true;
}

static void try_listing_times(Video *video) {
    Error ignored;
    Demuxer *demuxer = demuxer_open_again(video->demuxer, &ignored);
    AVPacket *packet = av_packet_alloc();
    if (!demuxer || !packet || !list_times(video, demuxer, packet)) {
        free(video->times);
        video->times = NULL;
    }
    video->clock = 0;
    av_packet_free(&packet);
    demuxer_release(demuxer);
}

static void decode_ahead(Video *video) {
    video->ahead_code = deinterlacer_next(&video->deinterlacer, &video->decoder, video->ahead);
}

static bool fail_ahead(const Video *video, Error *error) {
    if (video->ahead_code == AVERROR_EOF && !video->demuxer->file.complained)
        return FAIL(error, "holds no frames");
    return demuxer_fail(video->demuxer, "video", video->decoder.latest, error);
}

static bool tap_streams(Video *video, Error *error) {
    Demuxer *demuxer = video->demuxer;
    int picture = demuxer_best_stream(demuxer, AVMEDIA_TYPE_VIDEO);
    int sound = demuxer_best_stream(demuxer, AVMEDIA_TYPE_AUDIO);
    if (picture < 0 && sound >= 0)
        return FAIL_BECAUSE(error, CAUSE_SOUND_AS_PICTURE, "holds sound and no picture");
    if (picture < 0)
        return FAIL(error, "holds no picture");
    const AVCodecParameters *parameters = demuxer->context->streams[picture]->codecpar;
    if (parameters->width > 0 && !frame_check_size(parameters->width, parameters->height, error))
        return false;
    Tap *tap = demuxer_tap(demuxer, picture, NULL, error);
    if (!tap || !decoder_open(&video->decoder, demuxer, tap, error))
        return false;
    if (sound < 0 || demuxer->file.seeks)
        return true;
    video->waiting_sound = demuxer_tap(demuxer, sound, NULL, error);
    return video->waiting_sound;
}

// Decodes up to the last frame that begins no later than `seconds`, into `ahead` or, with the next, into `current`.
static void pass_frames_before(Video *video, double seconds) {
    while (video->ahead_code == 0 && video->ahead->pts != AV_NOPTS_VALUE &&
           time_of(video, video->ahead->pts) <= seconds) {
        FFSWAP(AVFrame *, video->current, video->ahead);
        decode_ahead(video);
        if (video->waiting_sound)
            demuxer_drop_before(video->demuxer, video->waiting_sound, time_of(video, video->current->pts) - 1);
    }
}

// Returns whether it moved.
static bool seek_video(Video *video, double seconds) {
    if (!decoder_seek(&video->decoder, seconds))
        return false;
    av_frame_unref(video->current);
    deinterlacer_close(&video->deinterlacer);
    decode_ahead(video);
    return true;
}

// Whether a seek would land beyond what has been decoded.
static bool has_key_frame_before(const Video *video, double seconds) {
    double decoded = video->decoder.latest + SEEK_MARGIN_SECONDS;
    for (int i = 0; decoded < seconds && i < video->key_count; i++)
        if (video->key_times[i] > decoded && video->key_times[i] <= seconds - SEEK_MARGIN_SECONDS)
            return true;
    return false;
}

static bool open_video(ImageStream *stream, Source *source, Error *error) {
    Video *video = stream->state = memory_zeroed(1, sizeof *video, error);
    if (!video)
        return false;
    video->current = av_frame_alloc();
    video->ahead = av_frame_alloc();
    if (!video->current || !video->ahead)
        return FAIL(error, "out of memory");
    const char *container = stream->format->container;
    bool has_index_at_end = strcmp(container, "mov") == 0 || strcmp(container, "mp4") == 0;
    video->demuxer = demuxer_open(
        source, (DemuxerRules){container, stream->options.lenient, has_index_at_end, stream->options.is_live}, error);
    if (!video->demuxer || !tap_streams(video, error))
        return false;
    video->decoder.sample_seconds = stream->options.sample_seconds;
    if (stream->options.skims) {
        video->decoder.codec->skip_frame = stream->options.sample_seconds > 0 ? AVDISCARD_DEFAULT : AVDISCARD_NONREF;
        video->decoder.codec->skip_loop_filter = AVDISCARD_ALL;
    }
    video->info = (StreamInfo){.animated = true, .rate = usual_rate(video)};
    video->info.seconds = fmax((double)video->demuxer->context->duration / AV_TIME_BASE, 0);
    video->provenance = tags_read(video->demuxer->context->metadata);
    decode_ahead(video);
    if (video->ahead_code < 0)
        return fail_ahead(video, error);
    uint64_t layout = av_pix_fmt_desc_get(video->ahead->format)->flags;
    video->info.has_alpha = layout & AV_PIX_FMT_FLAG_ALPHA && !(layout & AV_PIX_FMT_FLAG_PAL);
    video->info.further = streams_count_further(video->demuxer);
    video->info.sound_overhang = streams_sound_overhang(video->demuxer);
    if (stream->options.may_skip && demuxer_has_exact_times(video->demuxer))
        try_listing_times(video);
    return settle_shape(video, video->ahead, error);
}

static void time_listed_frame(Video *video, Packet *packet) {
    packet->seconds = video->times[video->frames + 1] - video->clock;
    packet->is_last = video->frames + 2 == video->time_count;
}

static void time_decoded_frame(Video *video, Packet *packet) {
    packet->is_last = video->ahead_code == AVERROR_EOF;
    if (video->ahead_code < 0)
        packet->seconds = last_frame_seconds(video, video->current->pts, libav_frame_duration(video->current));
    else if (video->ahead->pts != AV_NOPTS_VALUE)
        packet->seconds = time_of(video, video->ahead->pts) - video->clock;
    if (packet->seconds <= 0)
        packet->seconds = usual_seconds(video);
}

// It is taken to last as long as usual. The next one makes up for that, by a gap or by being short.
static void take_live_frame(Video *video, Packet *packet) {
    FFSWAP(AVFrame *, video->current, video->ahead);
    video->owes_ahead = true;
    double late = video->current->pts == AV_NOPTS_VALUE ? 0 : time_of(video, video->current->pts) - video->clock;
    late = fabs(late) < TIME_SLACK ? 0 : late;
    packet->lead = fmax(late, 0);
    packet->seconds = fmax(usual_seconds(video) + fmin(late, 0), usual_seconds(video) / 4);
    video->clock += packet->lead;
}

static bool decode_frame(Video *video, double start, Packet *packet, Error *error) {
    av_frame_unref(video->current);
    if (video->frames == 0 && start > 0) {
        seek_video(video, start);
        pass_frames_before(video, start);
    }
    if (video->current->data[0]) {
        packet->lead = fmax(time_of(video, video->current->pts), 0);
        video->clock = packet->lead;
    } else if (video->ahead_code == 0 && video->demuxer->is_live) {
        take_live_frame(video, packet);
        return true;
    } else if (video->ahead_code == 0) {
        FFSWAP(AVFrame *, video->current, video->ahead);
        decode_ahead(video);
    } else {
        return fail_ahead(video, error);
    }
    time_decoded_frame(video, packet);
    return true;
}

static bool take_frame(ImageStream *stream, Packet *packet, Error *error) {
    Video *video = stream->state;
    if (video->frames > 0) {
        demuxer_untap(video->demuxer, video->waiting_sound);
        video->waiting_sound = NULL;
    }
    if (video->times)
        time_listed_frame(video, packet);
    else if (!decode_frame(video, stream->options.start, packet, error))
        return false;
    video->frames++;
    video->clock += packet->seconds;
    packet->info = video->info;
    packet->size = video->shape.size;
    packet->provenance = video->provenance;
    return true;
}

static bool read_frame(ImageStream *stream, Packet *packet, Error *error) {
    if (!stream->state && !open_video(stream, &stream->source, error))
        return false;
    if (!take_frame(stream, packet, error))
        return false;
    stream->ended = packet->is_last;
    return true;
}

static bool fetch_frame(ImageStream *stream, Packet *packet, Error *error) {
    Video *video = stream->state;
    if (video->times) {
        double seconds = video->times[video->frames - 1];
        if (has_key_frame_before(video, seconds))
            seek_video(video, seconds);
        pass_frames_before(video, seconds + 1e-6);
        bool is_behind = !video->current->data[0] || time_of(video, video->current->pts) < seconds - 1e-6;
        if (is_behind && video->ahead_code < 0 && (video->ahead_code != AVERROR_EOF || !video->current->data[0]))
            return fail_ahead(video, error);
    }
    const AVFrame *frame = video->current->data[0] ? video->current : video->ahead;
    if (stream->options.skims && stream->options.sample_seconds == 0)
        return planes_keep_few_rows(frame, video->shape, packet, error);
    return planes_keep(frame, video->shape, packet, error);
}

static bool go_back(ImageStream *stream, int index) {
    Video *video = stream->state;
    if (!video->times)
        return false;
    bool has_passed_it = video->current->data[0] && time_of(video, video->current->pts) > video->times[index] + 1e-6;
    if (has_passed_it && !seek_video(video, video->times[index]))
        return false;
    video->frames = index;
    video->clock = index > 0 ? video->times[index] : 0;
    stream->ended = false;
    return true;
}

static bool more_frames(ImageStream *stream) {
    Video *video = stream->state;
    if (video->owes_ahead)
        decode_ahead(video);
    video->owes_ahead = false;
    return video->times ? video->frames + 1 < video->time_count : video->ahead_code != AVERROR_EOF;
}

static void close_video(void *state) {
    Video *video = state;
    deinterlacer_close(&video->deinterlacer);
    decoder_close(&video->decoder);
    if (video->demuxer) {
        demuxer_untap(video->demuxer, video->decoder.tap);
        demuxer_untap(video->demuxer, video->waiting_sound);
        video->demuxer->file.source = NULL;
    }
    demuxer_release(video->demuxer);
    av_frame_free(&video->current);
    av_frame_free(&video->ahead);
    free(video->times);
    free(video->key_times);
    free(video);
}

Demuxer *read_video_demuxer(const ImageStream *stream, const Tap **sound) {
    const Video *video = stream->state;
    *sound = video->waiting_sound;
    return video->demuxer;
}

// At first the packet holds the whole file.
static bool open_animation(ImageStream *stream, const Packet *packet, Error *error) {
    Source source;
    bool ok =
        source_open_memory(&source, stream->source.name, &packet->bytes, error) && open_video(stream, &source, error);
    source_close(&source);
    if (!ok)
        return false;
    Video *video = stream->state;
    const uint8_t *control = memmem(packet->bytes.data, packet->bytes.size, "acTL", 4);
    video->info.plays = (int)FFMIN(AV_RB32(control + 8), UINT16_MAX);
    return true;
}

static bool read_animation_frame(ImageStream *stream, Packet *packet, Error *error) {
    stream->options.start = 0;
    if (!stream->state && !open_animation(stream, packet, error))
        return false;
    if (!take_frame(stream, packet, error))
        return false;
    reader_set_delay(packet, packet->seconds);
    return true;
}

PROCESS_WIDE const ImageReader reader_video = {.read = read_frame,
                                               .fetch = fetch_frame,
                                               .go_back = go_back,
                                               .decode = planes_convert,
                                               .more = more_frames,
                                               .close = close_video};
PROCESS_WIDE const ImageReader reader_apng = {.read = read_animation_frame,
                                              .fetch = fetch_frame,
                                              .decode = planes_convert,
                                              .more = more_frames,
                                              .close = close_video};
