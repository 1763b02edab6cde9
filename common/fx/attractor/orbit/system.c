#include "fx/attractor/orbit/system.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { ZERO_LETTER = 'M', FIRST_LETTER = 32, LAST_LETTER = 127, BARE_CODE_LENGTH = 12, MAX_PARAM = 10000 };
#define EULER_STEP 0.1

const char *const system_map_names[] = {"clifford", "dejong", "svensson",  "bedhead",   "hopalong",
                                        "mira",     "icon",   "henon",     "lorenz",    "rossler",
                                        "aizawa",   "thomas", "halvorsen", "quadratic", NULL};
const char *const system_family_names[] = {"quadratic",
                                           "cubic",
                                           "quartic",
                                           "quintic",
                                           "quadratic-3d",
                                           "cubic-3d",
                                           "quartic-3d",
                                           "quintic-3d",
                                           "quadratic-flow",
                                           "cubic-flow",
                                           "quartic-flow",
                                           "quintic-flow",
                                           "E",
                                           "F",
                                           "G",
                                           "H",
                                           "I",
                                           "J",
                                           "K",
                                           "L",
                                           "Q",
                                           "R",
                                           "S",
                                           "T",
                                           NULL};

#define POLYNOMIAL(name, letter_, dimensions, order_, count, step, known)                                              \
    {                                                                                                                  \
        name, FORMULA_POLYNOMIAL, dimensions, count, step, {0.05, 0.05, (dimensions) == 3 ? 0.05 : 0}, known,          \
            .order = (order_), .letter = (letter_)                                                                     \
    }
static const Family families[] = {
    {"clifford", FORMULA_CLIFFORD, 2, 4, 0, {0}, "clifford:-1.4,1.6,1,0.7", {-2, -2, -2, -2}, {2, 2, 2, 2}},
    {"dejong", FORMULA_DEJONG, 2, 4, 0, {0}, "dejong:1.4,-2.3,2.4,-2.1", {-3, -3, -3, -3}, {3, 3, 3, 3}},
    {"svensson", FORMULA_SVENSSON, 2, 4, 0, {0}, "svensson:1.5,-1.8,1.6,0.9", {-3, -3, -3, -3}, {3, 3, 3, 3}},
    {"bedhead", FORMULA_BEDHEAD, 2, 2, 0, {1, 1}, "bedhead:-0.81,-0.92", {-1, -1}, {1, 1}},
    {"hopalong", FORMULA_HOPALONG, 2, 3, 0, {0}, "hopalong:1.1,0.5,1", {-10, 0.1, 0}, {10, 3, 10}},
    {"mira", FORMULA_MIRA, 2, 3, 0, {0, 1}, "mira:0.008,0.05,-0.496", {0.002, 0.02, -0.95}, {0.012, 0.1, 0.4}},
    {"icon",
     FORMULA_ICON,
     2,
     6,
     0,
     {0.01, 0.01},
     "icon:5,1.5,1,0,-2.7,6",
     {-6, -2, -1, -0.2, -2.8, 2.5},
     {6, 2, 1, 0.2, 2.8, 9.4}},
    {"henon", FORMULA_HENON, 2, 2, 0, {0.05, 0.05}, "henon:1.4,0.3", {0.8, -0.5}, {2, 0.6}},
    {"lorenz", FORMULA_LORENZ, 3, 3, 0.005, {1, 1, 1}, "lorenz:10,28,2.6666666666666665", {5, 24, 1}, {18, 70, 4}},
    {"rossler", FORMULA_ROSSLER, 3, 3, 0.02, {1, 1, 0}, "rossler:0.2,0.2,5.7", {0.1, 0.1, 4}, {0.38, 0.6, 14}},
    {"aizawa",
     FORMULA_AIZAWA,
     3,
     6,
     0.01,
     {0.1, 0, 0},
     "aizawa:0.95,0.7,0.6,3.5,0.25,0.1",
     {0.7, 0.6, 0.45, 2, 0.1, 0.02},
     {1, 0.8, 0.7, 4.5, 0.35, 0.25}},
    {"thomas", FORMULA_THOMAS, 3, 1, 0.04, {0.1, 0, 0}, "thomas:0.18", {0.1}, {0.21}},
    {"halvorsen", FORMULA_HALVORSEN, 3, 1, 0.004, {-5, 0, 0}, "halvorsen:1.4", {1.25}, {1.6}},
    POLYNOMIAL("quadratic", 'E', 2, 2, 12, 0, "EGLXOESFTTPSV"),
    POLYNOMIAL("cubic", 'F', 2, 3, 20, 0, NULL),
    POLYNOMIAL("quartic", 'G', 2, 4, 30, 0, NULL),
    POLYNOMIAL("quintic", 'H', 2, 5, 42, 0, NULL),
    POLYNOMIAL("quadratic-3d", 'I', 3, 2, 30, 0, NULL),
    POLYNOMIAL("cubic-3d", 'J', 3, 3, 60, 0, NULL),
    POLYNOMIAL("quartic-3d", 'K', 3, 4, 105, 0, NULL),
    POLYNOMIAL("quintic-3d", 'L', 3, 5, 168, 0, NULL),
    POLYNOMIAL("quadratic-flow", 'Q', 3, 2, 30, EULER_STEP, NULL),
    POLYNOMIAL("cubic-flow", 'R', 3, 3, 60, EULER_STEP, NULL),
    POLYNOMIAL("quartic-flow", 'S', 3, 4, 105, EULER_STEP, NULL),
    POLYNOMIAL("quintic-flow", 'T', 3, 5, 168, EULER_STEP, NULL),
};

static const struct {
    const char *letters, *name;
} other_families[] = {
    {"ABCD", "1D maps"},        {"MNOP", "4D maps"},     {"UVWX", "4D flows"},    {"Y", "maps of absolute values"},
    {"Z", "AND/OR maps"},       {"[", "maps of powers"}, {"\\", "maps of sines"}, {"]", "rotation webs"},
    {"^", "forced oscillators"}};

const Family *system_family(const char *name) {
    for (const Family *family = families; family < families + COUNT_OF(families); family++)
        if (text_same_name(name, family->name) || (family->letter && name[0] == family->letter && !name[1]))
            return family;
    return NULL;
}

bool system_from_params(System *system, const Family *family, const double *params, int count, Error *error) {
    if (count != family->count)
        return FAIL_USAGE(error, "%s takes %d parameters, not %d", family->name, family->count, count);
    *system = (System){family};
    memcpy(system->params, params, (size_t)count * sizeof *params);
    if (family->formula == FORMULA_BEDHEAD && params[1] == 0)
        return FAIL_USAGE(error, "bedhead divides by its second parameter, which cannot be 0");
    if (family->formula == FORMULA_ICON && !(params[ICON_SYMMETRY] >= 2 && params[ICON_SYMMETRY] <= ICON_MAX_SYMMETRY))
        return FAIL_USAGE(error, "icon's last parameter is its symmetry, from 2 to %d", ICON_MAX_SYMMETRY);
    return true;
}

static bool parse_numbers(System *system, const Family *family, const char *text, Error *error) {
    double params[SYSTEM_MAX_PARAMS];
    int count = 0;
    for (char *end;; text = end + 1) {
        double value = strtod(text, &end);
        bool is_number = end != text && fabs(value) <= MAX_PARAM;
        end += strspn(end, " ");
        if (!is_number || count == SYSTEM_MAX_PARAMS || (*end && *end != ','))
            return FAIL_USAGE(error, "%s takes %d numbers parted by commas, each within %d", family->name,
                              family->count, MAX_PARAM);
        params[count++] = value;
        if (!*end)
            return system_from_params(system, family, params, count, error);
    }
}

static bool refuse_family(char letter, Error *error) {
    for (int i = 0; letter && i < COUNT_OF(other_families); i++)
        if (strchr(other_families[i].letters, letter))
            return FAIL_USAGE(error, "codes that start with %c are %s; only E to L and Q to T can be drawn", letter,
                              other_families[i].name);
    return FAIL_USAGE(error, "not a code: one starts with a capital from E to L or Q to T, or with a map's name");
}

static bool parse_letters(System *system, const char *code, int *spare, Error *error) {
    bool is_bare = strlen(code) == BARE_CODE_LENGTH && !islower((unsigned char)code[0]);
    const Family *family = system_family(is_bare ? "E" : (char[]){code[0], 0});
    if (!family)
        return refuse_family(code[0], error);
    const unsigned char *letters = (const unsigned char *)code + !is_bare;
    int length = 0;
    *system = (System){family};
    for (; letters[length]; length++) {
        if (letters[length] < FIRST_LETTER || letters[length] > LAST_LETTER)
            return FAIL_USAGE(error, "character %d is not printable ASCII", length + 1 + !is_bare);
        if (length < family->count)
            system->params[length] = (letters[length] - ZERO_LETTER) / 10.0;
    }
    *spare = length - family->count;
    return true;
}

// The family whose name is all of `code` up to any colon.
static const Family *named_in(const char *code) {
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(code, ":"), code);
    return strlen(name) > 1 ? system_family(name) : NULL;
}

bool system_parse(System *system, const char *code, int *spare, Error *error) {
    const Family *family = named_in(code);
    *spare = 0;
    if (family && family->known && !strchr(code, ':')) {
        code = family->known;
        family = named_in(code);
    }
    const char *colon = strchr(code, ':');
    return family ? parse_numbers(system, family, colon ? colon + 1 : "", error)
                  : parse_letters(system, code, spare, error);
}

char *system_code_in_line(char *line) {
    line = text_trim(line);
    size_t length = strlen(line);
    if (length >= 2 && line[0] == '"' && line[length - 1] == '"') {
        line[length - 1] = 0;
        line++;
    }
    char *rest = line + strcspn(line, " \t");
    if (!named_in(line) && !rest[strspn(rest, " \t0123456789.-")])
        *rest = 0;
    return *line && *line != '#' ? line : NULL;
}

// Space and delete are left out: they would not survive being copied.
bool system_has_letters(const System *system) {
    for (int i = 0; i < system->family->count; i++) {
        double tenths = round(system->params[i] * 10);
        if (tenths / 10 != system->params[i] || tenths <= FIRST_LETTER - ZERO_LETTER ||
            tenths >= LAST_LETTER - ZERO_LETTER)
            return false;
    }
    return system->family->letter;
}

void system_format(const System *system, char code[SYSTEM_CODE_SIZE]) {
    const Family *family = system->family;
    if (system_has_letters(system)) {
        *code++ = family->letter;
        for (int i = 0; i < family->count; i++)
            *code++ = (char)(ZERO_LETTER + lround(system->params[i] * 10));
        *code = 0;
        return;
    }
    size_t at = (size_t)snprintf(code, SYSTEM_CODE_SIZE, "%s", family->name);
    for (int i = 0; i < family->count; i++) {
        double value = system->params[i] + 0.0;
        code[at++] = i ? ',' : ':';
        snprintf(code + at, SYSTEM_CODE_SIZE - at, "%.15g", value);
        if (strtod(code + at, NULL) != value)
            snprintf(code + at, SYSTEM_CODE_SIZE - at, "%.17g", value);
        at += strlen(code + at);
    }
}

bool system_is_same(const System *a, const System *b) {
    for (int i = 0; i < a->family->count; i++)
        if (a->params[i] != b->params[i])
            return false;
    return a->family == b->family;
}

bool system_is_one_orbit(const System *system) {
    Equations formula = system->family->formula;
    return formula == FORMULA_HOPALONG || (formula == FORMULA_MIRA && system->params[0] == 0);
}

// Walks the terms of a polynomial of order `depth` depth first, and copies those that order `kept` also has.
static void widen_terms(const double **from, double **to, int variables, int depth, int kept) {
    *(*to)++ = kept >= 0 ? *(*from)++ : 0;
    for (int left = variables; depth > 0 && left > 0; left--)
        widen_terms(from, to, left, depth - 1, kept - 1);
}

bool system_match(System *a, System *b) {
    const Family *p = a->family, *q = b->family;
    if (p == q || p->formula != q->formula || p->dimensions != q->dimensions || p->time_step != q->time_step)
        return p == q;
    System *lower = p->order < q->order ? a : b, wide = {p->order < q->order ? q : p};
    const double *from = lower->params;
    double *to = wide.params;
    for (int axis = 0; axis < p->dimensions; axis++)
        widen_terms(&from, &to, p->dimensions, wide.family->order, lower->family->order);
    *lower = wide;
    return true;
}
