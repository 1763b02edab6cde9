#include "param/formula/builtin.h"

#include <string.h>

#define NUMBER(value) graph_constant(call->graph, value)
#define UNARY(op, a) graph_unary(call->graph, OP_##op, a)
#define BINARY(op, a, b) graph_binary(call->graph, OP_##op, a, b)
#define TERNARY(op, a, b, c) graph_ternary(call->graph, OP_##op, a, b, c)
#define LEAF(op) UNARY(op, STEP_ZERO)

// The order in which C works out a call's arguments may change how steps are numbered, but not what they give.

static int constant(const BuiltinCall *call, const int *v) {
    (void)v;
    return NUMBER(call->builtin->detail);
}

static int aspect(const BuiltinCall *call, const int *v) {
    (void)v;
    return BINARY(DIVIDE, LEAF(WIDTH), LEAF(HEIGHT));
}

static int negate(const BuiltinCall *call, const int *v) {
    return BINARY(SUBTRACT, STEP_ZERO, v[0]);
}

static int greater(const BuiltinCall *call, const int *v) {
    return BINARY(LESS, v[1], v[0]);
}

static int at_least(const BuiltinCall *call, const int *v) {
    return BINARY(AT_MOST, v[1], v[0]);
}

static int unequal(const BuiltinCall *call, const int *v) {
    return BINARY(SUBTRACT, STEP_ONE, BINARY(EQUAL, v[0], v[1]));
}

static int both(const BuiltinCall *call, const int *v) {
    return TERNARY(SELECT, v[0], TERNARY(SELECT, v[1], STEP_ONE, STEP_ZERO), STEP_ZERO);
}

static int either(const BuiltinCall *call, const int *v) {
    return TERNARY(SELECT, v[0], STEP_ONE, TERNARY(SELECT, v[1], STEP_ONE, STEP_ZERO));
}

static int sign_of(const BuiltinCall *call, const int *v) {
    return BINARY(SUBTRACT, BINARY(LESS, STEP_ZERO, v[0]), BINARY(LESS, v[0], STEP_ZERO));
}

static int ceiling(const BuiltinCall *call, const int *v) {
    return BINARY(SUBTRACT, STEP_ZERO, UNARY(FLOOR, negate(call, v)));
}

static int nearest(const BuiltinCall *call, const int *v) {
    return UNARY(FLOOR, BINARY(ADD, v[0], NUMBER(0.5)));
}

static int tangent(const BuiltinCall *call, const int *v) {
    return BINARY(DIVIDE, UNARY(SIN, v[0]), UNARY(COS, v[0]));
}

static int hypotenuse(const BuiltinCall *call, const int *v) {
    return UNARY(SQRT, BINARY(ADD, BINARY(MULTIPLY, v[0], v[0]), BINARY(MULTIPLY, v[1], v[1])));
}

static int clamped(const BuiltinCall *call, const int *v) {
    return BINARY(MIN, BINARY(MAX, v[0], v[1]), v[2]);
}

static int saturated(const BuiltinCall *call, int value) {
    return clamped(call, (int[]){value, STEP_ZERO, STEP_ONE});
}

// Where `value` lies from one edge to the other, in 0..1. Equal edges make a step.
static int between(const BuiltinCall *call, int from, int to, int value) {
    int share = saturated(call, BINARY(DIVIDE, BINARY(SUBTRACT, value, from), BINARY(SUBTRACT, to, from)));
    return TERNARY(SELECT, BINARY(EQUAL, from, to), BINARY(AT_MOST, to, value), share);
}

static int smooth_step(const BuiltinCall *call, const int *v) {
    int t = between(call, v[0], v[1], v[2]);
    return BINARY(MULTIPLY, BINARY(MULTIPLY, t, t), BINARY(SUBTRACT, NUMBER(3), BINARY(ADD, t, t)));
}

static int ramp(const BuiltinCall *call, const int *v) {
    int time = graph_step(call->graph, (FormulaStep){OP_SIGNAL, (int)(signal_find("t") - signal_table)});
    return between(call, v[0], v[1], time);
}

static int seeded(const BuiltinCall *call, const int *v) {
    return graph_step(call->graph, (FormulaStep){(FormulaOp)call->builtin->detail, call->count, {v[0], v[1], v[2]}});
}

// Alpha takes no part in arithmetic: the result has that of the first colour.
static Term part_by_part(const BuiltinCall *call, FormulaOp op) {
    Term result = {0};
    for (int i = call->count - 1; i >= 0; i--)
        if (call->arguments[i].is_colour)
            result = call->arguments[i];
    for (int part = 0; part < (result.is_colour ? PART_ALPHA : 1); part++) {
        int v[] = {call->arguments[0].parts[part], call->arguments[1].parts[part], call->arguments[2].parts[part]};
        result.parts[part] = call->builtin->of_parts ? call->builtin->of_parts(call, v)
                                                     : graph_ternary(call->graph, op, v[0], v[1], v[2]);
    }
    return result.is_colour ? result : term_number(result.parts[0]);
}

static Term choose(const BuiltinCall *call) {
    const Term *test = &call->arguments[0], *yes = &call->arguments[1], *no = &call->arguments[2];
    Term result = part_by_part(call, OP_SELECT);
    if (yes->is_colour && no->is_colour && !test->is_colour)
        result.parts[PART_ALPHA] = TERNARY(SELECT, test->parts[0], yes->parts[PART_ALPHA], no->parts[PART_ALPHA]);
    return result;
}

// Two colours are weighted by their alphas, as if premultiplied.
static Term mix(const BuiltinCall *call) {
    const Term *from = &call->arguments[0], *to = &call->arguments[1], *share = &call->arguments[2];
    if (!from->is_colour || !to->is_colour || share->is_colour || from->parts[PART_ALPHA] == to->parts[PART_ALPHA])
        return part_by_part(call, OP_MIX);
    int alpha = TERNARY(MIX, from->parts[PART_ALPHA], to->parts[PART_ALPHA], share->parts[0]);
    int weight = BINARY(DIVIDE, BINARY(MULTIPLY, share->parts[0], to->parts[PART_ALPHA]), alpha);
    BuiltinCall weighted = *call;
    weighted.arguments[2] = term_number(TERNARY(SELECT, alpha, weight, share->parts[0]));
    Term result = part_by_part(&weighted, OP_MIX);
    result.parts[PART_ALPHA] = alpha;
    return result;
}

static Term sample_at(const BuiltinCall *call, FormulaPicture picture, int x, int y, int seconds) {
    int sample = graph_step(call->graph, (FormulaStep){OP_SAMPLE, (int)picture, {x, y, seconds}});
    Term colour = {.is_colour = true};
    for (int part = 0; part < COLOUR_PARTS; part++)
        colour.parts[part] = graph_step(call->graph, (FormulaStep){OP_PART, part, {sample}});
    if (call->kind == FORMULA_OPAQUE_SCRIPT)
        colour.parts[PART_ALPHA] = STEP_ONE;
    return colour;
}

static Term sample(const BuiltinCall *call) {
    const Term *v = call->arguments;
    return sample_at(call, (FormulaPicture)call->builtin->detail, v[0].parts[0], v[1].parts[0], v[2].parts[0]);
}

static Term own_pixel(const BuiltinCall *call) {
    return sample_at(call, PICTURE_INPUT, LEAF(X), LEAF(Y), STEP_ZERO);
}

int builtin_usual_alpha(Graph *graph, FormulaKind kind) {
    return kind == FORMULA_SCRIPT ? own_pixel(&(BuiltinCall){graph, kind}).parts[PART_ALPHA] : STEP_ONE;
}

static Term rgb(const BuiltinCall *call) {
    const Term *v = call->arguments;
    int alpha = call->count == COLOUR_PARTS ? v[PART_ALPHA].parts[0] : builtin_usual_alpha(call->graph, call->kind);
    return (Term){{v[0].parts[0], v[1].parts[0], v[2].parts[0], alpha}, true};
}

// Each part of a pure hue is a triangle wave, cut off at 0 and 1, and a third of a turn after the last.
static Term hsv(const BuiltinCall *call) {
    const Term *v = call->arguments;
    Term colour = rgb(call);
    for (int part = 0; part < PART_ALPHA; part++) {
        int turn = UNARY(FRACT, BINARY(SUBTRACT, v[0].parts[0], NUMBER(part / 3.0)));
        int wave = UNARY(ABS, BINARY(SUBTRACT, BINARY(MULTIPLY, turn, NUMBER(6)), NUMBER(3)));
        int pure = saturated(call, BINARY(SUBTRACT, wave, STEP_ONE));
        colour.parts[part] = BINARY(MULTIPLY, v[2].parts[0], TERNARY(MIX, STEP_ONE, pure, v[1].parts[0]));
    }
    return colour;
}

static Term luma(const BuiltinCall *call) {
    static const double REC_709[] = {0.2126, 0.7152, 0.0722};
    int sum = STEP_ZERO;
    for (int part = 0; part < PART_ALPHA; part++)
        sum = BINARY(ADD, sum, BINARY(MULTIPLY, call->arguments[0].parts[part], NUMBER(REC_709[part])));
    return term_number(sum);
}

static int brightest(const BuiltinCall *call, const int *parts) {
    return BINARY(MAX, BINARY(MAX, parts[0], parts[1]), parts[2]);
}

static int chroma(const BuiltinCall *call, const int *parts) {
    return BINARY(SUBTRACT, brightest(call, parts), BINARY(MIN, BINARY(MIN, parts[0], parts[1]), parts[2]));
}

static Term saturation(const BuiltinCall *call) {
    const int *parts = call->arguments[0].parts;
    return term_number(BINARY(DIVIDE, chroma(call, parts), brightest(call, parts)));
}

static Term hue(const BuiltinCall *call) {
    const int *parts = call->arguments[0].parts;
    int sixths = STEP_ZERO;
    for (int part = PART_BLUE; part >= PART_RED; part--) {
        int lean = BINARY(DIVIDE, BINARY(SUBTRACT, parts[(part + 1) % 3], parts[(part + 2) % 3]), chroma(call, parts));
        int leads = BINARY(EQUAL, parts[part], brightest(call, parts));
        sixths = TERNARY(SELECT, leads, BINARY(ADD, lean, NUMBER(2 * part)), sixths);
    }
    return term_number(UNARY(FRACT, BINARY(DIVIDE, sixths, NUMBER(6))));
}

#define SAMPLES(picture) .of_terms = sample, .detail = (picture), .takes_numbers = true, .needs_pixel = true

const Builtin builtin_table[] = {
    {"+", 2, 2, OP_ADD},
    {"-", 2, 2, OP_SUBTRACT},
    {"*", 2, 2, OP_MULTIPLY},
    {"/", 2, 2, OP_DIVIDE},
    {"%", 2, 2, OP_MODULO},
    {"^", 2, 2, OP_POWER},
    {"<", 2, 2, OP_LESS},
    {"<=", 2, 2, OP_AT_MOST},
    {"==", 2, 2, OP_EQUAL},
    {">", 2, 2, .of_parts = greater},
    {">=", 2, 2, .of_parts = at_least},
    {"!=", 2, 2, .of_parts = unequal},
    {"&&", 2, 2, .of_parts = both},
    {"||", 2, 2, .of_parts = either},
    {"!", 1, 1, OP_EQUAL},
    {"-x", 1, 1, .of_parts = negate},
    {"?", 3, 3, .of_terms = choose},
    {"pi", .of_parts = constant, .detail = TAU / 2},
    {"tau", .of_parts = constant, .detail = TAU},
    {"abs", 1, 1, OP_ABS},
    {"sign", 1, 1, .of_parts = sign_of},
    {"floor", 1, 1, OP_FLOOR},
    {"ceil", 1, 1, .of_parts = ceiling},
    {"round", 1, 1, .of_parts = nearest},
    {"fract", 1, 1, OP_FRACT},
    {"sqrt", 1, 1, OP_SQRT},
    {"exp", 1, 1, OP_EXP},
    {"log", 1, 1, OP_LOG},
    {"sin", 1, 1, OP_SIN},
    {"cos", 1, 1, OP_COS},
    {"tan", 1, 1, .of_parts = tangent},
    {"atan2", 2, 2, OP_ATAN2},
    {"hypot", 2, 2, .of_parts = hypotenuse},
    {"min", 2, 2, OP_MIN},
    {"max", 2, 2, OP_MAX},
    {"clamp", 3, 3, .of_parts = clamped},
    {"mix", 3, 3, .of_terms = mix},
    {"step", 2, 2, OP_AT_MOST},
    {"smoothstep", 3, 3, .of_parts = smooth_step},
    {"noise", 1, 3, .of_parts = seeded, .detail = OP_NOISE},
    {"random", 1, 3, .of_parts = seeded, .detail = OP_RANDOM},
    {"ramp", 2, 2, .of_parts = ramp},
    {"rgb", 3, 4, .of_terms = rgb, .takes_numbers = true},
    {"hsv", 3, 4, .of_terms = hsv, .takes_numbers = true},
    {"luma", 1, 1, .of_terms = luma},
    {"hue", 1, 1, .of_terms = hue},
    {"saturation", 1, 1, .of_terms = saturation},
    {"x", .op = OP_X, .needs_pixel = true},
    {"y", .op = OP_Y, .needs_pixel = true},
    {"w", .op = OP_WIDTH, .needs_pixel = true},
    {"h", .op = OP_HEIGHT, .needs_pixel = true},
    {"aspect", .of_parts = aspect, .needs_pixel = true},
    {"c", .of_terms = own_pixel, .needs_pixel = true, .reads_input = true},
    {"src", 2, 2, SAMPLES(PICTURE_INPUT), .reads_input = true},
    {"past", 3, 3, SAMPLES(PICTURE_PAST), .reads_input = true},
    {"prev", 2, 2, SAMPLES(PICTURE_PREVIOUS)},
    {0},
};

const Builtin *builtin_find(const char *name) {
    for (const Builtin *builtin = builtin_table; builtin->name; builtin++)
        if (*builtin->name == *name && strcmp(builtin->name, name) == 0)
            return builtin;
    return NULL;
}

Term builtin_apply(const BuiltinCall *call) {
    return call->builtin->of_terms ? call->builtin->of_terms(call) : part_by_part(call, call->builtin->op);
}
