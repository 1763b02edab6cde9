#include "fx/halftone/noise.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { MASK = NOISE_SIDE - 1, TILE_SAMPLES = NOISE_STRIDE * (NOISE_SIDE + 1) };

static void finish_tile(float *tile) {
    double sum = 0, squares = 0, count = NOISE_SIDE * NOISE_SIDE;
    for (int y = 0; y < NOISE_SIDE; y++) {
        for (int x = 0; x < NOISE_SIDE; x++) {
            sum += tile[y * NOISE_STRIDE + x];
            squares += tile[y * NOISE_STRIDE + x] * tile[y * NOISE_STRIDE + x];
        }
    }
    float mean = (float)(sum / count), gain = (float)(1 / sqrt(squares / count - mean * mean));
    for (float *row = tile; row < tile + NOISE_SIDE * NOISE_STRIDE; row += NOISE_STRIDE) {
        for (int x = 0; x < NOISE_SIDE; x++)
            row[x] = (row[x] - mean) * gain;
        memcpy(row + NOISE_SIDE, row, NOISE_SPARE * sizeof *row);
    }
    memcpy(tile + NOISE_SIDE * NOISE_STRIDE, tile, NOISE_STRIDE * sizeof *tile);
}

static void fill_white(float *row, int count, uint64_t seed, int y) {
    Random random = random_stream(seed, (uint64_t)y);
    for (int x = 0; x < count; x++)
        row[x] = (float)random_range(&random, -1, 1);
}

static void fill_smooth(float row[NOISE_SIDE], int cells, uint64_t seed, int y) {
    float knots[NOISE_SIDE + 1];
    fill_white(knots, cells, seed, y % cells);
    knots[cells] = knots[0];
    for (int x = 0; x < NOISE_SIDE; x++) {
        int left = x * cells / NOISE_SIDE;
        row[x] = knots[left] + (knots[left + 1] - knots[left]) * (float)(x * cells & MASK) / NOISE_SIDE;
    }
}

static void add_octave(float *tile, NoiseOctave octave, uint64_t seed) {
    int cells = (int)clamp(round(NOISE_SIDE / octave.size), 2, NOISE_SIDE), top = -1;
    float above[NOISE_SIDE], below[NOISE_SIDE], weight = (float)octave.weight;
    fill_smooth(below, cells, seed, 0);
    for (int y = 0; y < NOISE_SIDE; y++) {
        if (y * cells / NOISE_SIDE > top) {
            top++;
            memcpy(above, below, sizeof above);
            fill_smooth(below, cells, seed, top + 1);
        }
        float down = (float)(y * cells & MASK) / NOISE_SIDE;
        for (int x = 0; x < NOISE_SIDE; x++)
            tile[y * NOISE_STRIDE + x] += weight * (above[x] + (below[x] - above[x]) * down);
    }
}

float *noise_clouds(const NoiseOctave *octaves, int count, uint64_t seed, Error *error) {
    float *tile = memory_zeroed(TILE_SAMPLES, sizeof *tile, error);
    if (!tile)
        return NULL;
    for (int i = 0; i < count; i++)
        add_octave(tile, octaves[i], random_key(seed, (uint64_t)i));
    finish_tile(tile);
    return tile;
}

// Sets each sample to `own` times itself, plus `others` times the binomial mean of the nine round it.
static void filter(float *to, const float *from, float own, float others) {
    for (int y = 0; y < NOISE_SIDE; y++) {
        const float *above = from + ((y - 1) & MASK) * NOISE_STRIDE, *row = from + y * NOISE_STRIDE;
        const float *below = from + ((y + 1) & MASK) * NOISE_STRIDE;
        float sums[NOISE_SIDE + 2];
        for (int x = 0; x < NOISE_SIDE; x++)
            sums[x + 1] = above[x] + 2 * row[x] + below[x];
        sums[0] = sums[NOISE_SIDE];
        sums[NOISE_SIDE + 1] = sums[1];
        for (int x = 0; x < NOISE_SIDE; x++)
            to[y * NOISE_STRIDE + x] = own * row[x] + others / 16 * (sums[x] + 2 * sums[x + 1] + sums[x + 2]);
    }
}

static uint32_t *pack_corners(const float *tile, Error *error) {
    const float mean = 127.5f, relief = 36; // the height of one deviation, which gives slopes of about 1
    uint32_t *words = memory_array(NOISE_SIDE * NOISE_SIDE, sizeof *words, error);
    for (int y = 0; words && y < NOISE_SIDE; y++) {
        for (int x = 0; x < NOISE_SIDE; x++) {
            uint32_t word = 0;
            for (int corner = 0; corner < 4; corner++)
                word |= (uint32_t)to_byte(mean + relief * tile[(y + corner / 2) * NOISE_STRIDE + x + corner % 2])
                        << 8 * corner;
            words[y * NOISE_SIDE + x] = word;
        }
    }
    return words;
}

// White noise is blurred and sharpened in turn, which leaves one band of frequencies, and so no clumps.
uint32_t *noise_grain(uint64_t seed, Error *error) {
    enum { ROUNDS = 2 };
    float *tile = memory_array(TILE_SAMPLES, sizeof *tile, error);
    float *other = tile ? memory_array(TILE_SAMPLES, sizeof *tile, error) : NULL;
    if (!other) {
        free(tile);
        return NULL;
    }
    for (int y = 0; y < NOISE_SIDE; y++)
        fill_white(tile + y * NOISE_STRIDE, NOISE_SIDE, seed, y);
    for (int round = 0; round < ROUNDS; round++) {
        filter(other, tile, 0, 1);
        filter(tile, other, 1, -1);
    }
    filter(other, tile, 0, 1);
    filter(tile, other, 0, 1);
    finish_tile(tile);
    uint32_t *words = pack_corners(tile, error);
    free(other);
    free(tile);
    return words;
}
