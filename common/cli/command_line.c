#include "cli/command_line.h"

#include <getopt.h>
#include <string.h>

enum { FIRST_LONG_CODE = 256 };

static Setting *find_letter(const Arguments *arguments, int letter) {
    for (int i = 0; i < arguments->count; i++)
        if (arguments->settings[i].option->letter == letter)
            return (Setting *)&arguments->settings[i];
    return NULL;
}

char command_line_letter(const Arguments *arguments, const Setting *setting) {
    if (find_letter(arguments, setting->option->letter) != setting)
        return 0;
    return setting->option->letter;
}

static Setting *find_code(Arguments *arguments, int code) {
    return code >= FIRST_LONG_CODE ? &arguments->settings[code - FIRST_LONG_CODE] : find_letter(arguments, code);
}

static bool refuse(const Arguments *arguments, const char *word, Error *error) {
    return FAIL_USAGE(error, "unknown option '%.*s'; try '%s --help'", (int)strcspn(word, "="), word,
                      arguments->command->name);
}

// Abbreviations are refused: a script that used one would break when a new option made it ambiguous.
static bool take_option(Arguments *arguments, int code, char **argv, Error *error) {
    if (code == '?')
        return refuse(arguments, optopt ? (char[]){'-', (char)optopt, 0} : argv[optind - 1], error);
    Setting *setting = find_code(arguments, code == ':' ? optopt : code);
    if (code == ':') {
        char wanted[OPTION_DESCRIPTION_SIZE];
        option_describe(setting->option, wanted);
        return FAIL_USAGE(error, "--%s needs a value: %s", setting->option->name,
                          setting->option->type >= OPTION_TEXT ? setting->option->value : wanted);
    }
    const char *word = argv[optind - (optarg == argv[optind - 1] ? 2 : 1)];
    if (code >= FIRST_LONG_CODE && strcspn(word + 2, "=") != strlen(setting->option->name))
        return refuse(arguments, word, error);
    return arguments_set(arguments, setting, optarg ? optarg : "yes", LAYER_COMMAND_LINE, error);
}

bool command_line_read(Arguments *arguments, int argc, char **argv, Error *error) {
    struct option longs[ARGUMENTS_MAX_OPTIONS + 1] = {0};
    char shorts[2 * ARGUMENTS_MAX_OPTIONS + 2] = ":", *end = shorts + 1;
    for (int i = 0; i < arguments->count; i++) {
        const Option *option = arguments->settings[i].option;
        longs[i] = (struct option){option->name, option->type == OPTION_FLAG ? optional_argument : required_argument,
                                   NULL, FIRST_LONG_CODE + i};
        if (command_line_letter(arguments, &arguments->settings[i])) {
            *end++ = option->letter;
            if (option->type != OPTION_FLAG)
                *end++ = ':';
        }
    }
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;)
        if (!take_option(arguments, code, argv, error))
            return false;
    arguments->operands = argv + optind;
    arguments->operand_count = argc - optind;
    return true;
}
