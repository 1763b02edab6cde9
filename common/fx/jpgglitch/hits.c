#include "fx/jpgglitch/hits.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum {
    LEAD_MCUS = 5,
    FILLER_TRIES = 48,
    TRIED_BYTES = 96,
    TABLE_TRIES = 24,
    SAMPLED_MCUS = 192,
    LOWEST_BYTE = 2,
    HIGHEST_BYTE = 254
};

// The DC coefficient is eight times a block's mean level.
#define DC_PER_LEVEL 8.0
#define FULL_TINT_LEVELS 64.0
#define JUNK_SHARE 0.012 // of the picture, at most, that one run is drawn out to so that it shows on a big photo

void damage_begin(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style) {
    const JpegCoefficients *clean = &parsed->clean;
    double mcu_height = 8.0 * fmax(clean->planes[0].down, clean->planes[clean->plane_count - 1].down),
           rows = clean->size.height / mcu_height;
    int top = min_int((int)ceil(style->rows[0] * rows), clean->mcus.height - 1);
    int bottom = style->rows[1] >= 1 ? clean->mcus.height : max_int((int)(style->rows[1] * rows), top + 1);
    *damage =
        (Damage){.code = parsed->code, .first_mcu = top * clean->mcus.width, .end_mcu = bottom * clean->mcus.width};
    for (int c = 0; c < clean->plane_count; c++)
        memcpy(damage->steps[c], clean->planes[c].steps, sizeof damage->steps[c]);
}

void damage_free(Damage *damage) {
    for (size_t i = 0; i < damage->scan_hits.size / sizeof(ScanHit); i++)
        buffer_free(&((ScanHit *)damage->scan_hits.data)[i].filler);
    buffer_free(&damage->scan_hits);
}

static void fill_at_random(uint8_t *bytes, size_t size, Random *random) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(LOWEST_BYTE + random_below(random, HIGHEST_BYTE - LOWEST_BYTE + 1));
}

// Keeps a whole MCU's worth of bytes ahead of `position`.
static bool extend_filler(Buffer *filler, size_t position, Random *random, Error *error) {
    if (filler->size >= position / 8 + MCU_MAX_BYTES)
        return true;
    if (!buffer_reserve(filler, 2 * MCU_MAX_BYTES, error))
        return false;
    fill_at_random(filler->data + filler->size, 2 * MCU_MAX_BYTES, random);
    filler->size += 2 * MCU_MAX_BYTES;
    return true;
}

// Decodes one MCU, adds its DC differences to `tint`, and returns how far that is from the wish.
static double advance_tint(const ParsedJpeg *parsed, const uint8_t *filler, size_t *position, int *tint,
                           const double *wish) {
    JpegBlock blocks[MCU_MAX_BLOCKS];
    entropy_decode(&parsed->code, filler, position, blocks);
    for (int b = 0; b < parsed->code.block_count; b++)
        tint[parsed->code.blocks[b].plane] += blocks[b][0];
    double distance = 0;
    for (int c = 0; c < JPEG_MAX_PLANES; c++) {
        double miss = tint[c] * (parsed->clean.planes[c].steps[0] / DC_PER_LEVEL) - wish[c];
        distance += miss * miss;
    }
    return distance;
}

// Draws the bytes of one MCU many times, and keeps those that bring the DC level nearest to the wish.
static void steer_filler(const ParsedJpeg *parsed, ScanHit *hit, size_t *position, const double *wish, Random *random) {
    uint8_t best[TRIED_BYTES], *open = hit->filler.data + (*position + 7) / 8;
    double least = INFINITY;
    for (int attempt = 0; attempt < FILLER_TRIES; attempt++) {
        int tint[JPEG_MAX_PLANES];
        memcpy(tint, hit->tint, sizeof tint);
        fill_at_random(open, TRIED_BYTES, random);
        double distance = advance_tint(parsed, hit->filler.data, &(size_t){*position}, tint, wish);
        if (attempt == 0 || distance < least) {
            least = distance;
            memcpy(best, open, TRIED_BYTES);
        }
    }
    memcpy(open, best, TRIED_BYTES);
    advance_tint(parsed, hit->filler.data, position, hit->tint, wish);
}

// Lengthens the run until the MCUs gained or lost make the wished tear. The tint is that of the first few MCUs, so in a
// video it holds still while the data under it changes.
static bool grow_run(const ParsedJpeg *parsed, ScanHit *hit, const double *wish, int tear, Random *random,
                     Error *error) {
    size_t position = 0;
    int junk = 0, replaced = 0;
    int shortest = max_int(LEAD_MCUS, (int)(parsed->mcu_count * JUNK_SHARE * pow(random_unit(random), 2)));
    int longest = parsed->clean.mcus.width;
    for (; junk < shortest || (abs(replaced - junk) < tear && junk < longest); junk++) {
        if (!extend_filler(&hit->filler, position, random, error))
            return false;
        if (junk < LEAD_MCUS)
            steer_filler(parsed, hit, &position, wish, random);
        else
            entropy_decode(&parsed->code, hit->filler.data, &position, NULL);
        while (hit->first + replaced < parsed->mcu_count &&
               parsed->starts[hit->first + replaced] < parsed->starts[hit->first] + position)
            replaced++;
    }
    hit->filler.size = (position + 7) / 8;
    hit->slide = clamp_int(replaced - junk, -tear, tear);
    hit->junk_end = min_int(hit->first + junk, hit->band_end);
    return true;
}

bool hits_add_scan(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style, uint64_t seed, double place,
                   Error *error) {
    Random random = random_stream(seed, 0);
    int width = parsed->clean.mcus.width, span = damage->end_mcu - damage->first_mcu;
    int band = max_int(width, (int)(parsed->mcu_count * style->reach * pow(0.1, random_unit(&random))));
    ScanHit hit = {.first = damage->first_mcu + (int)(place * max_int(span - band / 2, 1))};
    hit.band_end = min_int(hit.first + band, damage->end_mcu);

    double levels = FULL_TINT_LEVELS * style->tint, chroma = levels * random_range(&random, 0.5, 1),
           hue = TAU * random_unit(&random);
    double luma = levels * (parsed->clean.plane_count == 1 ? 1.2 : 0.6) * random_range(&random, -1, 1);
    int tear = (int)ceil(width * style->tear * pow(0.15, random_unit(&random)));
    bool ok = grow_run(parsed, &hit, (double[]){luma, chroma * cos(hue), chroma * sin(hue)}, tear, &random, error) &&
              buffer_append(&damage->scan_hits, &hit, sizeof hit, error);
    if (!ok)
        buffer_free(&hit.filler);
    return ok;
}

// The root mean square of one coefficient, over a sample of the blocks.
static double typical_size(const ParsedJpeg *parsed, int c, int k) {
    const JpegPlane *plane = &parsed->clean.planes[c];
    size_t count = jpg_block_count(&parsed->clean, plane), step = count / (8 * SAMPLED_MCUS) | 1, taken = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i += step, taken++)
        sum += (double)plane->blocks[i][k] * plane->blocks[i][k];
    return sqrt(sum / (double)taken);
}

// Raising a step by d moves pixels by d times the coefficient's size, over 8. Low frequencies show at any scale.
void hits_add_quant(Damage *damage, const ParsedJpeg *parsed, int plane, uint64_t seed) {
    Random random = random_stream(seed, 0);
    double wished_levels = plane == 0 ? random_range(&random, 5, 9) : random_range(&random, 6, 11);
    for (int attempt = 0; attempt < TABLE_TRIES; attempt++) {
        int k = entropy_natural_order[attempt == TABLE_TRIES - 1 ? 0
                                      : plane == 0               ? 1 + random_below(&random, 20)
                                                                 : random_below(&random, 6)];
        int step = damage->steps[plane][k];
        double size = typical_size(parsed, plane, k) / DC_PER_LEVEL;
        if (step >= HIGHEST_BYTE || (size * (HIGHEST_BYTE - step) < wished_levels / 2 && attempt < TABLE_TRIES - 1))
            continue;
        step += (int)clamp(wished_levels / size, 1, HIGHEST_BYTE - step);
        for (int c = 0; c < parsed->clean.plane_count; c++)
            if (parsed->clean.planes[c].table == parsed->clean.planes[plane].table)
                damage->steps[c][k] = (uint16_t)step;
        return;
    }
}

static void swap_symbols(HuffmanTable *table, int a, int b) {
    uint8_t held = table->symbols[a];
    table->symbols[a] = table->symbols[b];
    table->symbols[b] = held;
    entropy_prepare(table);
}

static double misread_share(const ParsedJpeg *parsed, const ScanCode *code) {
    int step = parsed->mcu_count / SAMPLED_MCUS | 1, misread = 0;
    for (int m = 0; m < parsed->mcu_count; m += step) {
        size_t right = parsed->starts[m], wrong = right;
        entropy_decode(&parsed->code, parsed->bits.data, &right, NULL);
        entropy_decode(code, parsed->bits.data, &wrong, NULL);
        misread += right != wrong;
    }
    return (double)misread / divide_up(parsed->mcu_count, step);
}

void hits_add_huffman(Damage *damage, const ParsedJpeg *parsed, double share, uint64_t seed) {
    enum { COMMON_SYMBOLS = 40 };
    Random random = random_stream(seed, 0);
    ScanCode trial = parsed->code;
    int best_table = -1, best_a = 0, best_b = 0;
    double least_miss = INFINITY;
    for (int attempt = 0; attempt < 8 * TABLE_TRIES && least_miss > (attempt < TABLE_TRIES ? 0.3 : 1.5); attempt++) {
        int block = random_below(&random, trial.block_count);
        int which = trial.dc_only || random_below(&random, 3) == 0 ? trial.blocks[block].dc_table
                                                                   : trial.blocks[block].ac_table;
        HuffmanTable *table = &trial.tables[which];
        const uint8_t *now = damage->code.tables[which].symbols;
        int a = random_below(&random, min_int(table->count, COMMON_SYMBOLS)),
            b = a + random_below(&random, table->count - a);
        bool fresh = now[a] == table->symbols[a] && now[b] == table->symbols[b];
        if (a == b || !fresh || min_int(now[a], now[b]) < LOWEST_BYTE || max_int(now[a], now[b]) > HIGHEST_BYTE)
            continue;
        swap_symbols(table, a, b);
        double miss = fabs(log(misread_share(parsed, &trial) / share));
        swap_symbols(table, a, b);
        if (miss < least_miss)
            least_miss = miss, best_table = which, best_a = a, best_b = b;
    }
    if (best_table >= 0) {
        swap_symbols(&damage->code.tables[best_table], best_a, best_b);
        damage->code_changed = true;
    }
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
    for (size_t i = 0; ok && i < damage->scan_hits.size / sizeof(ScanHit); i++) {
        const ScanHit *hit = (const ScanHit *)damage->scan_hits.data + i;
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
