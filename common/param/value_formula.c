#include "param/value_formula.h"

static bool check_count(const Option *option, int count, Error *error) {
    int fewest = 1, most = 1;
    if (option->type == OPTION_NUMBERS)
        fewest = most = value_number_count(option);
    if (option->type == OPTION_NUMBER_LIST) {
        fewest = max_int(option->fewest, 1);
        most = option->most > 0 ? option->most : OPTION_MAX_NUMBERS;
    }
    if (option->type == OPTION_COLOR) {
        fewest = PART_ALPHA;
        most = COLOUR_PARTS;
    }
    if (count >= fewest && count <= most)
        return true;
    char wanted[VALUE_DESCRIPTION_SIZE] = "red, green, blue and perhaps alpha, each from 0 to 1";
    if (option->type != OPTION_COLOR)
        value_describe(option, wanted);
    return FAIL_USAGE(error, "--%s takes %s, and this formula gives %d number%s", option->name, wanted, count,
                      count == 1 ? "" : "s");
}

Formula *value_formula_compile(const Option *option, const char *text, Error *error) {
    Formula *formula = formula_compile(text, FORMULA_VALUE, error);
    if (!formula)
        error_prefix(error, "--%s", option->name);
    else if (check_count(option, formula->result_count, error))
        return formula;
    formula_free(formula);
    return NULL;
}

void value_formula_run(const Formula *formula, const Option *option, SweepPoint point, OptionValue *value) {
    double steps[FORMULA_MAX_VALUE_STEPS];
    uint8_t levels[COLOUR_PARTS] = {[PART_ALPHA] = 255};
    formula_run(formula, EACH_FRAME, &(FormulaInputs){point}, steps);
    for (int i = 0; i < formula->result_count; i++) {
        double result = steps[formula->results[i]], held = clamp(result, option->min, option->max);
        if (option->type == OPTION_COLOR)
            levels[i] = (uint8_t)lround(255 * clamp(result, 0, 1));
        else if (option->type == OPTION_INT)
            value->whole = (int)lround(held);
        else if (option->type == OPTION_NUMBERS)
            value->numbers[i] = held;
        else
            value->list.values[i] = held;
    }
    if (option->type == OPTION_COLOR)
        value->color = (Color){levels[PART_RED], levels[PART_GREEN], levels[PART_BLUE], levels[PART_ALPHA]};
    if (option->type == OPTION_NUMBER_LIST)
        value->list.count = formula->result_count;
}
