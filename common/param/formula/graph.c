#include "param/formula/graph.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

enum { NO_STEP = -1, MOST_MULTIPLIED_POWER = 16 };

bool graph_begin(Graph *graph, Error *error) {
    graph->steps = memory_array(FORMULA_MAX_STEPS, sizeof *graph->steps, error);
    if (!graph->steps)
        return false;
    graph->steps[STEP_ZERO] = (FormulaStep){OP_CONSTANT};
    graph_constant(graph, 0);
    graph_constant(graph, 1);
    return true;
}

static uint64_t hash_step(const FormulaStep *step) {
    uint64_t hash;
    memcpy(&hash, &step->constant, sizeof hash);
    hash = random_key(hash, (uint64_t)step->op << 32 | (uint64_t)step->which);
    for (int i = 0; i < FORMULA_OPERANDS; i++)
        hash = random_key(hash, (uint64_t)step->operands[i]);
    return random_key_of_text(hash, step->text ? step->text : "");
}

static bool same_step(const FormulaStep *a, const FormulaStep *b) {
    return a->op == b->op && a->which == b->which && a->constant == b->constant && a->text == b->text &&
           memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

static int find_or_add(Graph *graph, FormulaStep step) {
    size_t slot = hash_step(&step) % GRAPH_SLOTS;
    for (; graph->slots[slot]; slot = (slot + 1) % GRAPH_SLOTS)
        if (same_step(&graph->steps[graph->slots[slot] - 1], &step))
            return graph->slots[slot] - 1;
    if (graph->count == FORMULA_MAX_STEPS) {
        graph->is_full = true;
        return STEP_ZERO;
    }
    step.rate = step.op == OP_X ? EACH_COLUMN : step.op == OP_Y ? EACH_ROW : EACH_FRAME;
    if (step.op == OP_SAMPLE)
        step.rate = EACH_PIXEL;
    for (int i = 0; i < FORMULA_OPERANDS; i++)
        step.rate |= graph->steps[step.operands[i]].rate;
    graph->steps[graph->count++] = step;
    graph->slots[slot] = (uint16_t)graph->count;
    return graph->count - 1;
}

int graph_constant(Graph *graph, double value) {
    return find_or_add(graph, (FormulaStep){OP_CONSTANT, .constant = isfinite(value) ? value + 0.0 : 0});
}

static int multiplied_power(Graph *graph, int base, const FormulaStep *exponent) {
    double count = exponent->constant;
    if (exponent->op != OP_CONSTANT || count != floor(count) || count < 0 || count > MOST_MULTIPLIED_POWER)
        return NO_STEP;
    int result = STEP_ONE;
    for (int bit = MOST_MULTIPLIED_POWER; bit > 0; bit /= 2) {
        result = graph_binary(graph, OP_MULTIPLY, result, result);
        if ((int)count & bit)
            result = graph_binary(graph, OP_MULTIPLY, result, base);
    }
    return result;
}

// Every value is finite, so 0 times one is 0.
static int simplify(Graph *graph, FormulaOp op, int a, int b, int c) {
    switch (op) {
    case OP_ADD:
        return a == STEP_ZERO ? b : b == STEP_ZERO ? a : NO_STEP;
    case OP_SUBTRACT:
        return b == STEP_ZERO ? a : NO_STEP;
    case OP_MULTIPLY:
        if (a == STEP_ZERO || b == STEP_ZERO)
            return STEP_ZERO;
        return a == STEP_ONE ? b : b == STEP_ONE ? a : NO_STEP;
    case OP_DIVIDE:
        return b == STEP_ONE ? a : NO_STEP;
    case OP_POWER:
        return multiplied_power(graph, a, &graph->steps[b]);
    case OP_MIN:
    case OP_MAX:
        return a == b ? a : NO_STEP;
    case OP_MIX:
        return a == b || c == STEP_ZERO ? a : c == STEP_ONE ? b : NO_STEP;
    case OP_SELECT:
        if (b == c || graph->steps[a].op == OP_CONSTANT)
            return a == STEP_ZERO ? c : b;
        return NO_STEP;
    default:
        return NO_STEP;
    }
}

int graph_step(Graph *graph, FormulaStep step) {
    const int *operands = step.operands;
    const FormulaStep *a = &graph->steps[operands[0]], *b = &graph->steps[operands[1]], *c = &graph->steps[operands[2]];
    if (step.op >= OP_ADD && a->op == OP_CONSTANT && b->op == OP_CONSTANT && c->op == OP_CONSTANT)
        return graph_constant(graph, formula_arithmetic(step.op, a->constant, b->constant, c->constant));
    int simpler = simplify(graph, step.op, operands[0], operands[1], operands[2]);
    return simpler != NO_STEP ? simpler : find_or_add(graph, step);
}

// Sets `used` for each step that a result depends on, and counts them.
static int mark_used(const Graph *graph, const Formula *formula, int *used) {
    int count = 0;
    used[STEP_ZERO] = true;
    for (int i = 0; i < formula->result_count; i++)
        used[formula->results[i]] = true;
    for (int i = graph->count - 1; i >= 0; i--) {
        count += used[i];
        for (int k = 0; used[i] && k < FORMULA_OPERANDS; k++)
            used[graph->steps[i].operands[k]] = true;
    }
    return count;
}

bool graph_finish(const Graph *graph, Formula *formula, Error *error) {
    int *places = memory_zeroed((size_t)graph->count, sizeof *places, error);
    if (!places)
        return false;
    formula->steps = memory_array((size_t)mark_used(graph, formula, places), sizeof *formula->steps, error);
    for (int i = 0; formula->steps && i < graph->count; i++) {
        if (!places[i])
            continue;
        FormulaStep step = graph->steps[i];
        places[i] = formula->step_count;
        for (int k = 0; k < FORMULA_OPERANDS; k++)
            step.operands[k] = places[step.operands[k]];
        if (step.op == OP_SIGNAL)
            formula->needs |= signal_table[step.which].needs;
        formula->steps[formula->step_count++] = step;
    }
    for (int i = 0; i < formula->result_count; i++)
        formula->results[i] = places[formula->results[i]];
    free(places);
    return formula->steps;
}
