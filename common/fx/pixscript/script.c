#include "fx/pixscript/script.h"

#include "base/memory.h"

#include <stdio.h>
#include <string.h>

bool script_compile(Script *script, const char *text, Error *error) {
    return program_compile(&script->opaque, text, FORMULA_OPAQUE_SCRIPT, error) &&
           program_compile(&script->any, text, FORMULA_SCRIPT, error);
}

void script_free(Script *script) {
    program_free(&script->any);
    program_free(&script->opaque);
    for (int i = 0; i < FORMULA_MAX_KNOBS; i++)
        sweep_free(&script->knobs[i].sweep);
}

static bool refuse_knob(const Formula *formula, const char *name, int length, Error *error) {
    char names[FORMULA_MAX_KNOBS * (FORMULA_NAME_SIZE + 2)] = "";
    for (int i = 0; i < formula->knob_count; i++)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s%s", i > 0 ? ", " : "",
                 formula->knobs[i].name);
    return FAIL_USAGE(error, "the script has no knob '%.*s'; it has %s", min_int(length, FORMULA_NAME_SIZE), name,
                      *names ? names : "none");
}

static bool set_knob(Script *script, const char *assignment, Error *error) {
    const Formula *formula = script->any.formula;
    const char *equals = strchr(assignment, '='), *name = assignment + strspn(assignment, " ");
    if (!equals)
        return FAIL_USAGE(error, "a knob is set as KNOB=VALUE, not '%.80s'", assignment);
    size_t length = (size_t)(equals - name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    for (int i = 0; i < formula->knob_count; i++) {
        const FormulaKnob *declared = &formula->knobs[i];
        if (strlen(declared->name) != length || strncmp(declared->name, name, length) != 0)
            continue;
        Knob *knob = &script->knobs[i];
        snprintf(knob->name, sizeof knob->name, "set %s", declared->name);
        knob->option =
            (Option){knob->name, OPTION_NUMBERS, 0, sizeof(double), .min = declared->min, .max = declared->max};
        sweep_free(&knob->sweep);
        return sweep_parse(&knob->sweep, &knob->option, equals + 1, error);
    }
    return refuse_knob(formula, name, (int)length, error);
}

static FormulaBounds knob_bounds(const FormulaKnob *declared, const Sweep *sweep) {
    if (sweep->formula)
        return (FormulaBounds){declared->min, declared->max};
    double first = sweep->count > 0 ? sweep->keys[0].numbers[0] : declared->initial;
    FormulaBounds bounds = {first, first};
    for (int key = 1; key < sweep->count; key++) {
        bounds.low = fmin(bounds.low, sweep->keys[key].numbers[0]);
        bounds.high = fmax(bounds.high, sweep->keys[key].numbers[0]);
    }
    return bounds;
}

static bool find_reach(Script *script, Error *error) {
    const Formula *formula = script->any.formula;
    FormulaBounds knobs[FORMULA_MAX_KNOBS], *steps = memory_array((size_t)formula->step_count, sizeof *steps, error);
    if (!steps)
        return false;
    for (int i = 0; i < formula->knob_count; i++)
        knobs[i] = knob_bounds(&formula->knobs[i], &script->knobs[i].sweep);
    formula_bound(formula, knobs, steps);
    FormulaBounds reach = {0};
    for (int i = 0; i < formula->step_count; i++) {
        if (formula->steps[i].op == OP_SAMPLE) {
            reach.low = fmax(reach.low, steps[formula->steps[i].operands[2]].low);
            reach.high = fmax(reach.high, steps[formula->steps[i].operands[2]].high);
        }
    }
    free(steps);
    script->past_seconds = fmin(reach.high, FORMULA_PAST_SECONDS);
    return reach.low <= FORMULA_PAST_SECONDS ||
           FAIL_USAGE(error, "'past' reaches back %d seconds at most, not %g", FORMULA_PAST_SECONDS, reach.low);
}

static bool find_needs(Script *script, Error *error) {
    const Formula *formula = script->any.formula;
    double *scratch = memory_array((size_t)formula->step_count, sizeof *scratch, error);
    if (!scratch)
        return false;
    script->reaches_end = formula->needs >> NEED_COUNT & 1 && !formula_loops(formula, scratch);
    free(scratch);
    for (int i = 0; i < formula->knob_count; i++) {
        script->knob_needs |= script->knobs[i].sweep.needs;
        script->reaches_end |= sweep_reaches_end(&script->knobs[i].sweep);
    }
    return true;
}

bool script_set_knobs(Script *script, TextList assignments, Error *error) {
    for (int i = 0; i < assignments.count; i++)
        if (!set_knob(script, assignments.items[i], error))
            return false;
    return find_reach(script, error) && find_needs(script, error);
}

FormulaInputs script_inputs(const Script *script, SweepPoint point) {
    const Formula *formula = script->any.formula;
    FormulaInputs inputs = {point};
    for (int i = 0; i < formula->knob_count; i++) {
        const Knob *knob = &script->knobs[i];
        inputs.knobs[i] = formula->knobs[i].initial;
        if (knob->sweep.count > 0)
            sweep_apply(&knob->sweep, &knob->option, point, &inputs.knobs[i]);
    }
    return inputs;
}
