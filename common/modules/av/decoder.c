#include "modules/av/decoder.h"

#include "base/maths.h"
#include "base/pool.h"

// Each thread holds frames of its own.
enum { MOST_THREADS = 8 };

// A sample is a key frame and enough more to tell how much moves.
enum { SAMPLE_PACKETS = 2 };

// Only libvpx reads the alpha that WebM keeps beside the picture.
static const AVCodec *find_codec(const AVStream *stream) {
    enum AVCodecID id = stream->codecpar->codec_id;
    const AVCodec *codec = NULL;
    if (av_dict_get(stream->metadata, "alpha_mode", NULL, 0) && (id == AV_CODEC_ID_VP9 || id == AV_CODEC_ID_VP8))
        codec = avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP9 ? "libvpx-vp9" : "libvpx");
    return codec ? codec : avcodec_find_decoder(id);
}

static AVCodecContext *open_codec(const AVStream *stream, bool lenient, int threads, Error *error) {
    const AVCodecParameters *parameters = stream->codecpar;
    const AVCodec *codec = find_codec(stream);
    if (!codec) {
        error_set(error, ERROR_FAILURE, "no decoder is installed for its %s codec, %s",
                  av_get_media_type_string(parameters->codec_type),
                  parameters->codec_id ? avcodec_get_name(parameters->codec_id) : av_fourcc2str(parameters->codec_tag));
        return NULL;
    }
    AVCodecContext *context = avcodec_alloc_context3(codec);
    int code = context ? avcodec_parameters_to_context(context, parameters) : AVERROR(ENOMEM);
    if (code >= 0) {
        bool is_picture = parameters->codec_type == AVMEDIA_TYPE_VIDEO;
        context->pkt_timebase = stream->time_base;
        context->thread_count = is_picture ? threads : 1;
        context->max_pixels = libav_max_pixels();
        if (is_picture && !lenient)
            context->err_recognition |= AV_EF_EXPLODE;
        code = avcodec_open2(context, codec, NULL);
    }
    if (code < 0) {
        libav_fail(error, code, codec->name);
        avcodec_free_context(&context);
    }
    return context;
}

AVCodecContext *decoder_open_codec(const AVStream *stream, bool lenient, Error *error) {
    return open_codec(stream, lenient, min_int(pool_threads(), MOST_THREADS), error);
}

bool decoder_open(StreamDecoder *decoder, Demuxer *demuxer, Tap *tap, Error *error) {
    *decoder = (StreamDecoder){demuxer, tap, demuxer->context->streams[tap->stream], .latest = -INFINITY};
    // A broadcast may begin anywhere; other files begin with a whole frame.
    decoder->settles_at = demuxer->context->iformat->flags & AVFMT_TS_DISCONT ? 0 : -INFINITY;
    decoder->packet = av_packet_alloc();
    if (!decoder->packet)
        return FAIL(error, "out of memory");
    // Each thread is a frame's delay.
    decoder->codec = demuxer->is_live ? open_codec(decoder->stream, demuxer->lenient, 1, error)
                                      : decoder_open_codec(decoder->stream, demuxer->lenient, error);
    return decoder->codec;
}

void decoder_close(StreamDecoder *decoder) {
    avcodec_free_context(&decoder->codec);
    av_packet_free(&decoder->packet);
}

// Lack of memory is no damage, and ends the file.
static bool forgives(const StreamDecoder *decoder, int code) {
    if (code == AVERROR(ENOMEM)) {
        decoder->demuxer->end = code;
        return false;
    }
    return decoder->demuxer->lenient || decoder->latest < decoder->settles_at;
}

// H.264's units follow their lengths in MP4 and Matroska, and start codes elsewhere.
static bool holds_idr_picture(const AVCodecParameters *parameters, const AVPacket *packet) {
    enum { UNIT_TYPE = 0x1f, IDR_SLICE = 5 };
    const uint8_t *at = packet->data, *end = at + packet->size;
    int length_size =
        parameters->extradata_size > 4 && parameters->extradata[0] == 1 ? (parameters->extradata[4] & 3) + 1 : 0;
    for (; length_size == 0 && (at = memmem(at, (size_t)(end - at), "\0\0\1", 3)); at += 3)
        if (end - at > 3 && (at[3] & UNIT_TYPE) == IDR_SLICE)
            return true;
    while (length_size > 0 && end - at > length_size) {
        int64_t length = 0;
        for (int i = 0; i < length_size; i++)
            length = length << 8 | *at++;
        if ((*at & UNIT_TYPE) == IDR_SLICE)
            return true;
        at += FFMIN(length, end - at);
    }
    return false;
}

// After an open GOP's key frame, H.264 refers to frames that were never read, and a strict decoder gives up for good.
// A lenient one marks the frames that are really damaged instead, but reliably only on one thread.
static int enter_stream(StreamDecoder *decoder) {
    const AVCodecParameters *parameters = decoder->stream->codecpar;
    decoder->has_entered = true;
    bool is_strict = decoder->codec->err_recognition & AV_EF_EXPLODE;
    if (parameters->codec_id != AV_CODEC_ID_H264 || !is_strict || holds_idr_picture(parameters, decoder->packet))
        return 0;
    AVCodecContext *lenient = open_codec(decoder->stream, true, 1, &(Error){0});
    if (!lenient)
        return AVERROR(ENOMEM);
    avcodec_free_context(&decoder->codec);
    decoder->codec = lenient;
    return 0;
}

static bool is_sampled(StreamDecoder *decoder, const AVPacket *packet) {
    if (decoder->sample_seconds == 0 || packet->pts == AV_NOPTS_VALUE)
        return true;
    double time = demuxer_seconds(decoder->demuxer, decoder->tap->stream, packet->pts);
    if (packet->flags & AV_PKT_FLAG_KEY && (!decoder->has_entered || time >= decoder->next_sample)) {
        decoder->next_sample = time + decoder->sample_seconds;
        decoder->sample_left = SAMPLE_PACKETS;
    }
    bool is_wanted = decoder->sample_left > 0;
    decoder->sample_left -= is_wanted;
    return is_wanted;
}

static int feed_codec(StreamDecoder *decoder, double needed_until) {
    int code = demuxer_next(decoder->demuxer, decoder->tap, needed_until, decoder->packet);
    if (code < 0 && code != AVERROR_EOF)
        return code;
    if (code == 0 && (decoder->packet->size == 0 || !is_sampled(decoder, decoder->packet))) {
        av_packet_unref(decoder->packet);
        return 0;
    }
    if (code == 0 && !decoder->has_entered && decoder->packet->flags & AV_PKT_FLAG_KEY)
        code = enter_stream(decoder);
    if (code == 0 || code == AVERROR_EOF)
        code = avcodec_send_packet(decoder->codec, code == 0 ? decoder->packet : NULL);
    av_packet_unref(decoder->packet);
    return code != AVERROR_EOF && forgives(decoder, code) ? 0 : code;
}

int decoder_next(StreamDecoder *decoder, double needed_until, AVFrame *frame) {
    for (int code; (code = avcodec_receive_frame(decoder->codec, frame)) != 0;) {
        if (code == AVERROR_EOF || (code != AVERROR(EAGAIN) && !forgives(decoder, code)))
            return code;
        if (code == AVERROR(EAGAIN) && (code = feed_codec(decoder, needed_until)) < 0)
            return code;
    }
    bool is_damaged = frame->decode_error_flags || frame->flags & AV_FRAME_FLAG_CORRUPT;
    if (is_damaged && !forgives(decoder, AVERROR_INVALIDDATA))
        return AVERROR_INVALIDDATA;
    frame->pts = frame->best_effort_timestamp;
    if (frame->pts == AV_NOPTS_VALUE)
        decoder->latest = fmax(decoder->latest, 0);
    else
        decoder->latest = demuxer_seconds(decoder->demuxer, decoder->tap->stream, frame->pts);
    return 0;
}

bool decoder_seek(StreamDecoder *decoder, double seconds) {
    if (!demuxer_seek(decoder->demuxer, decoder->tap->stream, seconds))
        return false;
    avcodec_flush_buffers(decoder->codec);
    decoder->has_entered = false;
    decoder->settles_at = seconds - 0.1;
    decoder->latest = -INFINITY;
    return true;
}
