// Interval arithmetic on a formula's steps.
#include "param/formula/formula.h"

static const FormulaBounds UNKNOWN = {-INFINITY, INFINITY}, SHARE = {0, 1};

static FormulaBounds either(FormulaBounds a, FormulaBounds b) {
    return (FormulaBounds){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static FormulaBounds sum(FormulaBounds a, FormulaBounds b) {
    return (FormulaBounds){a.low + b.low, a.high + b.high};
}

static FormulaBounds negated(FormulaBounds a) {
    return (FormulaBounds){-a.high, -a.low};
}

// An infinite bound stands for a large number, so 0 times it is 0.
static double times(double a, double b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

static FormulaBounds scaled(FormulaBounds a, double factor) {
    double from = times(a.low, factor), to = times(a.high, factor);
    return (FormulaBounds){fmin(from, to), fmax(from, to)};
}

static FormulaBounds product(FormulaBounds a, FormulaBounds b) {
    return either(scaled(a, b.low), scaled(a, b.high));
}

static FormulaBounds bound_step(const FormulaStep *step, const FormulaBounds *knobs, const FormulaBounds *steps) {
    FormulaBounds a = steps[step->operands[0]], b = steps[step->operands[1]], c = steps[step->operands[2]];
    switch (step->op) {
    case OP_CONSTANT:
        return (FormulaBounds){step->constant, step->constant};
    case OP_KNOB:
        return knobs[step->which];
    case OP_WIDTH:
    case OP_HEIGHT:
        return (FormulaBounds){1, FRAME_MAX_SIDE};
    case OP_SIGNAL:
        return (FormulaBounds){0, signal_table[step->which].is_unbounded ? INFINITY : 1};
    case OP_X:
    case OP_Y:
    case OP_PART:
    case OP_NOISE:
    case OP_RANDOM:
    case OP_LESS:
    case OP_AT_MOST:
    case OP_EQUAL:
    case OP_FRACT:
        return SHARE;
    case OP_ADD:
        return sum(a, b);
    case OP_SUBTRACT:
        return sum(a, negated(b));
    case OP_MULTIPLY:
        if (step->operands[0] == step->operands[1])
            return (FormulaBounds){0, product(a, a).high};
        return product(a, b);
    case OP_DIVIDE:
        return b.low > 0 || b.high < 0 ? product(a, (FormulaBounds){1 / b.high, 1 / b.low}) : UNKNOWN;
    case OP_MODULO:
        return either(b, (FormulaBounds){0});
    case OP_POWER:
        return a.low >= 0 && a.high <= 1 && b.low >= 0 ? SHARE : UNKNOWN;
    case OP_MIN:
        return (FormulaBounds){fmin(a.low, b.low), fmin(a.high, b.high)};
    case OP_MAX:
        return (FormulaBounds){fmax(a.low, b.low), fmax(a.high, b.high)};
    case OP_SELECT:
        return either(b, c);
    case OP_MIX:
        return c.low >= 0 && c.high <= 1 ? either(a, b) : sum(a, product(sum(b, negated(a)), c));
    case OP_ABS:
        return (FormulaBounds){0, fmax(-a.low, a.high)};
    case OP_FLOOR:
        return (FormulaBounds){floor(a.low), floor(a.high)};
    case OP_SQRT:
        return (FormulaBounds){0, sqrt(fmax(a.high, 0))};
    case OP_EXP:
        return (FormulaBounds){0, exp(a.high)};
    case OP_SIN:
    case OP_COS:
        return (FormulaBounds){-1, 1};
    case OP_ATAN2:
        return (FormulaBounds){-TAU / 2, TAU / 2};
    default:
        return UNKNOWN;
    }
}

// A step that may overflow may also be 0.
void formula_bound(const Formula *formula, const FormulaBounds *knobs, FormulaBounds *steps) {
    steps[0] = (FormulaBounds){0};
    for (int i = 1; i < formula->step_count; i++) {
        steps[i] = bound_step(&formula->steps[i], knobs, steps);
        if (!isfinite(steps[i].low) || !isfinite(steps[i].high))
            steps[i] = either(steps[i], (FormulaBounds){0});
    }
}
