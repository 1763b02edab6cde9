#include "modules/av/track.h"

#include "base/memory.h"
#include "modules/av/decoder.h"
#include "modules/av/muxer.h"
#include "modules/av/read_video.h"

#include <libavutil/opt.h>
#include <libswresample/swresample.h>

// A frame that is this far from where the last one ended marks a gap or an overlap; less is a container's rounding.
static const double GAP_SECONDS = 0.015;

// NUT rounds the start of its picture up, to less than a sample, so a count of samples before it is rounded down.
static const double ROUNDING_SAMPLES = 0.01;

// Packets up to this long before the start are a codec's run-in, and are copied too.
static const double RUN_IN_SECONDS = 0.09;

enum { BEST_STREAM = -1, MOST_NAMED_CHANNELS = 8, MOST_CHANNELS = 64 };

struct SoundTrack {
    Demuxer *demuxer;
    Tap *tap;
    AVPacket *next_packet; // for copying: read, and not yet due
    int64_t copied_until;

    StreamDecoder decoder;
    AVFrame *frame;
    SwrContext *converter;
    double start;     // the time of the first sample that is given
    double expected;  // the time at which the next frame should begin; NAN before the first
    Sound decoded;    // converted and not yet given; it is cleared once it all is
    size_t taken;     // of those
    int64_t given;    // samples so far
    int64_t position; // of the first one that has not been taken, counted as `given` is
    bool ended;
};

const AVStream *track_stream(const SoundTrack *track) {
    return track->demuxer->context->streams[track->tap->stream];
}

static void close_track(SoundTrack *track) {
    if (!track)
        return;
    decoder_close(&track->decoder);
    swr_free(&track->converter);
    av_frame_free(&track->frame);
    av_packet_free(&track->next_packet);
    sound_free(&track->decoded);
    demuxer_untap(track->demuxer, track->tap);
    demuxer_release(track->demuxer);
    free(track);
}

static bool begin_track(SoundTrack *track, int stream, const Tap *like, Error *error) {
    if (stream == BEST_STREAM)
        stream = demuxer_best_stream(track->demuxer, AVMEDIA_TYPE_AUDIO);
    if (stream < 0)
        return FAIL(error, "holds no sound");
    track->expected = NAN;
    track->copied_until = INT64_MIN;
    track->frame = av_frame_alloc();
    track->next_packet = av_packet_alloc();
    if (!track->frame || !track->next_packet)
        return FAIL(error, "out of memory");
    track->tap = demuxer_tap(track->demuxer, stream, like, error);
    return track->tap;
}

// Takes over a use of the demuxer, which may be NULL after a failure.
static SoundTrack *new_track(Demuxer *demuxer, int stream, const Tap *like, Error *error) {
    SoundTrack *track = demuxer ? memory_zeroed(1, sizeof *track, error) : NULL;
    if (!track) {
        demuxer_release(demuxer);
        return NULL;
    }
    track->demuxer = demuxer;
    if (begin_track(track, stream, like, error))
        return track;
    close_track(track);
    return NULL;
}

static SoundTrack *open_source(Source *source, bool lenient, Error *error) {
    return new_track(demuxer_open(source, (DemuxerRules){.lenient = lenient, .must_seek = true}, error), BEST_STREAM,
                     NULL, error);
}

SoundTrack *track_open_stream(const Demuxer *file, int stream, Error *error) {
    return new_track(demuxer_open_again(file, error), stream, NULL, error);
}

static SoundTrack *open_again(const SoundTrack *track, Error *error) {
    return track_open_stream(track->demuxer, track->tap->stream, error);
}

static bool open_beside(ImageStream *stream, SoundTrack **track, Error *error) {
    const Tap *waiting;
    Demuxer *demuxer = read_video_demuxer(stream, &waiting);
    *track = NULL;
    if (demuxer_best_stream(demuxer, AVMEDIA_TYPE_AUDIO) < 0)
        return true;
    if (demuxer->file.seeks)
        demuxer = demuxer_open_again(demuxer, error);
    else
        demuxer->users++;
    *track = new_track(demuxer, BEST_STREAM, waiting, error);
    return *track;
}

static TrackFormat describe(const SoundTrack *track) {
    const AVCodecParameters *parameters = track_stream(track)->codecpar;
    return (TrackFormat){parameters->sample_rate, parameters->ch_layout.nb_channels,
                         avcodec_get_name(parameters->codec_id)};
}

// A length that libav guesses from the bit rate can be far off, so then the packets are counted.
static bool measure(const SoundTrack *track, double *seconds, Error *error) {
    const AVFormatContext *context = track->demuxer->context;
    const AVStream *stream = track_stream(track);
    if (context->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE && context->nb_streams == 1 &&
        context->duration > 0) {
        *seconds = (double)context->duration / AV_TIME_BASE;
        return true;
    }
    SoundTrack *trial = open_again(track, error);
    if (!trial)
        return false;
    *seconds = 0;
    for (AVPacket *packet = trial->next_packet; demuxer_next(trial->demuxer, trial->tap, INFINITY, packet) == 0;
         av_packet_unref(packet))
        if (packet->pts != AV_NOPTS_VALUE)
            *seconds = demuxer_seconds(trial->demuxer, stream->index, packet->pts + packet->duration);
    close_track(trial);
    return true;
}

static bool fits(SoundTrack *track, const char *container) {
    AVPacket *first = av_packet_alloc();
    if (!first)
        return false;
    demuxer_peek(track->demuxer, track->tap, 0, first);
    bool is_taken = muxer_takes(container, track_stream(track), first);
    av_packet_free(&first);
    return is_taken;
}

static void start_at(SoundTrack *track, double seconds) {
    track->start = seconds;
}

static bool open_decoder(SoundTrack *track, const Sound *wanted, Error *error) {
    track->decoded = (Sound){wanted->rate, wanted->channels};
    track->converter = swr_alloc();
    if (!track->converter)
        return FAIL(error, "out of memory");
    if (!decoder_open(&track->decoder, track->demuxer, track->tap, error))
        return false;
    decoder_seek(&track->decoder, track->start);
    return true;
}

// A recorder's many channels have no places in a room. They go left and right in turn.
static int mix_by_turns(SwrContext *converter, const AVFrame *frame, const AVFrame *converted) {
    double matrix[2][MOST_CHANNELS] = {0};
    int from = frame->ch_layout.nb_channels, to = converted->ch_layout.nb_channels;
    if (from > MOST_CHANNELS || to > 2)
        return AVERROR(EINVAL);
    for (int c = 0; c < from; c++)
        matrix[c % to][c] = 1 / ceil((double)from / to);
    int code = swr_config_frame(converter, converted, frame);
    if (code >= 0)
        code = swr_set_matrix(converter, matrix[0], MOST_CHANNELS);
    return code < 0 ? code : swr_init(converter);
}

// `frame` is NULL at the end, for what the converter still holds. The converter takes its settings from the frames.
static int convert_frame(SoundTrack *track, AVFrame *frame, AVFrame *converted) {
    converted->format = AV_SAMPLE_FMT_FLT;
    converted->sample_rate = track->decoded.rate;
    av_channel_layout_default(&converted->ch_layout, track->decoded.channels);
    if (frame && frame->ch_layout.order != AV_CHANNEL_ORDER_NATIVE) {
        int channels = frame->ch_layout.nb_channels;
        av_channel_layout_uninit(&frame->ch_layout);
        av_channel_layout_default(&frame->ch_layout, channels);
    }
    av_opt_set_double(track->converter, "rematrix_maxval", 1, 0);
    if (frame && frame->ch_layout.nb_channels > MOST_NAMED_CHANNELS && !swr_is_initialized(track->converter))
        mix_by_turns(track->converter, frame, converted);
    int code = swr_convert_frame(track->converter, converted, frame);
    if (code >= 0 || !frame)
        return 0;
    swr_close(track->converter);
    return swr_convert_frame(track->converter, converted, frame);
}

static bool keep_samples(SoundTrack *track, AVFrame *frame, Error *error) {
    AVFrame *converted = av_frame_alloc();
    if (!converted)
        return FAIL(error, "out of memory");
    int code = convert_frame(track, frame, converted);
    bool ok = code >= 0 || libav_fail(error, code, "its sound cannot be converted");
    if (ok && converted->nb_samples > 0) {
        size_t size = (size_t)converted->nb_samples * (size_t)track->decoded.channels * sizeof(float);
        ok = buffer_append(&track->decoded.samples, converted->data[0], size, error);
    }
    av_frame_free(&converted);
    return ok;
}

// Returns the time that they took.
static double drop_samples(AVFrame *frame, int count) {
    bool is_planar = av_sample_fmt_is_planar(frame->format);
    int channels = frame->ch_layout.nb_channels;
    for (int plane = 0; plane < (is_planar ? channels : 1); plane++)
        frame->extended_data[plane] +=
            (ptrdiff_t)count * av_get_bytes_per_sample(frame->format) * (is_planar ? 1 : channels);
    frame->nb_samples -= count;
    return (double)count / frame->sample_rate;
}

// The converter begins at the start itself, so that its result is the same whether or not a container marks a codec's
// run-in. Returns whether any samples are left.
static bool place_frame(SoundTrack *track, AVFrame *frame) {
    double seconds = isnan(track->expected) ? 0 : track->expected;
    if (frame->pts != AV_NOPTS_VALUE)
        seconds = demuxer_seconds(track->demuxer, track->tap->stream, frame->pts);
    bool is_first = !swr_is_initialized(track->converter);
    double early = floor((track->start - seconds) * frame->sample_rate + ROUNDING_SAMPLES);
    if (is_first && early >= frame->nb_samples) {
        track->expected = seconds + (double)frame->nb_samples / frame->sample_rate;
        return false;
    }
    if (is_first && early >= 0) {
        track->expected = seconds + drop_samples(frame, (int)early);
        track->position = 0;
    } else if (is_first || fabs(seconds - track->expected) > GAP_SECONDS) {
        track->expected = seconds;
        track->position = llround(fmin(seconds - track->start, 1e9) * track->decoded.rate);
    }
    track->expected += (double)frame->nb_samples / frame->sample_rate;
    return true;
}

// Sets *is_late if a pipe has no sound yet for the time that is needed.
static bool decode_more(SoundTrack *track, double needed_until, bool *is_late, Error *error) {
    track->decoded.samples.size = 0;
    track->taken = 0;
    int code = decoder_next(&track->decoder, needed_until, track->frame);
    *is_late = code == AVERROR(EAGAIN);
    track->ended = code == AVERROR_EOF;
    if (*is_late)
        return true;
    if (track->ended)
        return !swr_is_initialized(track->converter) || keep_samples(track, NULL, error);
    if (code < 0)
        return demuxer_fail(track->demuxer, "sound", track->decoder.latest, error);
    return !place_frame(track, track->frame) || keep_samples(track, track->frame, error);
}

// Gives silence up to where the decoded samples begin, or drops those that are late, or gives them.
static bool give_samples(SoundTrack *track, Sound *sound, int64_t wanted, Error *error) {
    int64_t held = (int64_t)(sound_length(&track->decoded) - track->taken);
    int64_t early = track->position - track->given;
    if (early > 0) {
        track->given += FFMIN(early, wanted);
        return sound_extend(sound, (size_t)FFMIN(early, wanted), error);
    }
    int64_t count = FFMIN(held, early < 0 ? -early : wanted);
    const float *from = sound_samples(&track->decoded) + track->taken * (size_t)sound->channels;
    track->taken += (size_t)count;
    track->position += count;
    if (early < 0)
        return true;
    track->given += count;
    return buffer_append(&sound->samples, from, (size_t)count * (size_t)sound->channels * sizeof(float), error);
}

static bool read_samples(SoundTrack *track, Sound *sound, size_t length, Error *error) {
    if (!track->converter && !open_decoder(track, sound, error))
        return false;
    int64_t end = track->given + (int64_t)length;
    while (track->given < end) {
        bool is_late = false;
        if (track->taken < sound_length(&track->decoded)) {
            if (!give_samples(track, sound, end - track->given, error))
                return false;
        } else if (track->ended) {
            return true;
        } else if (!decode_more(track, track->start + (double)end / sound->rate, &is_late, error)) {
            return false;
        }
        if (is_late) {
            size_t missing = (size_t)(end - track->given);
            track->given = end;
            return sound_extend(sound, missing, error);
        }
    }
    return true;
}

// Times must rise for a muxer, and a packet that has none follows the one before.
static bool keep_packet(SoundTrack *track, const AVPacket *packet, int64_t time, Buffer *packets, Error *error) {
    CopiedPacket copied = {time, packet->duration, packet->size};
    size_t skip_size;
    const uint8_t *skip = av_packet_get_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, &skip_size);
    copied.has_skip = skip && skip_size == sizeof copied.skip;
    if (copied.has_skip)
        memcpy(copied.skip, skip, sizeof copied.skip);
    track->copied_until = time + FFMAX(packet->duration / 2, 1);
    return buffer_append(packets, &copied, sizeof copied, error) &&
           buffer_append(packets, packet->data, (size_t)packet->size, error);
}

static bool copy_packets(SoundTrack *track, double until, SoundPiece *piece, Error *error) {
    double unit = av_q2d(track_stream(track)->time_base);
    piece->coded_from = track;
    for (AVPacket *packet = track->next_packet;; av_packet_unref(packet)) {
        int code = packet->data ? 0 : demuxer_next(track->demuxer, track->tap, until, packet);
        if (code == AVERROR_EOF || code == AVERROR(EAGAIN))
            return true;
        if (code < 0)
            return demuxer_fail(track->demuxer, "sound", track->demuxer->latest, error);
        int64_t time = FFMAX(track->copied_until, 0) + packet->duration / 2;
        if (packet->pts != AV_NOPTS_VALUE)
            time = FFMAX(packet->pts - llround(track->demuxer->origin / unit), track->copied_until);
        if ((double)time * unit >= until)
            return true;
        if ((double)time * unit >= -RUN_IN_SECONDS && packet->size > 0 &&
            !keep_packet(track, packet, time, &piece->packets, error))
            return false;
    }
}

PROCESS_WIDE const TrackReader track_reader = {.open = open_source,
                                               .open_beside = open_beside,
                                               .open_again = open_again,
                                               .close = close_track,
                                               .describe = describe,
                                               .measure = measure,
                                               .fits = fits,
                                               .start_at = start_at,
                                               .read = read_samples,
                                               .copy = copy_packets};
