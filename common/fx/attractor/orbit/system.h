// The equations that an attractor comes from: Sprott's polynomials and the named maps, and their codes as text.
#pragma once
#include "base/error.h"

enum { SYSTEM_MAX_PARAMS = 168, SYSTEM_CODE_SIZE = 32 + 26 * SYSTEM_MAX_PARAMS, SYSTEM_FAMILIES = 12 };

typedef enum {
    FORMULA_CLIFFORD,
    FORMULA_DEJONG,
    FORMULA_SVENSSON,
    FORMULA_BEDHEAD,
    FORMULA_HOPALONG,
    FORMULA_MIRA,
    FORMULA_ICON,
    FORMULA_HENON,
    FORMULA_LORENZ,
    FORMULA_ROSSLER,
    FORMULA_AIZAWA,
    FORMULA_THOMAS,
    FORMULA_HALVORSEN,
    FORMULA_POLYNOMIAL
} Equations;

enum { ICON_SYMMETRY = 5, ICON_MAX_SYMMETRY = 64 }; // which parameter it is, and its limit

typedef struct {
    const char *name;
    Equations formula;
    int dimensions, count;  // of variables and of parameters
    double time_step;       // 0 for a map
    double start[3];        // of the orbit
    const char *known;      // the code of a good set of parameters
    double low[6], high[6]; // where a named map's parameters are searched
    int order;              // of a polynomial
    char letter;            // Sprott's, for a polynomial
} Family;

typedef struct {
    const Family *family;
    double params[SYSTEM_MAX_PARAMS];
} System;

// NULL-terminated. The families' names are followed by their letters.
extern const char *const system_map_names[], *const system_family_names[];

// By any of those names; NULL if there is none.
const Family *system_family(const char *name);

bool system_from_params(System *system, const Family *family, const double *params, int count, Error *error);

// Reads a Sprott code, a map's name, or NAME:A,B,... `spare` is how many letters too many (or, below 0, too few)
// a Sprott code had.
bool system_parse(System *system, const char *code, int *spare, Error *error);

// Cuts the code out of a line of a list, which may be quoted or followed by Sprott's two figures. NULL if it has none.
char *system_code_in_line(char *line);

// Writes what system_parse reads back exactly: letters where it can.
void system_format(const System *system, char code[SYSTEM_CODE_SIZE]);

// Whether it can be written in letters.
bool system_has_letters(const System *system);

bool system_is_same(const System *a, const System *b);

// The named flows, whose steps are exact enough to be of any length. Their picture is one long thread.
static inline bool system_is_thread(const System *system) {
    return system->family->time_step > 0 && !system->family->letter;
}

// A map that preserves area has no attractor: its picture is that of one orbit.
bool system_is_one_orbit(const System *system);

// Brings two polynomials to the higher of their orders. False if they differ in more than order.
bool system_match(System *a, System *b);
