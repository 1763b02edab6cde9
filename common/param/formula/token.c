#include "param/formula/token.h"

#include "base/array.h"
#include "base/memory.h"
#include "param/formula/formula.h"

#include <ctype.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

typedef struct {
    const char *at;
    int line, column;
    int open_parentheses;
    char *free_string;
} Scanner;

bool token_blame(const Token *token, Error *error) {
    return FAIL_IN(error, "line %d, column %d", token->line, token->column);
}

// The length of the first of `choices` that the text begins with, or 0.
static size_t match(const char *text, const char *const *choices) {
    for (; *choices; choices++)
        if (strncmp(text, *choices, strlen(*choices)) == 0)
            return strlen(*choices);
    return 0;
}

// A config file has one line for a value, and writes a break in it as a backslash and an n.
static size_t line_break_length(const char *text) {
    return match(text, (const char *const[]){"\r\n", "\n", "\r", "\\n", NULL});
}

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

static void advance(Scanner *scanner, size_t bytes) {
    for (; bytes > 0; bytes--)
        scanner->column += !continues_character(*scanner->at++);
}

// Text that is pasted from a page has no-break spaces, and some editors write a byte order mark.
static void skip_blanks(Scanner *scanner) {
    static const char *const blanks[] = {" ", "\t", "\xc2\xa0", "\xef\xbb\xbf", NULL};
    for (size_t length; (length = match(scanner->at, blanks)) > 0;)
        advance(scanner, length);
    if (*scanner->at != '#')
        return;
    while (*scanner->at && line_break_length(scanner->at) == 0)
        advance(scanner, 1);
}

static void take_text(Scanner *scanner, Token *token, TokenKind kind, size_t length) {
    token->kind = kind;
    token->text = memcpy(scanner->free_string, scanner->at, length);
    scanner->free_string += length + 1;
    advance(scanner, length);
}

static bool read_string(Scanner *scanner, Token *token, Error *error) {
    size_t length = strcspn(scanner->at + 1, "\"\r\n");
    if (scanner->at[1 + length] != '"')
        return FAIL_USAGE(error, "this quote is not closed");
    advance(scanner, 1);
    take_text(scanner, token, TOKEN_STRING, length);
    advance(scanner, 1);
    return true;
}

static bool read_mark(Scanner *scanner, Token *token, Error *error) {
    const char *at = scanner->at;
    size_t length = match(at, (const char *const[]){"<=", ">=", "==", "!=", "&&", "||", "..", NULL});
    if (length == 0 && !strchr("+-*/%^<>!?:=(){},.;", *at)) {
        int bytes = 1;
        while (bytes < 4 && continues_character(at[bytes]))
            bytes++;
        if (iscntrl((unsigned char)*at))
            return FAIL_USAGE(error, "byte %d has no meaning in a formula", *at);
        return FAIL_USAGE(error, "'%.*s' has no meaning in a formula", bytes, at);
    }
    scanner->open_parentheses += (*at == '(') - (*at == ')');
    take_text(scanner, token, *at == ';' ? TOKEN_BREAK : TOKEN_MARK, length > 0 ? length : 1);
    return true;
}

static bool read_token(Scanner *scanner, Token *token, Error *error) {
    const char *at = scanner->at;
    if (isdigit((unsigned char)at[*at == '.'])) {
        char *end;
        token->number = strtod(at, &end);
        take_text(scanner, token, TOKEN_NUMBER, (size_t)(end - at) - (end[-1] == '.' && *end == '.'));
        return true;
    }
    if (!strchr(LETTERS, *at))
        return *at == '"' ? read_string(scanner, token, error) : read_mark(scanner, token, error);
    size_t length = strspn(at, LETTERS DIGITS);
    if (length >= FORMULA_NAME_SIZE)
        return FAIL_USAGE(error, "a name has at most %d letters", FORMULA_NAME_SIZE - 1);
    take_text(scanner, token, TOKEN_NAME, length);
    return true;
}

bool tokens_read(Tokens *tokens, const char *text, Error *error) {
    *tokens = (Tokens){0};
    if (strlen(text) > FORMULA_MAX_BYTES)
        return FAIL_USAGE(error, "a formula has at most %d bytes", FORMULA_MAX_BYTES);
    tokens->strings = memory_zeroed(strlen(text) + 1, 2, error);
    if (!tokens->strings)
        return false;
    Scanner scanner = {text, 1, 1, .free_string = tokens->strings};
    for (;;) {
        skip_blanks(&scanner);
        Token *token = ARRAY_PUSH(tokens->items, tokens->count, error);
        if (!token)
            return false;
        *token = (Token){TOKEN_END, "", .line = scanner.line, .column = scanner.column};
        if (!*scanner.at)
            return true;
        size_t length = line_break_length(scanner.at);
        if (length > 0) {
            token->kind = TOKEN_BREAK;
            token->text = "\n";
            tokens->count -= scanner.open_parentheses > 0;
            scanner.at += length;
            scanner.line++;
            scanner.column = 1;
        } else if (!read_token(&scanner, token, error)) {
            return token_blame(token, error);
        }
    }
}
