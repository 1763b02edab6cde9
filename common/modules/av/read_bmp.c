#include "modules/av/planes.h"

#include <libavutil/intreadwrite.h>

enum { FILE_SIZE_AT = 2, INFO_SIZE_AT = 14, WIDTH_AT = 18, HEAD_BYTES = 26, OS2_INFO_BYTES = 12 };

static bool read_file(ImageStream *stream, Packet *packet, Error *error) {
    const uint8_t *head;
    if (source_peek(&stream->source, HEAD_BYTES, &head) < HEAD_BYTES)
        return FAIL_TRUNCATED(error, "truncated input");
    bool is_os2 = AV_RL32(head + INFO_SIZE_AT) == OS2_INFO_BYTES;
    int64_t width = is_os2 ? AV_RL16(head + WIDTH_AT) : (int32_t)AV_RL32(head + WIDTH_AT);
    int64_t height = is_os2 ? AV_RL16(head + WIDTH_AT + 2) : llabs((int32_t)AV_RL32(head + WIDTH_AT + 4));
    if (!frame_check_size(width, height, error))
        return false;
    packet->size = (Size){(int)width, (int)height};
    size_t size = AV_RL32(head + FILE_SIZE_AT);
    if (size <= HEAD_BYTES + (size_t)height || size > INT_MAX)
        return reader_take_rest(stream, packet, error);
    if (!source_append(&stream->source, &packet->bytes, size, error))
        return false;
    if (packet->bytes.size == size)
        return true;
    if (!reader_cut_short(stream, error) || !buffer_reserve(&packet->bytes, size - packet->bytes.size, error))
        return false;
    memset(packet->bytes.data + packet->bytes.size, 0, size - packet->bytes.size);
    packet->bytes.size = size;
    return true;
}

static int decode_frame(const Buffer *file, AVFrame *frame) {
    AVCodecContext *codec = avcodec_alloc_context3(avcodec_find_decoder(AV_CODEC_ID_BMP));
    AVPacket *coded = av_packet_alloc();
    int code = codec && coded ? avcodec_open2(codec, NULL, NULL) : AVERROR(ENOMEM);
    if (code >= 0) {
        coded->data = file->data;
        coded->size = (int)file->size;
        code = avcodec_send_packet(codec, coded);
    }
    if (code >= 0)
        code = avcodec_receive_frame(codec, frame);
    av_packet_free(&coded);
    avcodec_free_context(&codec);
    return code;
}

static bool decode_file(Packet *packet, Error *error) {
    libav_silence();
    AVFrame *frame = av_frame_alloc();
    int code = frame ? decode_frame(&packet->bytes, frame) : AVERROR(ENOMEM);
    bool ok = code >= 0 ? planes_keep(frame, (ShownShape){{frame->width, frame->height}, 1}, packet, error)
                        : libav_fail(error, code, "damaged BMP");
    av_frame_free(&frame);
    if (!ok || (!packet->is_decoded && !planes_convert(packet, error)))
        return false;
    frame_drop_unused_alpha(&packet->frame);
    return true;
}

PROCESS_WIDE const ImageReader reader_bmp = {.read = read_file, .decode = decode_file};
