#include "fx/attractor/recipe.h"

#include "base/text.h"
#include "fx/attractor/animation/animation.h"

#include <string.h>

#define OPTIONS_THAT_CHOOSE_A_SYSTEM "family map params random mutate"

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

static bool is_left_out(const Setting *setting, bool names_system) {
    const Option *option = setting->option;
    return setting->layer == LAYER_DEFAULT || option->unsaved || text_lists("frames frame-range", option->name) ||
           (names_system && text_lists(OPTIONS_THAT_CHOOSE_A_SYSTEM, option->name));
}

static bool add_setting(Buffer *command, const Setting *setting, Error *error) {
    for (int i = 0; i < setting->text_count; i++)
        if (!buffer_printf(command, error, " --%s=", setting->option->name) ||
            !add_quoted(command, setting->texts[i], error))
            return false;
    return true;
}

static bool add_code(Buffer *command, const System *system, Error *error) {
    char code[SYSTEM_CODE_SIZE];
    system_format(system, code);
    return buffer_printf(command, error, " ") && add_quoted(command, code, error);
}

// The code stands in for the options that chose it, unless the picture has more than one.
bool recipe_write(const FrameJob *job, Buffer *command, Error *error) {
    const AttractorParams *params = job->params;
    const Subjects *subjects = job->shared;
    const AttractorAnimation *animation = job->state;
    const Settings *settings = job->host->whole_command;
    bool names_system = !params->sheet.width && !animation_sweeps_system(job->host);
    if (!buffer_printf(command, error, "%s", settings->command->name))
        return false;
    if (names_system && !add_code(command, &animation->system, error))
        return false;
    for (int i = 0; !names_system && job->host->operands.count > 0 && i < subjects->count; i++)
        if (!add_code(command, &subjects->systems[i], error))
            return false;
    for (int i = 0; i < settings->count; i++)
        if (!is_left_out(&settings->items[i], names_system) && !add_setting(command, &settings->items[i], error))
            return false;
    if (job->count == 1 && params->morph.count == 0)
        return true;
    return buffer_printf(command, error, " --frames=%d --frame-range=%d:%d", job->count, job->index, job->index + 1);
}
