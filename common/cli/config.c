#include "cli/config.h"

#include "base/inifile.h"
#include "base/text.h"
#include "io/source.h"
#include "io/text_file.h"

#include <string.h>

bool config_set(Settings *settings, const IniEntry *entry, Error *error) {
    if (!entry->key)
        return FAIL(error, "a config file has no sections");
    Setting *setting = settings_find(settings, entry->key + strspn(entry->key, "-"));
    // Stored files may set this flag, which asks for what --fps always does.
    if (!setting && text_same_name(entry->key + strspn(entry->key, "-"), "keep-length"))
        return true;
    if (!setting)
        return FAIL(error, "unknown option '%.80s'%s", entry->key,
                    !entry->value && strchr(entry->key, ' ') ? "; write 'option = value'" : "");
    if (strcmp(setting->option->name, "config") == 0)
        return FAIL(error, "a config file cannot name another");
    if (!entry->value && setting->option->type != OPTION_FLAG)
        return FAIL(error, "%s needs '= value'", setting->option->name);
    return settings_set(settings, setting, entry->value ? entry->value : "yes", LAYER_CONFIG, error);
}

static bool take_entry(void *settings, const IniEntry *entry, Error *error) {
    return config_set(settings, entry, error);
}

bool config_parse(Settings *settings, char *text, Error *error) {
    if (inifile_parse(text, take_entry, settings, error))
        return true;
    error->kind = ERROR_USAGE;
    return false;
}

bool config_read(Settings *settings, const char *path, Error *error) {
    Buffer text = {0};
    bool ok = text_file_load(path, CONFIG_MAX_BYTES, &text, error);
    if (ok && !config_parse(settings, (char *)text.data, error))
        ok = FAIL_IN(error, "%s", source_name(path));
    buffer_free(&text);
    return ok;
}

bool config_write_line(const Setting *setting, const char *text, Buffer *out, Error *error) {
    bool given = setting_is_typed(setting);
    bool is_formula = setting->option->holds_formula || value_is_formula(setting->option, text);
    const char *quote = is_formula || value_is_text(setting->option) ? "\"" : "";
    if (!is_formula && strpbrk(text, "\r\n"))
        return FAIL_USAGE(error, "--%s holds a line break, which a config file cannot; write \\n",
                          setting->option->name);
    if (!buffer_printf(out, error, "%s%s = %s", given ? "" : "# ", setting->option->name, quote))
        return false;
    for (const char *at = text; *at; at++) {
        const char *written = *at == '"' ? "\"\"" : *at == '\r' || *at == '\n' ? "\\n" : (char[]){*at, 0};
        if (!buffer_printf(out, error, "%s", written))
            return false;
    }
    return buffer_printf(out, error, "%s\n", quote);
}

bool config_write(const Settings *settings, Buffer *out, Error *error) {
    if (!buffer_printf(out, error, "# Options for %s --config\n", settings->command->name))
        return false;
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        for (int n = 0; !setting->option->unsaved && n < setting->text_count; n++)
            if (!config_write_line(setting, setting->texts[n], out, error))
                return false;
    }
    return true;
}
