#include "cli/completion.h"

#include "base/text.h"
#include "cli/command_line.h"

#include <string.h>

const char *const completion_shells[] = {"bash", "zsh", "fish", NULL};

// An option as the scripts need it.
typedef struct {
    const char *program, *name;
    char letter[2];
    char choices[OPTION_DESCRIPTION_SIZE];
    char help[OPTION_DESCRIPTION_SIZE]; // without the characters that a shell's quoting would need to escape
    bool is_flag, is_path, repeats;
} Entry;

static Entry make_entry(const Arguments *arguments, const Setting *setting) {
    const Option *option = setting->option;
    Entry entry = {.program = arguments->command->name,
                   .name = option->name,
                   .letter = {command_line_letter(arguments, setting)},
                   .is_flag = option->type == OPTION_FLAG,
                   .is_path = option->value && (strstr(option->value, "FILE") || strstr(option->value, "DIR")),
                   .repeats = option->type == OPTION_TEXT_LIST};
    if (option->choices)
        text_join(entry.choices, sizeof entry.choices, option->choices, " ");
    size_t length = 0;
    for (const char *at = option->help; *at && length < sizeof entry.help - 1; at++)
        if (!strchr("'\\[]", *at))
            entry.help[length++] = *at;
    return entry;
}

static bool write_bash_entry(const Entry *entry, Buffer *out, Error *error) {
    return entry->is_flag ||
           buffer_printf(out, error, "    --%s%s%s) mapfile -t COMPREPLY < <(compgen -W '%s' -- \"$2\"); %sreturn ;;\n",
                         entry->name, *entry->letter ? "|-" : "", entry->letter, entry->choices,
                         entry->is_path ? "" : "compopt +o default 2>/dev/null || :; ");
}

static bool write_bash_end(const Arguments *arguments, Buffer *out, Error *error) {
    const char *program = arguments->command->name;
    bool ok = buffer_printf(out, error, "    esac\n    [[ $2 == -* ]] && mapfile -t COMPREPLY < <(compgen -W '");
    for (int i = 0; ok && i < arguments->count; i++)
        ok = buffer_printf(out, error, " --%s", arguments->settings[i].option->name);
    return ok &&
           buffer_printf(out, error, "' -- \"$2\")\n}\ncomplete -o default -F _bendkit_%s %s\n", program, program);
}

static bool write_zsh_entry(const Entry *entry, Buffer *out, Error *error) {
    bool ok = true;
    for (int form = 0; ok && form < (*entry->letter ? 2 : 1); form++) {
        ok = buffer_printf(out, error, "  '%s%s%s%s[%s]", entry->repeats ? "*" : "", form ? "-" : "--",
                           form ? entry->letter : entry->name,
                           entry->is_flag ? ""
                           : form         ? "+"
                                          : "=",
                           entry->help);
        if (ok && *entry->choices)
            ok = buffer_printf(out, error, entry->is_path ? ":value:{compadd %s; _files}" : ":value:(%s)",
                               entry->choices);
        else if (ok && !entry->is_flag)
            ok = buffer_printf(out, error, ":value:%s", entry->is_path ? "_files" : " ");
        ok = ok && buffer_printf(out, error, "' \\\n");
    }
    return ok;
}

static bool write_fish_entry(const Entry *entry, Buffer *out, Error *error) {
    return buffer_printf(out, error, "complete -c %s -l %s%s%s%s", entry->program, entry->name,
                         *entry->letter ? " -s " : "", entry->letter,
                         entry->is_flag   ? ""
                         : entry->is_path ? " -r"
                                          : " -x") &&
           (!*entry->choices || buffer_printf(out, error, " -a '%s'", entry->choices)) &&
           buffer_printf(out, error, " -d '%s'\n", entry->help);
}

static bool write_entries(const Arguments *arguments, bool (*write_entry)(const Entry *, Buffer *, Error *),
                          Buffer *out, Error *error) {
    for (int i = 0; i < arguments->count; i++) {
        Entry entry = make_entry(arguments, &arguments->settings[i]);
        if (!write_entry(&entry, out, error))
            return false;
    }
    return true;
}

bool completion_write(const Arguments *arguments, Buffer *out, Error *error) {
    enum { BASH, ZSH, FISH };
    const char *program = arguments->command->name;
    switch (arguments->common.completion) {
    case BASH:
        return buffer_printf(out, error, "_bendkit_%s() {\n    case $3 in\n", program) &&
               write_entries(arguments, write_bash_entry, out, error) && write_bash_end(arguments, out, error);
    case ZSH:
        return buffer_printf(out, error, "#compdef %s\n_arguments -s \\\n", program) &&
               write_entries(arguments, write_zsh_entry, out, error) &&
               buffer_printf(out, error, "  '*:file:_files'\n");
    default:
        return write_entries(arguments, write_fish_entry, out, error);
    }
}
