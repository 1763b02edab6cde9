// A formula's steps while they are being made. Constants are folded, and a step that exists already is used again.
#pragma once
#include "param/formula/formula.h"

enum { GRAPH_SLOTS = 2 * FORMULA_MAX_STEPS, STEP_ZERO = 0, STEP_ONE = 1 };

// Once it is full, every new step is STEP_ZERO, so only the end result needs checking.
typedef struct {
    FormulaStep *steps; // room for FORMULA_MAX_STEPS
    int count;
    bool is_full;
    uint16_t slots[GRAPH_SLOTS]; // a hash table of steps, counted from 1
} Graph;

// Readies a zeroed graph. The caller frees `steps`.
bool graph_begin(Graph *graph, Error *error);

// Each gives a step's number.
int graph_step(Graph *graph, FormulaStep step);
int graph_constant(Graph *graph, double value);

static inline int graph_unary(Graph *graph, FormulaOp op, int a) {
    return graph_step(graph, (FormulaStep){op, .operands = {a}});
}
static inline int graph_binary(Graph *graph, FormulaOp op, int a, int b) {
    return graph_step(graph, (FormulaStep){op, .operands = {a, b}});
}
static inline int graph_ternary(Graph *graph, FormulaOp op, int a, int b, int c) {
    return graph_step(graph, (FormulaStep){op, .operands = {a, b, c}});
}

// Gives the formula the steps that its results use, and its needs. The results are numbered anew.
bool graph_finish(const Graph *graph, Formula *formula, Error *error);
