#include "modules/av/subtitle_track.h"

#include "modules/av/decoder.h"
#include "modules/av/streams.h"

enum { LONGEST_CUE_BYTES = 1 << 16 };

static bool open_conversion(SubtitleTrack *track, const AVStream *from, Muxer *muxer, const char *codec, Error *error) {
    track->decoder = decoder_open_codec(from, true, error);
    track->encoder = track->decoder ? muxer_new_encoder(codec, error) : NULL;
    if (!track->encoder)
        return false;
    track->encoder->time_base = (AVRational){1, 1000};
    track->encoder->subtitle_header = (uint8_t *)av_strdup((const char *)track->decoder->subtitle_header);
    track->encoder->subtitle_header_size = track->encoder->subtitle_header ? track->decoder->subtitle_header_size : 0;
    track->stream = muxer_add_encoder(muxer, track->encoder, NULL, error);
    return track->stream;
}

bool subtitle_track_open(SubtitleTrack *track, const Demuxer *file, int stream, Muxer *muxer, const Format *format,
                         Error *error) {
    track->demuxer = demuxer_open_again(file, error);
    track->tap = track->demuxer ? demuxer_tap(track->demuxer, stream, NULL, error) : NULL;
    if (!track->tap)
        return false;
    if (!(track->next = av_packet_alloc()))
        return FAIL(error, "out of memory");
    const AVStream *from = file->context->streams[stream];
    enum AVCodecID codec = from->codecpar->codec_id;
    bool is_copied = strcmp(avcodec_get_name(codec), format->subtitle_codec) == 0 || !stream_is_text(from) ||
                     (format->holds_any_subtitles && (codec == AV_CODEC_ID_SUBRIP || codec == AV_CODEC_ID_WEBVTT));
    if (!is_copied)
        return open_conversion(track, from, muxer, format->subtitle_codec, error);
    track->stream = avformat_new_stream(muxer->context, NULL);
    if (!track->stream || avcodec_parameters_copy(track->stream->codecpar, from->codecpar) < 0)
        return FAIL(error, "out of memory");
    track->stream->codecpar->codec_tag = 0;
    track->stream->time_base = from->time_base;
    return true;
}

void subtitle_track_close(SubtitleTrack *track) {
    avcodec_free_context(&track->decoder);
    avcodec_free_context(&track->encoder);
    av_packet_free(&track->next);
    demuxer_release(track->demuxer);
}

// Leaves `to` empty for a cue with no words, which is how MP4 marks a pause.
static int convert_cue(SubtitleTrack *track, AVPacket *from, AVPacket *to) {
    AVSubtitle cue = {0};
    int has_cue = 0;
    int code = avcodec_decode_subtitle2(track->decoder, &cue, &has_cue, from);
    if (code >= 0 && has_cue && cue.num_rects > 0 && (code = av_new_packet(to, LONGEST_CUE_BYTES)) >= 0) {
        code = avcodec_encode_subtitle(track->encoder, to->data, to->size, &cue);
        av_shrink_packet(to, FFMAX(code, 0));
    }
    avsubtitle_free(&cue);
    return code;
}

static bool write_cue(SubtitleTrack *track, Muxer *muxer, double from, double to, Error *error) {
    AVPacket *packet = muxer->packet;
    int code = track->encoder ? convert_cue(track, track->next, packet) : av_packet_ref(packet, track->next);
    if (code < 0 && !track->demuxer->lenient)
        return libav_fail_damaged(error, "subtitles", from);
    if (packet->size == 0) {
        av_packet_unref(packet);
        return true;
    }
    packet->pts = packet->dts = llround((from - track->start) * AV_TIME_BASE);
    packet->duration = llround((to - from) * AV_TIME_BASE);
    return muxer_write(muxer, track->stream, AV_TIME_BASE_Q, error);
}

bool subtitle_track_write(SubtitleTrack *track, Muxer *muxer, double until, Error *error) {
    for (AVPacket *packet = track->next;; av_packet_unref(packet)) {
        int code = packet->data ? 0 : demuxer_next(track->demuxer, track->tap, INFINITY, packet);
        // Damage to the file is for the picture's reader to report, if it gets that far.
        if (code < 0)
            return true;
        if (packet->pts == AV_NOPTS_VALUE)
            continue;
        double from = demuxer_seconds(track->demuxer, track->tap->stream, packet->pts);
        double to = demuxer_seconds(track->demuxer, track->tap->stream, packet->pts + packet->duration);
        if (from >= track->start + until)
            return true;
        bool is_kept = from >= track->start || to > track->start;
        if (is_kept && !write_cue(track, muxer, fmax(from, track->start), fmin(to, track->end), error))
            return false;
    }
}
