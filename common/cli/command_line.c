#include "cli/command_line.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

// getopt_long is not used: its state is the process's, and so belongs to whatever program the library is in.
typedef struct {
    Settings *settings;
    char **words;
    int count, next;
} Arguments;

static bool refuse(const Settings *settings, const char *word, Error *error) {
    return FAIL_USAGE(error, "unknown option '%.*s'; try '%s --help'", (int)strcspn(word, "="), word,
                      settings->command->name);
}

// `attached` is the value in the option's own word, or NULL.
static bool take_value(Arguments *arguments, Setting *setting, const char *attached, Error *error) {
    const Option *option = setting->option;
    const char *value = attached;
    if (!value && option->type == OPTION_FLAG)
        value = "yes";
    if (!value && arguments->next < arguments->count)
        value = arguments->words[arguments->next++];
    if (value)
        return settings_set(arguments->settings, setting, value, LAYER_COMMAND_LINE, error);
    char wanted[VALUE_DESCRIPTION_SIZE];
    value_describe(option, wanted);
    return FAIL_USAGE(error, "--%s needs a value: %s", option->name, value_is_text(option) ? option->value : wanted);
}

// Abbreviations are refused: a script that used one would break when a new option made it ambiguous.
static bool take_long(Arguments *arguments, const char *word, Error *error) {
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    Setting *setting = settings_find(arguments->settings, name);
    if (!setting || strcmp(setting->option->name, name) != 0)
        return refuse(arguments->settings, word, error);
    const char *equals = strchr(word, '=');
    return take_value(arguments, setting, equals ? equals + 1 : NULL, error);
}

static bool take_letters(Arguments *arguments, const char *word, Error *error) {
    for (const char *at = word + 1; *at; at++) {
        Setting *setting = settings_find_letter(arguments->settings, *at);
        if (!setting)
            return refuse(arguments->settings, (char[]){'-', *at, 0}, error);
        if (setting->option->type != OPTION_FLAG)
            return take_value(arguments, setting, at[1] ? at + 1 : NULL, error);
        if (!take_value(arguments, setting, NULL, error))
            return false;
    }
    return true;
}

static void move_word_back(char **words, int from, int to) {
    char *word = words[from];
    memmove((void *)&words[to + 1], (const void *)&words[to], (size_t)(from - to) * sizeof *words);
    words[to] = word;
}

bool command_line_read(Settings *settings, int argc, char **argv, Error *error) {
    Arguments arguments = {settings, argv, argc, 1};
    int operands = 0;
    bool takes_options = true;
    while (arguments.next < argc) {
        const char *word = argv[arguments.next++];
        if (!takes_options || word[0] != '-' || !word[1])
            move_word_back(argv, arguments.next - 1, ++operands);
        else if (strcmp(word, "--") == 0)
            takes_options = false;
        else if (!(word[1] == '-' ? take_long : take_letters)(&arguments, word, error))
            return false;
    }
    settings->operands = (TextList){operands, (const char *const *)argv + 1};
    return true;
}
