#include "cli/recipe.h"

#include "base/text.h"

#include <string.h>

static bool add_quoted(Buffer *command, const char *text, Error *error) {
    if (*text && !text[strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789.,:+-_/")])
        return buffer_printf(command, error, "%s", text);
    bool ok = buffer_printf(command, error, "'");
    for (; ok && *text; text++)
        ok = *text == '\'' ? buffer_printf(command, error, "'\\''") : buffer_append(command, text, 1, error);
    return ok && buffer_printf(command, error, "'");
}

bool recipe_add_word(Buffer *command, const char *word, Error *error) {
    return buffer_printf(command, error, " ") && add_quoted(command, word, error);
}

static bool add_option(Buffer *command, const Option *option, const char *text, Error *error) {
    return buffer_printf(command, error, " --%s=", option->name) && add_quoted(command, text, error);
}

bool recipe_add_options(Buffer *command, const Arguments *arguments, const char *const *left_out, Error *error) {
    bool ok = true;
    for (const Setting *setting = arguments->settings; ok && setting < arguments->settings + arguments->count;
         setting++) {
        const Option *option = setting->option;
        if (setting->layer == LAYER_DEFAULT || option->unsaved || text_find_name(left_out, option->name) >= 0)
            continue;
        if (option->type != OPTION_TEXT_LIST)
            ok = add_option(command, option, setting->text, error);
        for (size_t i = 0; ok && i < setting->texts.size / sizeof(char *); i++)
            ok = add_option(command, option, ((const char **)setting->texts.data)[i], error);
    }
    return ok;
}
