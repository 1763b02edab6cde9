// HEIC and AVIF: the primary picture. libheif applies the file's turns and crops, so EXIF's orientation is not used.
#include "base/memory.h"
#include "base/pool.h"
#include "codec/boxes.h"
#include "codec/metadata_exif.h"
#include "codec/reader.h"
#include "image/color/hdr.h"
#include "image/resample.h"
#include "modules/heif/transforms.h"

#include <libheif/heif.h>
#include <pthread.h>
#include <string.h>

enum { EXIF_OFFSET_BYTES = 4, MOST_AUXILIARIES = 16 };

typedef struct {
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image_handle *alpha; // NULL unless it must be read apart; see find_loose_alpha
    heif_item_id id;
    struct heif_image *image;
    struct heif_color_profile_nclx *colors; // NULL if the file does not give them in this form
} HeifPicture;

static bool check(struct heif_error result, Error *error) {
    if (result.code == heif_error_Ok)
        return true;
    if (result.subcode == heif_suberror_Unsupported_codec)
        return FAIL(error, "the installed libheif has no decoder for its codec (libde265 for HEIC, dav1d for AVIF)");
    return FAIL(error, "damaged, truncated or unsupported HEIF: %.*s", (int)strcspn(result.message, "\n"),
                result.message);
}

static void start_library(void) {
    heif_init(NULL);
}

static bool is_alpha(const struct heif_image_handle *handle) {
    const char *type = NULL;
    if (heif_image_handle_get_auxiliary_type(handle, &type).code != heif_error_Ok)
        return false;
    bool is_named_so = strstr(type, ":alpha") || strstr(type, ":auxid:1");
    heif_image_handle_free_auxiliary_types(handle, &type);
    return is_named_so;
}

// Older AVIF encoders list a turn, mirror or crop for the colours alone. libheif then drops the alpha, or leaves it as
// it is stored; browsers transform both.
static void find_loose_alpha(HeifPicture *picture, Bytes file) {
    heif_item_id ids[MOST_AUXILIARIES];
    heif_context_get_primary_image_ID(picture->context, &picture->id);
    if (!transforms_exist(file, picture->id))
        return;
    int count = heif_image_handle_get_list_of_auxiliary_image_IDs(picture->handle, 0, ids, MOST_AUXILIARIES);
    for (int i = 0; i < count && !picture->alpha; i++) {
        struct heif_image_handle *handle;
        if (transforms_exist(file, ids[i]) ||
            heif_image_handle_get_auxiliary_image_handle(picture->handle, ids[i], &handle).code != heif_error_Ok)
            continue;
        if (is_alpha(handle))
            picture->alpha = handle;
        else
            heif_image_handle_release(handle);
    }
}

static bool open_picture(HeifPicture *picture, const Buffer *file, Error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start_library);
    picture->context = heif_context_alloc();
    if (!picture->context)
        return FAIL(error, "out of memory");
    if (!check(heif_context_read_from_memory_without_copy(picture->context, file->data, file->size, NULL), error) ||
        !check(heif_context_get_primary_image_handle(picture->context, &picture->handle), error))
        return false;
    find_loose_alpha(picture, (Bytes){file->data, file->size});
    return true;
}

static void close_picture(HeifPicture *picture) {
    if (picture->colors)
        heif_nclx_color_profile_free(picture->colors);
    if (picture->image)
        heif_image_release(picture->image);
    if (picture->alpha)
        heif_image_handle_release(picture->alpha);
    if (picture->handle)
        heif_image_handle_release(picture->handle);
    if (picture->context)
        heif_context_free(picture->context);
}

// The block begins with the offset of its TIFF header.
static Provenance read_provenance(const struct heif_image_handle *handle) {
    Provenance provenance = {0};
    heif_item_id id;
    if (heif_image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &id, 1) < 1)
        return provenance;
    size_t size = heif_image_handle_get_metadata_size(handle, id);
    uint8_t *block = size > EXIF_OFFSET_BYTES ? malloc(size) : NULL;
    if (block && heif_image_handle_get_metadata(handle, id, block).code == heif_error_Ok) {
        size_t start = EXIF_OFFSET_BYTES + ((size_t)block[2] << 8 | block[3]);
        if (start < size)
            provenance = exif_read_provenance((Bytes){block + start, size - start});
    }
    free(block);
    return provenance;
}

// libheif counts the tiles of a grid as pictures, unless the file hides them.
static int count_further_pictures(const HeifPicture *picture, const Buffer *file) {
    Bytes meta = bytes_after(box_find((Bytes){file->data, file->size}, "meta"), FULL_BOX_HEAD_BYTES);
    bool has_tiles = box_find(bytes_after(box_find(meta, "iref"), FULL_BOX_HEAD_BYTES), "dimg").size > 0;
    return has_tiles ? 0 : heif_context_get_number_of_top_level_images(picture->context) - 1;
}

static bool read_file(ImageStream *stream, Packet *packet, Error *error) {
    HeifPicture picture = {0};
    bool ok = reader_take_rest(stream, packet, error) && open_picture(&picture, &packet->bytes, error);
    if (ok) {
        packet->size =
            (Size){heif_image_handle_get_width(picture.handle), heif_image_handle_get_height(picture.handle)};
        packet->info.has_alpha = picture.alpha || heif_image_handle_has_alpha_channel(picture.handle);
        packet->info.further.pictures = count_further_pictures(&picture, &packet->bytes);
        packet->provenance = read_provenance(picture.handle);
        ok = frame_check_size(packet->size.width, packet->size.height, error);
    }
    close_picture(&picture);
    return ok;
}

typedef struct {
    const uint8_t *planes[4];
    int strides[4], depths[4];
    int first; // the channel to start from
    Frame *frame;
} Interleaving;

static void interleave_rows(void *context, int top, int bottom) {
    const Interleaving *job = context;
    int width = job->frame->width, channels = job->frame->channels;
    for (int y = top; y < bottom; y++) {
        for (int c = job->first; c < channels; c++) {
            const uint8_t *from = job->planes[c] + (size_t)job->strides[c] * (size_t)y;
            uint8_t *to = frame_row(job->frame, y) + c;
            unsigned full = (1u << job->depths[c]) - 1;
            for (size_t x = 0; job->depths[c] <= 8 && x < (size_t)width; x++)
                to[x * (size_t)channels] = from[x];
            for (size_t x = 0; job->depths[c] > 8 && x < (size_t)width; x++)
                to[x * (size_t)channels] = (uint8_t)((((const uint16_t *)from)[x] * 255u + full / 2) / full);
        }
    }
}

static bool find_planes(const struct heif_image *image, Interleaving *job, Error *error) {
    static const enum heif_channel channels[] = {heif_channel_R, heif_channel_G, heif_channel_B, heif_channel_Alpha};
    Size size = {heif_image_get_width(image, heif_channel_R), heif_image_get_height(image, heif_channel_R)};
    if (!frame_shape(job->frame, size.width, size.height, heif_image_has_channel(image, heif_channel_Alpha) ? 4 : 3,
                     error))
        return false;
    for (int c = 0; c < job->frame->channels; c++) {
        job->planes[c] = heif_image_get_plane_readonly(image, channels[c], &job->strides[c]);
        job->depths[c] = heif_image_get_bits_per_pixel_range(image, channels[c]);
        if (!job->planes[c] || !size_equal(size, (Size){heif_image_get_width(image, channels[c]),
                                                        heif_image_get_height(image, channels[c])}))
            return FAIL(error, "unsupported HEIF: its channels differ in size");
    }
    return true;
}

static bool is_hdr(const HeifPicture *picture) {
    return picture->colors &&
           (picture->colors->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ ||
            picture->colors->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG);
}

static bool is_p3(const HeifPicture *picture) {
    return picture->colors->color_primaries == heif_color_primaries_SMPTE_EG_432_1;
}

static void map_hdr(const HeifPicture *picture, const Interleaving *job) {
    bool is_pq = picture->colors->transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ;
    HdrPicture hdr = {.planes = {job->planes[0], job->planes[1], job->planes[2]},
                      .strides = {(size_t)job->strides[0], (size_t)job->strides[1], (size_t)job->strides[2]},
                      .depth = job->depths[0],
                      .is_rgb = true,
                      .is_wide =
                          picture->colors->color_primaries != heif_color_primaries_ITU_R_BT_709_5 && !is_p3(picture),
                      .curve = is_pq ? HDR_PQ : HDR_HLG};
    hdr_to_frame(&hdr, job->frame);
    if (is_p3(picture))
        metadata_primaries_to_srgb(job->frame, primaries_p3);
}

static bool convert_colors(const HeifPicture *picture, Frame *frame, Error *error) {
    const struct heif_color_profile_nclx *colors = picture->colors;
    size_t size = heif_image_handle_get_raw_color_profile_size(picture->handle);
    if (size > 0) {
        uint8_t *profile = memory_array(size, 1, error);
        if (!profile)
            return false;
        if (heif_image_handle_get_raw_color_profile(picture->handle, profile).code == heif_error_Ok)
            metadata_to_srgb(frame, (Bytes){profile, size});
        free(profile);
    } else if (colors && is_p3(picture)) {
        metadata_primaries_to_srgb(frame, primaries_p3);
    } else if (colors && colors->color_primaries == heif_color_primaries_ITU_R_BT_2020_2_and_2100_0) {
        metadata_primaries_to_srgb(frame, primaries_bt2020);
    }
    return true;
}

// Into the last channel of a frame.
static bool decode_alpha(const struct heif_image_handle *handle, Frame *frame, Error *error) {
    struct heif_image *image = NULL;
    if (!frame_check_size(heif_image_handle_get_width(handle), heif_image_handle_get_height(handle), error) ||
        !check(heif_decode_image(handle, &image, heif_colorspace_undefined, heif_chroma_undefined, NULL), error))
        return false;
    Interleaving job = {.first = 3, .frame = frame};
    job.planes[3] = heif_image_get_plane_readonly(image, heif_channel_Y, &job.strides[3]);
    job.depths[3] = heif_image_get_bits_per_pixel_range(image, heif_channel_Y);
    bool ok = frame_shape(frame, heif_image_get_width(image, heif_channel_Y),
                          heif_image_get_height(image, heif_channel_Y), 4, error);
    if (ok) {
        memset(frame->pixels, 0, frame_bytes(frame));
        interleave_rows(&job, 0, frame->height);
    }
    heif_image_release(image);
    return ok;
}

static bool add_loose_alpha(const HeifPicture *picture, Bytes file, Frame *frame, Error *error) {
    Frame alpha = {0};
    bool ok = decode_alpha(picture->alpha, &alpha, error) && transforms_apply(file, picture->id, &alpha, error) &&
              resample_in_place(&alpha, frame_size(frame), RESAMPLE_SHARP, error) && frame_add_alpha(frame, error);
    for (size_t at = 3; ok && at < frame_bytes(frame); at += 4)
        frame->pixels[at] = alpha.pixels[at];
    frame_free(&alpha);
    return ok;
}

static bool decode_picture(HeifPicture *picture, Bytes file, Frame *frame, Error *error) {
    heif_context_set_max_decoding_threads(picture->context, pool_threads() > 1 ? 2 * pool_threads() : 0);
    if (!check(heif_decode_image(picture->handle, &picture->image, heif_colorspace_RGB, heif_chroma_444, NULL), error))
        return false;
    if (heif_image_handle_get_nclx_color_profile(picture->handle, &picture->colors).code != heif_error_Ok)
        picture->colors = NULL;
    Interleaving job = {.frame = frame};
    if (!find_planes(picture->image, &job, error))
        return false;
    bool maps_hdr = is_hdr(picture) && job.depths[0] > 8;
    if (maps_hdr) {
        map_hdr(picture, &job);
        job.first = 3;
    }
    pool_rows(frame->height, frame->width, interleave_rows, &job);
    if (picture->alpha && !add_loose_alpha(picture, file, frame, error))
        return false;
    if (frame->channels == 4 && heif_image_handle_is_premultiplied_alpha(picture->handle))
        frame_unpremultiply(frame);
    return maps_hdr || convert_colors(picture, frame, error);
}

static bool decode_file(Packet *packet, Error *error) {
    HeifPicture picture = {0};
    bool ok = open_picture(&picture, &packet->bytes, error) &&
              decode_picture(&picture, (Bytes){packet->bytes.data, packet->bytes.size}, &packet->frame, error);
    close_picture(&picture);
    return ok;
}

PROCESS_WIDE const ImageReader reader_heif = {.read = read_file, .decode = decode_file};
