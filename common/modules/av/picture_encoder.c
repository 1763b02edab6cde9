#include "modules/av/picture_encoder.h"

#include "base/maths.h"
#include "base/memory.h"
#include "codec/image_write.h"

#include <libavutil/imgutils.h>
#include <libavutil/opt.h>
#include <libavutil/pixdesc.h>

// An encoder's result depends on its number of threads, so that is the same on every machine.
enum { ENCODER_THREADS = 4, LEAST_TICKS_A_SECOND = 10000 };

struct PictureCodec {
    const char *name, *encoder;
    enum AVPixelFormat opaque, with_alpha;
    const char *fast, *small; // the encoder's options, by compression
    double crf_at_90;         // 0 if it has no quality
    double worst_crf;
};

static const PictureCodec codecs[] = {
    {"h264", "libx264", AV_PIX_FMT_YUV420P, AV_PIX_FMT_NONE, "preset=veryfast;x264-params=cpu-independent\\=1",
     "preset=slow;x264-params=cpu-independent\\=1", 20, 51},
    {"vp9", "libvpx-vp9", AV_PIX_FMT_YUV420P, AV_PIX_FMT_YUVA420P, "deadline=realtime;cpu-used=6;row-mt=1;b=0",
     "deadline=good;cpu-used=2;row-mt=1;b=0", 26, 63},
    {"prores", "prores_ks", AV_PIX_FMT_YUV444P10, AV_PIX_FMT_YUVA444P10, "profile=4444", "profile=4444"},
    {"ffv1", "ffv1", AV_PIX_FMT_0RGB32, AV_PIX_FMT_RGB32, "g=1", "g=1;coder=range_def;context=1"},
    {"apng", "apng", AV_PIX_FMT_RGB24, AV_PIX_FMT_RGBA, "pred=paeth;compression_level=2",
     "pred=mixed;compression_level=9"},
    {"raw", "rawvideo", AV_PIX_FMT_RGB24, AV_PIX_FMT_RGBA, "", ""},
};

static const PictureCodec *codec_named(const char *name) {
    int index = 0;
    while (index < COUNT_OF(codecs) - 1 && strcmp(codecs[index].name, name) != 0)
        index++;
    return &codecs[index];
}

static bool is_raw(const PictureCodec *codec) {
    return strcmp(codec->name, "raw") == 0;
}

static Size coded_size(const PictureCodec *codec, const Frame *frame) {
    return codec->opaque == AV_PIX_FMT_YUV420P ? (Size){frame->width & ~1, frame->height & ~1} : frame_size(frame);
}

static bool make_yuv(Frame *frame, Size size, Encoding *encoding, Error *error) {
    if ((frame->channels == 4 || !size_equal(size, frame_size(frame))) && !frame_make_writable(frame, error))
        return false;
    if (frame->channels == 4)
        frame_flatten(frame, encoding->options.background);
    if (!size_equal(size, frame_size(frame)) && !frame_crop(frame, (Rect){0, 0, size.width, size.height}, error))
        return false;
    YuvLayout layout = {YUV_420, .bt709 = true};
    if (!buffer_reserve(&encoding->bytes, yuv_bytes(layout, size), error))
        return false;
    yuv_from_frame(encoding->bytes.data, layout, frame);
    encoding->bytes.size = yuv_bytes(layout, size);
    return true;
}

// The frame stays as it is, since the first one may yet choose the codec with alpha.
bool picture_encoder_prepare(Frame *frame, Encoding *encoding, Error *error) {
    const WriteOptions *options = &encoding->options;
    const PictureCodec *codec = codec_named(options->codec);
    if (codec->opaque != AV_PIX_FMT_YUV420P || (options->alpha_codec && options->info.has_alpha))
        return true;
    if (frame->width < 2 || frame->height < 2)
        return FAIL(error, "%dx%d is too small for %s, which needs 2x2", frame->width, frame->height, codec->name);
    if (frame->channels == 4 && options->alpha_codec == options->codec)
        return true;
    Frame flat = {0};
    frame_ref(&flat, frame);
    bool ok = make_yuv(&flat, coded_size(codec, frame), encoding, error);
    frame_free(&flat);
    return ok;
}

// Another codec is taken only for alpha that is in use.
static bool keeps_alpha(const Frame *first, const WriteOptions *options) {
    if (!options->alpha_codec || options->info.has_alpha)
        return options->alpha_codec;
    return options->alpha_codec == options->codec ? first->channels == 4 : image_shows_through(first);
}

// Fine enough for a variable rate, and exact for a steady one.
static AVRational time_base_for(Ratio rate) {
    return (AVRational){1, rate.numerator * divide_up(LEAST_TICKS_A_SECOND, rate.numerator)};
}

static void describe_frames(AVCodecContext *encoder, const PictureCodec *codec, const Frame *first, int channels,
                            Ratio rate) {
    AVRational simple;
    av_reduce(&simple.num, &simple.den, rate.numerator, rate.denominator, 120000);
    encoder->width = coded_size(codec, first).width;
    encoder->height = coded_size(codec, first).height;
    encoder->pix_fmt = channels == 4 ? codec->with_alpha : codec->opaque;
    encoder->framerate = simple;
    encoder->time_base = time_base_for((Ratio){max_int(simple.num, 1), simple.den});
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->thread_count = encoder->codec_id == AV_CODEC_ID_APNG || is_raw(codec) ? 1 : ENCODER_THREADS;
    if (av_pix_fmt_desc_get(encoder->pix_fmt)->flags & AV_PIX_FMT_FLAG_RGB)
        return;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
}

bool picture_encoder_open(PictureEncoder *pictures, Muxer *muxer, const Frame *first, const WriteOptions *settings,
                          Error *error) {
    pictures->channels = keeps_alpha(first, settings) ? 4 : 3;
    const PictureCodec *codec = pictures->codec =
        codec_named(pictures->channels == 4 ? settings->alpha_codec : settings->codec);
    pictures->encoder = muxer_new_encoder(codec->encoder, error);
    if (!pictures->encoder)
        return false;
    describe_frames(pictures->encoder, codec, first, pictures->channels, settings->info.rate);
    AVDictionary *options = NULL;
    av_dict_parse_string(&options, settings->small ? codec->small : codec->fast, "=", ";", 0);
    if (codec->crf_at_90 > 0) {
        double crf = lerp(codec->crf_at_90, codec->worst_crf, (90 - settings->quality) / 89.0);
        av_dict_set_int(&options, "crf", lround(crf), 0);
    }
    pictures->stream = muxer_add_encoder(muxer, pictures->encoder, options, error);
    if (!pictures->stream)
        return false;
    pictures->stream->avg_frame_rate = pictures->encoder->framerate;
    pictures->stream->sample_aspect_ratio = pictures->encoder->sample_aspect_ratio;
    muxer->interleaves = !is_raw(codec);
    muxer->file.context->direct = is_raw(codec);
    pictures->frame = av_frame_alloc();
    return pictures->frame || FAIL(error, "out of memory");
}

void picture_encoder_close(PictureEncoder *pictures) {
    avcodec_free_context(&pictures->encoder);
    sws_freeContext(pictures->scaler);
    av_frame_free(&pictures->frame);
    frame_free(&pictures->matched);
}

static const Frame *match_channels(PictureEncoder *pictures, const Frame *frame, const Encoding *encoding,
                                   Error *error) {
    Frame *matched = &pictures->matched;
    if (frame->channels == pictures->channels)
        return frame;
    if (!frame_copy(matched, frame, error))
        return NULL;
    if (pictures->channels == 3)
        frame_flatten(matched, encoding->options.background);
    else if (!frame_add_alpha(matched, error))
        return NULL;
    return matched;
}

static bool convert_frame(PictureEncoder *pictures, const Frame *rgb, Error *error) {
    AVFrame *frame = pictures->frame;
    if (!pictures->scaler) {
        pictures->scaler = sws_getContext(
            frame->width, frame->height, rgb->channels == 4 ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24, frame->width,
            frame->height, frame->format, SWS_BICUBIC | SWS_ACCURATE_RND | SWS_BITEXACT, NULL, NULL, NULL);
        const int *matrix = sws_getCoefficients(SWS_CS_ITU709);
        if (pictures->scaler)
            sws_setColorspaceDetails(pictures->scaler, matrix, true, matrix, false, 0, 1 << 16, 1 << 16);
    }
    if (!pictures->scaler || av_frame_get_buffer(frame, 0) < 0)
        return FAIL(error, "out of memory");
    sws_scale(pictures->scaler, (const uint8_t *const[4]){rgb->pixels}, (const int[4]){(int)frame_row_bytes(rgb)}, 0,
              frame->height, frame->data, frame->linesize);
    return true;
}

static bool fill_frame(PictureEncoder *pictures, const Frame *ours, const Encoding *encoding, Error *error) {
    const AVCodecContext *encoder = pictures->encoder;
    AVFrame *frame = pictures->frame;
    av_frame_unref(frame);
    frame->width = encoder->width;
    frame->height = encoder->height;
    frame->format = encoder->pix_fmt;
    frame->color_range = encoder->color_range;
    frame->colorspace = encoder->colorspace;
    frame->color_primaries = encoder->color_primaries;
    frame->color_trc = encoder->color_trc;
    if (encoder->pix_fmt == AV_PIX_FMT_YUV420P && encoding->bytes.size > 0) {
        av_image_fill_arrays(frame->data, frame->linesize, encoding->bytes.data, frame->format, frame->width,
                             frame->height, 1);
        return true;
    }
    const Frame *rgb = match_channels(pictures, ours, encoding, error);
    return rgb && convert_frame(pictures, rgb, error);
}

static bool write_packet(PictureEncoder *pictures, Muxer *muxer, Error *error) {
    for (int i = 0; i < min_int(pictures->frames, ENCODER_MOST_DELAYED); i++)
        if (pictures->sent[i].time == muxer->packet->pts)
            muxer->packet->duration = pictures->sent[i].duration;
    return muxer_write(muxer, pictures->stream, pictures->encoder->time_base, error);
}

static bool encode_frame(PictureEncoder *pictures, Muxer *muxer, const AVFrame *frame, Error *error) {
    int code = avcodec_send_frame(pictures->encoder, frame);
    while (code >= 0 && (code = avcodec_receive_packet(pictures->encoder, muxer->packet)) >= 0)
        if (!write_packet(pictures, muxer, error))
            return false;
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF || libav_fail(error, code, "the encoder failed");
}

// The frame's own bytes are the packet.
static bool write_raw(PictureEncoder *pictures, Muxer *muxer, const Frame *frame, const Encoding *encoding,
                      int64_t time, Error *error) {
    const Frame *rgb = match_channels(pictures, frame, encoding, error);
    if (!rgb)
        return false;
    AVPacket *packet = muxer->packet;
    packet->data = rgb->pixels;
    packet->size = (int)frame_bytes(rgb);
    packet->pts = time;
    packet->dts = time;
    packet->flags = AV_PKT_FLAG_KEY;
    return write_packet(pictures, muxer, error);
}

// APNG's muxer takes the last frame's delay from an option.
static bool end_pictures(PictureEncoder *pictures, Muxer *muxer, Error *error) {
    int64_t duration = pictures->sent[(pictures->frames - 1) % ENCODER_MOST_DELAYED].duration;
    AVRational delay = av_d2q((double)duration * av_q2d(pictures->encoder->time_base), UINT16_MAX);
    if (pictures->encoder->codec_id == AV_CODEC_ID_APNG)
        av_opt_set_q(muxer->context->priv_data, "final_delay", delay, 0);
    return encode_frame(pictures, muxer, NULL, error);
}

bool picture_encoder_write(PictureEncoder *pictures, Muxer *muxer, const Frame *frame, const Encoding *encoding,
                           Error *error) {
    if (!frame)
        return end_pictures(pictures, muxer, error);
    int64_t time = pictures->next_time;
    pictures->clock += frame->info.duration;
    pictures->next_time = FFMAX(time + 1, ticks_in_units(pictures->clock, pictures->encoder->time_base.den));
    pictures->sent[pictures->frames % ENCODER_MOST_DELAYED].time = time;
    pictures->sent[pictures->frames % ENCODER_MOST_DELAYED].duration = pictures->next_time - time;
    pictures->frames++;
    if (is_raw(pictures->codec))
        return write_raw(pictures, muxer, frame, encoding, time, error);
    if (!fill_frame(pictures, frame, encoding, error))
        return false;
    pictures->frame->pts = time;
    return encode_frame(pictures, muxer, pictures->frame, error);
}
