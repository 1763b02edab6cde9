#include "codec/png/unpack.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codec/png/filter_kernel.h"

#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <string.h>

enum { SIGNATURE_SIZE = 8, CHUNK_HEAD = 8, CHUNK_TAIL = 4, BAND_BYTES = 1 << 19 };

typedef struct {
    Bytes file;
    size_t next_chunk;
    struct inflate_state inflater;
    Frame *frame;
    size_t row_bytes; // with the filter's byte
    int band_rows, band_count;
    uint8_t *bands[2];
    uint8_t *zero_row;
    int step; // the band being inflated
    bool inflate_failed, unfilter_failed;
} Unpacker;

static bool next_chunk_is(const Unpacker *unpacker, const char *type) {
    return unpacker->file.size - unpacker->next_chunk >= CHUNK_HEAD &&
           memcmp(unpacker->file.data + unpacker->next_chunk + 4, type, 4) == 0;
}

// False if the chunk is cut short or damaged.
static bool take_chunk(Unpacker *unpacker, Bytes *body) {
    const uint8_t *head = unpacker->file.data + unpacker->next_chunk;
    size_t left = unpacker->file.size - unpacker->next_chunk;
    if (left < CHUNK_HEAD + CHUNK_TAIL || png_get_uint_32(head) > left - CHUNK_HEAD - CHUNK_TAIL)
        return false;
    *body = (Bytes){head + CHUNK_HEAD, png_get_uint_32(head)};
    unpacker->next_chunk += CHUNK_HEAD + body->size + CHUNK_TAIL;
    return crc32_gzip_refl(0, head + 4, body->size + 4) == png_get_uint_32(body->data + body->size);
}

// Inflates until `size` bytes are out or the stream ends; returns how many are out, or -1.
static long inflate_some(Unpacker *unpacker, uint8_t *to, size_t size) {
    struct inflate_state *inflater = &unpacker->inflater;
    inflater->next_out = to;
    inflater->avail_out = (uint32_t)size;
    while (true) {
        if (isal_inflate(inflater) != ISAL_DECOMP_OK)
            return -1;
        if (inflater->avail_out == 0 || inflater->block_state == ISAL_BLOCK_FINISH)
            return (long)(size - inflater->avail_out);
        Bytes body;
        if (inflater->avail_in > 0 || !next_chunk_is(unpacker, "IDAT") || !take_chunk(unpacker, &body))
            return -1;
        inflater->next_in = (uint8_t *)body.data;
        inflater->avail_in = (uint32_t)body.size;
    }
}

static int rows_of_band(const Unpacker *unpacker, int band) {
    return min_int(unpacker->band_rows, unpacker->frame->height - band * unpacker->band_rows);
}

static bool inflate_band(Unpacker *unpacker, int band) {
    size_t size = unpacker->row_bytes * (size_t)rows_of_band(unpacker, band);
    return inflate_some(unpacker, unpacker->bands[band % 2], size) == (long)size;
}

static bool unfilter_band(const Unpacker *unpacker, int band) {
    const Frame *frame = unpacker->frame;
    for (int i = 0; i < rows_of_band(unpacker, band); i++) {
        const uint8_t *filtered = unpacker->bands[band % 2] + unpacker->row_bytes * (size_t)i;
        int y = band * unpacker->band_rows + i;
        if (filtered[0] >= PNG_FILTER_VALUE_LAST)
            return false;
        DISPATCH(unfilter_row)(frame, y, filtered, y > 0 ? frame_row(frame, y - 1) : unpacker->zero_row);
    }
    return true;
}

static void run_half_step(void *context, int half) {
    Unpacker *unpacker = context;
    if (half == 0 && unpacker->step < unpacker->band_count)
        unpacker->inflate_failed = !inflate_band(unpacker, unpacker->step);
    if (half == 1 && unpacker->step > 0)
        unpacker->unfilter_failed = !unfilter_band(unpacker, unpacker->step - 1);
}

static bool unpack_bands(Unpacker *unpacker) {
    Bytes body;
    while (!next_chunk_is(unpacker, "IDAT"))
        if (!take_chunk(unpacker, &body))
            return false;
    isal_inflate_init(&unpacker->inflater);
    unpacker->inflater.crc_flag = ISAL_ZLIB;
    for (; unpacker->step <= unpacker->band_count; unpacker->step++) {
        pool_for(2, run_half_step, unpacker);
        if (unpacker->inflate_failed || unpacker->unfilter_failed)
            return false;
    }
    // The stream must end here, which also verifies its checksum.
    if (inflate_some(unpacker, unpacker->bands[0], 1) != 0)
        return false;
    while (next_chunk_is(unpacker, "tEXt") || next_chunk_is(unpacker, "zTXt") || next_chunk_is(unpacker, "iTXt"))
        if (!take_chunk(unpacker, &body))
            return false;
    return next_chunk_is(unpacker, "IEND") && take_chunk(unpacker, &body);
}

bool png_unpack_pixels(Bytes file, Frame *frame) {
    Error ignored;
    size_t row_bytes = frame_row_bytes(frame) + 1;
    int band_rows = min_int(divide_up(BAND_BYTES, (int)row_bytes), frame->height);
    size_t band_bytes = row_bytes * (size_t)band_rows + MEMORY_SLACK;
    Unpacker *unpacker = memory_zeroed(1, sizeof(Unpacker) + 2 * band_bytes + row_bytes, &ignored);
    if (!unpacker)
        return false;
    unpacker->file = file;
    unpacker->next_chunk = SIGNATURE_SIZE;
    unpacker->frame = frame;
    unpacker->row_bytes = row_bytes;
    unpacker->band_rows = band_rows;
    unpacker->band_count = divide_up(frame->height, band_rows);
    unpacker->bands[0] = (uint8_t *)(unpacker + 1);
    unpacker->bands[1] = unpacker->bands[0] + band_bytes;
    unpacker->zero_row = unpacker->bands[1] + band_bytes;
    bool ok = unpack_bands(unpacker);
    free(unpacker);
    return ok;
}
