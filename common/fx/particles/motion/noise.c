#include "fx/particles/motion/noise.h"

#include "base/random.h"

// Toward the middles of a cube's twelve edges, with four repeated to make sixteen.
static const float gradients[16][3] = {{1, 1, 0},  {-1, 1, 0},  {1, -1, 0}, {-1, -1, 0}, {1, 0, 1},  {-1, 0, 1},
                                       {1, 0, -1}, {-1, 0, -1}, {0, 1, 1},  {0, -1, 1},  {0, 1, -1}, {0, -1, -1},
                                       {1, 1, 0},  {-1, 1, 0},  {0, -1, 1}, {0, -1, -1}};

static const uint64_t STRIDE_X = 0x9e3779b97f4a7c15u, STRIDE_Y = 0xc2b2ae3d27d4eb4fu, STRIDE_Z = 0x165667b19e3779f9u;

static inline float corner(uint64_t key, float x, float y, float z) {
    const float *gradient = gradients[(key ^ key >> 32) * 0xbf58476d1ce4e5b9u >> 60];
    return gradient[0] * x + gradient[1] * y + gradient[2] * z;
}

static inline float ease(float from, float to, float t) {
    return from + (to - from) * (t * t * t * (t * (6 * t - 15) + 10));
}

static inline float face(uint64_t key, float x, float y, float z) {
    return ease(ease(corner(key, x, y, z), corner(key + STRIDE_X, x - 1, y, z), x),
                ease(corner(key + STRIDE_Y, x, y - 1, z), corner(key + STRIDE_X + STRIDE_Y, x - 1, y - 1, z), x), y);
}

static inline int64_t whole_below(double x) {
    return (int64_t)x - (x < (double)(int64_t)x);
}

float particles_noise(uint64_t seed, double x, double y, double z) {
    int64_t i = whole_below(x), j = whole_below(y), k = whole_below(z);
    uint64_t key = random_scramble(seed) + (uint64_t)i * STRIDE_X + (uint64_t)j * STRIDE_Y + (uint64_t)k * STRIDE_Z;
    float u = (float)(x - (double)i), v = (float)(y - (double)j), w = (float)(z - (double)k);
    return ease(face(key, u, v, w), face(key + STRIDE_Z, u, v, w - 1), w);
}
