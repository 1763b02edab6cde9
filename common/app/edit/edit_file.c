#include "app/edit/edit_file.h"

#include "app/look/names.h"
#include "app/look/relative_path.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/config.h"
#include "io/source.h"
#include "io/text_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EDIT_VERSION "1"
enum { EDIT_MAX_BYTES = 16 << 20 };

// What an edit may say of the whole: no output, and nothing that lets metadata through or raises a limit.
static const char whole_options[] =
    "size fps audio audio-start bpm beat-offset clip-sound pulse look strength effects title subtitles seed";
static const char path_options[] = "audio subtitles look file";

typedef struct {
    const char *file, *look, *effects;
    double start, duration, speed, zoom, subject[2];
    Transition transition;
} ShotValues;

#define AT(field) OPTION_AT(ShotValues, field)
static const Option shot_options[] = {
    {"file", AT(file)},
    {"start", AT(start), .initial = "0", .max = 1e6, .fixed = true, .unit = UNIT_SECONDS},
    {"duration", AT(duration), .min = 0.001, .max = 1e6, .fixed = true, .unit = UNIT_SECONDS},
    {"subject", AT(subject), .max = 100, OPTION_CHOICES("auto", "center"), .unit = UNIT_PERCENT},
    {"zoom", AT(zoom), .min = 1, .max = 100, .unit = UNIT_FACTOR},
    {"speed", AT(speed), .initial = "1", .min = 0.01, .max = 1000, .fixed = true, .unit = UNIT_FACTOR},
    {"transition", AT(transition), .initial = "cut", OPTION_CHOICES(TRANSITION_NAMES)},
    {"look", AT(look)},
    {"effects", AT(effects)},
    {0},
};
static const Command shot_command = {"shot", .options = shot_options, .params_size = sizeof(ShotValues)};

typedef struct {
    Edit *edit;
    Settings *whole;
    bool has_version;
    int shot_line; // of the [shot] that is being read; 0 before the first
    Settings shot;
    ShotValues values;
} EditReader;

static bool is_path(const char *option, const char *value) {
    return text_lists(path_options, option) && !(strcmp(option, "look") == 0 && look_is_named(value));
}

static bool copy_text(const Settings *settings, const char *option, char **copy, Error *error) {
    const Setting *setting = settings_find(settings, option);
    if (!setting_is_typed(setting))
        return true;
    *copy = strdup(setting->texts[0]);
    return *copy || FAIL(error, "out of memory");
}

static bool end_shot(EditReader *reader, Error *error) {
    const ShotValues *values = &reader->values;
    const Settings *settings = &reader->shot;
    if (reader->shot_line == 0)
        return true;
    if (!settings_finish(&reader->shot, error))
        return false;
    if (!values->file || isnan(values->duration))
        return FAIL(error, "the shot at line %d needs a %s", reader->shot_line, values->file ? "duration" : "file");
    Shot *shot = edit_add_shot(reader->edit, values->file, error);
    if (!shot)
        return false;
    *shot = (Shot){shot->file, values->start, values->duration, values->speed, values->transition};
    return copy_text(settings, "subject", &shot->subject, error) && copy_text(settings, "zoom", &shot->zoom, error) &&
           copy_text(settings, "look", &shot->look, error) && copy_text(settings, "effects", &shot->effects, error);
}

static bool begin_shot(EditReader *reader, const IniEntry *entry, Error *error) {
    if (!reader->has_version)
        return FAIL(error, "an edit begins with 'version = " EDIT_VERSION "'");
    if (!text_same_name(entry->section, "shot"))
        return FAIL(error, "an edit's sections are [shot], not [%.40s]", entry->section);
    if (!end_shot(reader, error))
        return false;
    settings_free(&reader->shot);
    reader->shot_line = entry->line;
    return settings_begin(&reader->shot, &shot_command, &reader->values, error);
}

static bool set_entry(EditReader *reader, IniEntry entry, Error *error) {
    Settings *settings = reader->shot_line > 0 ? &reader->shot : reader->whole;
    const Setting *setting = settings_find(settings, entry.key + strspn(entry.key, "-"));
    if (setting && settings == reader->whole && !text_lists(whole_options, setting->option->name))
        return FAIL(error, "an edit cannot set %s", setting->option->name);
    if (setting && settings == &reader->shot && setting_is_typed(setting))
        return FAIL(error, "this shot has a %s already; begin each shot with [shot]", setting->option->name);
    if (!setting || !entry.value || !is_path(setting->option->name, entry.value))
        return config_set(settings, &entry, error);
    char *path = text_path_beside(reader->edit->path, strcmp(entry.value, "-") == 0 ? "./-" : entry.value);
    entry.value = path;
    bool ok = path ? config_set(settings, &entry, error) : FAIL(error, "out of memory");
    free(path);
    return ok;
}

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    EditReader *reader = context;
    if (!entry->key)
        return begin_shot(reader, entry, error);
    if (reader->shot_line > 0 || !text_same_name(entry->key, "version"))
        return set_entry(reader, *entry, error);
    reader->has_version = true;
    if (entry->value && strcmp(entry->value, EDIT_VERSION) == 0)
        return true;
    return FAIL(error, "this edit is of version '%.20s', and this beatcut reads version " EDIT_VERSION,
                entry->value ? entry->value : "");
}

bool edit_file_parse(Edit *edit, Settings *whole, char *text, Error *error) {
    EditReader reader = {edit, whole};
    bool ok = inifile_parse(text, take_entry, &reader, error) && end_shot(&reader, error) &&
              (edit->count > 0 || FAIL(error, "holds no shot; begin each with the line [shot]"));
    settings_free(&reader.shot);
    if (!ok)
        error->kind = ERROR_USAGE;
    return ok;
}

bool edit_file_read(Edit *edit, Settings *whole, const char *path, Error *error) {
    Buffer text = {0};
    edit->path = path;
    bool ok = text_file_load(path, EDIT_MAX_BYTES, &text, error);
    if (ok && !edit_file_parse(edit, whole, (char *)text.data, error))
        ok = FAIL_IN(error, "%s", source_name(path));
    buffer_free(&text);
    return ok;
}

typedef struct {
    Buffer *text;
    char folder[PATH_MAX];
} EditWriter;

static bool write_line(const EditWriter *writer, const Option *option, const char *value, Error *error) {
    Setting setting = {option, .layer = LAYER_CONFIG};
    if (!value)
        return true;
    if (!is_path(option->name, value))
        return config_write_line(&setting, value, writer->text, error);
    if (strcmp(value, "-") == 0)
        return FAIL_USAGE(error, "an edit cannot name standard input; give --%s a file", option->name);
    Buffer relative = {0};
    bool ok = relative_path_write(writer->folder, value, strcmp(option->name, "look") == 0 ? look_names() : NULL,
                                  &relative, error) &&
              config_write_line(&setting, (const char *)relative.data, writer->text, error);
    buffer_free(&relative);
    return ok;
}

// To a microsecond, with no zeros at its end.
static const char *decimal(double number, char text[32]) {
    snprintf(text, 32, "%.12g", round(number * 1e6) / 1e6);
    return text;
}

static bool write_shot(const EditWriter *writer, const Shot *shot, double time, Error *error) {
    static const char *const transitions[] = {TRANSITION_NAMES};
    char start[32], duration[32], speed[32];
    const char *values[] = {shot->file,
                            decimal(shot->start, start),
                            decimal(shot->duration, duration),
                            shot->subject,
                            shot->zoom,
                            shot->speed == 1 ? NULL : decimal(shot->speed, speed),
                            shot->transition == TRANSITION_CUT ? NULL : transitions[shot->transition],
                            shot->look,
                            shot->effects};
    _Static_assert(COUNT_OF(values) + 1 == COUNT_OF(shot_options), "each option has its value, in order");
    bool ok = buffer_printf(writer->text, error, "\n# at %d:%05.2f\n[shot]\n", (int)(time / 60), fmod(time, 60));
    for (int i = 0; ok && i < COUNT_OF(values); i++)
        ok = write_line(writer, &shot_options[i], values[i], error);
    return ok;
}

bool edit_file_write(const Edit *edit, const Settings *whole, const char *output, Buffer *text, Error *error) {
    EditWriter writer = {text};
    relative_path_folder(output, writer.folder);
    bool ok = buffer_printf(text, error, "# An edit for beatcut --edit\nversion = " EDIT_VERSION "\n");
    for (const Setting *setting = whole->items; setting < whole->items + whole->count; setting++) {
        bool is_written = setting_is_typed(setting) && text_lists(whole_options, setting->option->name);
        for (int n = 0; ok && is_written && n < setting->text_count; n++)
            ok = write_line(&writer, setting->option, setting->texts[n], error);
    }
    double time = 0;
    for (int i = 0; ok && i < edit->count; time += edit->shots[i++].duration)
        ok = write_shot(&writer, &edit->shots[i], time, error);
    return ok;
}
