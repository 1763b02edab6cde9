#include "app/look/trust.h"

#include "base/text.h"
#include "io/companions.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool look_own_folder(char folder[PATH_MAX]) {
    const char *config = getenv("XDG_CONFIG_HOME");
    const char *home = getenv("HOME");
    if (config && *config == '/')
        return snprintf(folder, PATH_MAX, "%s/bendkit/looks/", config) < PATH_MAX;
    return home && *home && snprintf(folder, PATH_MAX, "%s/.config/bendkit/looks/", home) < PATH_MAX;
}

// The look itself may be a link to elsewhere, as managers of dotfiles make them.
bool look_is_own(const char *path) {
    char own[PATH_MAX], real_own[PATH_MAX], real_folder[PATH_MAX];
    char *folder = text_path_beside(path, ".");
    bool is_found = folder && look_own_folder(own) && realpath(own, real_own) && realpath(folder, real_folder);
    free(folder);
    if (!is_found || strcmp(path, "-") == 0)
        return false;
    size_t length = strlen(real_own);
    return strncmp(real_folder, real_own, length) == 0 && (!real_folder[length] || real_folder[length] == '/');
}

// A limit is an option called max-something that has a default.
static bool raises_limit(const Option *option, const char *value) {
    double limit, asked;
    if (strncmp(option->name, "max-", strlen("max-")) != 0 || !option->initial ||
        !text_to_number(option->initial, &limit))
        return false;
    return !text_to_number(value, &asked) || asked > limit;
}

bool look_check_value(const Option *option, const char *value, Error *error) {
    if (strcmp(option->name, "keep") == 0)
        return FAIL_BECAUSE(error, CAUSE_UNTRUSTED, "a look cannot set keep, which copies your metadata");
    if (raises_limit(option, value))
        return FAIL_BECAUSE(error, CAUSE_UNTRUSTED, "a look cannot raise %s above %s", option->name, option->initial);
    return true;
}

bool look_check_file(const char *look, const char *path, Error *error) {
    if (!companion_is_beside(look, path))
        return FAIL_BECAUSE(error, CAUSE_UNTRUSTED,
                            "a look can name only files in or under its own folder, not '%.200s'", path);
    return companions_confine(path, look, error);
}
