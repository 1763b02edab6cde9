#include "cli/help.h"

#include "base/text.h"
#include "cli/command_line.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 100, HELP_COLUMN = 28 };

static const char *operands_of(const Command *command) {
    return command->operands ? command->operands : "[FILE]...";
}

// Goes on from `*column`, and starts later lines at `indent`.
static bool write_wrapped(Buffer *out, char *text, int *column, int indent, Error *error) {
    bool ok = true;
    for (const char *word; ok && (word = text_next_word(&text, " "));) {
        if (*column + 1 + (int)strlen(word) > PAGE_WIDTH) {
            ok = buffer_printf(out, error, "\n");
            *column = 0;
        }
        int gap = *column < indent ? indent - *column : 1;
        ok = ok && buffer_printf(out, error, "%*s%s", gap, "", word);
        *column += gap + (int)strlen(word);
    }
    return ok;
}

static bool write_option(const Arguments *arguments, const Setting *setting, Buffer *out, Error *error) {
    const Option *option = setting->option;
    char letter = command_line_letter(arguments, setting), head[96], choices[OPTION_DESCRIPTION_SIZE] = "",
         text[2 * OPTION_DESCRIPTION_SIZE];
    int column = snprintf(head, sizeof head, "  %s--%s %s ", letter ? (char[]){'-', letter, ',', ' ', 0} : "",
                          option->name, option->value ? option->value : "");
    if (option->choices)
        text_join(choices, sizeof choices, option->choices, ", ");
    snprintf(text, sizeof text, "%s%s%s %s%s%s", option->help, option->choices ? ": " : "", choices,
             option->initial ? "[" : "", option->initial ? option->initial : "", option->initial ? "]" : "");
    return buffer_printf(out, error, "%s", head) && write_wrapped(out, text, &column, HELP_COLUMN, error) &&
           buffer_printf(out, error, "\n");
}

static bool is_own(const Arguments *arguments, const Setting *setting) {
    return setting->group == GROUP_TOOL || setting->option == &arguments->preset_option;
}

// Shared options that have no letter are only named, to keep the page short.
bool help_write(const Arguments *arguments, Buffer *out, Error *error) {
    const Command *command = arguments->command;
    const Setting *setting = arguments->settings, *end = setting + arguments->count;
    bool ok = buffer_printf(out, error, "Example: %s\nUsage: %s [OPTION]... %s\n%s\n\n", command->example,
                            command->name, operands_of(command), command->summary);
    for (; ok && setting < end && is_own(arguments, setting); setting++)
        ok = write_option(arguments, setting, out, error);
    ok = ok && buffer_printf(out, error, "\nShared options; see bendkit(7):\n");
    for (const Setting *shared = setting; ok && shared < end; shared++)
        ok = !shared->option->letter || write_option(arguments, shared, out, error);
    for (int column = 0; ok && setting < end; setting++) {
        char name[64];
        snprintf(name, sizeof name, "--%s", setting->option->name);
        ok = setting->option->letter || write_wrapped(out, name, &column, 2, error);
    }
    return ok && buffer_printf(out, error, "\n%s",
                               arguments_find(arguments, "ease")
                                   ? "\nNumbers and colours take sweeps over the frames: A..B, or A..B..A for a loop.\n"
                                   : "");
}

bool help_write_table(const Arguments *arguments, Buffer *out, Error *error) {
    static const char *const types[] = {"flag", "int",  "number", "numbers", "color", "set",
                                        "size", "crop", "range",  "seed",    "text",  "texts"};
    bool ok = buffer_printf(out, error, "name\tletter\ttype\tcount\tmin\tmax\tdefault\tchoices\tsweep\tscope\n");
    for (const Setting *setting = arguments->settings; ok && setting < arguments->settings + arguments->count;
         setting++) {
        const Option *option = setting->option;
        char choices[OPTION_DESCRIPTION_SIZE] = "-", letter = command_line_letter(arguments, setting);
        if (option->choices)
            text_join(choices, sizeof choices, option->choices, ",");
        ok = buffer_printf(out, error, "%s\t%c\t%s\t%zu\t%.15g\t%.15g\t%s\t%s\t%s\t%s\n", option->name,
                           letter ? letter : '-',
                           option->type == OPTION_INT && option->choices ? "choice" : types[option->type],
                           option->type == OPTION_NUMBERS ? option->size / sizeof(double) : 1, option->min, option->max,
                           option->initial ? option->initial : "-", choices,
                           option_sweeps(option) && arguments_find(arguments, "ease") ? "yes" : "no",
                           is_own(arguments, setting) ? "tool" : "shared");
    }
    return ok;
}

bool help_refuse_terminal(const Arguments *arguments, Error *error) {
    const Command *command = arguments->command;
    fprintf(stderr, "Usage: %s [OPTION]... %s\nExample: %s\n", command->name, operands_of(command), command->example);
    return FAIL_USAGE(error, "standard input is a terminal; name a file, or try '%s --help'", command->name);
}
