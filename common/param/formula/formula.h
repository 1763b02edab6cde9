// The formula language of option values and of pixscript; man/bendkit-formula.7 describes it.
//
// Compiling unrolls every loop and call, and splits colours into their parts. What is left is a list of steps on
// numbers, in which each step uses only earlier ones, none is repeated, and none is unused.
#pragma once
#include "param/option.h"
#include "param/signal.h"

enum {
    FORMULA_MAX_BYTES = 65536,
    FORMULA_MAX_DEPTH = 64,
    FORMULA_MAX_STEPS = 16384,
    FORMULA_MAX_VALUE_STEPS = 2048, // of an option's value
    FORMULA_MAX_KNOBS = 32,
    FORMULA_NAME_SIZE = 48,
    FORMULA_OPERANDS = 3,
    FORMULA_PAST_SECONDS = 4 // how far back `past` reaches
};

enum { PART_RED, PART_GREEN, PART_BLUE, PART_ALPHA, COLOUR_PARTS };

typedef enum { PICTURE_INPUT, PICTURE_PAST, PICTURE_PREVIOUS } FormulaPicture;

typedef enum {
    OP_CONSTANT,
    OP_X,
    OP_Y,
    OP_WIDTH,
    OP_HEIGHT,
    OP_KNOB,   // `which` is its place among the knobs
    OP_SIGNAL, // `which` is its row, and the operand is its number
    OP_SAMPLE, // `which` is a FormulaPicture; the operands are x, y and seconds. Only OP_PART uses it.
    OP_PART,   // `which` part of a sample
    OP_NOISE,  // in `which` dimensions
    OP_RANDOM,
    OP_ADD, // from here on, a step depends on its operands alone
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_POWER,
    OP_MIN,
    OP_MAX,
    OP_LESS,
    OP_AT_MOST,
    OP_EQUAL,
    OP_SELECT,
    OP_MIX,
    OP_ABS,
    OP_FLOOR,
    OP_FRACT,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_SIN,
    OP_COS,
    OP_ATAN2,
    OP_KINDS
} FormulaOp;

// How often a step changes. The bits of its operands add up to its own.
typedef enum { EACH_FRAME, EACH_COLUMN, EACH_ROW, EACH_PIXEL } FormulaRate;

typedef struct {
    FormulaOp op;
    int which;
    int operands[FORMULA_OPERANDS]; // those that it lacks are step 0, which is the constant 0
    FormulaRate rate;
    double constant;
    const char *text; // a signal's argument
} FormulaStep;

typedef struct {
    char name[FORMULA_NAME_SIZE];
    double initial, min, max;
} FormulaKnob;

typedef struct CompiledFormula {
    FormulaStep *steps;
    int step_count;
    int results[OPTION_MAX_NUMBERS]; // a value's numbers, or a script's red, green, blue and alpha
    int result_count;
    FormulaKnob knobs[FORMULA_MAX_KNOBS];
    int knob_count;
    unsigned needs;   // see Need
    bool names_input; // it says c, src or past
    char *strings;    // that the steps point into
} Formula;

typedef enum {
    FORMULA_VALUE,         // an option's: numbers parted by commas, each of which may begin with =
    FORMULA_SCRIPT,        // one colour for each pixel
    FORMULA_OPAQUE_SCRIPT, // the same where every sample has an alpha of 1, which saves steps
} FormulaKind;

// The error is one of usage, and gives the line and column.
Formula *formula_compile(const char *text, FormulaKind kind, Error *error);
void formula_free(Formula *formula);

// What a formula can ask of its surroundings.
typedef struct {
    SweepPoint point;
    double x, y, width, height;
    double knobs[FORMULA_MAX_KNOBS];
} FormulaInputs;

// Works out the steps of one rate, in doubles. `values` has a place for each step, and holds those of slower rates.
// There are no pictures here: a sample is a smooth pattern that stands in for one.
void formula_run(const Formula *formula, FormulaRate rate, const FormulaInputs *inputs, double *values);

// One step whose op is OP_ADD or later.
double formula_arithmetic(FormulaOp op, double a, double b, double c);

// Whether it gives the same at a progress of 1 as at 0, by trial. `values` is scratch, as for formula_run.
bool formula_loops(const Formula *formula, double *values);

typedef struct {
    double low, high;
} FormulaBounds;

// Limits that each step keeps within, given those of the knobs. They may be wider than they need be, or infinite.
void formula_bound(const Formula *formula, const FormulaBounds *knobs, FormulaBounds *steps);
