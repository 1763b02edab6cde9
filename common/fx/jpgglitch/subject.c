#include "fx/jpgglitch/subject.h"

#include "base/memory.h"
#include "codec/jpeg.h"
#include "fx/jpgglitch/bake.h"

#include <string.h>

enum { SOF_PROGRESSIVE = 0xc2, LARGEST_DC_SHIFT = 13 };

static void note_quant_tables(Subject *subject, size_t at, size_t end) {
    while (at < end) {
        int head = subject->file.data[at++], step_bytes = head >> 4 ? 2 : 1;
        if (end - at >= (size_t)step_bytes * JPEG_BLOCK)
            subject->quant_tables[head & 3] = (QuantTable){at, step_bytes};
        at += (size_t)step_bytes * JPEG_BLOCK;
    }
}

static void note_huffman_tables(Subject *subject, size_t at, size_t end) {
    while (at + 1 + HUFFMAN_LONGEST <= end) {
        const uint8_t *head = subject->file.data + at;
        HuffmanTable table = {.offset = at + 1 + HUFFMAN_LONGEST};
        for (int i = 0; i < HUFFMAN_LONGEST; i++)
            table.count += table.counts[i] = head[1 + i];
        at = table.offset + (size_t)table.count;
        if (at > end || table.count > COUNT_OF(table.symbols))
            return;
        memcpy(table.symbols, subject->file.data + table.offset, (size_t)table.count);
        entropy_prepare(&table);
        subject->code.tables[(*head >> 4 ? HUFFMAN_AC : 0) + (*head & 3)] = table;
    }
}

// False unless the scan holds every plane, with tables that the file defines.
static bool note_scan_header(Subject *subject, const uint8_t *body, size_t size) {
    ScanCode *code = &subject->code;
    int planes = subject->clean.plane_count;
    if (size != 4 + 2 * (size_t)planes || (code->dc_only && body[size - 3] != 0))
        return false;
    code->dc_shift = code->dc_only ? body[size - 1] & 15 : 0;
    for (int c = 0; c < planes; c++) {
        int dc = body[2 + 2 * c] >> 4 & 3, ac = HUFFMAN_AC + (body[2 + 2 * c] & 3);
        int blocks = subject->clean.planes[c].across * subject->clean.planes[c].down;
        if (!code->tables[dc].offset || (!code->dc_only && !code->tables[ac].offset) ||
            !subject->quant_tables[subject->clean.planes[c].table & 3].offset ||
            code->block_count + blocks > MCU_MAX_BLOCKS)
            return false;
        for (int i = 0; i < blocks; i++, code->block_count++) {
            code->blocks[code->block_count].plane = c, code->blocks[code->block_count].index = i;
            code->blocks[code->block_count].dc_table = dc, code->blocks[code->block_count].ac_table = ac;
        }
    }
    return code->dc_shift <= LARGEST_DC_SHIFT;
}

// Reads the headers up to the first scan. False if entropy_decode cannot follow that scan.
static bool read_layout(Subject *subject, int *restart_interval) {
    subject->code = (ScanCode){0};
    *restart_interval = 0;
    for (JpegSegment segment = {0}; jpg_segment_next(&subject->file, &segment);) {
        size_t body = segment.offset + JPEG_SEGMENT_HEAD, end = segment.offset + segment.length;
        if (jpg_is_frame_header(segment.marker) && segment.marker > SOF_PROGRESSIVE)
            return false;
        subject->code.dc_only |= segment.marker == SOF_PROGRESSIVE;
        if (segment.marker == JPEG_MARKER_DQT)
            note_quant_tables(subject, body, end);
        if (segment.marker == JPEG_MARKER_DHT)
            note_huffman_tables(subject, body, end);
        if (segment.marker == JPEG_MARKER_DRI && end - body == 2)
            *restart_interval = subject->file.data[body] << 8 | subject->file.data[body + 1];
        if (segment.marker == JPEG_MARKER_SOS) {
            subject->scan = segment;
            return note_scan_header(subject, subject->file.data + body, end - body) &&
                   jpg_segment_next(&subject->file, &subject->scan);
        }
    }
    return false;
}

// Notes in `restarts` the byte of `bits` where each restart interval after the first begins.
static bool unstuff(Subject *subject, Buffer *restarts, Error *error) {
    const uint8_t *at = subject->file.data + subject->scan.offset, *end = at + subject->scan.length;
    Buffer *bits = &subject->bits;
    bool ok = buffer_reserve(bits, subject->scan.length + MCU_MAX_BYTES, error);
    while (ok && at < end) {
        const uint8_t *mark = memchr(at, 0xff, (size_t)(end - at));
        int code = mark && mark + 1 < end ? mark[1] : 0xff;
        ok = buffer_append(bits, at, (size_t)((mark ? mark : end) - at) + (code == 0), error) &&
             ((code & 0xf8) != JPEG_MARKER_RST0 || buffer_append(restarts, &bits->size, sizeof bits->size, error));
        at = !mark ? end : code == 0xff ? mark + 1 : mark + 2;
    }
    if (ok)
        memset(bits->data + bits->size, 0, MCU_MAX_BYTES);
    return ok;
}

void subject_restuff(const Subject *subject, const uint8_t *bits, uint8_t *file) {
    for (uint8_t *at = file + subject->scan.offset, *end = at + subject->scan.length; at < end; at++) {
        if (*at != 0xff)
            *at = *bits++;
        else if (at + 1 < end && at[1] != 0xff)
            bits += *++at == 0;
    }
}

static bool find_mcus(Subject *subject, int restart_interval, Error *error) {
    Buffer restarts = {0};
    subject->mcu_count = subject->clean.mcus.width * subject->clean.mcus.height;
    bool ok = unstuff(subject, &restarts, error) &&
              (subject->starts = memory_array((size_t)subject->mcu_count + 1, sizeof *subject->starts, error));
    size_t position = 0, restart = 0, end = 8 * subject->bits.size;
    for (int m = 0; ok && m <= subject->mcu_count; m++) {
        if (m > 0 && restart_interval && m % restart_interval == 0 && restart < restarts.size / sizeof(size_t))
            position = 8 * ((const size_t *)restarts.data)[restart++];
        subject->starts[m] = position = position < end ? position : end;
        entropy_decode(&subject->code, subject->bits.data, &position, NULL);
    }
    buffer_free(&restarts);
    return ok;
}

bool subject_poke(Buffer *file, const Poke *pokes, int poke_count, Error *error) {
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

static bool read_poked(Subject *subject, const Poke *pokes, int poke_count, Error *error) {
    JpegCoefficients whole = subject->clean;
    subject->clean = (JpegCoefficients){0};
    bool ok = subject_poke(&subject->file, pokes, poke_count, error);
    if (ok && !jpg_coefficients_read(&subject->clean, subject->file.data, subject->file.size, true, error)) {
        error->cause = CAUSE_POKED_BEYOND_REPAIR;
        ok = FAIL_IN(error, "no decoder could open the poked file");
    }
    if (ok)
        refill_lost_blocks(&subject->clean, &whole);
    jpg_coefficients_free(&whole);
    return ok;
}

static bool rewrite(Subject *subject, Error *error) {
    bake_tame(&subject->clean);
    subject->file.size = 0;
    if (!jpg_coefficients_write(&subject->clean, &subject->file, error))
        return false;
    jpg_coefficients_free(&subject->clean);
    return jpg_coefficients_read(&subject->clean, subject->file.data, subject->file.size, false, error);
}

bool subject_open(Subject *subject, const Buffer *jpeg, const Poke *pokes, int poke_count, bool lenient, Error *error) {
    int restart_interval;
    if (!buffer_append(&subject->file, jpeg->data, jpeg->size, error) ||
        !jpg_coefficients_read(&subject->clean, jpeg->data, jpeg->size, lenient, error) ||
        (poke_count > 0 && !read_poked(subject, pokes, poke_count, error)))
        return false;
    if (!read_layout(subject, &restart_interval)) {
        if (!rewrite(subject, error))
            return false;
        if (!read_layout(subject, &restart_interval))
            return FAIL(error, "cannot follow this JPEG's scan");
    }
    return find_mcus(subject, restart_interval, error);
}

void subject_close(Subject *subject) {
    buffer_free(&subject->file);
    buffer_free(&subject->bits);
    jpg_coefficients_free(&subject->clean);
    free(subject->starts);
    *subject = (Subject){0};
}
