#include "fx/pixelize/pattern.h"

#include "base/random.h"

enum { REACH = 7, POINTS = PATTERN_SIDE * PATTERN_SIDE };

// Pixels; the width of the bell by which a point crowds its neighbours.
#define CROWDING_DEVIATION 1.7f
// Crowding that every place starts with at most. Without it the first points would form a lattice.
#define JITTER 0.01

void pattern_bayer(DitherPattern *pattern, int side) {
    for (int y = 0; y < PATTERN_SIDE; y++) {
        for (int x = 0; x < PATTERN_SIDE; x++) {
            int rank = 0;
            for (int bit = 1; bit < side; bit *= 2)
                rank = 4 * rank + ((x ^ y) & bit ? 2 : 0) + (y & bit ? 1 : 0);
            pattern->at[y][x] = ((float)rank + 0.5f) / (float)(side * side);
        }
    }
}

static int index_of_least(const float *values) {
    int best = 0;
    for (int i = 1; i < PATTERN_SIDE; i++)
        if (values[i] < values[best])
            best = i;
    return best;
}

void pattern_blue_noise(DitherPattern *pattern, uint64_t seed) {
    float crowding[PATTERN_SIDE][PATTERN_SIDE], row_least[PATTERN_SIDE], bell[2 * REACH + 1];
    int row_void[PATTERN_SIDE];
    Random random = random_stream(seed, 0);
    for (int i = -REACH; i <= REACH; i++)
        bell[i + REACH] = expf((float)(-i * i) / (2 * CROWDING_DEVIATION * CROWDING_DEVIATION));
    for (int y = 0; y < PATTERN_SIDE; y++) {
        for (int x = 0; x < PATTERN_SIDE; x++)
            crowding[y][x] = (float)(JITTER * random_unit(&random));
        row_void[y] = index_of_least(crowding[y]);
        row_least[y] = crowding[y][row_void[y]];
    }
    for (int rank = 0; rank < POINTS; rank++) {
        int y = index_of_least(row_least), x = row_void[y];
        pattern->at[y][x] = ((float)rank + 0.5f) / POINTS;
        crowding[y][x] = INFINITY;
        for (int dy = -REACH; dy <= REACH; dy++) {
            int row = (y + dy + PATTERN_SIDE) % PATTERN_SIDE;
            for (int dx = -REACH; dx <= REACH; dx++)
                crowding[row][(x + dx + PATTERN_SIDE) % PATTERN_SIDE] += bell[dx + REACH] * bell[dy + REACH];
            if (crowding[row][row_void[row]] != row_least[row]) {
                row_void[row] = index_of_least(crowding[row]);
                row_least[row] = crowding[row][row_void[row]];
            }
        }
    }
}
