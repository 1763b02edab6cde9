#include "fx/jpgglitch/hits.h"

#include "base/random.h"

#include <stdlib.h>
#include <string.h>

enum { LEAD_MCUS = 5, FILLER_TRIES = 48, TRIED_BYTES = 96, TABLE_TRIES = 24 };

#define FULL_TINT_LEVELS 64.0
#define JUNK_SHARE 0.012 // of the picture, at most, that one run is drawn out to so that it shows on a big photo

// What a scan hit should do.
typedef struct {
    double tint[JPEG_MAX_PLANES]; // levels
    int tear, junk;               // MCUs
} ScanWish;

static void fill_at_random(uint8_t *bytes, size_t size, Random *random) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(DAMAGE_LOWEST_BYTE + random_below(random, DAMAGE_HIGHEST_BYTE - DAMAGE_LOWEST_BYTE + 1));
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
        memcpy(tint, hit->drift.tint, sizeof tint);
        fill_at_random(open, TRIED_BYTES, random);
        double distance = advance_tint(parsed, hit->filler.data, &(size_t){*position}, tint, wish);
        if (attempt == 0 || distance < least) {
            least = distance;
            memcpy(best, open, TRIED_BYTES);
        }
    }
    memcpy(open, best, TRIED_BYTES);
    advance_tint(parsed, hit->filler.data, position, hit->drift.tint, wish);
}

// Lengthens the run until the MCUs gained or lost make the wished tear. The tint is that of the first few MCUs, so in a
// video it holds still while the data under it changes.
static bool grow_run(const ParsedJpeg *parsed, ScanHit *hit, const ScanWish *wish, Random *random, Error *error) {
    size_t position = 0;
    int junk = 0, replaced = 0, longest = parsed->clean.mcus.width;
    for (; junk < wish->junk || (abs(replaced - junk) < wish->tear && junk < longest); junk++) {
        if (!extend_filler(&hit->filler, position, random, error))
            return false;
        if (junk < LEAD_MCUS)
            steer_filler(parsed, hit, &position, wish->tint, random);
        else
            entropy_decode(&parsed->code, hit->filler.data, &position, NULL);
        while (hit->first + replaced < parsed->mcu_count &&
               parsed->starts[hit->first + replaced] < parsed->starts[hit->first] + position)
            replaced++;
    }
    hit->filler.size = (position + 7) / 8;
    hit->drift.slide = clamp_int(replaced - junk, -wish->tear, wish->tear);
    hit->junk_end = min_int(hit->first + junk, hit->band_end);
    return true;
}

static ScanWish draw_wish(const ParsedJpeg *parsed, const HitStyle *style, Random *random) {
    double levels = FULL_TINT_LEVELS * style->tint;
    double chroma = levels * random_range(random, 0.5, 1);
    double hue = TAU * random_unit(random);
    double luma = levels * (parsed->clean.plane_count == 1 ? 1.2 : 0.6) * random_range(random, -1, 1);
    int tear = (int)ceil(parsed->clean.mcus.width * style->tear * pow(0.15, random_unit(random)));
    int junk = max_int(LEAD_MCUS, (int)(parsed->mcu_count * JUNK_SHARE * pow(random_unit(random), 2)));
    return (ScanWish){{luma, chroma * cos(hue), chroma * sin(hue)}, tear, junk};
}

static void grant_wish(const ParsedJpeg *parsed, ScanHit *hit, const ScanWish *wish, Random *random) {
    hit->junk_end = hit->first;
    hit->drift.slide = random_below(random, 2) ? wish->tear : -wish->tear;
    for (int c = 0; c < parsed->clean.plane_count; c++)
        hit->drift.tint[c] = (int)lround(wish->tint[c] * DC_PER_LEVEL / fmax(parsed->clean.planes[c].steps[0], 1));
}

// Part of a hit is the same hit cut short, so its band grows smoothly with its strength.
static void shorten(ScanHit *hit, double strength) {
    int junk = hit->junk_end - hit->first, band = hit->band_end - hit->first;
    hit->junk_end = hit->first + (int)ceil(junk * strength);
    hit->band_end = hit->first + (int)ceil(band * strength);
    hit->filler.size = (size_t)ceil((double)hit->filler.size * strength);
}

bool hits_add_scan(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style, HitPlan plan, Error *error) {
    Random random = random_stream(plan.seed, 0);
    int width = parsed->clean.mcus.width, span = damage->end_mcu - damage->first_mcu;
    int band = max_int(width, (int)(parsed->mcu_count * style->reach * pow(0.1, random_unit(&random))));
    ScanHit *hit = &damage->scan_hits[damage->scan_hit_count++];
    hit->first = damage->first_mcu + (int)(plan.place * max_int(span - band / 2, 1));
    hit->band_end = min_int(hit->first + band, damage->end_mcu);
    ScanWish wish = draw_wish(parsed, style, &random);
    if (plan.is_healed)
        grant_wish(parsed, hit, &wish, &random);
    else if (!grow_run(parsed, hit, &wish, &random, error))
        return false;
    shorten(hit, plan.strength);
    return true;
}

// Raising a step by 1 moves pixels by the coefficient's size, over 8.
static double levels_per_step(const ParsedJpeg *parsed, int plane, int k) {
    return parsed->statistics.coefficient_sizes[plane][k] / DC_PER_LEVEL;
}

// Low frequencies show at any scale, so one of those, if its step has room to do half of what is wished.
static int choose_coefficient(const Damage *damage, const ParsedJpeg *parsed, int plane, double levels,
                              Random *random) {
    enum { LOW_LUMA_COEFFICIENTS = 20, LOW_CHROMA_COEFFICIENTS = 6 };
    for (int attempt = 0; attempt < TABLE_TRIES; attempt++) {
        int k = entropy_natural_order[plane == 0 ? 1 + random_below(random, LOW_LUMA_COEFFICIENTS)
                                                 : random_below(random, LOW_CHROMA_COEFFICIENTS)];
        if (levels_per_step(parsed, plane, k) * (DAMAGE_HIGHEST_BYTE - damage->steps[plane][k]) >= levels / 2)
            return k;
    }
    return 0;
}

// `k` if the least rise of its step does no more than is wished, and else the next finer coefficient that is gentler.
static int soften_coefficient(const Damage *damage, const ParsedJpeg *parsed, int plane, int k, double levels) {
    for (int z = 1; z < JPEG_BLOCK && levels_per_step(parsed, plane, k) > levels; z++) {
        int other = entropy_natural_order[z];
        double size = levels_per_step(parsed, plane, other);
        if (size > 0 && size < levels_per_step(parsed, plane, k) && damage->steps[plane][other] < DAMAGE_HIGHEST_BYTE)
            k = other;
    }
    return k;
}

void hits_add_quant(Damage *damage, const ParsedJpeg *parsed, int plane, uint64_t seed, double strength) {
    Random random = random_stream(seed, 0);
    double levels = plane == 0 ? random_range(&random, 5, 9) : random_range(&random, 6, 11);
    int k = choose_coefficient(damage, parsed, plane, levels, &random);
    k = soften_coefficient(damage, parsed, plane, k, levels * strength);
    int step = damage->steps[plane][k];
    if (step >= DAMAGE_HIGHEST_BYTE)
        return;
    double rise = clamp(levels / levels_per_step(parsed, plane, k), 1, DAMAGE_HIGHEST_BYTE - step);
    step += max_int(1, (int)(rise * strength));
    for (int c = 0; c < parsed->clean.plane_count; c++)
        if (parsed->clean.planes[c].table == parsed->clean.planes[plane].table)
            damage->steps[c][k] = (uint16_t)step;
}

// The share of MCUs that swapping two entries of a table would put out of step; 0 if they may not be swapped.
static double misread_share(const Damage *damage, const ParsedJpeg *parsed, int table, int a, int b) {
    const uint8_t *symbols = parsed->code.tables[table].symbols, *now = damage->code.tables[table].symbols;
    int first = symbols[a], second = symbols[b];
    if (now[a] != first || now[b] != second || (first & 15) == (second & 15))
        return 0;
    if (min_int(first, second) < DAMAGE_LOWEST_BYTE || max_int(first, second) > DAMAGE_HIGHEST_BYTE)
        return 0;
    const float *uses = parsed->statistics.symbol_uses[table];
    return 1 - exp(-(double)(uses[first] + uses[second]));
}

bool hits_add_huffman(Damage *damage, const ParsedJpeg *parsed, double share, uint64_t seed) {
    enum { COMMON_SYMBOLS = 40, MOST_TRIES = 16 * TABLE_TRIES };
    static const double CLOSE_ENOUGH = 0.3; // as the logarithm of a ratio
    Random random = random_stream(seed, 0);
    const ScanCode *code = &parsed->code;
    int best_table = -1, best_a = 0, best_b = 0;
    double least_miss = INFINITY;
    for (int attempt = 0; attempt < MOST_TRIES && least_miss > CLOSE_ENOUGH; attempt++) {
        int block = random_below(&random, code->block_count);
        // A slip in the first block of an MCU spoils the planes after it too.
        block = attempt < MOST_TRIES / 2 && !code->dc_only ? 0 : block;
        bool in_dc = code->dc_only || random_below(&random, 3) == 0;
        int table = in_dc ? code->blocks[block].dc_table : code->blocks[block].ac_table;
        int count = code->tables[table].count;
        int a = random_below(&random, min_int(count, COMMON_SYMBOLS));
        int b = a + random_below(&random, count - a);
        double miss = fabs(log(misread_share(damage, parsed, table, a, b) / share));
        if (miss < least_miss) {
            least_miss = miss;
            best_table = table;
            best_a = a;
            best_b = b;
        }
    }
    if (best_table < 0)
        return false;
    HuffmanTable *table = &damage->code.tables[best_table];
    table->symbols[best_a] = code->tables[best_table].symbols[best_b];
    table->symbols[best_b] = code->tables[best_table].symbols[best_a];
    entropy_prepare(table);
    return true;
}
