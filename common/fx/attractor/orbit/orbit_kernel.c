#include "fx/attractor/orbit/orbit_kernel.h"

#include "base/maths.h"
#include "base/simd_double.h"

typedef struct {
    f64xn x, y, z;
} Point;

// sin(pi * h), within 1e-9: Taylor's series on the nearest half turn. Adding ROUNDER leaves that turn's number in the
// low bits.
SIMD_INLINE f64xn sin_pi(f64xn h) {
    const double ROUNDER = 0x1.8p52;
    f64xn shifted = h + ROUNDER, r = h - (shifted - ROUNDER), r2 = r * r, r4 = r2 * r2;
    f64xn low = 3.141592653589793 - 5.167712780049969 * r2, middle = 2.550164039877345 - 0.5992645293207919 * r2;
    f64xn high = 0.08214588661112819 - 0.007370430945714348 * r2 + 0.0004663028057676123 * r4;
    return (f64xn)((u64xn)(r * (low + r4 * (middle + r4 * high))) ^ (u64xn)shifted << 63);
}

#define PER_PI (2 / TAU)
SIMD_INLINE f64xn sine(double factor, f64xn x) {
    return sin_pi(factor * PER_PI * x);
}
SIMD_INLINE f64xn cosine(double factor, f64xn x) {
    return sin_pi(factor * PER_PI * x + 0.5);
}

SIMD_INLINE Point clifford(const double *c, Point p) {
    return (Point){sine(c[0], p.y) + c[2] * cosine(c[0], p.x), sine(c[1], p.x) + c[3] * cosine(c[1], p.y)};
}
SIMD_INLINE Point dejong(const double *c, Point p) {
    return (Point){sine(c[0], p.y) - cosine(c[1], p.x), sine(c[2], p.x) - cosine(c[3], p.y)};
}
SIMD_INLINE Point svensson(const double *c, Point p) {
    return (Point){c[3] * sine(c[0], p.x) - sine(c[1], p.y), c[2] * cosine(c[0], p.x) + cosine(c[1], p.y)};
}
SIMD_INLINE Point bedhead(const double *c, Point p) {
    return (Point){p.y * sine(1 / c[1], p.x * p.y) + cosine(1, c[0] * p.x - p.y), p.x + sine(1, p.y) * (1 / c[1])};
}
SIMD_INLINE Point henon(const double *c, Point p) {
    return (Point){1 + p.y - c[0] * p.x * p.x, c[1] * p.x};
}

SIMD_INLINE Point hopalong(const double *c, Point p) {
    f64xn root = c[1] * p.x - c[2];
    for (int i = 0; i < DOUBLE_LANES; i++)
        root[i] = sqrt(fabs(root[i]));
    f64xn signed_root = (f64xn)(((u64xn)root | ((u64xn)p.x & UINT64_C(1) << 63)) & (u64xn)(p.x != 0));
    return (Point){p.y - signed_root, c[0] - p.x};
}

SIMD_INLINE f64xn mira_bend(double mu, f64xn x) {
    return mu * x + 2 * (1 - mu) * x * x / (1 + x * x);
}
SIMD_INLINE Point mira(const double *c, Point p) {
    f64xn x = p.y + c[0] * (1 - c[1] * p.y * p.y) * p.y + mira_bend(c[2], p.x);
    return (Point){x, mira_bend(c[2], x) - p.x};
}

// z' = (lambda + alpha |z|^2 + beta Re z^n + i omega) z + gamma conj(z)^(n-1)
SIMD_INLINE Point icon(const double *c, Point p) {
    Point power = p;
    for (int n = (int)(c[ICON_SYMMETRY] + 0.5); n > 2; n--)
        power = (Point){power.x * p.x - power.y * p.y, power.x * p.y + power.y * p.x};
    f64xn gain = c[4] + c[0] * (p.x * p.x + p.y * p.y) + c[1] * (power.x * p.x - power.y * p.y);
    return (Point){gain * p.x - c[3] * p.y + c[2] * power.x, gain * p.y + c[3] * p.x - c[2] * power.y};
}

SIMD_INLINE Point moved(Point p, double time, Point velocity) {
    return (Point){p.x + time * velocity.x, p.y + time * velocity.y, p.z + time * velocity.z};
}

SIMD_INLINE Point aizawa(const double *c, Point p) {
    f64xn lift = p.z - c[1], square = p.x * p.x + p.y * p.y;
    f64xn rise = c[2] + c[0] * p.z - p.z * p.z * p.z * (1.0 / 3) - square * (1 + c[4] * p.z);
    return (Point){lift * p.x - c[3] * p.y, c[3] * p.x + lift * p.y, rise + c[5] * p.z * p.x * p.x * p.x};
}

SIMD_INLINE f64xn halvorsen(double a, f64xn own, f64xn next, f64xn last) {
    return -a * own - 4 * (next + last) - next * next;
}

SIMD_INLINE Point velocity_at(Equations formula, const double *c, Point p) {
    switch (formula) {
    case FORMULA_LORENZ:
        return (Point){c[0] * (p.y - p.x), p.x * (c[1] - p.z) - p.y, p.x * p.y - c[2] * p.z};
    case FORMULA_ROSSLER:
        return (Point){-p.y - p.z, p.x + c[0] * p.y, c[1] + p.z * (p.x - c[2])};
    case FORMULA_AIZAWA:
        return aizawa(c, p);
    case FORMULA_THOMAS:
        return (Point){sine(1, p.y) - c[0] * p.x, sine(1, p.z) - c[0] * p.y, sine(1, p.x) - c[0] * p.z};
    default:
        return (Point){halvorsen(c[0], p.x, p.y, p.z), halvorsen(c[0], p.y, p.z, p.x), halvorsen(c[0], p.z, p.x, p.y)};
    }
}

SIMD_INLINE Point runge_kutta(Equations formula, const double *c, double h, Point p) {
    Point k1 = velocity_at(formula, c, p), k2 = velocity_at(formula, c, moved(p, h / 2, k1));
    Point k3 = velocity_at(formula, c, moved(p, h / 2, k2)), k4 = velocity_at(formula, c, moved(p, h, k3));
    return moved(p, h / 6, moved(moved(k1, 1, k4), 2, moved(k2, 1, k3)));
}

// How many terms a polynomial of `order` has in 1, 2 or 3 variables.
#define TERMS_1(order) ((order) + 1)
#define TERMS_2(order) (TERMS_1(order) * ((order) + 2) / 2)
#define TERMS_3(order) (TERMS_2(order) * ((order) + 3) / 3)

// Sprott's order of terms is Horner's rule in several variables: a constant, then x times a polynomial of one order
// less, then y times one that has no x, and so on. Each function is named for its variables and its order.
#define z_0(c, z) (c)[0]
#define yz_0(c, y, z) (c)[0]
#define xyz_0(c, x, y, z) (c)[0]
#define DEFINE_ORDER(n, lower)                                                                                         \
    SIMD_INLINE __attribute__((unused)) f64xn z_##n(const double *c, f64xn z) {                                        \
        return c[0] + z * z_##lower(c + 1, z);                                                                         \
    }                                                                                                                  \
    SIMD_INLINE f64xn yz_##n(const double *c, f64xn y, f64xn z) {                                                      \
        return c[0] + y * yz_##lower(c + 1, y, z) + z * z_##lower(c + 1 + TERMS_2(lower), z);                          \
    }                                                                                                                  \
    SIMD_INLINE f64xn xyz_##n(const double *c, f64xn x, f64xn y, f64xn z) {                                            \
        return c[0] + x * xyz_##lower(c + 1, x, y, z) + y * yz_##lower(c + 1 + TERMS_3(lower), y, z) +                 \
               z * z_##lower(c + 1 + TERMS_3(lower) + TERMS_2(lower), z);                                              \
    }
DEFINE_ORDER(1, 0)
DEFINE_ORDER(2, 1)
DEFINE_ORDER(3, 2)
DEFINE_ORDER(4, 3)
DEFINE_ORDER(5, 4)

// Calls, since a copy for each axis would take a sanitizer minutes to compile.
static __attribute__((noinline)) f64xn terms_2d(const double *c, int order, f64xn x, f64xn y) {
    return order == 3 ? yz_3(c, x, y) : order == 4 ? yz_4(c, x, y) : yz_5(c, x, y);
}
static __attribute__((noinline)) f64xn terms_3d(const double *c, int order, f64xn x, f64xn y, f64xn z) {
    return order == 2   ? xyz_2(c, x, y, z)
           : order == 3 ? xyz_3(c, x, y, z)
           : order == 4 ? xyz_4(c, x, y, z)
                        : xyz_5(c, x, y, z);
}

SIMD_INLINE Point quadratic(const double *c, Point p) {
    return (Point){yz_2(c, p.x, p.y), yz_2(c + TERMS_2(2), p.x, p.y)};
}

SIMD_INLINE Point polynomial_2d(const double *c, int order, Point p) {
    return (Point){terms_2d(c, order, p.x, p.y), terms_2d(c + TERMS_2(order), order, p.x, p.y)};
}

// A flow takes Euler's steps, as in Sprott's program: his codes are chaotic with those.
SIMD_INLINE Point polynomial_3d(const double *c, int order, double h, Point p) {
    int terms = TERMS_3(order);
    Point value = {terms_3d(c, order, p.x, p.y, p.z), terms_3d(c + terms, order, p.x, p.y, p.z),
                   terms_3d(c + 2 * terms, order, p.x, p.y, p.z)};
    return h > 0 ? moved(p, h, value) : value;
}

// Sets each vector of points `p` to `next`.
#define EACH_VECTOR(dimensions, next)                                                                                  \
    for (int i = 0; i < count; i += DOUBLE_LANES) {                                                                    \
        Point p = {*(const f64xn *)&from->at[0][i], *(const f64xn *)&from->at[1][i], *(const f64xn *)&from->at[2][i]}; \
        p = (next);                                                                                                    \
        *(f64xn *)&to->at[0][i] = p.x;                                                                                 \
        *(f64xn *)&to->at[1][i] = p.y;                                                                                 \
        if ((dimensions) == 3)                                                                                         \
            *(f64xn *)&to->at[2][i] = p.z;                                                                             \
    }

static void step_polynomial(const Family *family, const double *restrict c, const Orbits *from, Orbits *to, int count) {
    double h = family->time_step;
    int order = family->order;
    if (family->dimensions == 2 && order == 2) {
        EACH_VECTOR(2, quadratic(c, p))
    } else if (family->dimensions == 2) {
        EACH_VECTOR(2, polynomial_2d(c, order, p))
    } else {
        EACH_VECTOR(3, polynomial_3d(c, order, h, p))
    }
}

static void step_named(const Family *family, const double *restrict c, const Orbits *from, Orbits *to, int count) {
    switch (family->formula) {
    case FORMULA_CLIFFORD:
        EACH_VECTOR(2, clifford(c, p)) break;
    case FORMULA_DEJONG:
        EACH_VECTOR(2, dejong(c, p)) break;
    case FORMULA_SVENSSON:
        EACH_VECTOR(2, svensson(c, p)) break;
    case FORMULA_BEDHEAD:
        EACH_VECTOR(2, bedhead(c, p)) break;
    case FORMULA_HOPALONG:
        EACH_VECTOR(2, hopalong(c, p)) break;
    case FORMULA_MIRA:
        EACH_VECTOR(2, mira(c, p)) break;
    case FORMULA_ICON:
        EACH_VECTOR(2, icon(c, p)) break;
    case FORMULA_HENON:
        EACH_VECTOR(2, henon(c, p)) break;
    default:
        EACH_VECTOR(3, runge_kutta(family->formula, c, family->time_step, p))
    }
}

void KERNEL(orbit_step)(const System *system, const Orbits *from, Orbits *to, int count) {
    if (system->family->formula == FORMULA_POLYNOMIAL)
        step_polynomial(system->family, system->params, from, to, count);
    else
        step_named(system->family, system->params, from, to, count);
}
