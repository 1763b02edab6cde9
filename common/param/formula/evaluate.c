#include "param/formula/formula.h"
#include "param/formula/noise.h"

#include <float.h>
#include <string.h>

enum { LOOP_TRIALS = 16 };
static const double LOOP_TOLERANCE = 1e-6;

static double modulo(double a, double b) {
    double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static double arithmetic(FormulaOp op, double a, double b, double c) {
    switch (op) {
    case OP_ADD:
        return a + b;
    case OP_SUBTRACT:
        return a - b;
    case OP_MULTIPLY:
        return a * b;
    case OP_DIVIDE:
        return a / b;
    case OP_MODULO:
        return modulo(a, b);
    case OP_POWER:
        return pow(a, b);
    case OP_MIN:
        return a < b ? a : b;
    case OP_MAX:
        return a > b ? a : b;
    case OP_LESS:
        return a < b;
    case OP_AT_MOST:
        return a <= b;
    case OP_EQUAL:
        return a == b;
    case OP_SELECT:
        return a != 0 ? b : c;
    case OP_MIX:
        return lerp(a, b, c);
    case OP_ABS:
        return fabs(a);
    case OP_FLOOR:
        return floor(a);
    case OP_FRACT:
        return a - floor(a);
    case OP_SQRT:
        return sqrt(a);
    case OP_EXP:
        return exp(a);
    case OP_LOG:
        return log(a);
    case OP_SIN:
        return sin(a);
    case OP_COS:
        return cos(a);
    default:
        return atan2(a, b);
    }
}

// Adding 0 turns -0 into 0, so that nothing can tell them apart.
double formula_arithmetic(FormulaOp op, double a, double b, double c) {
    double value = arithmetic(op, a, b, c);
    return isfinite(value) ? value + 0.0 : 0;
}

static double noise(const double *at, int dimensions, uint32_t key) {
    double sum = 0.5;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        double offsets[FORMULA_OPERANDS], weight = 1;
        uint32_t hash = key;
        for (int axis = 0; axis < dimensions; axis++) {
            int side = corner >> axis & 1;
            double place = clamp(at[axis], -NOISE_REACH, NOISE_REACH), within = place - floor(place);
            hash += (uint32_t)((int32_t)floor(place) + side) * NOISE_AXIS_KEYS[axis];
            offsets[axis] = within - side;
            weight *= side ? NOISE_FADE(within) : 1 - NOISE_FADE(within);
        }
        NOISE_SCRAMBLE(hash);
        double height = (int8_t)(hash >> 24) * NOISE_HEIGHT;
        for (int axis = 0; axis < dimensions; axis++)
            height += (int8_t)(hash >> 8 * axis) * NOISE_SLOPE * offsets[axis];
        sum += weight * height;
    }
    return clamp(sum, 0, 1);
}

// It hashes the numbers as floats, which is how a pixel has them.
static double random_at(const double *at, int dimensions, uint32_t hash) {
    for (int axis = 0; axis < dimensions; axis++) {
        float number = (float)clamp(at[axis], -FLT_MAX, FLT_MAX) + 0.0f;
        uint32_t bits;
        memcpy(&bits, &number, sizeof bits);
        hash = (hash ^ bits) + NOISE_AXIS_KEYS[axis];
        NOISE_SCRAMBLE(hash);
    }
    return (hash >> 8) * 0x1p-24;
}

static double read_signal(const FormulaStep *step, double number, SweepPoint point) {
    const SignalRow *signal = &signal_table[step->which];
    return signal_read(&(SignalUse){signal, clamp(number, signal->least, signal->most), step->text}, point);
}

static double run_step(const FormulaStep *step, const FormulaInputs *inputs, const double *values) {
    double at[] = {values[step->operands[0]], values[step->operands[1]], values[step->operands[2]]};
    switch (step->op) {
    case OP_CONSTANT:
        return step->constant;
    case OP_X:
        return inputs->x;
    case OP_Y:
        return inputs->y;
    case OP_WIDTH:
        return inputs->width;
    case OP_HEIGHT:
        return inputs->height;
    case OP_KNOB:
        return inputs->knobs[step->which];
    case OP_SIGNAL:
        return read_signal(step, at[0], inputs->point);
    case OP_SAMPLE:
        return noise(at, FORMULA_OPERANDS, (uint32_t)step->which);
    case OP_PART:
        return noise(at, 1, (uint32_t)step->which);
    case OP_NOISE:
        return noise(at, min_int(step->which, FORMULA_OPERANDS), noise_key(inputs->point.seed));
    case OP_RANDOM:
        return random_at(at, min_int(step->which, FORMULA_OPERANDS), noise_key(inputs->point.seed));
    default:
        return formula_arithmetic(step->op, at[0], at[1], at[2]);
    }
}

void formula_run(const Formula *formula, FormulaRate rate, const FormulaInputs *inputs, double *values) {
    values[0] = 0;
    for (int i = 1; i < formula->step_count; i++)
        if (formula->steps[i].rate == rate)
            values[i] = run_step(&formula->steps[i], inputs, values);
}

// Every signal but progress is given a random value, since one that happened to be 0 could hide a difference.
static void run_trial(const Formula *formula, int trial, double progress, double *values) {
    Random random = random_stream(0, (uint64_t)trial);
    FormulaInputs inputs = {.point.position = progress, .width = 640, .height = 480};
    inputs.x = random_unit(&random);
    inputs.y = random_unit(&random);
    for (int i = 0; i < formula->knob_count; i++)
        inputs.knobs[i] = formula->knobs[i].initial;
    values[0] = 0;
    for (int i = 1; i < formula->step_count; i++) {
        const FormulaStep *step = &formula->steps[i];
        if (step->op != OP_SIGNAL || signal_table[step->which].needs & 1u << NEED_COUNT)
            values[i] = run_step(step, &inputs, values);
        else
            values[i] = random_unit(&random) * (signal_table[step->which].is_unbounded ? 1 << trial : 1);
    }
}

bool formula_loops(const Formula *formula, double *values) {
    for (int trial = 0; trial < LOOP_TRIALS; trial++) {
        double first[OPTION_MAX_NUMBERS];
        run_trial(formula, trial, 0, values);
        for (int i = 0; i < formula->result_count; i++)
            first[i] = values[formula->results[i]];
        run_trial(formula, trial, 1, values);
        for (int i = 0; i < formula->result_count; i++)
            if (fabs(first[i] - values[formula->results[i]]) > LOOP_TOLERANCE)
                return false;
    }
    return true;
}
