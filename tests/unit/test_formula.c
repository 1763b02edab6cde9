// The formula language against a plain evaluator: random trees, written out as text and worked out in doubles.
#include "unit.h"

#include "base/cpu.h"
#include "base/memory.h"
#include "base/random.h"
#include "fx/pixscript/draw.h"
#include "param/sweep.h"

#include <stdio.h>
#include <string.h>

static Error error;

static double value_at(const char *text, SweepPoint point) {
    static const Option option = {"n", OPTION_NUMBERS, 0, sizeof(double), .min = -1e300, .max = 1e300};
    Sweep sweep;
    double value;
    if (!sweep_parse(&sweep, &option, text, &error))
        fail_msg("%s: %s", text, error.text);
    sweep_apply(&sweep, &option, point, &value);
    sweep_free(&sweep);
    return value;
}

TEST(formulas_mean_what_the_manual_says) {
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"=-2^2", -4},
        {"=2^-1", 0.5},
        {"=2^3^2", 512},
        {"=-7 % 3", 2},
        {"=7 % -3", -2},
        {"=1/0 + log(-1) + sqrt(-1) + 1e999 + 5", 5},
        {"=0 ? 1 : 0 ? 2 : 3", 3},
        {"=a = 2; a = a * a # four\n a +\n 1", 5},
        {"=# a comment\\nmax(1,\r\n2)", 2},
        {"=fn f(a, b) { a - b } fn g(a) { f(a, 1) * 2 }; g(5)", 8},
        {"=a = 1; fn f() { a = a + 10; a }; f() + a", 12},
        {"=a = 1; fn f() { a }; fn g(a) { f() }; g(7)", 1},
        {"=s = 0; repeat 3 { repeat 4 { s = s + 1 } }", 12},
        {"=s = 1; repeat 0 { s = 2 }; s", 1},
        {"=bass = 3; sin = 2; bass * sin + sin(0)", 6},
        {"=ramp(1, 5)", 0.25},
        {"=ramp(2, 2) + ramp(3, 4)", 1},
        {"=sine(0.25) + progress", 1.5},
        {"=luma(rgb(0, 1, 0))", 0.7152},
        {"=hue(rgb(0, 0.5, 0.5)) + saturation(rgb(1, 0.75, 1))", 0.75},
        {"=hsv(1 / 12, 1, 0.5).g", 0.25},
        {"=(1 - rgb(1, 1, 1, 0.25)).a", 0.25},
        {"=mix(rgb(1, 0, 0, 1), rgb(0, 1, 0, 0), 0.5).r", 1},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        if (fabs(value_at(cases[i].text, (SweepPoint){0.5, .seconds = 2}) - cases[i].value) > 1e-12)
            fail_msg("%s is not %g", cases[i].text, cases[i].value);
}

TEST(hue_and_saturation_undo_hsv) {
    char text[128];
    for (int i = 0; i < 60; i++) {
        snprintf(text, sizeof text, "=k = hsv(%d / 60, 0.6, 0.8); hue(k) + 10 * saturation(k)", i);
        assert_near(value_at(text, (SweepPoint){0}), i / 60.0 + 6, 1e-9);
    }
}

TEST(every_signal_is_the_same_after_a_tilde_and_in_a_formula) {
    FrameInfo info = {.music.signals = {0.1f, 0.2f, 0.3f, 0.4f, 0.5f}};
    SweepPoint point = {0.7, .seconds = 0.3, .info = &info};
    for (const SignalRow *signal = signal_table; signal->name; signal++) {
        if (signal->is_unbounded || strcmp(signal->name, "random") == 0 || signal->argument == SIGNAL_TAKES_TEXT)
            continue;
        char follower[64], formula[64];
        snprintf(follower, sizeof follower, "0..1~%s%s", signal->name, signal->argument ? ":2" : "");
        snprintf(formula, sizeof formula, "=%s%s", signal->name, signal->argument ? "(2)" : "");
        assert_near(value_at(formula, point), value_at(follower, point), 1e-12);
    }
    assert_near(value_at("=bass", point), 0.2, 1e-7);
}

TEST(noise_is_smooth_and_random_is_even) {
    double mean = 0, low = 1, high = 0;
    for (int i = 0; i < 400; i++) {
        SweepPoint point = {.seconds = i * 0.37, .seed = 5};
        double noise = value_at("=noise(t, -t)", point);
        assert_near(value_at("=noise(t + 0.001, -t)", point), noise, 0.005);
        low = fmin(low, noise);
        high = fmax(high, noise);
        mean += value_at("=random(t)", point) / 400;
    }
    assert_near(mean, 0.5, 0.05);
    assert_near(low, 0.1, 0.1);
    assert_near(high, 0.9, 0.1);
}

// A node has a precedence as in C, and is written with as few parentheses as that allows.
typedef struct {
    const char *name;
    int operands, precedence;
} Kind;

enum { CHOICE = 1, SIGN = 8, POWER = 9, ATOM = 10, LEAVES = 6 };

static const Kind kinds[] = {
    {"", 0, ATOM},      {"x", 0, ATOM},
    {"y", 0, ATOM},     {"t", 0, ATOM},
    {"c.r", 0, ATOM},   {"c.b", 0, ATOM},
    {"?", 3, CHOICE},   {"||", 2, 2},
    {"&&", 2, 3},       {"==", 2, 4},
    {"!=", 2, 4},       {"<", 2, 5},
    {"<=", 2, 5},       {">", 2, 5},
    {">=", 2, 5},       {"+", 2, 6},
    {"+", 2, 6},        {"-", 2, 6},
    {"-", 2, 6},        {"*", 2, 7},
    {"*", 2, 7},        {"/", 2, 7},
    {"%", 2, 7},        {"-", 1, SIGN},
    {"!", 1, SIGN},     {"^", 2, POWER},
    {"abs", 1, ATOM},   {"sign", 1, ATOM},
    {"floor", 1, ATOM}, {"ceil", 1, ATOM},
    {"round", 1, ATOM}, {"fract", 1, ATOM},
    {"sqrt", 1, ATOM},  {"exp", 1, ATOM},
    {"log", 1, ATOM},   {"sin", 1, ATOM},
    {"cos", 1, ATOM},   {"tan", 1, ATOM},
    {"atan2", 2, ATOM}, {"hypot", 2, ATOM},
    {"min", 2, ATOM},   {"max", 2, ATOM},
    {"clamp", 3, ATOM}, {"mix", 3, ATOM},
    {"step", 2, ATOM},  {"smoothstep", 3, ATOM},
};

typedef struct Node {
    const Kind *kind;
    double number;
    int operands[3]; // how far after it each lies
} Node;

static Node *grow(Node **room, Random *random, int depth) {
    Node *node = (*room)++;
    bool is_leaf = depth == 0 || random_below(random, 6) == 0;
    node->kind =
        &kinds[is_leaf ? random_below(random, LEAVES) : LEAVES + random_below(random, COUNT_OF(kinds) - LEAVES)];
    node->number = random_below(random, 17) / 4.0;
    for (int i = 0; i < node->kind->operands; i++)
        node->operands[i] = (int)(grow(room, random, depth - 1) - node);
    return node;
}

#define WRITE(...) assert_true(buffer_printf(text, &error, __VA_ARGS__))

static void write_node(const Node *node, int weakest, Buffer *text) {
    const Kind *kind = node->kind;
    int own = kind->precedence;
    WRITE("%s", own < weakest ? "(" : "");
    if (kind == kinds) {
        WRITE("%g", node->number);
    } else if (own == ATOM || own == SIGN) {
        WRITE("%s", kind->name);
        for (int i = 0; i < kind->operands; i++) {
            WRITE("%s", own == SIGN ? "" : i > 0 ? ", " : "(");
            write_node(node + node->operands[i], own == SIGN ? SIGN : 0, text);
        }
        WRITE("%s", own == ATOM && kind->operands > 0 ? ")" : "");
    } else {
        write_node(node + node->operands[0], own + (own == POWER || own == CHOICE), text);
        for (int i = 1; i < kind->operands; i++) {
            WRITE(" %s ", i == 1 ? kind->name : ":");
            write_node(node + node->operands[i], own == POWER ? SIGN : own + (own != CHOICE), text);
        }
    }
    WRITE("%s", own < weakest ? ")" : "");
}

static double plain_smoothstep(double from, double to, double x) {
    double t = from == to ? x >= to : fmin(fmax((x - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

// With `jitter`, every inexact value is off by a few of a float's roundings.
static double plain(const Node *node, const double *leaves, Random *jitter) {
    double v[3] = {0};
    for (int i = 0; i < node->kind->operands; i++)
        v[i] = plain(node + node->operands[i], leaves, jitter);
    double a = v[0], b = v[1], c = v[2];
    const char *name = node->kind->name;
#define WHEN(text, result) *name == *(text) && strcmp(name, text) == 0 ? (double)(result)
    // clang-format off
    double value = node->kind == kinds ? node->number : node->kind->operands == 0 ? leaves[node->kind - kinds]
        : WHEN("?", a != 0 ? b : c) : WHEN("||", a != 0 || b != 0) : WHEN("&&", a != 0 && b != 0) : WHEN("==", a == b)
        : WHEN("!=", a != b) : WHEN("<", a < b) : WHEN("<=", a <= b) : WHEN(">", a > b) : WHEN(">=", a >= b)
        : WHEN("+", a + b) : WHEN("-", node->kind->operands == 1 ? -a : a - b) : WHEN("*", a * b) : WHEN("/", a / b)
        : WHEN("%", fmod(a, b) + (fmod(a, b) * b < 0) * b) : WHEN("!", a == 0) : WHEN("^", pow(a, b)) : WHEN("abs", fabs(a))
        : WHEN("sign", (a > 0) - (a < 0)) : WHEN("floor", floor(a)) : WHEN("ceil", ceil(a))
        : WHEN("round", floor(a + 0.5)) : WHEN("fract", a - floor(a)) : WHEN("sqrt", sqrt(a)) : WHEN("exp", exp(a))
        : WHEN("log", log(a)) : WHEN("sin", sin(a)) : WHEN("cos", cos(a)) : WHEN("tan", tan(a))
        : WHEN("atan2", atan2(a, b)) : WHEN("hypot", sqrt(a * a + b * b)) : WHEN("min", fmin(a, b))
        : WHEN("max", fmax(a, b)) : WHEN("clamp", fmin(fmax(a, b), c)) : WHEN("mix", a + (b - a) * c)
        : WHEN("step", b >= a) : plain_smoothstep(a, b, c);
    // clang-format on
    if (jitter && *name == '%' && fabs(remainder(a, b)) < 1e-5 && random_below(jitter, 2))
        value = 0; // a float may find a whole multiple where a double leaves a trace
    bool is_exact = value * 16 == floor(value * 16) && a * 16 == floor(a * 16) && b * 16 == floor(b * 16);
    if (jitter && (!is_exact || fabs(value) > 1e6))
        value *= fabs(value) > 1e30 || fabs(value) < 1e-30 ? 0 : 1 + random_range(jitter, -2e-6, 2e-6);
    return isfinite(value) ? value + 0.0 : 0;
}

enum { WIDTH = 37, HEIGHT = 3, TREES = 600, JITTERS = 12 };
static const double SECONDS = 1.3;

static Frame random_frame(Random *random) {
    Frame frame = {0};
    assert_true(frame_shape(&frame, WIDTH, HEIGHT, 3, &error));
    for (size_t i = 0; i < frame_bytes(&frame); i++)
        frame.pixels[i] = (uint8_t)random_bits(random);
    return frame;
}

// It is drawn at every CPU level, which must give the same bytes.
static Frame draw(const Program *program, const Frame *input) {
    Frame out = {0}, first = {0};
    CpuLevel best = cpu_level;
    assert_true(frame_shape(&out, WIDTH, HEIGHT, 3, &error));
    Drawing drawing = {program, {{.seconds = SECONDS}}, OUTSIDE_MIRROR, input, .out = &out};
    for (int level = CPU_BASELINE; level <= (int)best; level++) {
        cpu_level = (CpuLevel)level;
        assert_true(drawing_run(&drawing, &error));
        if (level == CPU_BASELINE)
            assert_true(frame_copy(&first, &out, &error));
        assert_memory_equal(out.pixels, first.pixels, frame_bytes(&out));
    }
    frame_free(&first);
    return out;
}

static double level_of(double value) {
    return 255 * (0.5 + 0.5 * sin(value));
}

// Where a float's rounding could change the picture, as at the very edge of a step, there is nothing to compare.
static bool is_steady(const Node *tree, const double *leaves, Random *random) {
    double exact = level_of(plain(tree, leaves, NULL));
    for (int i = 0; i < JITTERS; i++)
        if (fabs(level_of(plain(tree, leaves, random)) - exact) > 0.25)
            return false;
    return true;
}

TEST(random_scripts_are_within_one_level_of_doubles) {
    Random random = {1};
    Frame input = random_frame(&random);
    int compared = 0;
    for (int trial = 0; trial < TREES; trial++) {
        Node nodes[128] = {0}, *room = nodes, *tree = grow(&room, &random, 4);
        Buffer script = {0}, *text = &script;
        WRITE("v = ");
        write_node(tree, 0, text);
        WRITE("; 0.5 + 0.5 * sin(v)");
        Program program;
        if (!program_compile(&program, (char *)script.data, FORMULA_OPAQUE_SCRIPT, &error))
            fail_msg("%s: %s", script.data, error.text);
        Frame out = draw(&program, &input);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            Color c = frame_get(&input, x, y);
            double leaves[LEAVES] = {0, (x + 0.5) / WIDTH, (y + 0.5) / HEIGHT, SECONDS, c.r / 255.0, c.b / 255.0};
            if (!is_steady(tree, leaves, &random))
                continue;
            compared++;
            double wanted = level_of(plain(tree, leaves, NULL));
            if (fabs(frame_get(&out, x, y).g - wanted) > 1)
                fail_msg("%s at %d,%d is %d, not %g", script.data, x, y, frame_get(&out, x, y).g, wanted);
        }
        frame_free(&out);
        program_free(&program);
        buffer_free(&script);
    }
    assert_near((double)compared / (TREES * WIDTH * HEIGHT), 1, 0.15);
    frame_free(&input);
}

TEST(random_values_agree_with_doubles_and_keep_their_bounds) {
    Random random = {2};
    for (int trial = 0; trial < TREES; trial++) {
        Node nodes[128] = {0}, *room = nodes, *tree = grow(&room, &random, 4);
        Buffer formula = {0}, *text = &formula;
        WRITE("=x = progress; y = noise(t); c = rgb(x * x, 0, 1 - x); ");
        write_node(tree, 0, text);
        SweepPoint point = {random_unit(&random), .seconds = random_range(&random, 0, 3)};
        double x = point.position, leaves[LEAVES] = {0, x, value_at("=noise(t)", point), point.seconds, x * x, 1 - x};
        double wanted = plain(tree, leaves, NULL), got = value_at((char *)formula.data, point);
        assert_near(got, wanted, 1e-9 * fmax(1, fabs(wanted)));
        Formula *compiled = formula_compile((char *)formula.data, FORMULA_VALUE, &error);
        FormulaBounds bounds[FORMULA_MAX_VALUE_STEPS];
        formula_bound(compiled, NULL, bounds);
        assert_true(got >= bounds[compiled->results[0]].low - 1e-9);
        assert_true(got <= bounds[compiled->results[0]].high + 1e-9);
        formula_free(compiled);
        buffer_free(&formula);
    }
}

TEST(noise_and_random_are_the_same_for_a_pixel_as_for_a_frame) {
    static const char *const scripts[] = {"rgb(noise(9 * x - 7 * y), noise(9 * x - 4, -y), noise(9 * x, 5 * y, t))",
                                          "rgb(random(floor(9 * x - 5 * y)), random(x, y), random(x, -y, t))"};
    for (int n = 0; n < COUNT_OF(scripts); n++) {
        Program program;
        assert_true(program_compile(&program, scripts[n], FORMULA_OPAQUE_SCRIPT, &error));
        Frame out = draw(&program, NULL);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            int x = i % WIDTH, y = i / WIDTH;
            double values[64];
            FormulaInputs inputs = {{.seconds = SECONDS}, (x + 0.5) / WIDTH, (y + 0.5) / HEIGHT};
            for (int rate = EACH_FRAME; rate <= EACH_PIXEL; rate++)
                formula_run(program.formula, (FormulaRate)rate, &inputs, values);
            for (int part = 0; part < PART_ALPHA; part++)
                assert_near(frame_pixel(&out, x, y)[part], 255 * values[program.formula->results[part]], 0.51);
        }
        frame_free(&out);
        program_free(&program);
    }
}

TEST(only_what_depends_on_the_pixel_is_done_for_each) {
    Program program;
    const char *wobble = "src(x + 0.02 * sin(30 * y + 4 * t), y * exp(cos(t)))";
    assert_true(program_compile(&program, wobble, FORMULA_OPAQUE_SCRIPT, &error));
    assert_int_equal(program.instruction_count, 2);
    program_free(&program);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(formulas_mean_what_the_manual_says),
        cmocka_unit_test(hue_and_saturation_undo_hsv),
        cmocka_unit_test(every_signal_is_the_same_after_a_tilde_and_in_a_formula),
        cmocka_unit_test(noise_is_smooth_and_random_is_even),
        cmocka_unit_test(random_scripts_are_within_one_level_of_doubles),
        cmocka_unit_test(random_values_agree_with_doubles_and_keep_their_bounds),
        cmocka_unit_test(noise_and_random_are_the_same_for_a_pixel_as_for_a_frame),
        cmocka_unit_test(only_what_depends_on_the_pixel_is_done_for_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
