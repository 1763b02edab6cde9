// A formula's text, cut into tokens.
#pragma once
#include "base/error.h"

typedef enum {
    TOKEN_END,
    TOKEN_BREAK, // a semicolon, or a new line outside parentheses
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_STRING,
    TOKEN_MARK
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; // without quotes; a line break is "\n"
    double number;
    int line, column; // from 1, in characters
} Token;

typedef struct {
    Token *items; // the last is TOKEN_END
    int count;
    char *strings; // that the tokens point into
} Tokens;

// The caller frees `items` and `strings`, whatever the result.
bool tokens_read(Tokens *tokens, const char *text, Error *error);

// Puts the token's place before the error's text. Always false.
bool token_blame(const Token *token, Error *error);
