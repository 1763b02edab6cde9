#include "fx/jpgglitch/parsed_jpeg.h"

#include "base/array.h"
#include "base/memory.h"
#include "codec/jpeg/jpeg.h"
#include "fx/jpgglitch/overflow.h"

#include <string.h>

enum { SOF_PROGRESSIVE = 0xc2, LARGEST_DC_SHIFT = 13 };

static void note_quant_tables(ParsedJpeg *parsed, size_t at, size_t end) {
    while (at < end) {
        int head = parsed->file.data[at++], step_bytes = head >> 4 ? 2 : 1;
        if (end - at >= (size_t)step_bytes * JPEG_BLOCK)
            parsed->quant_tables[head & 3] = (QuantTable){at, step_bytes};
        at += (size_t)step_bytes * JPEG_BLOCK;
    }
}

static void note_huffman_tables(ParsedJpeg *parsed, size_t at, size_t end) {
    while (at + 1 + HUFFMAN_LONGEST <= end) {
        const uint8_t *head = parsed->file.data + at;
        HuffmanTable table = {.offset = at + 1 + HUFFMAN_LONGEST};
        for (int i = 0; i < HUFFMAN_LONGEST; i++)
            table.count += table.counts[i] = head[1 + i];
        at = table.offset + (size_t)table.count;
        if (at > end || table.count > COUNT_OF(table.symbols))
            return;
        memcpy(table.symbols, parsed->file.data + table.offset, (size_t)table.count);
        entropy_prepare(&table);
        parsed->code.tables[(*head >> 4 ? HUFFMAN_AC : 0) + (*head & 3)] = table;
    }
}

// False unless the scan holds every plane, with tables that the file defines.
static bool note_scan_header(ParsedJpeg *parsed, const uint8_t *body, size_t size) {
    ScanCode *code = &parsed->code;
    int planes = parsed->clean.plane_count;
    if (size != 4 + 2 * (size_t)planes || (code->dc_only && body[size - 3] != 0))
        return false;
    code->dc_shift = code->dc_only ? body[size - 1] & 15 : 0;
    for (int c = 0; c < planes; c++) {
        int dc = body[2 + 2 * c] >> 4 & 3, ac = HUFFMAN_AC + (body[2 + 2 * c] & 3);
        int blocks = parsed->clean.planes[c].across * parsed->clean.planes[c].down;
        if (!code->tables[dc].offset || (!code->dc_only && !code->tables[ac].offset) ||
            !parsed->quant_tables[parsed->clean.planes[c].table & 3].offset ||
            code->block_count + blocks > MCU_MAX_BLOCKS)
            return false;
        for (int i = 0; i < blocks; i++, code->block_count++) {
            code->blocks[code->block_count].plane = c;
            code->blocks[code->block_count].index = i;
            code->blocks[code->block_count].dc_table = dc;
            code->blocks[code->block_count].ac_table = ac;
        }
    }
    return code->dc_shift <= LARGEST_DC_SHIFT;
}

// Reads the headers up to the first scan. False if entropy_decode cannot follow that scan.
static bool read_layout(ParsedJpeg *parsed, int *restart_interval) {
    parsed->code = (ScanCode){0};
    *restart_interval = 0;
    for (JpegSegment segment = {0}; jpg_segment_next(&parsed->file, &segment);) {
        size_t body = segment.offset + JPEG_SEGMENT_HEAD, end = segment.offset + segment.length;
        if (jpg_is_frame_header(segment.marker) && segment.marker > SOF_PROGRESSIVE)
            return false;
        parsed->code.dc_only |= segment.marker == SOF_PROGRESSIVE;
        if (segment.marker == JPEG_MARKER_DQT)
            note_quant_tables(parsed, body, end);
        if (segment.marker == JPEG_MARKER_DHT)
            note_huffman_tables(parsed, body, end);
        if (segment.marker == JPEG_MARKER_DRI && end - body == 2)
            *restart_interval = parsed->file.data[body] << 8 | parsed->file.data[body + 1];
        if (segment.marker == JPEG_MARKER_SOS) {
            parsed->scan = segment;
            return note_scan_header(parsed, parsed->file.data + body, end - body) &&
                   jpg_segment_next(&parsed->file, &parsed->scan);
        }
    }
    return false;
}

// The byte of ParsedJpeg.bits where each restart interval after the first begins.
typedef struct {
    size_t *offsets;
    int count;
} RestartList;

static bool unstuff(ParsedJpeg *parsed, RestartList *restarts, Error *error) {
    const uint8_t *at = parsed->file.data + parsed->scan.offset, *end = at + parsed->scan.length;
    Buffer *bits = &parsed->bits;
    if (!buffer_reserve(bits, parsed->scan.length + MCU_MAX_BYTES, error))
        return false;
    while (at < end) {
        const uint8_t *mark = memchr(at, 0xff, (size_t)(end - at));
        int code = mark && mark + 1 < end ? mark[1] : 0xff;
        if (!buffer_append(bits, at, (size_t)((mark ? mark : end) - at) + (code == 0), error))
            return false;
        if ((code & 0xf8) == JPEG_MARKER_RST0) {
            size_t *offset = ARRAY_PUSH(restarts->offsets, restarts->count, error);
            if (!offset)
                return false;
            *offset = bits->size;
        }
        at = !mark ? end : code == 0xff ? mark + 1 : mark + 2;
    }
    memset(bits->data + bits->size, 0, MCU_MAX_BYTES);
    return true;
}

void parsed_jpeg_restuff(const ParsedJpeg *parsed, const uint8_t *bits, uint8_t *file) {
    for (uint8_t *at = file + parsed->scan.offset, *end = at + parsed->scan.length; at < end; at++) {
        if (*at != 0xff)
            *at = *bits++;
        else if (at + 1 < end && at[1] != 0xff)
            bits += *++at == 0;
    }
}

static bool find_mcus(ParsedJpeg *parsed, int restart_interval, Error *error) {
    RestartList restarts = {0};
    parsed->mcu_count = parsed->clean.mcus.width * parsed->clean.mcus.height;
    parsed->starts = memory_array((size_t)parsed->mcu_count + 1, sizeof *parsed->starts, error);
    bool ok = parsed->starts && unstuff(parsed, &restarts, error);
    size_t position = 0, end = 8 * parsed->bits.size;
    for (int m = 0, restart = 0; ok && m <= parsed->mcu_count; m++) {
        if (m > 0 && restart_interval && m % restart_interval == 0 && restart < restarts.count)
            position = 8 * restarts.offsets[restart++];
        position = position < end ? position : end;
        parsed->starts[m] = position;
        entropy_decode(&parsed->code, parsed->bits.data, &position, NULL);
    }
    free(restarts.offsets);
    return ok;
}

bool parsed_jpeg_poke(Buffer *file, const Poke *pokes, int poke_count, Error *error) {
    for (int i = 0; i < poke_count; i++) {
        if (pokes[i].offset >= file->size)
            return FAIL_BECAUSE(error, CAUSE_POKE_PAST_END, "offset %zu is past the JPEG's last byte, %zu",
                                pokes[i].offset, file->size - 1);
        file->data[pokes[i].offset] = pokes[i].value;
    }
    return true;
}

// libjpeg leaves the blocks that it lost zero, which shows as a grey tail.
static void refill_lost_blocks(JpegCoefficients *damaged, const JpegCoefficients *whole) {
    static const JpegBlock lost;
    for (int c = 0; c < damaged->plane_count && c < whole->plane_count; c++) {
        size_t count = jpg_block_count(damaged, &damaged->planes[c]), known = jpg_block_count(whole, &whole->planes[c]);
        for (size_t i = 0; i < count && i < known; i++)
            if (memcmp(damaged->planes[c].blocks[i], lost, sizeof lost) == 0)
                memcpy(damaged->planes[c].blocks[i], whole->planes[c].blocks[i], sizeof lost);
    }
}

static bool read_poked(ParsedJpeg *parsed, const Poke *pokes, int poke_count, Error *error) {
    JpegCoefficients whole = parsed->clean;
    parsed->clean = (JpegCoefficients){0};
    bool ok = parsed_jpeg_poke(&parsed->file, pokes, poke_count, error);
    if (ok && !jpg_coefficients_read(&parsed->clean, parsed->file.data, parsed->file.size, true, error)) {
        error->cause = CAUSE_POKED_BEYOND_REPAIR;
        ok = FAIL_IN(error, "no decoder could open the poked file");
    }
    if (ok)
        refill_lost_blocks(&parsed->clean, &whole);
    jpg_coefficients_free(&whole);
    return ok;
}

static bool rewrite(ParsedJpeg *parsed, Error *error) {
    overflow_clip(&parsed->clean);
    parsed->file.size = 0;
    if (!jpg_coefficients_write(&parsed->clean, &parsed->file, error))
        return false;
    jpg_coefficients_free(&parsed->clean);
    return jpg_coefficients_read(&parsed->clean, parsed->file.data, parsed->file.size, false, error);
}

bool parsed_jpeg_open(ParsedJpeg *parsed, const Buffer *jpeg, const Poke *pokes, int poke_count, bool lenient,
                      Error *error) {
    int restart_interval;
    if (!buffer_append(&parsed->file, jpeg->data, jpeg->size, error) ||
        !jpg_coefficients_read(&parsed->clean, jpeg->data, jpeg->size, lenient, error) ||
        (poke_count > 0 && !read_poked(parsed, pokes, poke_count, error)))
        return false;
    if (!read_layout(parsed, &restart_interval)) {
        if (!rewrite(parsed, error))
            return false;
        if (!read_layout(parsed, &restart_interval))
            return FAIL(error, "cannot follow this JPEG's scan");
    }
    if (!find_mcus(parsed, restart_interval, error))
        return false;
    statistics_gather(&parsed->statistics, &parsed->clean, &parsed->code, parsed->bits.data, parsed->starts);
    return true;
}

void parsed_jpeg_close(ParsedJpeg *parsed) {
    buffer_free(&parsed->file);
    buffer_free(&parsed->bits);
    jpg_coefficients_free(&parsed->clean);
    free(parsed->starts);
    *parsed = (ParsedJpeg){0};
}
