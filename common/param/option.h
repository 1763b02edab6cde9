// Option tables. One row gives an option's name, type, range, unit, default and help, and from it come parsing,
// checking,
// --help, sweeps, --config and completion. A table ends with a row that has no name:
//
//     {"zoom", OPTION_AT(Params, zoom), "Z", "magnification", .initial = "1", .max = 100, .unit = UNIT_FACTOR},
//
// The field's C type decides what the option takes:
//
//     bool          a flag; --name=no turns it off         ChoiceSet     names from .choices, parted by commas
//     int           a whole number, or one of .choices     Size          WxH, each within .min and .max
//     an enum       one of .choices                        Rect          WxH+X+Y
//     double        a number                               Range         A:B, either end optional
//     double[N]     exactly N numbers, parted by commas    uint64_t      a seed: a number or "random"
//     NumberList    one or more numbers                    const char *  text; .choices are only suggestions
//     Color         a colour                               TextList      text, and the option may be repeated
//     Asset         a file of the kind .asset, which the program reads; .choices are names that the effect knows
//
// A double[2] may have .choices too; see option_named_numbers.
// Numbers and colours take sweeps and formulas unless .fixed is set. An option with no .initial that is not given
// leaves NAN in doubles, OPTION_UNSET in an int or enum, and zero in the rest.
#pragma once
#include "base/geometry.h"
#include "base/rgba.h"
#include "param/asset.h"
#include "param/unit.h"

#include <limits.h>
#include <math.h>
#include <stddef.h>

enum { OPTION_UNSET = -1, OPTION_MAX_NUMBERS = 168, OPTION_MAX_ROWS = 160 };

typedef struct {
    unsigned bits; // bit i is choices[i]
} ChoiceSet;

typedef struct {
    int count;
    double values[OPTION_MAX_NUMBERS];
} NumberList;

typedef struct {
    int count;
    const char *const *items;
} TextList;

typedef struct {
    int from, to; // `to` is excluded; INT_MAX if open
} Range;

typedef enum {
    OPTION_FLAG,
    OPTION_INT,
    OPTION_NUMBERS,
    OPTION_NUMBER_LIST,
    OPTION_COLOR,
    OPTION_SET,
    OPTION_SIZE,
    OPTION_RECT,
    OPTION_RANGE,
    OPTION_SEED,
    OPTION_TEXT,
    OPTION_ASSET,
    OPTION_TEXT_LIST
} OptionType;

typedef struct {
    const char *name;
    OptionType type;
    size_t offset, size;
    const char *value; // what --help calls the value; one that has FILE or DIR in it completes as a path
    const char *help;
    const char *initial; // the default, as it would be typed
    double min, max;
    Unit unit;                  // every quantity has one
    const char *const *choices; // NULL-terminated
    int fewest, most;           // how many numbers a NumberList takes, if not any count
    char letter;
    bool fixed;           // takes no sweep
    bool repeats;         // an Asset that may be given again: its field has the last, and Setting.texts all
    bool holds_formula;   // its text is in the formula language, where \n is a line break
    bool unsaved;         // about this run alone, so --print-config leaves it out
    const char *excludes; // options that cannot be given with this one, parted by spaces
    AssetKind asset;
    size_t max_bytes;                          // of a text input
    bool (*print)(Buffer *text, Error *error); // for a flag whose whole output is this text
} Option;

// clang-format off
#define OPTION_AT(Struct, field) \
    .type = _Generic(((Struct *)0)->field, bool: OPTION_FLAG, int: OPTION_INT, unsigned: OPTION_INT, \
        double: OPTION_NUMBERS, double *: OPTION_NUMBERS, NumberList: OPTION_NUMBER_LIST, Color: OPTION_COLOR, \
        ChoiceSet: OPTION_SET, Size: OPTION_SIZE, Rect: OPTION_RECT, Range: OPTION_RANGE, uint64_t: OPTION_SEED, \
        const char *: OPTION_TEXT, Asset: OPTION_ASSET, TextList: OPTION_TEXT_LIST), \
    .offset = offsetof(Struct, field), .size = sizeof(((Struct *)0)->field)
// clang-format on

// For a row whose choices are listed nowhere else.
#define OPTION_CHOICES(...)                                                                                            \
    .choices = (const char *const[]) {                                                                                 \
        __VA_ARGS__, NULL                                                                                              \
    }

// What the user did with each row of a table.
typedef struct {
    const Option *rows;
    bool given[OPTION_MAX_ROWS]; // set by the user or a preset; for a flag, turned on
    bool typed[OPTION_MAX_ROWS]; // set by the user
    bool swept[OPTION_MAX_ROWS]; // changes from frame to frame
} OptionStates;

#define OPTION_GIVEN(states, Struct, field) ((states)->given[option_row_at(states, offsetof(Struct, field))])
#define OPTION_TYPED(states, Struct, field) ((states)->typed[option_row_at(states, offsetof(Struct, field))])
#define OPTION_SWEPT(states, Struct, field) ((states)->swept[option_row_at(states, offsetof(Struct, field))])

// The index of the row for the field at `offset`, which must have one.
int option_row_at(const OptionStates *states, size_t offset);

// Copies the fields of the given options, for an effect that lays defaults of its own under them.
void option_copy_given(const OptionStates *states, void *to, const void *from);

// Which of its .choices a pair of numbers was given as, or OPTION_UNSET.
static inline int option_named_numbers(const double numbers[2]) {
    return numbers[0] == INFINITY ? (int)numbers[1] : OPTION_UNSET;
}

// Reads `count` numbers parted by commas, for effects with compound values of their own. Returns how many there were,
// or -1 if there were more or one is not a number.
int option_read_numbers(const char *text, double *numbers, int count);
