// Arithmetic on points, directions and linear colours (x red, y green, z blue).
#pragma once
#include "base/maths.h"
#include "image/camera.h"

static inline Vector3 v3_all(float value) {
    return (Vector3){value, value, value};
}
static inline Vector3 v3_add(Vector3 a, Vector3 b) {
    return (Vector3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline Vector3 v3_sub(Vector3 a, Vector3 b) {
    return (Vector3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline Vector3 v3_mul(Vector3 a, Vector3 b) {
    return (Vector3){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline Vector3 v3_scale(Vector3 a, float factor) {
    return (Vector3){a.x * factor, a.y * factor, a.z * factor};
}

// a + b * factor
static inline Vector3 v3_step(Vector3 a, Vector3 b, float factor) {
    return v3_add(a, v3_scale(b, factor));
}
static inline Vector3 v3_mix(Vector3 a, Vector3 b, float t) {
    return v3_step(a, v3_sub(b, a), t);
}
static inline float v3_dot(Vector3 a, Vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline Vector3 v3_cross(Vector3 a, Vector3 b) {
    return (Vector3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline float v3_length(Vector3 a) {
    return sqrtf(v3_dot(a, a));
}

// Zero for a vector that has no direction or is not finite.
static inline Vector3 v3_unit(Vector3 a) {
    float length = v3_length(a);
    return length > 1e-18f && length < INFINITY ? v3_scale(a, 1 / length) : v3_all(0);
}
static inline bool v3_is_zero(Vector3 a) {
    return a.x == 0 && a.y == 0 && a.z == 0;
}
static inline Vector3 v3_reflect(Vector3 direction, Vector3 normal) {
    return v3_step(direction, normal, -2 * v3_dot(direction, normal));
}

// The point of triangle abc at the barycentric coordinates u (of b) and v (of c).
static inline Vector3 v3_blend(Vector3 a, Vector3 b, Vector3 c, float u, float v) {
    return v3_step(v3_step(v3_scale(a, 1 - u - v), b, u), c, v);
}

// Two unit vectors at right angles to each other and to a unit axis (Duff and others, 2017).
static inline void v3_basis(Vector3 axis, Vector3 *first, Vector3 *second) {
    float sign = copysignf(1, axis.z);
    float a = -1 / (sign + axis.z);
    float b = axis.x * axis.y * a;
    *first = (Vector3){1 + sign * axis.x * axis.x * a, sign * b, -sign * axis.x};
    *second = (Vector3){b, sign + axis.y * axis.y * a, -axis.y};
}
