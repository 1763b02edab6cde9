#include "modules/av/muxer.h"

#include "io/spool.h"
#include "modules/av/tags.h"

#include <libavutil/avstring.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_named(const Muxer *muxer, const char *names) {
    return av_match_name(muxer->context->oformat->name, names);
}

static bool fail_writing(Muxer *muxer, int code, Error *error) {
    int cause = muxer->file.failure;
    muxer->sink->failed = true;
    if (!cause)
        return libav_fail(error, code, muxer->sink->name);
    error_set_cause(error, cause == EPIPE ? ERROR_SILENT : ERROR_FAILURE, sink_cause(cause), "%s: %s%s",
                    muxer->sink->name, muxer->is_spooled ? "a temporary file: " : "", strerror(cause));
    return false;
}

// Matroska and MP3 can stream, and lose only their index by it.
static bool streams(const Muxer *muxer) {
    struct stat status;
    bool is_file = fstat(muxer->sink->fd, &status) == 0 && S_ISREG(status.st_mode);
    return is_named(muxer, "nut") || (is_named(muxer, "matroska,webm,mp3,opus") && !is_file);
}

bool muxer_open(Muxer *muxer, ImageOutput *output, Error *error) {
    libav_silence();
    muxer->sink = &output->sink;
    muxer->interleaves = true;
    muxer->packet = av_packet_alloc();
    int code = muxer->packet ? avformat_alloc_output_context2(&muxer->context, NULL, output->format->container, "")
                             : AVERROR(ENOMEM);
    if (code < 0)
        return libav_fail(error, code, output->format->title);
    muxer->context->flags |= AVFMT_FLAG_BITEXACT;
    muxer->file = (AvFile){.fd = output->sink.fd, .seeks = output->sink.temporary >= 0};
    if (!muxer->file.seeks && !streams(muxer)) {
        muxer->file = (AvFile){.fd = spool_create(error), .seeks = true};
        muxer->is_spooled = muxer->file.fd >= 0;
        if (!muxer->is_spooled)
            return false;
    }
    if (!av_file_open(&muxer->file, true, error))
        return false;
    av_file_attach(&muxer->file, muxer->context);
    return true;
}

void muxer_close(Muxer *muxer) {
    avformat_free_context(muxer->context);
    av_file_close(&muxer->file);
    av_packet_free(&muxer->packet);
    if (muxer->is_spooled)
        close(muxer->file.fd);
}

AVCodecContext *muxer_new_encoder(const char *name, Error *error) {
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    AVCodecContext *encoder = codec ? avcodec_alloc_context3(codec) : NULL;
    if (!encoder)
        error_set(error, ERROR_FAILURE, "the installed libavcodec has no %s encoder", name);
    return encoder;
}

AVStream *muxer_add_encoder(Muxer *muxer, AVCodecContext *encoder, AVDictionary *options, Error *error) {
    encoder->flags |= AV_CODEC_FLAG_BITEXACT;
    if (muxer->context->oformat->flags & AVFMT_GLOBALHEADER)
        encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    AVStream *stream = avformat_new_stream(muxer->context, NULL);
    int code = stream ? avcodec_open2(encoder, NULL, &options) : AVERROR(ENOMEM);
    av_dict_free(&options);
    if (code >= 0) {
        stream->time_base = encoder->time_base;
        code = avcodec_parameters_from_context(stream->codecpar, encoder);
    }
    if (code < 0)
        libav_fail(error, code, "the encoder cannot start");
    return code < 0 ? NULL : stream;
}

bool muxer_begin(Muxer *muxer, const WriteOptions *options, Error *error) {
    AVDictionary *settings = NULL;
    bool has_tags = provenance_says_anything(&options->provenance);
    av_dict_set(&settings, "movflags", has_tags ? "+faststart+use_metadata_tags" : "+faststart", 0);
    av_dict_set_int(&settings, "cues_to_front", muxer->file.seeks, 0);
    av_dict_set_int(&settings, "write_index", muxer->file.seeks, 0);
    av_dict_set_int(&settings, "plays", FFMIN(options->info.plays, UINT16_MAX), 0);
    tags_write(&options->provenance, &muxer->context->metadata);
    int code = avformat_write_header(muxer->context, &settings);
    av_dict_free(&settings);
    return code >= 0 || fail_writing(muxer, code, error);
}

// Matroska's readers take Opus's run-in off each time. Before FFmpeg 6 the writer did not add it.
static int64_t unstated_codec_delay(const Muxer *muxer, const AVStream *stream) {
    const AVCodecParameters *codec = stream->codecpar;
    if (LIBAVFORMAT_VERSION_MAJOR >= 60 || codec->codec_id != AV_CODEC_ID_OPUS || !is_named(muxer, "matroska,webm"))
        return 0;
    return av_rescale_q(codec->initial_padding, (AVRational){1, 48000}, stream->time_base);
}

bool muxer_write(Muxer *muxer, const AVStream *stream, AVRational time_base, Error *error) {
    AVPacket *packet = muxer->packet;
    packet->stream_index = stream->index;
    av_packet_rescale_ts(packet, time_base, stream->time_base);
    int64_t delay = unstated_codec_delay(muxer, stream);
    if (delay > 0) {
        packet->pts += delay;
        packet->dts += delay;
    }
    int code = muxer->interleaves ? av_interleaved_write_frame(muxer->context, packet)
                                  : av_write_frame(muxer->context, packet);
    av_packet_unref(packet);
    if (!muxer->file.seeks)
        avio_flush(muxer->context->pb);
    return (code >= 0 && !muxer->file.failure) || fail_writing(muxer, code, error);
}

bool muxer_end(Muxer *muxer, Error *error) {
    int code = av_write_trailer(muxer->context);
    if (code < 0 || muxer->file.failure)
        return fail_writing(muxer, code, error);
    return !muxer->is_spooled || spool_drain(muxer->file.fd, muxer->sink, error);
}

// Some muxers look into the packets, and complain only at the end.
bool muxer_takes(const char *container, const AVStream *from, AVPacket *first) {
    AVFormatContext *context = NULL;
    if (avformat_alloc_output_context2(&context, NULL, container, "") < 0)
        return false;
    AVStream *stream = avformat_new_stream(context, NULL);
    bool ok = stream && avcodec_parameters_copy(stream->codecpar, from->codecpar) >= 0 &&
              avio_open_dyn_buf(&context->pb) >= 0;
    if (ok) {
        stream->codecpar->codec_tag = 0;
        stream->time_base = from->time_base;
        ok = avformat_write_header(context, NULL) >= 0;
    }
    if (ok && first->size > 0) {
        first->stream_index = 0;
        first->pts = first->dts = 0;
        av_packet_rescale_ts(first, from->time_base, stream->time_base);
        ok = av_write_frame(context, first) >= 0 && av_write_trailer(context) >= 0;
    }
    uint8_t *written = NULL;
    if (context->pb)
        avio_close_dyn_buf(context->pb, &written);
    context->pb = NULL;
    av_free(written);
    avformat_free_context(context);
    return ok;
}
