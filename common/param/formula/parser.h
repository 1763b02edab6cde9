// The state of a compilation, which statement.c and expression.c share.
//
// There is no syntax tree: steps are made as tokens are read, and the body of a loop or a function is read again for
// each turn or call. After the first error every token is TOKEN_END, so that the parser unwinds by itself.
#pragma once
#include "param/formula/builtin.h"
#include "param/formula/token.h"

enum { PARSER_MAX_NAMES = 512, PARSER_MAX_PARAMETERS = 16 };

typedef struct {
    const char *name;
    Term term;
    const Token *parameters; // for a function, the first; every second token from there is another
    int parameter_count;
    const Token *body; // a function's opening brace; NULL for a value
} Binding;

// The body being read sees the bindings before `outer_end`, and its own from `own_first` on.
typedef struct {
    int outer_end, own_first;
} Scope;

typedef struct {
    Formula *formula;
    FormulaKind kind;
    Error *error;
    bool has_failed;
    bool only_checks; // reading a body that is not being run, so that values mean nothing
    const Token *next, *end;
    int depth, tokens_read;
    Binding bindings[PARSER_MAX_NAMES];
    int binding_count;
    Scope scope;
    Graph graph;
} Parser;

// Keeps the first error alone. Gives the number 0.
PRINTF_LIKE(3) Term parser_fail(Parser *parser, const Token *token, const char *format, ...);
Term parser_fail_expecting(Parser *parser, const char *wanted);

const Token *parser_peek(const Parser *parser);
const Token *parser_take(Parser *parser);

// Whether the next token is this mark or word; the second also takes it, and the third fails if it is not.
bool parser_is_at(const Parser *parser, const char *text);
bool parser_accept(Parser *parser, const char *text);
void parser_expect(Parser *parser, const char *text);

// Counts a level of nesting, which the caller ends by taking 1 from `depth`.
void parser_descend(Parser *parser);

// The latest binding of a name that the scope sees, or NULL. Functions and values do not hide each other.
Binding *parser_find(Parser *parser, const char *name, bool is_function);
bool parser_sees(const Parser *parser, int binding);
void parser_bind(Parser *parser, const Token *name, Binding binding);

Term parse_expression(Parser *parser);

// Reads a function's body with these arguments, and comes back.
Term parse_function_body(Parser *parser, const Binding *function, const Term *arguments);
