#include "fx/jpgglitch/damage.h"

#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

// Luma may move by a multiple of its own deviation, within these levels: a dim or flat picture drowns sooner.
static const double LUMA_LIMIT_DEVIATIONS = 1.0, LEAST_LUMA_LIMIT = 16, MOST_LUMA_LIMIT = 56;

bool damage_begin(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style, int scan_hits, Error *error) {
    const JpegCoefficients *clean = &parsed->clean;
    double mcu_height = 8.0 * fmax(clean->planes[0].down, clean->planes[clean->plane_count - 1].down);
    double rows = clean->size.height / mcu_height;
    int top = min_int((int)ceil(style->rows[0] * rows), clean->mcus.height - 1);
    int bottom = style->rows[1] >= 1 ? clean->mcus.height : max_int((int)(style->rows[1] * rows), top + 1);
    *damage = (Damage){
        .code = parsed->code,
        .first_mcu = top * clean->mcus.width,
        .end_mcu = bottom * clean->mcus.width,
        .scan_hits = memory_zeroed((size_t)scan_hits, sizeof(ScanHit), error),
        .luma_limit =
            clamp(LUMA_LIMIT_DEVIATIONS * parsed->statistics.luma_deviation, LEAST_LUMA_LIMIT, MOST_LUMA_LIMIT),
    };
    for (int c = 0; c < clean->plane_count; c++)
        memcpy(damage->steps[c], clean->planes[c].steps, sizeof damage->steps[c]);
    return damage->scan_hits;
}

void damage_free(Damage *damage) {
    for (int i = 0; i < damage->scan_hit_count; i++)
        buffer_free(&damage->scan_hits[i].filler);
    free(damage->scan_hits);
}

static void write_tables(const Damage *damage, const ParsedJpeg *parsed, uint8_t *file) {
    for (const HuffmanTable *table = damage->code.tables; table < damage->code.tables + HUFFMAN_TABLES; table++)
        memcpy(file + table->offset, table->symbols, (size_t)table->count);
    for (int c = 0; c < parsed->clean.plane_count; c++) {
        QuantTable table = parsed->quant_tables[parsed->clean.planes[c].table & 3];
        for (int z = 0; z < JPEG_BLOCK; z++) {
            int k = entropy_natural_order[z];
            if (damage->steps[c][k] != parsed->clean.planes[c].steps[k])
                file[table.offset + (size_t)((z + 1) * table.step_bytes - 1)] = (uint8_t)damage->steps[c][k];
        }
    }
}

bool damage_write_raw(const Damage *damage, const ParsedJpeg *parsed, Buffer *out, Error *error) {
    Buffer bits = {0};
    size_t start = out->size;
    bool ok = buffer_append(&bits, parsed->bits.data, parsed->bits.size, error) &&
              buffer_append(out, parsed->file.data, parsed->file.size, error);
    for (int i = 0; ok && i < damage->scan_hit_count; i++) {
        const ScanHit *hit = &damage->scan_hits[i];
        size_t from = parsed->starts[hit->first] / 8, end = parsed->starts[damage->end_mcu] / 8;
        for (size_t at = from; at < end && at - from < hit->filler.size; at++)
            bits.data[at] = hit->filler.data[at - from];
    }
    if (ok) {
        parsed_jpeg_restuff(parsed, bits.data, out->data + start);
        write_tables(damage, parsed, out->data + start);
    }
    buffer_free(&bits);
    return ok;
}
