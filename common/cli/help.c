#include "cli/help.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 100, HELP_COLUMN = 28 };

static const char *operands_of(const Command *command) {
    return command->operands ? command->operands : "[FILE]...";
}

// Goes on from `*column`, and starts later lines at `indent`.
static bool write_wrapped(Buffer *out, char *text, int *column, int indent, Error *error) {
    for (const char *word; (word = text_next_word(&text, " "));) {
        bool wraps = *column + 1 + (int)strlen(word) > PAGE_WIDTH;
        if (wraps)
            *column = 0;
        int gap = *column < indent ? indent - *column : 1;
        if (!buffer_printf(out, error, "%s%*s%s", wraps ? "\n" : "", gap, "", word))
            return false;
        *column += gap + (int)strlen(word);
    }
    return true;
}

static bool write_option(const Settings *settings, const Setting *setting, Buffer *out, Error *error) {
    const Option *option = setting->option;
    char letter = settings_letter(settings, setting);
    char head[PAGE_WIDTH];
    int column = snprintf(head, sizeof head, "  %s--%s %s ", letter ? (char[]){'-', letter, ',', ' ', 0} : "",
                          option->name, option->value ? option->value : "");
    char choices[VALUE_DESCRIPTION_SIZE] = "";
    if (option->choices)
        text_join(choices, sizeof choices, option->choices, ", ");
    char text[2 * VALUE_DESCRIPTION_SIZE];
    snprintf(text, sizeof text, "%s%s%s %s%s%s", option->help, option->choices ? ": " : "", choices,
             option->initial ? "[" : "", option->initial ? option->initial : "", option->initial ? "]" : "");
    return buffer_printf(out, error, "%s", head) && write_wrapped(out, text, &column, HELP_COLUMN, error) &&
           buffer_printf(out, error, "\n");
}

static bool write_own_options(const Settings *settings, Buffer *out, Error *error) {
    for (int i = 0; i < settings->count; i++)
        if (settings->items[i].group == GROUP_EFFECT && !write_option(settings, &settings->items[i], out, error))
            return false;
    return true;
}

// Those that have no letter are only named, to keep the page short.
static bool write_shared_options(const Settings *settings, Buffer *out, Error *error) {
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        if (setting->group != GROUP_EFFECT && setting->option->letter && !write_option(settings, setting, out, error))
            return false;
    }
    int column = 0;
    for (int i = 0; i < settings->count; i++) {
        const Setting *setting = &settings->items[i];
        char name[PAGE_WIDTH];
        snprintf(name, sizeof name, "--%s", setting->option->name);
        if (setting->group != GROUP_EFFECT && !setting->option->letter && !write_wrapped(out, name, &column, 2, error))
            return false;
    }
    return true;
}

static bool has_sweeps(const Settings *settings) {
    return settings_find(settings, "ease");
}

bool help_write(const Settings *settings, Buffer *out, Error *error) {
    static const char sweeps[] =
        "\nNumbers and colours take sweeps: A..B over the frames, A@2..B@5 by time, A..B~beat by sound.\n"
        "They also take formulas, such as '=0.1 + bass * ramp(2, 5)'; see bendkit-formula(7).\n";
    const Command *command = settings->command;
    return buffer_printf(out, error, "Example: %s\nUsage: %s [OPTION]... %s\n%s\n\n", command->example, command->name,
                         operands_of(command), command->summary) &&
           write_own_options(settings, out, error) &&
           buffer_printf(out, error, "\nShared options; see bendkit(7):\n") &&
           write_shared_options(settings, out, error) &&
           buffer_printf(out, error, "\n%s", has_sweeps(settings) ? sweeps : "");
}

const char *help_type_name(const Option *option) {
    static const char *const names[] = {
        [OPTION_FLAG] = "flag",           [OPTION_INT] = "int",     [OPTION_NUMBERS] = "number",
        [OPTION_NUMBER_LIST] = "numbers", [OPTION_COLOR] = "color", [OPTION_SET] = "set",
        [OPTION_SIZE] = "size",           [OPTION_RECT] = "crop",   [OPTION_RANGE] = "range",
        [OPTION_SEED] = "seed",           [OPTION_TEXT] = "text",   [OPTION_ASSET] = "text",
        [OPTION_TEXT_LIST] = "texts"};
    return option->type == OPTION_INT && option->choices ? "choice" : names[option->type];
}

static bool write_row(const Settings *settings, const Setting *setting, Buffer *out, Error *error) {
    const Option *option = setting->option;
    char letter = settings_letter(settings, setting);
    char choices[VALUE_DESCRIPTION_SIZE] = "-";
    if (option->choices)
        text_join(choices, sizeof choices, option->choices, ",");
    return buffer_printf(out, error, "%s\t%c\t%s\t%d\t%.15g\t%.15g\t%s\t%s\t%s\t%s\t%s\n", option->name,
                         letter ? letter : '-', help_type_name(option),
                         option->type == OPTION_NUMBERS ? value_number_count(option) : 1, option->min, option->max,
                         option->initial ? option->initial : "-", choices,
                         value_can_sweep(option) && has_sweeps(settings) ? "yes" : "no",
                         setting->group == GROUP_EFFECT ? "tool" : "shared", unit_name(option->unit));
}

bool help_write_table(const Settings *settings, Buffer *out, Error *error) {
    if (!buffer_printf(out, error, "name\tletter\ttype\tcount\tmin\tmax\tdefault\tchoices\tsweep\tscope\tunit\n"))
        return false;
    for (int i = 0; i < settings->count; i++)
        if (!write_row(settings, &settings->items[i], out, error))
            return false;
    return true;
}

bool help_refuse_terminal(const Command *command, Error *error) {
    fprintf(stderr, "Usage: %s [OPTION]... %s\nExample: %s\n", command->name, operands_of(command), command->example);
    return FAIL_USAGE(error, "standard input is a terminal; name a file, or try '%s --help'", command->name);
}
