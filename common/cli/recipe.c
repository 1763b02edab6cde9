#include "cli/recipe.h"

#include <string.h>

#define PLAIN_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,:+-_/"

static bool add_quoted(Buffer *command, const char *text, Error *error) {
    if (*text && !text[strspn(text, PLAIN_CHARACTERS)])
        return buffer_printf(command, error, "%s", text);
    if (!buffer_printf(command, error, "'"))
        return false;
    for (const char *at = text; *at; at++)
        if (!buffer_printf(command, error, "%c%s", *at, *at == '\'' ? "\\''" : ""))
            return false;
    return buffer_printf(command, error, "'");
}

static bool is_left_out(const Setting *setting, const RecipeSubject *subject) {
    const Option *option = setting->option;
    return setting->layer == LAYER_DEFAULT || option->unsaved || (option->picks_subject && subject->names_subject) ||
           strcmp(option->name, "frames") == 0 || strcmp(option->name, "frame-range") == 0;
}

static bool add_setting(Buffer *command, const Setting *setting, Error *error) {
    for (int i = 0; i < setting->text_count; i++)
        if (!buffer_printf(command, error, " --%s=", setting->option->name) ||
            !add_quoted(command, setting->texts[i], error))
            return false;
    return true;
}

bool recipe_write(Buffer *command, const Settings *settings, const RecipeSubject *subject, int index, int count,
                  Error *error) {
    if (!buffer_printf(command, error, "%s", settings->command->name))
        return false;
    const char *operands = (const char *)subject->operands.data;
    for (size_t at = 0; at < subject->operands.size; at += strlen(operands + at) + 1)
        if (!buffer_printf(command, error, " ") || !add_quoted(command, operands + at, error))
            return false;
    for (int i = 0; i < settings->count; i++)
        if (!is_left_out(&settings->items[i], subject) && !add_setting(command, &settings->items[i], error))
            return false;
    if (count == 1 && !subject->is_in_sequence)
        return true;
    return buffer_printf(command, error, " --frames=%d --frame-range=%d:%d", count, index, index + 1);
}
