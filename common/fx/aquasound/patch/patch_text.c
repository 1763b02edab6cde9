#include "fx/aquasound/patch/patch_text.h"

#include "base/array.h"
#include "base/inifile.h"
#include "base/memory.h"
#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MIN_CURVE 0.01
#define MAX_CURVE 100.0
#define BLANKS " \t"

static const char *const section_names[] = {"voice",    "formant1", "formant2", "formant3", "formant4",
                                            "formant5", "formant6", "formant7", "formant8", NULL};

typedef struct {
    Patch *patch;
    int section, entries;
    int lines[PATCH_SECTIONS][VOICE_KEYS]; // on which each key was set
} Reader;

static bool take_number(const char **cursor, double *number) {
    char *end;
    *number = strtod(*cursor, &end);
    bool ok = end != *cursor && isfinite(*number);
    *cursor = end + strspn(end, BLANKS);
    return ok;
}

static bool take_mark(const char **cursor, char mark) {
    if (**cursor != mark)
        return false;
    *cursor += 1 + strspn(*cursor + 1, BLANKS);
    return true;
}

static bool check_value(const PatchKey *key, double value, Error *error) {
    return (value >= key->min && value <= key->max && (key->kind != KEY_WHOLE || value == floor(value))) ||
           FAIL(error, "takes %s from %.10g to %.10g, not %.10g", key->kind == KEY_WHOLE ? "a whole number" : "values",
                key->min, key->max, value);
}

static bool read_point(const char **cursor, const PatchKey *key, double earliest, ContourPoint *point, Error *error) {
    const char *start = *cursor;
    point->curve = 1;
    if (!take_number(cursor, &point->time) || !take_mark(cursor, ':') || !take_number(cursor, &point->value) ||
        (take_mark(cursor, '^') && !take_number(cursor, &point->curve)))
        return FAIL(error, "expected a number, or points such as '0:1 0.5:2^3', at '%.24s'", start);
    take_mark(cursor, ',');
    if (point->time < 0 || point->time > 1)
        return FAIL(error, "times run from 0 to 1, not %g", point->time);
    if (point->time < earliest)
        return FAIL(error, "time %g comes after %g; put the points in order", point->time, earliest);
    if (point->curve < MIN_CURVE || point->curve > MAX_CURVE)
        return FAIL(error, "a curvature is from %g to %g, not %g", MIN_CURVE, MAX_CURVE, point->curve);
    return check_value(key, point->value, error);
}

static bool read_points(const char *text, const PatchKey *key, Contour *envelope, Error *error) {
    for (double earliest = 0; *text;) {
        if (envelope->count == CONTOUR_MAX_POINTS)
            return FAIL(error, "more than %d points", CONTOUR_MAX_POINTS);
        ContourPoint *point = ARRAY_PUSH(envelope->points, envelope->count, error);
        if (!point || !read_point(&text, key, earliest, point, error))
            return false;
        earliest = point->time;
    }
    return true;
}

static bool read_envelope(const char *text, const PatchKey *key, Contour *contour, Error *error) {
    Contour envelope = {0};
    bool ok = read_points(text, key, &envelope, error);
    if (ok && envelope.count == 1)
        ok = contour_set_number(contour, envelope.points[0].value, error);
    else if (ok)
        ok = contour_set(contour, envelope.points, envelope.count, error);
    contour_free(&envelope);
    return ok;
}

bool patch_read_value(const char *text, const PatchKey *key, Contour *contour, Error *error) {
    static const char *const flags[] = {"no", "yes", "off", "on", "false", "true", "0", "1", NULL};
    double number;
    if (!text || !*text)
        return FAIL(error, "needs '= value'");
    if (key->kind == KEY_FLAG) {
        int flag = text_find_name(flags, text);
        return flag >= 0 ? contour_set_number(contour, flag % 2, error)
                         : FAIL(error, "takes yes or no, not '%.40s'", text);
    }
    if (text_to_number(text, &number))
        return check_value(key, number, error) && contour_set_number(contour, number, error);
    return key->kind == KEY_ENVELOPE ? read_envelope(text, key, contour, error)
                                     : FAIL(error, "takes one number, not '%.40s'", text);
}

// "formant 1" and "formant_1" are formant1 too.
static bool find_section(const char *name, int *section, Error *error) {
    for (*section = 0; *section < PATCH_SECTIONS; ++*section) {
        char spaced[32];
        snprintf(spaced, sizeof spaced, "formant %d", *section);
        if (text_same_name(name, section_names[*section]) || (*section != VOICE && text_same_name(name, spaced)))
            return true;
    }
    return FAIL(error, "unknown section '%.40s'; there are voice and formant1 to formant%d", name, PATCH_FORMANTS);
}

int patch_find_key(const PatchKey *keys, int count, const char *name) {
    int key = count - 1;
    while (key >= 0 && !text_same_name(name, keys[key].name))
        key--;
    return key;
}

static int key_called(int section, const char *name) {
    return patch_find_key(patch_key(section, 0), patch_key_count(section), name);
}

static bool find_key(int section, const char *name, int *key, Error *error) {
    *key = key_called(section, name);
    const char *hint = key_called(section == VOICE ? 1 : VOICE, name) < 0 ? ""
                       : section == VOICE ? "; it belongs to a formant"
                                          : "; it belongs to the voice";
    return *key >= 0 || FAIL(error, "unknown key '%.40s' in [%s]%s", name, section_names[section], hint);
}

static bool set_key(Patch *patch, int section, int key, const char *value, Error *error) {
    patch->has[section] = true;
    return patch_read_value(value, patch_key(section, key), &patch->controls[section][key], error) ||
           FAIL_IN(error, "%s.%s", section_names[section], patch_key(section, key)->name);
}

bool patch_check_version(const char *text, int newest, Error *error) {
    double version;
    return (text && text_to_number(text, &version) && version == floor(version) && version >= 1 && version <= newest) ||
           FAIL(error, "version '%.40s' is unknown; this release reads up to version %d", text ? text : "", newest);
}

static bool read_entry(void *context, const IniEntry *entry, Error *error) {
    Reader *reader = context;
    reader->entries++;
    if (!entry->key) {
        if (!find_section(entry->section, &reader->section, error))
            return false;
        reader->patch->has[reader->section] = true;
        return true;
    }
    if (reader->section == VOICE && text_same_name(entry->key, "version"))
        return patch_check_version(entry->value, PATCH_VERSION, error);
    int key;
    if (!find_key(reader->section, entry->key, &key, error))
        return false;
    int *line = &reader->lines[reader->section][key];
    if (*line)
        return FAIL(error, "%s.%s: already set on line %d", section_names[reader->section],
                    patch_key(reader->section, key)->name, *line);
    *line = entry->line;
    return set_key(reader->patch, reader->section, key, entry->value, error);
}

bool patch_read(char *text, Patch *patch, Error *error) {
    Reader reader = {patch};
    if (!patch_reset(patch, error))
        return false;
    bool ok = inifile_parse(text, read_entry, &reader, error);
    patch_ensure_formant(patch);
    if (ok && reader.entries == 0)
        return FAIL(error, "empty input");
    return ok;
}

static bool assign(Patch *patch, char *text, Error *error) {
    char *value = strchr(text, '=');
    if (!value)
        return FAIL(error, "expected 'section.key=value', not '%.40s'", text);
    *value++ = 0;
    char *dot = strchr(text, '.');
    int section = VOICE, key;
    if (dot) {
        *dot = 0;
        if (!find_section(text_trim(text), &section, error))
            return false;
        text = dot + 1;
    }
    return find_key(section, text_trim(text), &key, error) && set_key(patch, section, key, text_trim(value), error);
}

bool patch_assign(Patch *patch, const char *assignment, Error *error) {
    Buffer copy = {0};
    bool ok = buffer_printf(&copy, error, "%s", assignment) && assign(patch, (char *)copy.data, error);
    buffer_free(&copy);
    return ok;
}

static bool write_number(Buffer *text, const char *before, double number, Error *error) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", DBL_DIG, number);
    return buffer_printf(text, error, "%s%.*g", before, strtod(digits, NULL) == number ? DBL_DIG : DBL_DECIMAL_DIG,
                         number);
}

static bool write_value(const PatchKey *key, const Contour *contour, Buffer *text, Error *error) {
    if (key->kind == KEY_FLAG)
        return buffer_printf(text, error, " %s", contour->points[0].value != 0 ? "yes" : "no");
    if (contour->count == 1)
        return write_number(text, " ", contour->points[0].value, error);
    bool ok = true;
    for (const ContourPoint *point = contour->points; ok && point < contour->points + contour->count; point++)
        ok = write_number(text, " ", point->time, error) && write_number(text, ":", point->value, error) &&
             (point->curve == 1 || write_number(text, "^", point->curve, error));
    return ok;
}

bool patch_write_value(const PatchKey *key, const Contour *contour, Buffer *text, Error *error) {
    return buffer_printf(text, error, "%s =", key->name) && write_value(key, contour, text, error) &&
           buffer_append(text, "\n", 1, error);
}

static bool is_default(const Patch *patch, int section, int key) {
    return patch->controls[section][key].count == 1 &&
           patch_number(patch, section, key) == patch_key(section, key)->initial;
}

bool patch_write(const Patch *patch, Buffer *text, Error *error) {
    bool ok = buffer_printf(text, error, "[voice]\nversion = %d\n", PATCH_VERSION);
    for (int section = 0; ok && section < PATCH_SECTIONS; section++) {
        if (!patch->has[section])
            continue;
        ok = section == VOICE || buffer_printf(text, error, "\n[%s]\n", section_names[section]);
        int optional = section == VOICE ? (int)VOICE_SEED : (int)FORMANT_PULSE_RATE;
        for (int key = 0; ok && key < patch_key_count(section); key++)
            if (key != optional || !is_default(patch, section, key))
                ok = patch_write_value(patch_key(section, key), &patch->controls[section][key], text, error);
    }
    return ok;
}

bool patch_write_changes(const Patch *patch, Buffer *text, Error *error) {
    bool ok = true;
    for (int section = 0; section < PATCH_SECTIONS; section++)
        for (int key = 0; ok && patch->has[section] && key < patch_key_count(section); key++)
            if (!is_default(patch, section, key) || (section != VOICE && key == FORMANT_ACTIVE))
                ok = buffer_printf(text, error, "%s.", section_names[section]) &&
                     patch_write_value(patch_key(section, key), &patch->controls[section][key], text, error);
    return ok;
}
