#include "modules/av/planes.h"

#include "codec/metadata.h"
#include "image/color/hdr.h"

#include <libavutil/imgutils.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>

// It stands before the planes, and its size keeps them aligned.
typedef struct {
    _Alignas(64) Size size;
    ShownShape shape;
    enum AVPixelFormat format;
    enum AVColorSpace matrix;
    enum AVColorTransferCharacteristic curve;
    enum AVColorPrimaries primaries;
    bool full_range;
} PlanesHead;

typedef struct {
    uint8_t *data[4];
    int strides[4];
} PlanePointers;

static int channels_of(enum AVPixelFormat format) {
    return av_pix_fmt_desc_get(format)->flags & AV_PIX_FMT_FLAG_ALPHA ? 4 : 3;
}

static bool is_ours_already(const AVFrame *frame, ShownShape shape) {
    return (frame->format == AV_PIX_FMT_RGB24 || frame->format == AV_PIX_FMT_RGBA) && shape.orientation == 1 &&
           size_equal((Size){frame->width, frame->height}, shape.size);
}

// Players take video that names no matrix for BT.709 if it is HD.
static enum AVColorSpace matrix_of(const AVFrame *frame) {
    enum { HD_WIDTH = 1280, HD_HEIGHT = 720 };
    bool is_hd = frame->width >= HD_WIDTH || frame->height >= HD_HEIGHT;
    return frame->colorspace == AVCOL_SPC_UNSPECIFIED && is_hd ? AVCOL_SPC_BT709 : frame->colorspace;
}

static bool keep_whole(const AVFrame *frame, ShownShape shape, Packet *packet, Error *error) {
    if (!frame_check_size(frame->width, frame->height, error))
        return false;
    if (is_ours_already(frame, shape)) {
        Frame *ours = &packet->frame;
        packet->is_decoded = frame_shape(ours, frame->width, frame->height, channels_of(frame->format), error);
        if (packet->is_decoded)
            av_image_copy_plane(ours->pixels, (int)frame_row_bytes(ours), frame->data[0], frame->linesize[0],
                                (int)frame_row_bytes(ours), frame->height);
        return packet->is_decoded;
    }
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(frame->format);
    PlanesHead head = {.size = {frame->width, frame->height},
                       .shape = shape,
                       .format = frame->format,
                       .matrix = matrix_of(frame),
                       .curve = frame->color_trc,
                       .full_range = frame->color_range == AVCOL_RANGE_JPEG || strncmp(layout->name, "yuvj", 4) == 0,
                       .primaries = frame->color_primaries};
    int size = av_image_get_buffer_size(frame->format, frame->width, frame->height, 1);
    if (size < 0)
        return libav_fail(error, size, "a frame");
    packet->bytes.size = 0;
    if (!buffer_append(&packet->bytes, &head, sizeof head, error) ||
        !buffer_reserve(&packet->bytes, (size_t)size, error))
        return false;
    av_image_copy_to_buffer(packet->bytes.data + sizeof head, size, (const uint8_t *const *)frame->data,
                            frame->linesize, frame->format, frame->width, frame->height, 1);
    packet->bytes.size += (size_t)size;
    return true;
}

bool planes_keep(const AVFrame *frame, ShownShape shape, Packet *packet, Error *error) {
    Size size = {frame->width, frame->height};
    if (!size_equal(size, shape.coded) || size_equal(size, (Size){shape.crop.width, shape.crop.height}))
        return keep_whole(frame, shape, packet, error);
    AVFrame *part = av_frame_clone(frame);
    if (!part)
        return FAIL(error, "out of memory");
    part->colorspace = matrix_of(frame);
    part->crop_left = (size_t)shape.crop.x;
    part->crop_top = (size_t)shape.crop.y;
    part->crop_right = (size_t)(size.width - shape.crop.x - shape.crop.width);
    part->crop_bottom = (size_t)(size.height - shape.crop.y - shape.crop.height);
    int code = av_frame_apply_cropping(part, AV_FRAME_CROP_UNALIGNED);
    bool ok = code >= 0 ? keep_whole(part, shape, packet, error) : libav_fail(error, code, "its crop");
    av_frame_free(&part);
    return ok;
}

bool planes_keep_few_rows(const AVFrame *frame, ShownShape shape, Packet *packet, Error *error) {
    enum { STEP = 4, LEAST_HEIGHT = 480 };
    if (frame->height < LEAST_HEIGHT)
        return planes_keep(frame, shape, packet, error);
    AVFrame *rows = av_frame_clone(frame);
    if (!rows)
        return FAIL(error, "out of memory");
    rows->colorspace = matrix_of(frame);
    rows->height = frame->height / STEP / STEP * STEP;
    for (int plane = 0; plane < AV_NUM_DATA_POINTERS; plane++)
        rows->linesize[plane] *= STEP;
    bool ok = keep_whole(rows, (ShownShape){{rows->width, rows->height}, 1}, packet, error);
    av_frame_free(&rows);
    return ok;
}

static bool is_p3(const PlanesHead *head) {
    return head->primaries == AVCOL_PRI_SMPTE432 || head->primaries == AVCOL_PRI_SMPTE431;
}

// Its own vector loops write a little past each row, so libswscale gets a picture of its own making.
static AVFrame *rescale(const PlanesHead *head, const PlanePointers *from, enum AVPixelFormat format, Error *error) {
    Size size = head->shape.size;
    struct SwsContext *scaler = sws_getContext(head->size.width, head->size.height, head->format, size.width,
                                               size.height, format, SWS_BICUBIC, NULL, NULL, NULL);
    AVFrame *to = av_frame_alloc();
    if (to) {
        to->width = size.width;
        to->height = size.height;
        to->format = format;
    }
    if (!scaler || !to || av_frame_get_buffer(to, 0) < 0) {
        if (sws_isSupportedInput(head->format))
            error_set(error, ERROR_FAILURE, "out of memory");
        else
            error_set(error, ERROR_FAILURE, "cannot convert frames of the layout %s",
                      av_get_pix_fmt_name(head->format));
        av_frame_free(&to);
    } else {
        const int *matrix = sws_getCoefficients((int)head->matrix);
        bool is_grey = av_pix_fmt_desc_get(head->format)->nb_components < 3;
        sws_setColorspaceDetails(scaler, matrix, head->full_range || is_grey, matrix, head->full_range, 0, 1 << 16,
                                 1 << 16);
        sws_scale(scaler, (const uint8_t *const *)from->data, from->strides, 0, head->size.height, to->data,
                  to->linesize);
    }
    sws_freeContext(scaler);
    return to;
}

static bool convert_by_libswscale(const PlanesHead *head, const PlanePointers *from, Frame *frame, Error *error) {
    AVFrame *rgb = rescale(head, from, frame->channels == 4 ? AV_PIX_FMT_RGBA : AV_PIX_FMT_RGB24, error);
    if (!rgb)
        return false;
    av_image_copy_plane(frame->pixels, (int)frame_row_bytes(frame), rgb->data[0], rgb->linesize[0],
                        (int)frame_row_bytes(frame), frame->height);
    av_frame_free(&rgb);
    return true;
}

static void map_hdr(const PlanesHead *head, enum AVPixelFormat format, uint8_t *const data[], const int strides[],
                    Frame *frame) {
    const AVPixFmtDescriptor *layout = av_pix_fmt_desc_get(format);
    HdrPicture picture = {.planes = {data[0], data[1], data[2]},
                          .strides = {(size_t)strides[0], (size_t)strides[1], (size_t)strides[2]},
                          .depth = layout->comp[0].depth,
                          .shift_x = layout->log2_chroma_w,
                          .shift_y = layout->log2_chroma_h,
                          .full_range = head->full_range,
                          .is_wide = head->primaries != AVCOL_PRI_BT709 && !is_p3(head),
                          .curve = head->curve == AVCOL_TRC_SMPTE2084 ? HDR_PQ : HDR_HLG};
    hdr_to_frame(&picture, frame);
}

static void copy_alpha_of_12_bits(const AVFrame *deep, Frame *frame) {
    enum { FULL = 4095 };
    for (int y = 0; y < frame->height; y++) {
        const uint16_t *from = (const uint16_t *)(deep->data[3] + (ptrdiff_t)deep->linesize[3] * y);
        for (int x = 0; x < frame->width; x++)
            frame_pixel(frame, x, y)[3] = (uint8_t)((from[x] * 255 + FULL / 2) / FULL);
    }
}

static bool convert_hdr(const PlanesHead *head, const PlanePointers *from, Frame *frame, Error *error) {
    if (head->format == AV_PIX_FMT_YUV420P10 && size_equal(head->size, head->shape.size)) {
        map_hdr(head, head->format, from->data, from->strides, frame);
        return true;
    }
    AVFrame *deep = rescale(head, from, frame->channels == 4 ? AV_PIX_FMT_YUVA444P12 : AV_PIX_FMT_YUV444P12, error);
    if (!deep)
        return false;
    map_hdr(head, AV_PIX_FMT_YUV444P12, deep->data, deep->linesize, frame);
    if (frame->channels == 4)
        copy_alpha_of_12_bits(deep, frame);
    av_frame_free(&deep);
    return true;
}

// What nearly every clip is. Our own loop rounds to the nearest level, so that a clip does not darken with each pass.
static bool is_plain_420(const PlanesHead *head) {
    bool has_our_matrix = head->matrix == AVCOL_SPC_BT709 || head->matrix == AVCOL_SPC_UNSPECIFIED ||
                          head->matrix == AVCOL_SPC_BT470BG || head->matrix == AVCOL_SPC_SMPTE170M;
    return (head->format == AV_PIX_FMT_YUV420P || head->format == AV_PIX_FMT_YUVJ420P) && has_our_matrix &&
           head->size.height % 2 == 0 && size_equal(head->size, head->shape.size);
}

bool planes_convert(Packet *packet, Error *error) {
    PlanesHead head;
    memcpy(&head, packet->bytes.data, sizeof head);
    const uint8_t *planes = packet->bytes.data + sizeof head;
    Frame *frame = &packet->frame;
    if (!frame_shape(frame, head.shape.size.width, head.shape.size.height, channels_of(head.format), error))
        return false;
    PlanePointers from;
    av_image_fill_arrays(from.data, from.strides, planes, head.format, head.size.width, head.size.height, 1);
    bool ok = true;
    bool is_hdr = head.curve == AVCOL_TRC_SMPTE2084 || head.curve == AVCOL_TRC_ARIB_STD_B67;
    if (is_hdr)
        ok = convert_hdr(&head, &from, frame, error);
    else if (is_plain_420(&head))
        yuv_to_frame(planes, (YuvLayout){YUV_420, head.full_range, head.matrix == AVCOL_SPC_BT709}, frame);
    else
        ok = convert_by_libswscale(&head, &from, frame, error);
    if (ok && (is_p3(&head) || (!is_hdr && head.primaries == AVCOL_PRI_BT2020)))
        metadata_primaries_to_srgb(frame, is_p3(&head) ? primaries_p3 : primaries_bt2020);
    return ok && frame_orient(frame, head.shape.orientation, error);
}
