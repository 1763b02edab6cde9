#include "modules/av/picture_copy.h"

#include "base/shared.h"

#include <libavutil/avstring.h>

static const AVStream *source_stream(const PictureCopy *copy) {
    return copy->file->context->streams[copy->tap->stream];
}

static bool open_source(PictureCopy *copy, const CarriedTracks *carried, Error *error) {
    Source source;
    if (source_open(&source, carried->path, error))
        copy->file = demuxer_open(&source, (DemuxerRules){carried->format->container, carried->is_lenient}, error);
    source_close(&source);
    if (!copy->file)
        return false;
    int stream = demuxer_best_stream(copy->file, AVMEDIA_TYPE_VIDEO);
    copy->next = av_packet_alloc();
    if (!copy->next || stream < 0)
        return FAIL(error, copy->next ? "holds no picture" : "out of memory");
    copy->tap = demuxer_tap(copy->file, stream, NULL, error);
    return copy->tap;
}

void picture_copy_close(PictureCopy *copy) {
    av_packet_free(&copy->next);
    demuxer_release(copy->file);
}

// Since FFmpeg 6.1 this goes with the codec's parameters.
static bool copy_side_data(AVStream *to, const AVStream *from) {
#if LIBAVCODEC_VERSION_INT < AV_VERSION_INT(60, 30, 100)
    for (int i = 0; i < from->nb_side_data; i++) {
        uint8_t *data = av_stream_new_side_data(to, from->side_data[i].type, from->side_data[i].size);
        if (!data)
            return false;
        memcpy(data, from->side_data[i].data, from->side_data[i].size);
    }
#endif
    to->sample_aspect_ratio = from->sample_aspect_ratio;
    return true;
}

// A trimmed file may show a frame before it is decoded, which no muxer takes, and may hide frames at its end.
static bool survey_packets(PictureCopy *copy, const CarriedTracks *carried, Error *error) {
    PictureCopy trial = {0};
    bool ok = open_source(&trial, carried, error);
    AVPacket *packet = trial.next;
    int code = AVERROR_EOF;
    for (int64_t count = 1; ok && (code = demuxer_next(trial.file, trial.tap, INFINITY, packet)) == 0; count++) {
        if (packet->pts != AV_NOPTS_VALUE && packet->dts != AV_NOPTS_VALUE)
            copy->head_start = FFMAX(copy->head_start, packet->dts - packet->pts);
        if (!(packet->flags & AV_PKT_FLAG_DISCARD))
            copy->packets_left = count;
        av_packet_unref(packet);
    }
    if (code != AVERROR_EOF)
        ok = demuxer_fail(trial.file, "picture", trial.file->latest, error);
    picture_copy_close(&trial);
    return ok;
}

bool picture_copy_open(PictureCopy *copy, Muxer *muxer, const CarriedTracks *carried, Error *error) {
    if (!survey_packets(copy, carried, error) || !open_source(copy, carried, error))
        return false;
    const AVStream *from = source_stream(copy);
    copy->stream = avformat_new_stream(muxer->context, NULL);
    if (!copy->stream || avcodec_parameters_copy(copy->stream->codecpar, from->codecpar) < 0 ||
        !copy_side_data(copy->stream, from))
        return FAIL(error, "out of memory");
    AVCodecParameters *codec = copy->stream->codecpar;
    const struct AVCodecTag *const *tags = muxer->context->oformat->codec_tag;
    if (!tags || av_codec_get_id(tags, codec->codec_tag) != codec->codec_id)
        codec->codec_tag = 0;
    copy->stream->time_base = from->time_base;
    copy->stream->avg_frame_rate = from->avg_frame_rate;
    return true;
}

bool picture_copy_write(PictureCopy *copy, Muxer *muxer, double until, Error *error) {
    AVRational base = source_stream(copy)->time_base;
    int64_t origin = llround(copy->file->origin / av_q2d(base));
    for (AVPacket *packet = copy->next; copy->packets_left > 0; copy->packets_left--) {
        int code = packet->data ? 0 : demuxer_next(copy->file, copy->tap, INFINITY, packet);
        if (code == AVERROR_EOF)
            return true;
        if (code < 0)
            return demuxer_fail(copy->file, "picture", copy->file->latest, error);
        if (packet->dts != AV_NOPTS_VALUE && demuxer_seconds(copy->file, copy->tap->stream, packet->dts) >= until)
            return true;
        packet->pts -= packet->pts == AV_NOPTS_VALUE ? 0 : origin;
        packet->dts -= packet->dts == AV_NOPTS_VALUE ? 0 : origin + copy->head_start;
        av_packet_move_ref(muxer->packet, packet);
        if (!muxer_write(muxer, copy->stream, base, error))
            return false;
    }
    return true;
}

// Only MP4 and QuickTime can turn a picture, or hide the frames before a cut. NUT is for pipes, which want it raw.
static bool fits(const CarriedTracks *carried, const Format *output) {
    PictureCopy copy = {0};
    bool ok = strcmp(output->container, "nut") != 0 && open_source(&copy, carried, &(Error){0}) &&
              demuxer_has_exact_times(copy.file) && demuxer_next(copy.file, copy.tap, INFINITY, copy.next) == 0;
    if (ok && !av_match_name(output->container, "mov,mp4"))
        ok = !libav_display_matrix(source_stream(&copy)) && !(copy.next->flags & AV_PKT_FLAG_DISCARD);
    ok = ok && muxer_takes(output->container, source_stream(&copy), copy.next);
    picture_copy_close(&copy);
    return ok;
}

PROCESS_WIDE const PictureCopier picture_copier = {fits};
