#include "app/look/look.h"

#include "app/look/builtin.h"
#include "app/look/invent.h"
#include "app/look/names.h"
#include "app/look/relative_path.h"
#include "app/look/trust.h"
#include "base/inifile.h"
#include "base/text.h"
#include "cli/config.h"
#include "effect/list.h"
#include "engine/group.h"
#include "image/matte.h"
#include "io/source.h"
#include "io/text_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOOK_VERSION "1"

typedef struct {
    Chain *chain;
    const char *path;
    Settings *settings; // of the section being read
    Stage *stage;       // NULL before the first section
    bool has_version;
    bool is_trusted;
} LookReader;

// `stage` is NULL for a shared option.
static bool may_name_file(const Stage *stage, const Option *option, const char *value) {
    if (stage && strcmp(option->name, "operand") == 0)
        return stage->effect->operands_are_files;
    MatteRule matte = {MATTE_PICTURE};
    if (option->choices == matte_names)
        return matte_parse(value, &matte) && matte.kind == MATTE_PICTURE;
    return (option->type == OPTION_ASSET || option->asset == ASSET_CLIP) &&
           (!option->choices || text_find_name(option->choices, value) < 0);
}

// An option that takes a file may also take colours or a font's family, which have no dot or slash. Such a word is
// passed on as it is, and would then find a file of that name in the user's working folder.
static bool set_file_entry(const LookReader *reader, const IniEntry *entry, Error *error) {
    char *path = text_path_beside(reader->path, entry->value);
    if (!path)
        return FAIL(error, "out of memory");
    IniEntry resolved = *entry;
    if (strpbrk(entry->value, "./") || access(path, F_OK) == 0)
        resolved.value = path;
    bool ok = reader->is_trusted || !source_may_be_path(resolved.value) ||
              look_check_file(reader->path, resolved.value, error);
    if (ok)
        ok = config_set(reader->settings, &resolved, error);
    free(path);
    return ok;
}

static bool set_entry(const LookReader *reader, const IniEntry *entry, Error *error) {
    const Setting *setting = settings_find(reader->settings, entry->key + strspn(entry->key, "-"));
    if (setting && setting->option->unsaved)
        return FAIL(error, "a look cannot set %s", setting->option->name);
    if (!setting || !entry->value || !reader->path)
        return config_set(reader->settings, entry, error);
    if (!reader->is_trusted && !look_check_value(setting->option, entry->value, error))
        return false;
    if (may_name_file(reader->stage, setting->option, entry->value))
        return set_file_entry(reader, entry, error);
    return config_set(reader->settings, entry, error);
}

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    LookReader *reader = context;
    if (entry->key && !reader->stage && text_same_name(entry->key, "version")) {
        reader->has_version = true;
        if (!entry->value || strcmp(entry->value, LOOK_VERSION) != 0)
            return FAIL(error, "this look is of version '%.20s', and this bendkit reads version " LOOK_VERSION,
                        entry->value ? entry->value : "");
        return true;
    }
    if (entry->key)
        return set_entry(reader, entry, error) ||
               (reader->stage && stage_blame(reader->stage, &reader->chain->context, error));
    if (!reader->has_version)
        return FAIL(error, "a look begins with 'version = " LOOK_VERSION "'");
    bool is_head = text_same_name(entry->section, group_effect.command.name);
    reader->stage = chain_add(reader->chain, is_head ? &group_effect : effect_find(entry->section, error), error);
    if (reader->stage)
        reader->settings = &reader->stage->instance.settings;
    return reader->stage;
}

bool look_parse(Chain *chain, Settings *shared, char *text, const char *path, Error *error) {
    const Setting *trust = settings_find(shared, "trust");
    bool is_trusted = !path || (trust && setting_is_given(trust)) || look_is_own(path);
    LookReader reader = {chain, path, shared, .is_trusted = is_trusted};
    if (!inifile_parse(text, take_entry, &reader, error)) {
        error->kind = ERROR_USAGE;
        return false;
    }
    return reader.stage || FAIL_USAGE(error, "holds no stage; begin each with a line such as [ntscify]");
}

// A file in the working folder comes before one of the user's own looks, and after a built-in one.
bool look_load(Chain *chain, Settings *shared, const char *name, Error *error) {
    const BuiltinLook *builtin = builtin_look(name);
    const char *path = builtin || text_same_name(name, "random") ? NULL : name;
    char own[PATH_MAX];
    if (path && access(name, F_OK) != 0 && look_find_own(name, own))
        path = own;
    if (path && !source_may_be_path(path)) {
        char names[VALUE_DESCRIPTION_SIZE];
        text_join(names, sizeof names, look_names(), ", ");
        return FAIL_USAGE(error, "--look takes a file, random or one of %s, not '%.80s'", names, name);
    }
    Buffer text = {0};
    bool ok = path      ? text_file_load(path, CONFIG_MAX_BYTES, &text, error)
              : builtin ? buffer_printf(&text, error, "%s", builtin->text)
                        : look_invent(settings_find(shared, "seed")->sweep.keys[0].seed, &text, error);
    if (ok && !look_parse(chain, shared, (char *)text.data, path, error))
        ok = FAIL_IN(error, "%s", source_name(path ? path : name));
    chain->context.has_look = chain->context.crops_on_subject = true;
    buffer_free(&text);
    return ok;
}

static bool write_value(const Stage *stage, const Setting *setting, const char *text, Buffer *out, Error *error) {
    char folder[PATH_MAX];
    if (!may_name_file(stage, setting->option, text))
        return config_write_line(setting, text, out, error);
    relative_path_folder(NULL, folder);
    Buffer relative = {0};
    bool ok = relative_path_write(folder, text, setting->option->choices, &relative, error) &&
              config_write_line(setting, (const char *)relative.data, out, error);
    buffer_free(&relative);
    return ok;
}

static bool write_given(const Stage *stage, const Settings *settings, Buffer *out, Error *error) {
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        for (int n = 0; !setting->option->unsaved && setting_is_typed(setting) && n < setting->text_count; n++)
            if (!write_value(stage, setting, setting->texts[n], out, error))
                return false;
    }
    return true;
}

bool look_write(const Chain *chain, const Settings *shared, Buffer *out, Error *error) {
    if (!buffer_printf(out, error, "# A look for bendkit --look\nversion = " LOOK_VERSION "\n") ||
        !write_given(NULL, shared, out, error))
        return false;
    for (int i = 0; i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        if (!buffer_printf(out, error, "\n[%s]\n", stage->effect->command.name) ||
            !write_given(stage, &stage->instance.settings, out, error))
            return false;
    }
    return true;
}
