// Statements, and a formula as a whole.
#include "base/memory.h"
#include "param/formula/parser.h"

#include <stdio.h>
#include <string.h>

enum { MOST_REPEATS = 1024 };

// The last value of some statements.
typedef struct {
    Term term;
    bool exists;
} Outcome;

static void parse_statements(Parser *parser, Outcome *outcome);

static const Token *take_name(Parser *parser) {
    if (parser_peek(parser)->kind != TOKEN_NAME)
        parser_fail_expecting(parser, "a name");
    return parser_take(parser);
}

static double parse_constant(Parser *parser, const char *what) {
    const Token *first = parser_peek(parser);
    Term term = parse_expression(parser);
    const FormulaStep *step = &parser->graph.steps[term.parts[0]];
    if (!parser->only_checks && (term.is_colour || step->op != OP_CONSTANT))
        parser_fail(parser, first, "%s must be a constant number", what);
    return step->constant;
}

static void parse_block(Parser *parser, Outcome *outcome) {
    while (parser_accept(parser, "\n")) {
    }
    parser_descend(parser);
    parser_expect(parser, "{");
    parse_statements(parser, outcome);
    parser_expect(parser, "}");
    parser->depth--;
}

// Reads a block for its faults alone. What it binds is forgotten.
static Outcome check_block(Parser *parser, const Binding *function) {
    int binding_count = parser->binding_count;
    bool only_checks = parser->only_checks;
    Binding *kept = memory_array((size_t)binding_count + 1, sizeof *kept, parser->error);
    Outcome outcome = {0};
    if (!kept) {
        parser->has_failed = true;
        return outcome;
    }
    memcpy(kept, parser->bindings, (size_t)binding_count * sizeof *kept);
    parser->only_checks = true;
    for (int i = 0; function && i < function->parameter_count; i++)
        parser_bind(parser, &function->parameters[2 * i], (Binding){0});
    parse_block(parser, &outcome);
    memcpy(parser->bindings, kept, (size_t)binding_count * sizeof *kept);
    free(kept);
    parser->binding_count = binding_count;
    parser->only_checks = only_checks;
    return outcome;
}

Term parse_function_body(Parser *parser, const Binding *function, const Term *arguments) {
    const Token *after_call = parser->next;
    Scope scope = parser->scope;
    Outcome outcome = {0};
    parser->scope = (Scope){(int)(function - parser->bindings), parser->binding_count};
    for (int i = 0; i < function->parameter_count; i++)
        parser_bind(parser, &function->parameters[2 * i], (Binding){.term = arguments[i]});
    parser->next = function->body;
    parse_block(parser, &outcome);
    parser->binding_count = parser->scope.own_first;
    parser->scope = scope;
    parser->next = after_call;
    return outcome.term;
}

// It is bound after its body is read, so it cannot call itself.
static void parse_function(Parser *parser) {
    const Token *name = take_name(parser);
    parser_expect(parser, "(");
    Binding function = {.parameters = parser->next};
    if (!parser_is_at(parser, ")")) {
        do {
            take_name(parser);
            function.parameter_count++;
        } while (parser_accept(parser, ","));
    }
    parser_expect(parser, ")");
    if (function.parameter_count > PARSER_MAX_PARAMETERS)
        parser_fail(parser, name, "a function has at most %d parameters", PARSER_MAX_PARAMETERS);
    if (parser->has_failed)
        return;
    function.body = parser->next;
    if (!check_block(parser, &function).exists)
        parser_fail(parser, name, "'%s' gives no value", name->text);
    parser_bind(parser, name, function);
}

static void parse_repeat(Parser *parser, Outcome *outcome) {
    const Token *first = parser_peek(parser);
    double count = parse_constant(parser, "the count of a repeat");
    if (parser->only_checks)
        count = 1;
    if (count != floor(count) || count < 0 || count > MOST_REPEATS) {
        parser_fail(parser, first, "repeat takes a whole number from 0 to %d", MOST_REPEATS);
        return;
    }
    if (count == 0)
        check_block(parser, NULL);
    const Token *body = parser->next;
    for (int turn = 0; turn < (int)count && !parser->has_failed; turn++) {
        parser->next = body;
        parse_block(parser, outcome);
    }
}

static void parse_knob(Parser *parser) {
    Formula *formula = parser->formula;
    const Token *name = take_name(parser);
    FormulaKnob knob = {0};
    snprintf(knob.name, sizeof knob.name, "%s", name->text);
    if (parser->kind == FORMULA_VALUE)
        parser_fail(parser, name, "only a script of pixscript has knobs");
    parser_expect(parser, "=");
    knob.initial = parse_constant(parser, "a knob's default");
    if (!parser_accept(parser, ","))
        parser_fail(parser, name, "write 'knob %s = DEFAULT, MIN, MAX'", name->text);
    knob.min = parse_constant(parser, "a knob's least value");
    parser_expect(parser, ",");
    knob.max = parse_constant(parser, "a knob's greatest value");
    if (knob.initial < knob.min || knob.initial > knob.max)
        parser_fail(parser, name, "the default of '%s' is not from %g to %g", name->text, knob.min, knob.max);
    for (int i = 0; i < formula->knob_count; i++)
        if (strcmp(formula->knobs[i].name, knob.name) == 0)
            parser_fail(parser, name, "there is a knob '%s' already", name->text);
    if (formula->knob_count == FORMULA_MAX_KNOBS) {
        parser_fail(parser, name, "a script has at most %d knobs", FORMULA_MAX_KNOBS);
        return;
    }
    int step = graph_step(&parser->graph, (FormulaStep){OP_KNOB, formula->knob_count});
    formula->knobs[formula->knob_count++] = knob;
    parser_bind(parser, name, (Binding){.term = term_number(step)});
}

static void parse_value(Parser *parser, Outcome *outcome) {
    const Token *name = parser_peek(parser);
    bool binds = name->kind == TOKEN_NAME && name[1].kind == TOKEN_MARK && strcmp(name[1].text, "=") == 0;
    if (binds) {
        parser_take(parser);
        parser_take(parser);
    }
    *outcome = (Outcome){parse_expression(parser), true};
    if (binds)
        parser_bind(parser, name, (Binding){.term = outcome->term});
}

static bool is_at_last(const Parser *parser) {
    return parser_peek(parser)->kind == TOKEN_END || parser_is_at(parser, "}") || parser_is_at(parser, ",");
}

// One that ends with a brace needs nothing after it.
static void parse_statement(Parser *parser, Outcome *outcome) {
    if (parser->depth > 0 && (parser_is_at(parser, "fn") || parser_is_at(parser, "knob")))
        parser_fail(parser, parser->next, "'%s' cannot stand inside braces", parser->next->text);
    if (parser_accept(parser, "fn")) {
        parse_function(parser);
        return;
    }
    if (parser_accept(parser, "repeat")) {
        parse_repeat(parser, outcome);
        return;
    }
    if (parser_accept(parser, "knob"))
        parse_knob(parser);
    else
        parse_value(parser, outcome);
    if (!is_at_last(parser) && parser_peek(parser)->kind != TOKEN_BREAK)
        parser_fail_expecting(parser, "an operator");
}

static void parse_statements(Parser *parser, Outcome *outcome) {
    while (!is_at_last(parser)) {
        if (parser_peek(parser)->kind == TOKEN_BREAK)
            parser_take(parser);
        else
            parse_statement(parser, outcome);
    }
}

static Term parse_result(Parser *parser) {
    Outcome outcome = {0};
    parse_statements(parser, &outcome);
    return outcome.exists ? outcome.term : parser_fail_expecting(parser, "a value");
}

// A colour counts as its four parts.
static void parse_list(Parser *parser) {
    Formula *formula = parser->formula;
    do {
        parser_accept(parser, "=");
        Term term = parse_result(parser);
        for (int part = 0; part < (term.is_colour ? COLOUR_PARTS : 1); part++) {
            if (formula->result_count == OPTION_MAX_NUMBERS)
                parser_fail(parser, parser_peek(parser), "a list has at most %d numbers", OPTION_MAX_NUMBERS);
            else
                formula->results[formula->result_count++] = term.parts[part];
        }
    } while (parser_accept(parser, ","));
}

static void parse_script(Parser *parser) {
    Term colour = parse_result(parser);
    if (!colour.is_colour)
        colour.parts[PART_ALPHA] = builtin_usual_alpha(&parser->graph, parser->kind);
    memcpy(parser->formula->results, colour.parts, sizeof colour.parts);
    parser->formula->result_count = COLOUR_PARTS;
}

static bool parse_whole(Parser *parser, const Tokens *tokens) {
    parser->next = tokens->items;
    parser->end = &tokens->items[tokens->count - 1];
    if (parser->kind == FORMULA_VALUE)
        parse_list(parser);
    else
        parse_script(parser);
    if (parser_peek(parser)->kind != TOKEN_END)
        parser_fail_expecting(parser, "an operator");
    parser_take(parser); // which notices if the last steps did not fit
    if (parser->has_failed || !graph_finish(&parser->graph, parser->formula, parser->error))
        return false;
    if (parser->kind == FORMULA_VALUE && parser->formula->step_count > FORMULA_MAX_VALUE_STEPS)
        return FAIL_USAGE(parser->error, "a value's formula has at most %d steps", FORMULA_MAX_VALUE_STEPS);
    return true;
}

Formula *formula_compile(const char *text, FormulaKind kind, Error *error) {
    Formula *formula = memory_zeroed(1, sizeof *formula, error);
    Parser *parser = formula ? memory_zeroed(1, sizeof *parser, error) : NULL;
    if (!parser) {
        free(formula);
        return NULL;
    }
    parser->formula = formula;
    parser->kind = kind;
    parser->error = error;
    Tokens tokens;
    bool ok = tokens_read(&tokens, text, error) && graph_begin(&parser->graph, error) && parse_whole(parser, &tokens);
    formula->strings = tokens.strings;
    free(tokens.items);
    free(parser->graph.steps);
    free(parser);
    if (ok)
        return formula;
    formula_free(formula);
    return NULL;
}

void formula_free(Formula *formula) {
    if (!formula)
        return;
    free(formula->steps);
    free(formula->strings);
    free(formula);
}
