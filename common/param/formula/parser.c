#include "param/formula/parser.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_TOKENS_READ = 500000, MESSAGE_SIZE = 256 };

Term parser_fail(Parser *parser, const Token *token, const char *format, ...) {
    if (!parser->has_failed) {
        char message[MESSAGE_SIZE];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        error_set(parser->error, ERROR_USAGE, "%s", message);
        token_blame(token, parser->error);
    }
    parser->has_failed = true;
    return term_number(STEP_ZERO);
}

Term parser_fail_expecting(Parser *parser, const char *wanted) {
    const Token *token = parser_peek(parser);
    if (token->kind == TOKEN_END || *token->text == '\n')
        return parser_fail(parser, token, "expected %s before the end%s", wanted, *token->text ? " of the line" : "");
    if (parser_is_at(parser, ".."))
        return parser_fail(parser, token, "a formula takes no '..'; write mix(A, B, progress)");
    return parser_fail(parser, token, "expected %s, not '%.40s'", wanted, token->text);
}

const Token *parser_peek(const Parser *parser) {
    return parser->has_failed ? parser->end : parser->next;
}

const Token *parser_take(Parser *parser) {
    const Token *token = parser_peek(parser);
    if (++parser->tokens_read > MOST_TOKENS_READ || parser->graph.is_full)
        parser_fail(parser, token, "it is too long once its loops and calls are written out; the limit is %d steps",
                    FORMULA_MAX_STEPS);
    parser->next += token->kind != TOKEN_END;
    return token;
}

bool parser_is_at(const Parser *parser, const char *text) {
    const Token *token = parser_peek(parser);
    return token->kind != TOKEN_STRING && *token->text == *text && strcmp(token->text, text) == 0;
}

bool parser_accept(Parser *parser, const char *text) {
    if (!parser_is_at(parser, text))
        return false;
    parser_take(parser);
    return true;
}

void parser_expect(Parser *parser, const char *text) {
    if (!parser_accept(parser, text))
        parser_fail_expecting(parser, (char[]){'\'', *text, '\'', 0});
}

void parser_descend(Parser *parser) {
    if (++parser->depth > FORMULA_MAX_DEPTH)
        parser_fail(parser, parser_peek(parser), "it is nested more than %d deep", FORMULA_MAX_DEPTH);
}

bool parser_sees(const Parser *parser, int binding) {
    return binding < parser->scope.outer_end || binding >= parser->scope.own_first;
}

Binding *parser_find(Parser *parser, const char *name, bool is_function) {
    for (int i = parser->binding_count - 1; i >= 0; i--) {
        Binding *binding = &parser->bindings[i];
        if (parser_sees(parser, i) && (binding->body != NULL) == is_function && strcmp(binding->name, name) == 0)
            return binding;
    }
    return NULL;
}

// A function cannot change a value outside itself: it gets one of its own.
void parser_bind(Parser *parser, const Token *name, Binding binding) {
    Binding *old = binding.body ? NULL : parser_find(parser, name->text, false);
    binding.name = name->text;
    if (old && old - parser->bindings >= parser->scope.own_first)
        *old = binding;
    else if (parser->binding_count < PARSER_MAX_NAMES)
        parser->bindings[parser->binding_count++] = binding;
    else
        parser_fail(parser, name, "a formula has at most %d names", PARSER_MAX_NAMES);
}
