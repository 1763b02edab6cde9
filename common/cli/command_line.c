#include "cli/command_line.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_LONG_CODE = 256 };

static Setting *find_code(Settings *settings, int code) {
    return code >= FIRST_LONG_CODE ? &settings->items[code - FIRST_LONG_CODE] : settings_find_letter(settings, code);
}

static bool refuse(const Settings *settings, const char *word, Error *error) {
    return FAIL_USAGE(error, "unknown option '%.*s'; try '%s --help'", (int)strcspn(word, "="), word,
                      settings->command->name);
}

// Abbreviations are refused: a script that used one would break when a new option made it ambiguous.
static bool take_option(Settings *settings, int code, char **argv, Error *error) {
    if (code == '?')
        return refuse(settings, optopt ? (char[]){'-', (char)optopt, 0} : argv[optind - 1], error);
    Setting *setting = find_code(settings, code == ':' ? optopt : code);
    if (code == ':') {
        char wanted[VALUE_DESCRIPTION_SIZE];
        value_describe(setting->option, wanted);
        return FAIL_USAGE(error, "--%s needs a value: %s", setting->option->name,
                          value_is_text(setting->option) ? setting->option->value : wanted);
    }
    const char *word = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)];
    if (code >= FIRST_LONG_CODE && strcspn(word + 2, "=") != strlen(setting->option->name))
        return refuse(settings, word, error);
    return settings_set(settings, setting, optarg ? optarg : "yes", LAYER_COMMAND_LINE, error);
}

bool command_line_read(Settings *settings, int argc, char **argv, Error *error) {
    struct option longs[OPTION_MAX_ROWS + 1] = {0};
    char shorts[2 * OPTION_MAX_ROWS + 2] = ":", *end = shorts + 1;
    for (int i = 0; i < settings->count; i++) {
        const Option *option = settings->items[i].option;
        longs[i] = (struct option){option->name, option->type == OPTION_FLAG ? optional_argument : required_argument,
                                   NULL, FIRST_LONG_CODE + i};
        if (settings_letter(settings, &settings->items[i])) {
            *end++ = option->letter;
            if (option->type != OPTION_FLAG)
                *end++ = ':';
        }
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;)
        if (!take_option(settings, code, argv, error))
            return false;
    settings->operands = (TextList){argc - optind, (const char *const *)argv + optind};
    return true;
}
