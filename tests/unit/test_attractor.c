#include "base/memory.h"
#include "fx/attractor/draw/histogram.h"
#include "fx/attractor/draw/plot_kernel.h"
#include "fx/attractor/orbit/orbit_set.h"
#include "fx/attractor/orbit/score.h"
#include "fx/attractor/orbit/search.h"
#include "unit.h"

static OrbitAnalysis analysis;
static Error error;

static System parsed(const char *code) {
    System system;
    int spare;
    assert_true(system_parse(&system, code, &spare, &error));
    return system;
}

// Sprott's published codes, with exponents in nats and dimensions from an independent program.
static const struct {
    const char *code;
    double lyapunov, dimension;
} published[] = {{"EWM?MPMMWMMMM", 0.4194, 1.21}, {"EAGHNFODVNJCP", 0.1857, 1.38}, {"EBCQAFMFVPXKQ", 0.0898, 1.31},
                 {"EDSYUECINGQNV", 0.0201, 1.42}, {"EELXAPXMPQOBT", 0.1854, 1.56}, {"EEYYMKTUMXUVC", 0.0536, 1.57},
                 {"EJTTSMBOGLLQF", 0.1571, 1.38}, {"ENNMJRCTVVTYG", 0.0083, 1.08}, {"EOUGFJKDHSAJU", 0.1678, 1.38},
                 {"EQKOCSIDVTPGY", 0.2395, 1.59}, {"EQLOIARXYGHAJ", 0.0437, 1.49}, {"ETJUBWEDNRORR", 0.1127, 1.44},
                 {"ETSILUNDQSIFA", 0.1191, 1.43}, {"EUEBJLCDISIIQ", 0.1627, 1.25}, {"EVDUOTLRBKTJD", 0.0297, 1.51},
                 {"EWLKWPSMOGIGS", 0.0119, 1.30}, {"EZPMSGCNFRENG", 0.2059, 1.69}, {"EAMTMNQQXUYGA", 0.0704, 1.28},
                 {"ECVQKGHQTPHTE", 0.0975, 1.81}, {"EFIRCDERRPVLD", 0.0358, 1.35}, {"EGIIETPIQRRUL", 0.0928, 1.50},
                 {"EGLXOESFTTPSV", 0.0854, 1.75}, {"EGXQSNSKEECTX", 0.0666, 1.42}, {"EHGUHDPHNSGOH", 0.0234, 1.46},
                 {"EILIBVPKJWGRR", 0.0223, 1.30}, {"ELUFBBFISGJYS", 0.1242, 1.60}, {"EMCRBIPOPHTBN", 0.0358, 1.43},
                 {"EMDVAIDOYHYEA", 0.1799, 1.57}, {"EODGQCNXODNYA", 0.0504, 1.31}, {"EQFFVSLMJJGCR", 0.0737, 1.35},
                 {"EUWACXDQIGKHF", 0.1026, 1.68}, {"EVBWNBDELYHUL", 0.0875, 1.46}, {"EWNCSLFLGIHGL", 0.0313, 1.28}};

TEST(published_codes_have_their_exponents_and_dimensions) {
#ifdef __SANITIZE_THREAD__
    skip(); // half a minute on one thread
#endif
    assert_int_equal(COUNT_OF(published), 33);
    for (int i = 0; i < COUNT_OF(published); i++) {
        System system = parsed(published[i].code);
        assert_int_equal(analysis_run(&analysis, &system, 500000, false), FATE_CHAOTIC);
        assert_near(analysis.lyapunov, published[i].lyapunov, 0.005 * M_LN2);
        assert_near(analysis_dimension(&analysis, 2), published[i].dimension, 0.1);
    }
}

TEST(named_maps_have_their_exponents_and_bounds) {
    static const struct {
        const char *code;
        double lyapunov, left, top;
    } maps[] = {
        {"clifford:-1.4,1.6,1,0.7", 0.2917, -1.420, 1.535}, {"dejong:2.01,-2.53,1.61,-0.33", 0.4336, -1.821, 0.182},
        {"svensson:1.5,-1.8,1.6,0.9", 0.5810, -1.9, 2.6},   {"bedhead:-0.81,-0.92", 0.1689, -1.969, 1.730},
        {"mira:0.008,0.05,-0.496", 0.0292, -14.768, 9.436}, {"icon:1.8,0,1,0.1,-1.93,5", 0.4990, -0.822, 0.896},
        {"icon:10,-12,1,0,-2.195,3", 0.3102, -0.398, 0.393}};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        System system = parsed(maps[i].code);
        assert_int_equal(analysis_run(&analysis, &system, 500000, false), FATE_CHAOTIC);
        assert_near(analysis.lyapunov, maps[i].lyapunov, 0.006);
        assert_near(analysis.low[0], maps[i].left, 0.02 * analysis_extent(&analysis));
        assert_near(analysis.high[1], maps[i].top, 0.02 * analysis_extent(&analysis));
    }
}

static Orbits stepped(const System *system, double x, double y, double z) {
    Orbits orbits = {{{x}, {y}, {z}}};
    DISPATCH(orbit_step)(system, &orbits, &orbits, 1);
    return orbits;
}

TEST(sines_and_roots_agree_with_libm) {
    Random random = {1};
    System clifford = parsed("clifford:-1.4,1.6,1,0.7"), hopalong = parsed("hopalong:1.1,0.5,1");
    for (int i = 0; i < 10000; i++) {
        double x = random_range(&random, -50, 50), y = random_range(&random, -50, 50);
        assert_near(stepped(&clifford, x, y, 0).at[0][0], sin(-1.4 * y) + cos(-1.4 * x), 2e-9);
        assert_near(stepped(&hopalong, x, y, 0).at[0][0], y - copysign(sqrt(fabs(0.5 * x - 1)), x), 1e-12);
    }
    assert_near(stepped(&hopalong, 0, 3, 0).at[0][0], 3, 0);
}

// The terms in the order of Sprott's nested loops.
static double sum_terms(const double **c, const double *p, int dimensions, int first, int depth, double product) {
    double sum = *(*c)++ * product;
    for (int i = first; depth > 0 && i < dimensions && i < 3; i++)
        sum += sum_terms(c, p, dimensions, i, depth - 1, product * p[i]);
    return sum;
}

TEST(every_family_sums_its_terms_in_order_and_keeps_them_when_widened) {
    Random random = {2};
    const double p[3] = {0.3, -0.7, 0.9};
    for (int f = 0; f < SYSTEM_FAMILIES; f++) {
        System system = {system_family(system_family_names[f])}, quintic = {system_family(system_family_names[f | 3])};
        const Family *family = system.family;
        for (int i = 0; i < family->count; i++)
            system.params[i] = random_range(&random, -1, 1);
        System wide = system;
        assert_true(system_match(&wide, &quintic));
        const double *c = system.params;
        for (int axis = 0; axis < family->dimensions; axis++) {
            double sum = sum_terms(&c, p, family->dimensions, 0, family->order, 1),
                   next = f >= 8 ? p[axis] + 0.1 * sum : sum;
            assert_near(stepped(&system, p[0], p[1], p[2]).at[axis][0], next, 1e-12);
            assert_near(stepped(&wide, p[0], p[1], p[2]).at[axis][0], next, 1e-12);
        }
        assert_int_equal(c - system.params, family->count);
        char code[SYSTEM_CODE_SIZE];
        system_format(&system, code);
        System again = parsed(code);
        assert_true(system_is_same(&system, &again));
    }
}

TEST(nine_in_ten_random_quadratics_are_rescued_nearby) {
    Random random = {3};
    int rescued = 0;
    double distance = 0;
    for (int i = 0; i < 100; i++) {
        System system = {system_family("E")};
        for (int k = 0; k < 12; k++)
            system.params[k] = (random_below(&random, 25) - 12) / 10.0;
        System before = system;
        Fate fate;
        if (!search_stabilize(&system, 1, &fate, &error))
            continue;
        rescued += system_has_letters(&system) && analysis_run(&analysis, &system, 100000, false) == FATE_CHAOTIC;
        for (int k = 0; k < 12; k++)
            distance += fabs(system.params[k] - before.params[k]) / 1200;
    }
    assert_in_range(rescued, 90, 100);
    assert_true(distance < 0.35); // strangers are 0.83 apart
}

static double score(const char *code) {
    System system = parsed(code);
    analysis_run(&analysis, &system, ANALYSIS_STEPS, false);
    return score_of(&system, &analysis).score;
}

TEST(lines_and_clouds_do_not_score) {
    assert_true(score("henon") < 0.01);
    assert_true(score("dejong:30,-31,32,33") < 0.05);
    assert_true(score("clifford") > 0.15);
}

static Lens lens_for(const System *system, Viewpoint viewpoint, Eye eye) {
    Framing framing;
    analysis_run(&analysis, system, ANALYSIS_STEPS, false);
    view_begin(&framing);
    view_hold(&framing, &analysis);
    view_fit(&framing, system->family, &analysis, &viewpoint);
    return view_lens(&framing, system->family, &viewpoint, (Size){1000, 1000}, eye);
}

TEST(stereo_disparity_follows_the_formula) {
    System system = parsed("lorenz");
    Viewpoint viewpoint = {.camera = {.rotate.count = 3, .focal = 500, .eye_distance = 40}, .zoom = 1, .stretch = 1};
    Lens left = lens_for(&system, viewpoint, EYE_LEFT), right = lens_for(&system, viewpoint, EYE_RIGHT);
    double units = left.rows[2][1], pixels_per_unit = left.rows[0][0] / units;
    for (int z = -100; z <= 100; z += 50) {
        Orbits orbits = {{{left.centre[0]}, {left.centre[1] + z / units}, {left.centre[2]}}};
        Plot a, b;
        DISPATCH(plot_points)(&left, &orbits, &orbits, 0, &a);
        DISPATCH(plot_points)(&right, &orbits, &orbits, 0, &b);
        assert_near(b.cells[0] - a.cells[0], 40.0 * z / (500 + z) * pixels_per_unit, 1);
    }
}

static double points_in_view(const char *code, double zoom, ColorBy color_by) {
    System system = parsed(code);
    Lens lens = lens_for(
        &system,
        (Viewpoint){.camera = {.rotate.count = 3, .focal = 500}, .zoom = zoom, .stretch = 1, .color_by = color_by},
        EYE_MIDDLE);
    Histogram histogram;
    float totals[2048];
    double sum = 0;
    Trace trace;
    trace_plan(&trace, &system, &analysis, &lens, 1 << 22, NULL);
    assert_true(histogram_draw(&histogram, &trace, &error));
    for (int y = 0; y < 1000; y++) {
        histogram_row(&histogram, y, totals);
        for (int x = 0; x < 1000; x++)
            sum += totals[x * histogram.channels];
    }
    histogram_free(&histogram);
    return sum / (1 << 22);
}

TEST(every_point_is_counted) {
    assert_near(points_in_view("clifford", 0.02, COLOR_BY_DENSITY), 1, 0);
    assert_near(points_in_view("clifford", 0.02, COLOR_BY_SPEED), 1, 0);
}

// Just past Henon's crisis, every orbit escapes in the end.
TEST(escaped_orbits_start_again) {
    System inside = parsed("henon:1.4269,0.3"), outside = parsed("henon:1.43,0.3");
    OrbitSet orbit_set;
    int escaped = 0, near = 0;
    assert_int_equal(analysis_run(&analysis, &inside, ANALYSIS_STEPS, false), FATE_CHAOTIC);
    orbit_set_start(&orbit_set, &outside, &analysis, 0);
    for (int i = 0; i < 100000; i++)
        orbit_set_step(&orbit_set), escaped += !(fabs(orbit_set_now(&orbit_set)->at[0][0]) < 2);
    for (int i = 0; i < ORBITS; i++)
        near += fabs(orbit_set_now(&orbit_set)->at[0][i]) < 2;
    assert_true(escaped > 0);
    assert_in_range(near, ORBITS / 2, ORBITS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(published_codes_have_their_exponents_and_dimensions),
        cmocka_unit_test(named_maps_have_their_exponents_and_bounds),
        cmocka_unit_test(sines_and_roots_agree_with_libm),
        cmocka_unit_test(every_family_sums_its_terms_in_order_and_keeps_them_when_widened),
        cmocka_unit_test(nine_in_ten_random_quadratics_are_rescued_nearby),
        cmocka_unit_test(lines_and_clouds_do_not_score),
        cmocka_unit_test(stereo_disparity_follows_the_formula),
        cmocka_unit_test(every_point_is_counted),
        cmocka_unit_test(escaped_orbits_start_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
