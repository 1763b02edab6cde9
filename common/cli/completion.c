#include "cli/completion.h"

#include "base/text.h"

#include <string.h>

const char *const completion_shells[] = {"bash", "zsh", "fish", NULL};

// An option as the scripts need it.
typedef struct {
    const char *program, *name;
    char letter[2];
    char choices[VALUE_DESCRIPTION_SIZE];
    char help[VALUE_DESCRIPTION_SIZE]; // without the characters that a shell's quoting would need to escape
    bool is_flag, is_path, repeats;
} Entry;

static Entry make_entry(const Settings *settings, const Setting *setting) {
    const Option *option = setting->option;
    Entry entry = {.program = settings->command->name,
                   .name = option->name,
                   .letter = {settings_letter(settings, setting)},
                   .is_flag = option->type == OPTION_FLAG,
                   .is_path = option->value && (strstr(option->value, "FILE") || strstr(option->value, "DIR")),
                   .repeats = option->type == OPTION_TEXT_LIST || option->repeats};
    if (option->choices)
        text_join(entry.choices, sizeof entry.choices, option->choices, " ");
    size_t length = 0;
    for (const char *at = option->help; *at && length < sizeof entry.help - 1; at++)
        if (!strchr("'\\[]", *at))
            entry.help[length++] = *at;
    return entry;
}

static bool write_bash_entry(const Entry *entry, Buffer *out, Error *error) {
    if (entry->is_flag)
        return true;
    return buffer_printf(out, error, "    --%s%s%s) mapfile -t COMPREPLY < <(compgen -W '%s' -- \"$2\"); %sreturn ;;\n",
                         entry->name, *entry->letter ? "|-" : "", entry->letter, entry->choices,
                         entry->is_path ? "" : "compopt +o default 2>/dev/null || :; ");
}

static bool write_bash_name(const Entry *entry, Buffer *out, Error *error) {
    return buffer_printf(out, error, " --%s", entry->name);
}

static bool write_zsh_value(const Entry *entry, Buffer *out, Error *error) {
    if (*entry->choices)
        return buffer_printf(out, error, entry->is_path ? ":value:{compadd %s; _files}" : ":value:(%s)",
                             entry->choices);
    if (entry->is_flag)
        return true;
    return buffer_printf(out, error, ":value:%s", entry->is_path ? "_files" : " ");
}

// `joint` says how a value is attached to this form of the option.
static bool write_zsh_form(const Entry *entry, const char *dashes, const char *name, const char *joint, Buffer *out,
                           Error *error) {
    return buffer_printf(out, error, "  '%s%s%s%s[%s]", entry->repeats ? "*" : "", dashes, name,
                         entry->is_flag ? "" : joint, entry->help) &&
           write_zsh_value(entry, out, error) && buffer_printf(out, error, "' \\\n");
}

static bool write_zsh_entry(const Entry *entry, Buffer *out, Error *error) {
    if (*entry->letter && !write_zsh_form(entry, "-", entry->letter, "+", out, error))
        return false;
    return write_zsh_form(entry, "--", entry->name, "=", out, error);
}

static bool write_fish_entry(const Entry *entry, Buffer *out, Error *error) {
    const char *value = entry->is_path ? " -r" : " -x";
    if (!buffer_printf(out, error, "complete -c %s -l %s%s%s%s", entry->program, entry->name,
                       *entry->letter ? " -s " : "", entry->letter, entry->is_flag ? "" : value))
        return false;
    if (*entry->choices && !buffer_printf(out, error, " -a '%s'", entry->choices))
        return false;
    return buffer_printf(out, error, " -d '%s'\n", entry->help);
}

static bool write_entries(const Settings *settings, bool (*write_entry)(const Entry *, Buffer *, Error *), Buffer *out,
                          Error *error) {
    for (int i = 0; i < settings->count; i++) {
        Entry entry = make_entry(settings, &settings->items[i]);
        if (!write_entry(&entry, out, error))
            return false;
    }
    return true;
}

bool completion_write(const Settings *settings, CompletionShell shell, Buffer *out, Error *error) {
    const char *program = settings->command->name;
    switch (shell) {
    case COMPLETION_BASH:
        return buffer_printf(out, error, "_bendkit_%s() {\n    case $3 in\n", program) &&
               write_entries(settings, write_bash_entry, out, error) &&
               buffer_printf(out, error, "    esac\n    [[ $2 == -* ]] && mapfile -t COMPREPLY < <(compgen -W '") &&
               write_entries(settings, write_bash_name, out, error) &&
               buffer_printf(out, error, "' -- \"$2\")\n}\ncomplete -o default -F _bendkit_%s %s\n", program, program);
    case COMPLETION_ZSH:
        return buffer_printf(out, error, "#compdef %s\n_arguments -s \\\n", program) &&
               write_entries(settings, write_zsh_entry, out, error) && buffer_printf(out, error, "  '*:file:_files'\n");
    default:
        return write_entries(settings, write_fish_entry, out, error);
    }
}
