#include "modules/av/streams.h"

#include "base/text.h"

bool stream_is_text(const AVStream *stream) {
    const AVCodecDescriptor *codec = avcodec_descriptor_get(stream->codecpar->codec_id);
    return codec && codec->props & AV_CODEC_PROP_TEXT_SUB;
}

enum AVMediaType stream_further_kind(const Demuxer *demuxer, int index) {
    const AVStream *stream = demuxer->context->streams[index];
    enum AVMediaType kind = stream->codecpar->codec_type;
    if (kind != AVMEDIA_TYPE_VIDEO && kind != AVMEDIA_TYPE_AUDIO)
        return kind;
    bool is_cover = stream->disposition & (AV_DISPOSITION_ATTACHED_PIC | AV_DISPOSITION_TIMED_THUMBNAILS);
    return is_cover || index == demuxer_best_stream(demuxer, kind) ? AVMEDIA_TYPE_UNKNOWN : kind;
}

bool stream_can_be_carried(const AVStream *stream) {
    enum AVCodecID codec = stream->codecpar->codec_id;
    if (stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
        return avcodec_find_decoder(codec) && stream->codecpar->sample_rate > 0;
    if (stream_is_text(stream))
        return avcodec_find_decoder(codec) && codec != AV_CODEC_ID_EIA_608;
    return codec == AV_CODEC_ID_DVD_SUBTITLE || codec == AV_CODEC_ID_DVB_SUBTITLE ||
           codec == AV_CODEC_ID_HDMV_PGS_SUBTITLE;
}

FurtherParts streams_count_further(const Demuxer *demuxer) {
    FurtherParts parts = {.chapters = (int)demuxer->context->nb_chapters};
    for (int i = 0; i < (int)demuxer->context->nb_streams; i++) {
        const AVStream *stream = demuxer->context->streams[i];
        enum AVMediaType kind = stream_further_kind(demuxer, i);
        if (kind == AVMEDIA_TYPE_VIDEO)
            parts.pictures++;
        else if (kind != AVMEDIA_TYPE_AUDIO && kind != AVMEDIA_TYPE_SUBTITLE)
            continue;
        else if (!stream_can_be_carried(stream))
            parts.unreadable++;
        else if (kind == AVMEDIA_TYPE_AUDIO)
            parts.sounds++;
        else if (stream_is_text(stream))
            parts.text_subtitles++;
        else
            parts.drawn_subtitles++;
    }
    return parts;
}

// Matroska states a stream's length only in a tag.
double streams_sound_overhang(const Demuxer *demuxer) {
    int streams[] = {demuxer_best_stream(demuxer, AVMEDIA_TYPE_VIDEO),
                     demuxer_best_stream(demuxer, AVMEDIA_TYPE_AUDIO)};
    double seconds[2] = {0};
    for (int i = 0; i < 2 && streams[i] >= 0; i++) {
        const AVStream *stream = demuxer->context->streams[streams[i]];
        const AVDictionaryEntry *tag = av_dict_get(stream->metadata, "DURATION", NULL, 0);
        if (stream->duration > 0)
            seconds[i] = (double)stream->duration * av_q2d(stream->time_base);
        else if (tag)
            text_to_seconds(tag->value, &seconds[i]);
    }
    return seconds[0] > 0 ? fmax(seconds[1] - seconds[0], 0) : 0;
}
