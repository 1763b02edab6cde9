#include "modules/av/sound_encoder.h"

#include "modules/av/track.h"

#include <libavutil/intreadwrite.h>

enum { OPUS_PRE_SKIP_AT = 10, LEAST_FULL_RATE = 32000 };
enum { BITS_A_CHANNEL = 96000, OPUS_BITS_A_CHANNEL = 64000, USUAL_RATE = 48000, CD_RATE = 44100, PCM_BLOCK = 8192 };

static bool open_copy(SoundEncoder *sound, Muxer *muxer, const AVStream *from, Error *error) {
    sound->stream = avformat_new_stream(muxer->context, NULL);
    if (!sound->stream || avcodec_parameters_copy(sound->stream->codecpar, from->codecpar) < 0)
        return FAIL(error, "out of memory");
    AVCodecParameters *codec = sound->stream->codecpar;
    codec->codec_tag = 0;
    if (codec->codec_id == AV_CODEC_ID_OPUS && codec->extradata_size >= OPUS_PRE_SKIP_AT + 2)
        codec->initial_padding = AV_RL16(codec->extradata + OPUS_PRE_SKIP_AT);
    sound->stream->time_base = from->time_base;
    sound->copied_time_base = from->time_base;
    return true;
}

// A video's sound gets a rate that every player takes. A sound file keeps any that both MP3 and AAC have.
static bool keeps_rate(const Muxer *muxer, int rate) {
    static const int rates[] = {8000, 11025, 12000, 16000, 22050, 24000, 32000};
    for (size_t i = 0; muxer->context->nb_streams == 0 && i < FF_ARRAY_ELEMS(rates); i++)
        if (rates[i] == rate)
            return true;
    return rate == CD_RATE;
}

// NUT carries the samples as they are, so that a pipeline encodes them once.
static bool open_encoder(SoundEncoder *sound, Muxer *muxer, const Sound *samples, int bits, Error *error) {
    const char *container = muxer->context->oformat->name;
    bool is_pcm = strcmp(container, "nut") == 0;
    bool is_opus = strcmp(container, "webm") == 0 || strcmp(container, "opus") == 0;
    bool is_mp3 = strcmp(container, "mp3") == 0;
    if (is_mp3 && samples->channels > 2)
        return FAIL(error, "%s: MP3 holds two channels, not %d", muxer->sink->name, samples->channels);
    AVCodecContext *encoder = sound->encoder = muxer_new_encoder(is_pcm    ? "pcm_f32le"
                                                                 : is_opus ? "libopus"
                                                                 : is_mp3  ? "libmp3lame"
                                                                           : "aac",
                                                                 error);
    if (!encoder)
        return false;
    encoder->sample_fmt = is_pcm || is_opus ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = is_pcm || (!is_opus && keeps_rate(muxer, samples->rate)) ? samples->rate : USUAL_RATE;
    encoder->time_base = (AVRational){1, encoder->sample_rate};
    int usual_bits = is_opus ? OPUS_BITS_A_CHANNEL : BITS_A_CHANNEL;
    encoder->bit_rate = (int64_t)samples->channels * (bits > 0 ? bits : usual_bits);
    if (encoder->sample_rate < LEAST_FULL_RATE)
        encoder->bit_rate = encoder->bit_rate * encoder->sample_rate / LEAST_FULL_RATE;
    av_channel_layout_default(&encoder->ch_layout, samples->channels);
    AVDictionary *options = NULL;
    av_dict_set(&options, "aac_coder", "fast", 0);
    sound->stream = muxer_add_encoder(muxer, encoder, options, error);
    if (!sound->stream)
        return false;
    int code = swr_alloc_set_opts2(&sound->converter, &encoder->ch_layout, encoder->sample_fmt, encoder->sample_rate,
                                   &encoder->ch_layout, AV_SAMPLE_FMT_FLT, samples->rate, 0, NULL);
    if (code >= 0)
        code = swr_init(sound->converter);
    return code >= 0 || libav_fail(error, code, "the sound cannot be converted");
}

bool sound_encoder_open(SoundEncoder *sound, Muxer *muxer, const SoundPiece *first, int bits, Error *error) {
    if (first->coded_from)
        return open_copy(sound, muxer, track_stream(first->coded_from), error);
    return first->samples.channels == 0 || open_encoder(sound, muxer, &first->samples, bits, error);
}

void sound_encoder_close(SoundEncoder *sound) {
    avcodec_free_context(&sound->encoder);
    swr_free(&sound->converter);
}

static bool write_copies(SoundEncoder *sound, Muxer *muxer, const Buffer *packets, Error *error) {
    CopiedPacket copied;
    for (size_t at = 0; at < packets->size; at += sizeof copied + (size_t)copied.size) {
        memcpy(&copied, packets->data + at, sizeof copied);
        AVPacket *packet = muxer->packet;
        if (av_new_packet(packet, copied.size) < 0)
            return FAIL(error, "out of memory");
        memcpy(packet->data, packets->data + at + sizeof copied, (size_t)copied.size);
        packet->pts = copied.time;
        packet->dts = copied.time;
        packet->duration = copied.duration;
        packet->flags = AV_PKT_FLAG_KEY;
        uint8_t *skip =
            copied.has_skip ? av_packet_new_side_data(packet, AV_PKT_DATA_SKIP_SAMPLES, sizeof copied.skip) : NULL;
        if (skip)
            memcpy(skip, copied.skip, sizeof copied.skip);
        if (!muxer_write(muxer, sound->stream, sound->copied_time_base, error))
            return false;
    }
    return true;
}

static bool encode_frame(SoundEncoder *sound, Muxer *muxer, const AVFrame *frame, Error *error) {
    int code = avcodec_send_frame(sound->encoder, frame);
    while (code >= 0 && (code = avcodec_receive_packet(sound->encoder, muxer->packet)) >= 0)
        if (!muxer_write(muxer, sound->stream, sound->encoder->time_base, error))
            return false;
    return code == AVERROR(EAGAIN) || code == AVERROR_EOF || libav_fail(error, code, "the sound's encoder failed");
}

// Takes one block out of the converter, which holds what has not been encoded. *count is 0 if it had nothing.
static bool encode_block(SoundEncoder *sound, Muxer *muxer, bool is_end, int *count, Error *error) {
    const AVCodecContext *encoder = sound->encoder;
    AVFrame *frame = av_frame_alloc();
    if (!frame)
        return FAIL(error, "out of memory");
    frame->format = encoder->sample_fmt;
    frame->sample_rate = encoder->sample_rate;
    frame->nb_samples = encoder->frame_size > 0 ? encoder->frame_size : PCM_BLOCK;
    frame->pts = sound->encoded;
    av_channel_layout_copy(&frame->ch_layout, &encoder->ch_layout);
    *count = av_frame_get_buffer(frame, 0);
    const uint8_t *nothing[1] = {(const uint8_t *)""};
    if (*count >= 0)
        *count = swr_convert(sound->converter, frame->extended_data, frame->nb_samples, is_end ? NULL : nothing, 0);
    bool ok = *count >= 0 || libav_fail(error, *count, "the sound cannot be converted");
    if (*count > 0) {
        frame->nb_samples = *count;
        sound->encoded += *count;
        ok = encode_frame(sound, muxer, frame, error);
    }
    av_frame_free(&frame);
    return ok;
}

// Only the last block may be short, and the converter keeps a few samples back while it resamples.
static bool holds_block(const SoundEncoder *sound) {
    enum { KEPT_BACK = 512 };
    int needed = sound->encoder->frame_size > 0 ? sound->encoder->frame_size + KEPT_BACK : 1;
    return swr_get_delay(sound->converter, sound->encoder->sample_rate) >= needed;
}

bool sound_encoder_write(SoundEncoder *sound, Muxer *muxer, const SoundPiece *piece, Error *error) {
    if (!sound->stream)
        return true;
    if (!sound->encoder)
        return !piece || write_copies(sound, muxer, &piece->packets, error);
    if (piece && sound_length(&piece->samples) > 0) {
        const uint8_t *samples[1] = {piece->samples.samples.data};
        int code = swr_convert(sound->converter, NULL, 0, samples, (int)sound_length(&piece->samples));
        if (code < 0)
            return libav_fail(error, code, "the sound cannot be converted");
    }
    for (int count = 1; count > 0 && (!piece || holds_block(sound));)
        if (!encode_block(sound, muxer, !piece, &count, error))
            return false;
    return piece || encode_frame(sound, muxer, NULL, error);
}
