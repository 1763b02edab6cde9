// A compiled script, laid out for the kernel: what is done for each run of pixels, and where each step's value lies.
#pragma once
#include "param/formula/formula.h"

enum {
    PROGRAM_RUN = 256,       // pixels that one instruction works on
    PROGRAM_MAX_COST = 4000, // for each pixel; an addition costs 1
    PLACE_NONE = -1
};

typedef struct {
    int step;                // never an OP_PART
    int parts[COLOUR_PARTS]; // a sample's registers, or PLACE_NONE for a part that is not used
    bool is_own_pixel;       // a sample at x, y
    bool may_overflow;
} Instruction;

typedef struct {
    Formula *formula;
    Instruction *instructions;
    int instruction_count;

    // For each step that pixels use, by its rate: its register, its row in the table of columns, or its place among
    // the values that a whole row shares. PLACE_NONE for the other steps.
    int *places;
    int register_count, column_count, shared_count;
    unsigned pictures; // bit p is set if it samples FormulaPicture p
} Program;

// Call program_free whatever the result.
bool program_compile(Program *program, const char *text, FormulaKind kind, Error *error);
void program_free(Program *program);

static inline bool program_samples(const Program *program, FormulaPicture picture) {
    return program->pictures >> picture & 1;
}

// Whether every pixel that it gives has an alpha of 1.
bool program_is_opaque(const Program *program);
