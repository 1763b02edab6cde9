// Expressions: operators by their precedence, names and calls.
#include "base/memory.h"
#include "param/formula/parser.h"
#include "param/formula/spelling.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    Term terms[PARSER_MAX_PARAMETERS];
    int count;
    bool is_call; // there were parentheses
} Arguments;

static Term parse_unary(Parser *parser);

static Term apply(Parser *parser, const Builtin *builtin, const Term *arguments, int count) {
    BuiltinCall call = {&parser->graph, parser->kind, builtin, .count = count};
    memcpy(call.arguments, arguments, (size_t)count * sizeof *arguments);
    return builtin_apply(&call);
}

static Term refuse_unknown(Parser *parser, const Token *name, bool is_call) {
    Spelling spelling = {name->text};
    for (int i = 0; i < parser->binding_count; i++)
        if (parser_sees(parser, i))
            spelling_consider(&spelling, parser->bindings[i].name);
    for (const SignalRow *signal = signal_table; signal->name; signal++)
        if (signal->is_optional || is_call == (signal->argument != SIGNAL_PLAIN))
            spelling_consider(&spelling, signal->name);
    for (const Builtin *builtin = builtin_table; builtin->name; builtin++) {
        bool is_offered = isalpha((unsigned char)*builtin->name) && is_call == (builtin->most > 0);
        if (is_offered && (!builtin->needs_pixel || parser->kind != FORMULA_VALUE))
            spelling_consider(&spelling, builtin->name);
    }
    if (!spelling.nearest)
        return parser_fail(parser, name, "unknown %s '%s'; see 'man bendkit-formula'", is_call ? "function" : "name",
                           name->text);
    if (strcmp(spelling.nearest, name->text) == 0)
        return parser_fail(parser, name, "'%s' is %s a function", name->text,
                           is_call ? "not" : "used as a value, and is");
    return parser_fail(parser, name, "unknown %s '%s'; did you mean '%s'?", is_call ? "function" : "name", name->text,
                       spelling.nearest);
}

static Arguments parse_arguments(Parser *parser) {
    Arguments arguments = {.is_call = parser_accept(parser, "(")};
    if (!arguments.is_call || parser_accept(parser, ")"))
        return arguments;
    do {
        if (arguments.count == PARSER_MAX_PARAMETERS)
            parser_fail(parser, parser_peek(parser), "a call has at most %d arguments", PARSER_MAX_PARAMETERS);
        else
            arguments.terms[arguments.count++] = parse_expression(parser);
    } while (parser_accept(parser, ","));
    parser_expect(parser, ")");
    return arguments;
}

static bool check_count(Parser *parser, const Token *name, int count, int fewest, int most) {
    if (count >= fewest && count <= most)
        return !parser->has_failed;
    if (fewest == most)
        parser_fail(parser, name, "'%s' takes %d argument%s, not %d", name->text, most, most == 1 ? "" : "s", count);
    else
        parser_fail(parser, name, "'%s' takes %d to %d arguments, not %d", name->text, fewest, most, count);
    return false;
}

static Term call_function(Parser *parser, const Token *name, const Binding *function) {
    Arguments arguments = parse_arguments(parser);
    int wanted = function->parameter_count;
    if (!check_count(parser, name, arguments.count, wanted, wanted) || parser->only_checks)
        return term_number(STEP_ZERO);
    return parse_function_body(parser, function, arguments.terms);
}

static Term call_builtin(Parser *parser, const Token *name, const Builtin *builtin) {
    if (builtin->needs_pixel && parser->kind == FORMULA_VALUE)
        return parser_fail(parser, name, "'%s' belongs to a pixel, so only a script of pixscript has it", name->text);
    Arguments arguments = parse_arguments(parser);
    if (arguments.is_call && builtin->most == 0)
        return parser_fail(parser, name, "'%s' is not a function", name->text);
    if (!check_count(parser, name, arguments.count, builtin->fewest, builtin->most))
        return term_number(STEP_ZERO);
    for (int i = 0; i < arguments.count; i++)
        if (builtin->takes_numbers && arguments.terms[i].is_colour)
            return parser_fail(parser, name, "argument %d of '%s' is a colour; take a part such as .r, or its luma()",
                               i + 1, name->text);
    if (strcmp(builtin->name, "past") == 0 &&
        parser->graph.steps[arguments.terms[2].parts[0]].constant > FORMULA_PAST_SECONDS)
        return parser_fail(parser, name, "'past' reaches back %d seconds at most", FORMULA_PAST_SECONDS);
    parser->formula->names_input |= builtin->reads_input && !parser->only_checks;
    return apply(parser, builtin, arguments.terms, arguments.count);
}

static int parse_signal_number(Parser *parser, const Token *name, const SignalRow *signal) {
    Term term = parse_expression(parser);
    const FormulaStep *step = &parser->graph.steps[term.parts[0]];
    bool is_outside = step->op == OP_CONSTANT && (step->constant < signal->least || step->constant > signal->most);
    if (!parser->only_checks && (term.is_colour || step->rate != EACH_FRAME || is_outside))
        parser_fail(parser, name, "'%s' needs %s, the same for every pixel", name->text, signal->wanted);
    return term.parts[0];
}

static Term call_signal(Parser *parser, const Token *name, const SignalRow *signal) {
    FormulaStep step = {OP_SIGNAL, (int)(signal - signal_table)};
    if (signal->argument == SIGNAL_PLAIN && parser_is_at(parser, "("))
        return parser_fail(parser, name, "'%s' is not a function", name->text);
    if (signal->is_optional && !parser_is_at(parser, "(")) {
        step.operands[0] = graph_step(&parser->graph, (FormulaStep){OP_CONSTANT, .constant = signal->least});
    } else if (signal->argument != SIGNAL_PLAIN) {
        parser_expect(parser, "(");
        if (signal->argument == SIGNAL_TAKES_NUMBER)
            step.operands[0] = parse_signal_number(parser, name, signal);
        else if (parser_peek(parser)->kind == TOKEN_STRING && signal_takes_text(parser_peek(parser)->text))
            step.text = parser_take(parser)->text;
        else
            parser_fail(parser, name, "'%s' needs %s, in double quotes", name->text, signal->wanted);
        parser_expect(parser, ")");
    }
    return term_number(graph_step(&parser->graph, step));
}

// A formula's own names come first, so that a signal or function that is added later cannot break it.
static Term parse_name(Parser *parser) {
    const Token *name = parser_take(parser);
    bool is_call = parser_is_at(parser, "(");
    const Binding *binding = parser_find(parser, name->text, is_call);
    if (binding)
        return is_call ? call_function(parser, name, binding) : binding->term;
    const Builtin *builtin = builtin_find(name->text);
    if (builtin)
        return call_builtin(parser, name, builtin);
    const SignalRow *signal = signal_find(name->text);
    if (signal && strcmp(signal->name, name->text) == 0)
        return call_signal(parser, name, signal);
    return refuse_unknown(parser, name, is_call);
}

static Term parse_primary(Parser *parser) {
    TokenKind kind = parser_peek(parser)->kind;
    if (kind == TOKEN_NUMBER)
        return term_number(graph_constant(&parser->graph, parser_take(parser)->number));
    if (kind == TOKEN_NAME)
        return parse_name(parser);
    if (!parser_accept(parser, "("))
        return parser_fail_expecting(parser, "a value");
    Term term = parse_expression(parser);
    parser_expect(parser, ")");
    return term;
}

static Term parse_part(Parser *parser, Term colour) {
    static const char *const names[] = {"r", "g", "b", "a"};
    if (!colour.is_colour && !parser->only_checks)
        return parser_fail(parser, parser_peek(parser), "only a colour has parts, and this is a number");
    for (int part = 0; part < COLOUR_PARTS; part++)
        if (parser_accept(parser, names[part]))
            return term_number(colour.parts[part]);
    return parser_fail_expecting(parser, "r, g, b or a");
}

static Term parse_power(Parser *parser) {
    Term base = parse_primary(parser);
    while (parser_accept(parser, "."))
        base = parse_part(parser, base);
    if (!parser_accept(parser, "^"))
        return base;
    return apply(parser, builtin_find("^"), (Term[]){base, parse_unary(parser)}, 2);
}

// A line that ends with an operator goes on.
static Term parse_unary(Parser *parser) {
    while (parser_accept(parser, "\n")) {
    }
    parser_descend(parser);
    Term term;
    if (parser_accept(parser, "-"))
        term = apply(parser, builtin_find("-x"), (Term[]){parse_unary(parser)}, 1);
    else if (parser_accept(parser, "!"))
        term = apply(parser, builtin_find("!"), (Term[]){parse_unary(parser)}, 1);
    else
        term = parser_accept(parser, "+") ? parse_unary(parser) : parse_power(parser);
    parser->depth--;
    return term;
}

// How tightly the next token binds, or 0 if it is no binary operator.
static int next_precedence(const Parser *parser) {
    static const struct {
        const char *mark;
        int precedence;
    } operators[] = {{"||", 1}, {"&&", 2}, {"==", 3}, {"!=", 3}, {"<", 4}, {"<=", 4}, {">", 4},
                     {">=", 4}, {"+", 5},  {"-", 5},  {"*", 6},  {"/", 6}, {"%", 6}};
    for (int i = 0; i < COUNT_OF(operators); i++)
        if (parser_is_at(parser, operators[i].mark))
            return operators[i].precedence;
    return 0;
}

static Term parse_binary(Parser *parser, int weakest) {
    Term left = parse_unary(parser);
    for (int precedence; (precedence = next_precedence(parser)) >= weakest;) {
        const Builtin *builtin = builtin_find(parser_take(parser)->text);
        left = apply(parser, builtin, (Term[]){left, parse_binary(parser, precedence + 1)}, 2);
    }
    return left;
}

Term parse_expression(Parser *parser) {
    Term test = parse_binary(parser, 1);
    if (!parser_accept(parser, "?"))
        return test;
    parser_descend(parser);
    Term yes = parse_expression(parser);
    parser_expect(parser, ":");
    Term no = parse_expression(parser);
    parser->depth--;
    return apply(parser, builtin_find("?"), (Term[]){test, yes, no}, 3);
}
