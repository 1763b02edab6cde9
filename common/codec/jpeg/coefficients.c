// libjpeg reaches coefficients through its memory manager's "virtual arrays". Ours stand in for them, which saves
// copying each picture in and out.
#include "codec/jpeg/coefficients.h"

#include "base/maths.h"
#include "base/memory.h"
#include "codec/jpeg/jpeg.h"

#include <string.h>

struct jvirt_barray_control {
    JpegBlock *blocks;
    size_t width;
    JBLOCKROW rows[5 * MAX_SAMP_FACTOR]; // the most that libjpeg asks for at once
};

typedef struct {
    JpegTrap trap;
    JpegCoefficients *image;
    struct jvirt_barray_control arrays[JPEG_MAX_PLANES];
    int arrays_used;
} Transfer;

static JBLOCKARRAY access_array(j_common_ptr codec, jvirt_barray_ptr array, JDIMENSION first, JDIMENSION count,
                                boolean writable) {
    (void)codec;
    (void)writable;
    for (JDIMENSION i = 0; i < count; i++)
        array->rows[i] = array->blocks + (first + i) * array->width;
    return array->rows;
}

static jvirt_barray_ptr next_array(Transfer *transfer) {
    const JpegPlane *plane = &transfer->image->planes[transfer->arrays_used];
    jvirt_barray_ptr array = &transfer->arrays[transfer->arrays_used++];
    *array = (struct jvirt_barray_control){plane->blocks, (size_t)transfer->image->mcus.width * (size_t)plane->across};
    return array;
}

static jvirt_barray_ptr request_array(j_common_ptr codec, int pool, boolean zeroed, JDIMENSION width, JDIMENSION height,
                                      JDIMENSION most_rows) {
    (void)pool;
    (void)zeroed;
    (void)width;
    (void)height;
    (void)most_rows;
    return next_array(codec->client_data);
}

// A grey picture's MCU is one block, whatever its header says.
static bool allocate_planes(j_decompress_ptr codec, JpegCoefficients *image, Error *error) {
    bool grey = codec->num_components == 1;
    if (!grey && codec->num_components != JPEG_MAX_PLANES)
        return FAIL(error, "a JPEG of %d components cannot be bent", codec->num_components);
    if (!frame_check_size(codec->image_width, codec->image_height, error))
        return false;
    image->size = (Size){(int)codec->image_width, (int)codec->image_height};
    image->mcus = (Size){divide_up(image->size.width, DCTSIZE * (grey ? 1 : codec->max_h_samp_factor)),
                         divide_up(image->size.height, DCTSIZE * (grey ? 1 : codec->max_v_samp_factor))};
    image->plane_count = codec->num_components;
    for (int c = 0; c < image->plane_count; c++) {
        const jpeg_component_info *component = &codec->comp_info[c];
        JpegPlane *plane = &image->planes[c];
        *plane = (JpegPlane){grey ? 1 : component->h_samp_factor, grey ? 1 : component->v_samp_factor,
                             component->quant_tbl_no};
        if (!(plane->blocks = memory_zeroed(jpg_block_count(image, plane), sizeof(JpegBlock), error)))
            return false;
    }
    return true;
}

static bool read_planes(j_decompress_ptr codec, Transfer *transfer, const uint8_t *bytes, size_t size) {
    if (setjmp(transfer->trap.escape))
        return false;
    jpeg_create_decompress(codec);
    jpeg_mem_src(codec, bytes, size);
    jpeg_read_header(codec, TRUE);
    if (!allocate_planes(codec, transfer->image, transfer->trap.error))
        return false;
    codec->mem->request_virt_barray = request_array;
    codec->mem->access_virt_barray = access_array;
    jpeg_read_coefficients(codec);
    return true;
}

bool jpg_coefficients_read(JpegCoefficients *image, const uint8_t *bytes, size_t size, bool lenient, Error *error) {
    Transfer transfer = {.image = image};
    struct jpeg_decompress_struct codec = {.err = jpg_trap(&transfer.trap, lenient, error), .client_data = &transfer};
    bool ok = read_planes(&codec, &transfer, bytes, size);
    for (int c = 0; ok && c < image->plane_count; c++) {
        const JQUANT_TBL *table = codec.comp_info[c].quant_table;
        for (int k = 0; k < JPEG_BLOCK; k++)
            image->planes[c].steps[k] = table && table->quantval[k] ? table->quantval[k] : 1;
    }
    jpeg_destroy_decompress(&codec);
    return ok;
}

static void describe_planes(j_compress_ptr codec, const JpegCoefficients *image) {
    codec->image_width = (JDIMENSION)image->size.width;
    codec->image_height = (JDIMENSION)image->size.height;
    codec->input_components = image->plane_count;
    codec->in_color_space = image->plane_count == 1 ? JCS_GRAYSCALE : JCS_YCbCr;
    jpeg_set_defaults(codec);
    for (int c = 0; c < image->plane_count; c++) {
        const JpegPlane *plane = &image->planes[c];
        int table = c == 2 && memcmp(plane->steps, plane[-1].steps, sizeof plane->steps) == 0 ? 1 : c;
        codec->comp_info[c].h_samp_factor = plane->across;
        codec->comp_info[c].v_samp_factor = plane->down;
        codec->comp_info[c].quant_tbl_no = table;
        codec->quant_tbl_ptrs[table] = jpeg_alloc_quant_table((j_common_ptr)codec);
        memcpy(codec->quant_tbl_ptrs[table]->quantval, plane->steps, sizeof plane->steps);
    }
}

static bool write_planes(j_compress_ptr codec, Transfer *transfer, Buffer *out) {
    if (setjmp(transfer->trap.escape))
        return false;
    JpegDestination destination;
    jvirt_barray_ptr arrays[JPEG_MAX_PLANES];
    jpeg_create_compress(codec);
    jpg_write_to_buffer(codec, &destination, out);
    describe_planes(codec, transfer->image);
    for (int c = 0; c < transfer->image->plane_count; c++)
        arrays[c] = next_array(transfer);
    codec->mem->access_virt_barray = access_array;
    jpeg_write_coefficients(codec, arrays);
    jpeg_finish_compress(codec);
    codec->dest = NULL;
    return true;
}

bool jpg_coefficients_write(const JpegCoefficients *image, Buffer *out, Error *error) {
    Transfer transfer = {.image = (JpegCoefficients *)image};
    struct jpeg_compress_struct codec = {.err = jpg_trap(&transfer.trap, false, error)};
    bool ok = write_planes(&codec, &transfer, out);
    jpeg_destroy_compress(&codec);
    return ok;
}

bool jpg_coefficients_like(JpegCoefficients *image, const JpegCoefficients *model, Error *error) {
    bool ok = true;
    *image = *model;
    for (JpegPlane *plane = image->planes; plane < image->planes + image->plane_count; plane++) {
        plane->blocks = memory_array(jpg_block_count(image, plane), sizeof(JpegBlock), error);
        ok = ok && plane->blocks;
    }
    return ok;
}

void jpg_coefficients_free(JpegCoefficients *image) {
    for (int c = 0; c < JPEG_MAX_PLANES; c++)
        free(image->planes[c].blocks);
    *image = (JpegCoefficients){0};
}
