#include "fx/datamosh/motion_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

#include <stdlib.h>

enum {
    COARSE_REACH = 9,
    FINE_REACH = PLANE_MARGIN - 2 * WINDOW,
    MOST_STEPS = 12,
    STRAY_COST = 6,  // in levels over a window, for each sample away from the likely offset
    STILL_BONUS = 24 // the same, for not moving at all
};

// Keeps the fraction small where a window has little detail; in squared levels.
static const float FRACTION_DAMPING = 600;

void KERNEL(motion_shrink_rows)(void *context, int first_row, int end_row) {
    enum { CHUNK = 64, MOST_BYTES = CHUNK * 8 * 4 };
    const ShrinkJob *job = context;
    const Frame *from = job->from;
    const int shrink = job->shrink, group = shrink * from->channels, row_bytes = (int)frame_row_bytes(from);
    const int gain = 65536 / (group * shrink);
    for (int y = first_row; y < end_row; y++) {
        for (int left = 0; left < job->to->width; left += CHUNK) {
            int count = min_int(CHUNK, job->to->width - left), bytes = min_int(count * group, row_bytes - left * group);
            uint16_t sums[MOST_BYTES];
            memset(sums, 0, (size_t)(count * group) * sizeof *sums);
            for (int line = 0; line < shrink; line++) {
                const uint8_t *row = frame_row(from, min_int(y * shrink + line, from->height - 1)) + left * group;
                for (int i = 0; i < bytes; i++)
                    sums[i] += row[i];
            }
            for (int i = bytes; i < count * group; i++)
                sums[i] = sums[i - from->channels];
            uint8_t *to = job->to->origin + y * job->to->stride + left;
            for (int x = 0; x < count; x++) {
                int sum = 0;
                for (int i = 0; i < group; i++)
                    sum += sums[x * group + i];
                to[x] = (uint8_t)(sum * gain >> 16);
            }
        }
    }
}

// One window of the later frame, the same place in the earlier one, and the best offset so far.
typedef struct {
    const uint8_t *after, *before;
    ptrdiff_t stride;
    Offset likely, best;
    int cost;
} Match;

static Match match_at(const SearchPlane *before, const SearchPlane *after, int x, int y, Offset likely) {
    ptrdiff_t at = y * after->stride + x;
    return (Match){after->origin + at, before->origin + at, after->stride, likely, .cost = INT32_MAX};
}

SIMD_INLINE int difference(const Match *match, Offset offset) {
    const uint8_t *a = match->after, *b = match->before + offset.y * match->stride + offset.x;
#ifdef __AVX2__
    __m128i sum = _mm_setzero_si128();
#pragma GCC unroll 8
    for (int y = 0; y < WINDOW; y++, a += match->stride, b += match->stride)
        sum = _mm_add_epi32(sum, _mm_sad_epu8(_mm_loadl_epi64((const void *)a), _mm_loadl_epi64((const void *)b)));
    return _mm_cvtsi128_si32(sum);
#else
    int sum = 0;
    for (int y = 0; y < WINDOW; y++, a += match->stride, b += match->stride)
        for (int x = 0; x < WINDOW; x++)
            sum += abs(a[x] - b[x]);
    return sum;
#endif
}

SIMD_INLINE void try_offset(Match *match, int x, int y) {
    if (abs(x) > FINE_REACH || abs(y) > FINE_REACH)
        return;
    int cost = difference(match, (Offset){x, y}) + STRAY_COST * (abs(x - match->likely.x) + abs(y - match->likely.y));
    if (x == 0 && y == 0)
        cost -= STILL_BONUS;
    if (cost < match->cost) {
        match->cost = cost;
        match->best = (Offset){x, y};
    }
}

void KERNEL(motion_guess_row)(void *context, int row) {
    const MatchJob *job = context;
    for (int column = 0; column < job->regions.width; column++) {
        Match match = match_at(&job->before->coarse, &job->after->coarse, column * WINDOW, row * WINDOW, (Offset){0});
        for (int y = -COARSE_REACH; y <= COARSE_REACH; y++)
            for (int x = -COARSE_REACH; x <= COARSE_REACH; x++)
                try_offset(&match, x, y);
        job->guesses[row * job->regions.width + column] =
            (Offset){match.best.x * COARSE_SHRINK, match.best.y * COARSE_SHRINK};
    }
}

static void try_guesses(Match *match, const MatchJob *job, int x, int y) {
    enum { REGION = WINDOW * COARSE_SHRINK };
    for (int corner = 0; corner < 4; corner++) {
        int column = clamp_int((x + corner % 2 * REGION - REGION / 2) / REGION, 0, job->regions.width - 1);
        int row = clamp_int((y + corner / 2 * REGION - REGION / 2) / REGION, 0, job->regions.height - 1);
        Offset guess = job->guesses[row * job->regions.width + column];
        try_offset(match, guess.x, guess.y);
    }
}

static void descend(Match *match) {
    for (int step = 0; step < MOST_STEPS; step++) {
        Offset from = match->best;
        for (int y = -1; y <= 1; y++)
            for (int x = -1; x <= 1; x++)
                if (x != 0 || y != 0)
                    try_offset(match, from.x + x, from.y + y);
        if (match->best.x == from.x && match->best.y == from.y)
            return;
    }
}

SIMD_INLINE float lane_sum(i32x8 v) {
    return (float)(v[0] + v[1] + v[2] + v[3] + v[4] + v[5] + v[6] + v[7]);
}

// One step of Lucas and Kanade's method finds the fraction of a sample. The slopes are doubled.
static Motion refine(const Match *match, int shrink) {
    const ptrdiff_t stride = match->stride;
    const uint8_t *a = match->after, *b = match->before + match->best.y * stride + match->best.x;
    i32x8 xx = {0}, xy = {0}, yy = {0}, xt = {0}, yt = {0};
    for (int y = 0; y < WINDOW; y++, a += stride, b += stride) {
        i32x8 across = i32x8_load_bytes(b + 1) - i32x8_load_bytes(b - 1);
        i32x8 down = i32x8_load_bytes(b + stride) - i32x8_load_bytes(b - stride);
        i32x8 change = i32x8_load_bytes(a) - i32x8_load_bytes(b);
        xx += across * across;
        xy += across * down;
        yy += down * down;
        xt += across * change;
        yt += down * change;
    }
    float p = lane_sum(xx) + FRACTION_DAMPING, q = lane_sum(xy), r = lane_sum(yy) + FRACTION_DAMPING;
    float gain = 2 / (p * r - q * q);
    float x = clampf((r * lane_sum(xt) - q * lane_sum(yt)) * gain, -0.5f, 0.5f);
    float y = clampf((p * lane_sum(yt) - q * lane_sum(xt)) * gain, -0.5f, 0.5f);
    return (Motion){((float)match->best.x + x) * (float)shrink, ((float)match->best.y + y) * (float)shrink,
                    (float)difference(match, match->best) / (WINDOW * WINDOW)};
}

void KERNEL(motion_match_row)(void *context, int row) {
    const MatchJob *job = context;
    const MotionGrid grid = job->grid;
    int y = min_int(row * grid.side + grid.side / 2, grid.size.height - 1) / job->shrink;
    Offset neighbour = {0};
    for (int column = 0; column < grid.columns; column++) {
        Motion *motion = &job->field[(size_t)row * (size_t)grid.columns + (size_t)column];
        int x = min_int(column * grid.side + grid.side / 2, grid.size.width - 1) / job->shrink;
        Match match = match_at(&job->before->fine, &job->after->fine, x - WINDOW / 2, y - WINDOW / 2, neighbour);
        try_offset(&match, 0, 0);
        if (difference(&match, match.best) > 0) {
            try_offset(&match, neighbour.x, neighbour.y);
            try_offset(&match, (int)lrintf(motion->x / (float)job->shrink),
                       (int)lrintf(motion->y / (float)job->shrink));
            try_guesses(&match, job, x, y);
            descend(&match);
        }
        *motion = refine(&match, job->shrink);
        neighbour = match.best;
    }
}
