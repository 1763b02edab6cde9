// One value of an option, read from text.
#pragma once
#include "param/option.h"
#include "param/paper.h"

enum { VALUE_DESCRIPTION_SIZE = 512 };

// Room for a value of any type.
typedef union {
    bool flag;
    int whole;
    double numbers[OPTION_MAX_NUMBERS];
    NumberList list;
    Color color;
    ChoiceSet set;
    struct {
        Size size;
        PaperSize paper; // zero if the size is in pixels; else the settings work the size out from this
    };
    Rect rect;
    Range range;
    uint64_t seed;
    const char *text;
    Asset input;
    TextList texts;
} OptionValue;

// Reads one value, not a sweep. Text values point at `text`. The error is one of usage, and names the option.
bool value_parse(const Option *option, const char *text, OptionValue *value, Error *error);

// The value of an option that is not given and has no default.
void value_unset(const Option *option, OptionValue *value);

// Says what the option takes, such as "a number from 0 to 1".
void value_describe(const Option *option, char text[VALUE_DESCRIPTION_SIZE]);

bool value_can_sweep(const Option *option);

// Whether the option takes this text as a formula. Any part of a list may be the first to have an =.
bool value_is_formula(const Option *option, const char *text);

static inline bool value_is_text(const Option *option) {
    return option->type >= OPTION_TEXT;
}

// How many numbers an option of type OPTION_NUMBERS takes.
static inline int value_number_count(const Option *option) {
    return (int)(option->size / sizeof(double));
}
