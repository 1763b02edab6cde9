// Points are iterated in double precision, with the map's derivative; the source is sampled in single precision.
#include "fx/juliatile/fold_kernel.h"

#include "base/maths.h"
#include "base/simd_double.h"
#include "image/pixels.h"

enum { RUN = FOLD_RUN };

// A point this far out has no digits left to say where in the source it is, and it stops.
#define OVERFLOW_RADIUS 1e12
// Trilinear sampling blurs more than its footprint asks; half a level less comes closest to supersampling.
#define LEVEL_BIAS (-0.5f)
// Keeps the colour of a transparent pixel where there is nothing else to show.
#define LEAST_WEIGHT 1e-3f

typedef struct {
    f64xn re, im;
} Complex;

typedef struct {
    Complex z, slope;
} Orbit;

SIMD_INLINE f64xn at_most(f64xn x, double limit) {
    return f64xn_select(x < limit, x, f64xn_all(limit));
}
SIMD_INLINE f64xn norm(Complex a) {
    return a.re * a.re + a.im * a.im;
}
SIMD_INLINE Complex times(Complex a, Complex b) {
    return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
SIMD_INLINE Complex choose_point(i64xn mask, Complex yes, Complex no) {
    return (Complex){f64xn_select(mask, yes.re, no.re), f64xn_select(mask, yes.im, no.im)};
}
SIMD_INLINE Complex between(Complex a, Complex b, double t) {
    return (Complex){a.re + (b.re - a.re) * t, a.im + (b.im - a.im) * t};
}

// Takes step k. Returns false once every point has stopped.
SIMD_INLINE bool advance(Orbit *orbit, const Fold *fold, Complex c, int k, double radius) {
    i64xn stopped = norm(orbit->z) > radius * radius;
    Complex lower = orbit->z;
    for (int power = 2; power < fold->power; power++)
        lower = times(lower, orbit->z);
    Orbit next = {times(lower, orbit->z), times(lower, orbit->slope)};
    next.z = (Complex){next.z.re + c.re + k * fold->bias[0], next.z.im + c.im + k * fold->bias[1]};
    next.slope =
        (Complex){next.slope.re * (double)fold->power + (double)fold->mandelbrot, next.slope.im * (double)fold->power};
    if (!i64xn_any(stopped)) {
        *orbit = next;
        return true;
    }
    *orbit = (Orbit){choose_point(stopped, orbit->z, next.z), choose_point(stopped, orbit->slope, next.slope)};
    return i64xn_any(~stopped);
}

// Steps go across the whole run, so that the processor has independent work to overlap.
SIMD_INLINE void iterate(const Fold *fold, const Complex *starts, Orbit *orbits, int count) {
    Complex constant = {f64xn_all(fold->constant[0]), f64xn_all(fold->constant[1])};
    int whole = (int)fold->iterations;
    double radius = fold->bailout > 0 ? fold->bailout : OVERFLOW_RADIUS, part = fold->iterations - whole;
    bool moving = true;
    for (int k = 1; k <= whole && moving; k++) {
        moving = false;
        for (int i = 0; i < count; i++)
            moving |= advance(&orbits[i], fold, fold->mandelbrot ? starts[i] : constant, k, radius);
    }
    for (int i = 0; part > 0 && i < count; i++) {
        Orbit next = orbits[i];
        advance(&next, fold, fold->mandelbrot ? starts[i] : constant, whole + 1, radius);
        orbits[i] = (Orbit){between(orbits[i].z, next.z, part), between(orbits[i].slope, next.slope, part)};
    }
}

// From the plane to source pixels, brought inside 0..side where the source is tiled.
SIMD_INLINE f32xn locate(f64xn plane, double texels, double side, Fill fill) {
    const double far = 1e15, rounder = 0x1.8p52;
    f64xn at = -at_most(-at_most(plane * texels + side / 2, far), far);
    if (fill == FILL_MIRROR) {
        at -= (at * (0.5 / side) + rounder - rounder) * (2 * side);
        at = (f64xn)((i64xn)at & INT64_MAX);
    } else if (fill == FILL_REPEAT) {
        at -= (at * (1 / side) + rounder - rounder) * side;
        at += f64xn_select(at < 0, f64xn_all(side), f64xn_all(0));
    }
    return __builtin_convertvector(at, f32xn);
}

// `x` and `y` are the first sample's distance from the output's centre, in pixels.
static void land(const FoldJob *job, double x, double y, int count, Landings *restrict landings) {
    const Fold fold = job->fold;
    Complex starts[RUN / DOUBLE_LANES];
    Orbit orbits[RUN / DOUBLE_LANES];
    int vectors = count / DOUBLE_LANES;
    for (int i = 0; i < vectors; i++) {
        f64xn column = DOUBLE_LANE_INDEX + (x + i * DOUBLE_LANES);
        starts[i] = (Complex){column * job->across[0] - y * job->across[1] + fold.center[0],
                              column * job->across[1] + y * job->across[0] + fold.center[1]};
        orbits[i] = (Orbit){starts[i], {f64xn_all(1), f64xn_all(0)}};
    }
    iterate(&fold, starts, orbits, vectors);
    for (int i = 0; i < vectors * DOUBLE_LANES; i += DOUBLE_LANES) {
        Orbit orbit = orbits[i / DOUBLE_LANES];
        f32xn across = locate(orbit.z.re, job->texels, job->source.size.width, fold.fill),
              down = locate(orbit.z.im, job->texels, job->source.size.height, fold.fill);
        f32xn spread =
            __builtin_convertvector(at_most(norm(orbit.slope) * (job->footprint * job->footprint), 1e36), f32xn);
        memcpy(landings->x + i, &across, sizeof across);
        memcpy(landings->y + i, &down, sizeof down);
        memcpy(landings->spread + i, &spread, sizeof spread);
    }
}

// The two pixels on either side of a place along one axis of a level, and the second one's share.
typedef struct {
    i32x8 first, second, count;
    f32x8 share;
} Span;

SIMD_INLINE Span find_span(f32x8 at, int side, i32x8 level, bool repeats) {
    i32x8 last = i32x8_all(side - 1) >> level;
    f32x8 place = at * (f32x8_from(last + 1) / (float)side) - 0.5f, whole = f32x8_floor(place);
    i32x8 first = i32x8_from(whole), second = first + 1;
    if (repeats)
        return (Span){i32x8_select(first < 0, last, first), second & (second <= last), last + 1, place - whole};
    return (Span){i32x8_max(first, i32x8_all(0)), i32x8_min(second, last), last + 1, place - whole};
}

// Colours are summed weighted by alpha.
SIMD_INLINE void add_texel(Pixels *sum, i32x8 packed, f32x8 weight, int channels) {
    Pixels texel = pixels_unpack(packed);
    if (channels == 4) {
        weight *= texel.a + LEAST_WEIGHT;
        sum->a += weight;
    }
    sum->r += texel.r * weight;
    sum->g += texel.g * weight;
    sum->b += texel.b * weight;
}

// Two pixels side by side, for each of eight samples. The second follows the first in memory unless the source wraps.
typedef struct {
    i32x8 first, second;
    f32x8 weight, share;
} Pair;

// What eight samples read: two rows from each of one or two levels.
typedef struct {
    Pair pairs[4];
    int count;
    bool wraps;
    f32x8 cover;
} Taps;

SIMD_INLINE void add_level(Taps *taps, const FoldJob *job, f32x8 x, f32x8 y, i32x8 level, f32x8 weight, int channels) {
    const Pyramid *source = &job->source;
    bool repeats = job->fold.fill == FILL_REPEAT;
    Span across = find_span(x, source->size.width, level, repeats),
         down = find_span(y, source->size.height, level, repeats);
    i32x8 start = i32x8_select(level < LANES, i32x8_pick(i32x8_load(source->offsets), level),
                               i32x8_select(level < 2 * LANES, i32x8_pick(i32x8_load(source->offsets + LANES), level),
                                            i32x8_all(source->offsets[2 * LANES])));
    i32x8 upper = start + down.first * across.count * channels, lower = start + down.second * across.count * channels;
    i32x8 left = across.first * channels, right = across.second * channels;
    f32x8 share = (f32x8)((i32x8)across.share & (left != right));
    taps->wraps |= repeats && i32x8_any(right < left);
    taps->pairs[taps->count++] = (Pair){upper + left, upper + right, weight - weight * down.share, share};
    taps->pairs[taps->count++] = (Pair){lower + left, lower + right, weight * down.share, share};
}

// How much of a footprint lies within 0..side.
SIMD_INLINE f32x8 overlap(f32x8 at, f32x8 width, int side) {
    return f32x8_clamp((f32x8_min(width / 2, (float)side - at) + f32x8_min(width / 2, at)) / width, 0, 1);
}

// A float's bits, read as a number, follow its base-2 logarithm to within 0.09.
SIMD_INLINE f32x8 choose_level(f32x8 spread, int levels) {
    return f32x8_clamp((f32x8_from((i32x8)spread) * 0x1p-23f - 127) * 0.5f + LEVEL_BIAS, 0, (float)(levels - 1));
}

SIMD_INLINE void choose_taps(Taps *taps, const FoldJob *job, f32x8 x, f32x8 y, f32x8 spread, int channels) {
    Size size = job->source.size;
    f32x8 cover = f32x8_all(1);
    if (job->fold.filter != FILTER_SMOOTH)
        spread = f32x8_all(1);
    if (job->fold.filter == FILTER_NEAREST) {
        x = f32x8_floor(f32x8_clamp(x, -1, (float)size.width)) + 0.5f;
        y = f32x8_floor(f32x8_clamp(y, -1, (float)size.height)) + 0.5f;
    }
    if (job->fold.fill <= FILL_EDGE) {
        f32x8 width = f32x8_sqrt(f32x8_max(spread, f32x8_all(1))), in_x = overlap(x, width, size.width),
              in_y = overlap(y, width, size.height);
        if (job->fold.fill == FILL_TRANSPARENT)
            cover = in_x * in_y;
        else // beyond a corner there is one colour, however wide the footprint
            spread = f32x8_select(in_x + in_y > 0, spread, f32x8_all(1));
    }
    x = f32x8_clamp(x, 0, (float)size.width);
    y = f32x8_clamp(y, 0, (float)size.height);
    f32x8 place = choose_level(spread, job->source.levels);
    i32x8 level = i32x8_from(place);
    f32x8 coarser = place - f32x8_from(level);
    taps->count = 0;
    taps->wraps = false;
    taps->cover = cover;
    add_level(taps, job, x, y, level, 1 - coarser, channels);
    if (i32x8_any(coarser > 0))
        add_level(taps, job, x, y, i32x8_min(level + 1, i32x8_all(job->source.levels - 1)), coarser, channels);
}

// Adds eight samples to `total`: colours times alpha, and alpha.
SIMD_INLINE void sample(Pixels *total, const uint8_t *pixels, const Taps *taps, int channels) {
    Pixels sum = {0};
    for (const Pair *pair = taps->pairs; pair < taps->pairs + taps->count; pair++) {
        i32x8 left, right;
        pixels_gather_pairs(pixels, &pair->first, channels, &left, &right);
        if (taps->wraps)
            right = i32x8_gather(pixels, pair->second);
        add_texel(&sum, left, pair->weight - pair->weight * pair->share, channels);
        add_texel(&sum, right, pair->weight * pair->share, channels);
    }
    f32x8 cover = taps->cover;
    f32x8 gain = channels == 4 ? cover : cover * 255;
    total->r += sum.r * gain;
    total->g += sum.g * gain;
    total->b += sum.b * gain;
    total->a += channels == 4 ? sum.a * cover : gain;
}

// Sample `i` of each pixel in the run that starts at column `left`.
SIMD_INLINE void land_run(const FoldJob *job, int left, int y, int i, Landings *landings) {
    int n = job->fold.supersample, row = i / n;
    land(job, left + (i % n + 0.5) / n - job->out.width / 2.0, y + (row + 0.5) / n - job->out.height / 2.0,
         divide_up(min_int(RUN, job->out.width - left), LANES) * LANES, landings);
}

SIMD_INLINE Landings *mapped_run(const FoldJob *job, int left, int y) {
    return job->map + (size_t)y * (size_t)divide_up(job->out.width, RUN) + left / RUN;
}

SIMD_INLINE void render_run(const FoldJob *job, int left, int y, int channels) {
    int count = min_int(RUN, job->out.width - left), groups = divide_up(count, LANES), n = job->fold.supersample;
    Pixels totals[RUN / LANES] = {0};
    for (int i = 0; i < n * n; i++) {
        Landings fresh;
        const Landings *at = job->map ? mapped_run(job, left, y) : &fresh;
        if (!job->map)
            land_run(job, left, y, i, &fresh);
        Taps taps[RUN / LANES];
        for (int g = 0; g < groups; g++)
            choose_taps(&taps[g], job, f32x8_load(at->x + g * LANES), f32x8_load(at->y + g * LANES),
                        f32x8_load(at->spread + g * LANES), channels);
        for (int g = 0; g < groups; g++)
            sample(&totals[g], job->source.pixels, &taps[g], channels);
    }
    for (int g = 0; g < groups; g++) {
        f32x8 gain = 1 / f32x8_max(totals[g].a, f32x8_all(1e-9f));
        Pixels mean = {totals[g].r * gain, totals[g].g * gain, totals[g].b * gain, totals[g].a * (1 / (float)(n * n))};
        pixels_store(frame_pixel(&job->out, left + g * LANES, y), job->out.channels, count - g * LANES,
                     pixels_pack(mean));
    }
}

void KERNEL(fold_rows)(void *job, int top, int bottom) {
    const FoldJob own = *(const FoldJob *)job;
    for (int y = top; y < bottom; y++) {
        for (int left = 0; left < own.out.width; left += RUN) {
            if (own.source.channels == 4)
                render_run(&own, left, y, 4);
            else
                render_run(&own, left, y, 3);
        }
    }
}

void KERNEL(fold_map_rows)(void *job, int top, int bottom) {
    const FoldJob *own = job;
    for (int y = top; y < bottom; y++)
        for (int left = 0; left < own->out.width; left += RUN)
            land_run(own, left, y, 0, mapped_run(own, left, y));
}
