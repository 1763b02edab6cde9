#include "cli/config.h"

#include "base/inifile.h"
#include "io/source.h"

#include <string.h>

static bool take_entry(void *context, const IniEntry *entry, Error *error) {
    Arguments *arguments = context;
    if (!entry->key)
        return FAIL(error, "a config file has no sections");
    Setting *setting = arguments_find(arguments, entry->key + strspn(entry->key, "-"));
    if (!setting)
        return FAIL(error, "unknown option '%.80s'%s", entry->key,
                    !entry->value && strchr(entry->key, ' ') ? "; write 'option = value'" : "");
    if (strcmp(setting->option->name, "config") == 0)
        return FAIL(error, "a config file cannot name another");
    if (!entry->value && setting->option->type != OPTION_FLAG)
        return FAIL(error, "%s needs '= value'", setting->option->name);
    return arguments_set(arguments, setting, entry->value ? entry->value : "yes", LAYER_CONFIG, error);
}

bool config_parse(Arguments *arguments, char *text, Error *error) {
    if (inifile_parse(text, take_entry, arguments, error))
        return true;
    error->kind = ERROR_USAGE;
    return false;
}

bool config_read(Arguments *arguments, const char *path, Error *error) {
    Buffer text = {0};
    bool ok = source_load_text(path, CONFIG_MAX_BYTES, &text, error) &&
              (config_parse(arguments, (char *)text.data, error) || FAIL_IN(error, "%s", source_name(path)));
    buffer_free(&text);
    return ok;
}

static bool write_line(const Setting *setting, const char *text, Buffer *out, Error *error) {
    bool given = setting->layer == LAYER_CONFIG || setting->layer == LAYER_COMMAND_LINE;
    const char *quote = setting->option->type >= OPTION_TEXT ? "\"" : "";
    if (strpbrk(text, "\r\n"))
        return FAIL_USAGE(error, "--%s holds a line break, which a config file cannot; write \\n",
                          setting->option->name);
    bool ok = buffer_printf(out, error, "%s%s = %s", given ? "" : "# ", setting->option->name, quote);
    for (; ok && *text; text++)
        ok = *text == '"' ? buffer_append(out, "\"\"", 2, error) : buffer_append(out, text, 1, error);
    return ok && buffer_printf(out, error, "%s\n", quote);
}

bool config_write(const Arguments *arguments, Buffer *out, Error *error) {
    bool ok = buffer_printf(out, error, "# Options for %s --config\n", arguments->command->name);
    for (const Setting *setting = arguments->settings; ok && setting < arguments->settings + arguments->count;
         setting++) {
        if (!setting->text || setting->option->unsaved)
            continue;
        if (setting->option->type != OPTION_TEXT_LIST)
            ok = write_line(setting, setting->text, out, error);
        for (size_t i = 0; ok && i < setting->texts.size / sizeof(char *); i++)
            ok = write_line(setting, ((const char **)setting->texts.data)[i], out, error);
    }
    return ok;
}
