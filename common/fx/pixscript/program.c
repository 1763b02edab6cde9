#include "fx/pixscript/program.h"

#include "base/memory.h"

// About how many additions take as long.
static int step_cost(const FormulaStep *step) {
    static const int costs[OP_KINDS] = {
        [OP_SAMPLE] = 30, [OP_RANDOM] = 6, [OP_DIVIDE] = 3, [OP_MODULO] = 4, [OP_POWER] = 20, [OP_SQRT] = 3,
        [OP_EXP] = 8,     [OP_LOG] = 8,    [OP_SIN] = 8,    [OP_COS] = 8,    [OP_ATAN2] = 12};
    if (step->rate != EACH_PIXEL || step->op == OP_PART)
        return 0;
    return step->op == OP_NOISE ? 6 << step->which : max_int(costs[step->op], 1);
}

static bool check_cost(const Formula *formula, Error *error) {
    int cost = 0;
    for (int i = 0; i < formula->step_count; i++)
        cost += step_cost(&formula->steps[i]);
    if (cost <= PROGRAM_MAX_COST)
        return true;
    return FAIL_USAGE(error, "it costs %d additions for each pixel, and the limit is %d", cost, PROGRAM_MAX_COST);
}

typedef struct {
    Program *program;
    int *last_uses; // for each step, the last pixel step that reads it; 0 if none does
    int *free_registers;
    int free_count;
} Allocator;

static void find_last_uses(const Formula *formula, int *last_uses) {
    for (int i = 0; i < formula->step_count; i++)
        for (int k = 0; formula->steps[i].rate == EACH_PIXEL && k < FORMULA_OPERANDS; k++)
            last_uses[formula->steps[i].operands[k]] = i;
    for (int part = 0; part < COLOUR_PARTS; part++)
        last_uses[formula->results[part]] = formula->step_count;
}

static int take_register(Allocator *allocator) {
    if (allocator->free_count > 0)
        return allocator->free_registers[--allocator->free_count];
    return allocator->program->register_count++;
}

// A sample's parts follow it at once, so no register is freed between the sample and its last part.
static void place_pixel_step(Allocator *allocator, int index) {
    Program *program = allocator->program;
    const FormulaStep *steps = program->formula->steps, *step = &steps[index];
    if (step->op != OP_SAMPLE)
        program->places[index] = take_register(allocator);
    if (step->op == OP_PART) {
        program->instructions[program->instruction_count - 1].parts[step->which] = program->places[index];
        return;
    }
    bool is_own_pixel = steps[step->operands[0]].op == OP_X && steps[step->operands[1]].op == OP_Y;
    program->instructions[program->instruction_count++] =
        (Instruction){index, {PLACE_NONE, PLACE_NONE, PLACE_NONE, PLACE_NONE}, is_own_pixel};
    if (step->op == OP_SAMPLE)
        program->pictures |= 1u << step->which;
    for (int k = 0; k < FORMULA_OPERANDS; k++) {
        int operand = step->operands[k];
        if (steps[operand].rate == EACH_PIXEL && allocator->last_uses[operand] == index) {
            allocator->free_registers[allocator->free_count++] = program->places[operand];
            allocator->last_uses[operand] = 0;
        }
    }
}

static void place_steps(Allocator *allocator) {
    Program *program = allocator->program;
    const Formula *formula = program->formula;
    find_last_uses(formula, allocator->last_uses);
    for (int i = 0; i < formula->step_count; i++) {
        FormulaRate rate = formula->steps[i].rate;
        program->places[i] = PLACE_NONE;
        if (rate == EACH_PIXEL)
            place_pixel_step(allocator, i);
        else if (allocator->last_uses[i] > 0)
            program->places[i] = rate == EACH_COLUMN ? program->column_count++ : program->shared_count++;
    }
}

static bool find_overflows(Program *program, Error *error) {
    static const double SAFE_SIZE = 1e18; // whose square is still a float
    const Formula *formula = program->formula;
    FormulaBounds knobs[FORMULA_MAX_KNOBS], *steps = memory_array((size_t)formula->step_count, sizeof *steps, error);
    if (!steps)
        return false;
    for (int i = 0; i < formula->knob_count; i++)
        knobs[i] = (FormulaBounds){formula->knobs[i].min, formula->knobs[i].max};
    formula_bound(formula, knobs, steps);
    for (int i = 0; i < program->instruction_count; i++) {
        FormulaBounds bounds = steps[program->instructions[i].step];
        program->instructions[i].may_overflow = !(bounds.low > -SAFE_SIZE && bounds.high < SAFE_SIZE);
    }
    free(steps);
    return true;
}

bool program_compile(Program *program, const char *text, FormulaKind kind, Error *error) {
    *program = (Program){formula_compile(text, kind, error)};
    if (!program->formula || !check_cost(program->formula, error))
        return false;
    size_t count = (size_t)program->formula->step_count;
    program->instructions = memory_array(count, sizeof(Instruction), error);
    program->places = memory_array(count, sizeof(int), error);
    Allocator allocator = {program, memory_zeroed(count, sizeof(int), error), memory_array(count, sizeof(int), error)};
    bool ok = program->instructions && program->places && allocator.last_uses && allocator.free_registers;
    if (ok)
        place_steps(&allocator);
    free(allocator.last_uses);
    free(allocator.free_registers);
    return ok && find_overflows(program, error);
}

void program_free(Program *program) {
    formula_free(program->formula);
    free(program->instructions);
    free(program->places);
}

bool program_is_opaque(const Program *program) {
    const FormulaStep *alpha = &program->formula->steps[program->formula->results[PART_ALPHA]];
    return alpha->op == OP_CONSTANT && alpha->constant >= 1;
}
