#include "app/look/names.h"

#include "app/look/builtin.h"
#include "app/look/trust.h"
#include "base/text.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAMES = 256 };

static int is_look_file(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(text_extension(entry->d_name), "look") == 0;
}

// Names go into completion scripts, so they must be plain words.
static bool is_plain_word(const char *name) {
    for (const unsigned char *at = (const unsigned char *)name; *at; at++)
        if (*at < 128 && !strchr("-_.+0123456789", *at) && ((*at | 32) < 'a' || (*at | 32) > 'z'))
            return false;
    return true;
}

const char *const *look_names(void) {
    static const char *names[MOST_NAMES + 1];
    static char own[MOST_NAMES][NAME_MAX + 1];
    if (names[0])
        return names;
    int count = 0;
    for (const char *const *name = builtin_look_names(); *name; name++)
        names[count++] = *name;
    char folder[PATH_MAX];
    struct dirent **entries = NULL;
    int found = look_own_folder(folder) ? scandir(folder, &entries, is_look_file, alphasort) : 0;
    for (int i = 0; i < found; i++) {
        char *name = entries[i]->d_name;
        name[text_stem_length(name)] = 0;
        if (count < MOST_NAMES && is_plain_word(name) && text_find_name(names, name) < 0) {
            snprintf(own[count], sizeof own[count], "%s", name);
            names[count] = own[count];
            count++;
        }
        free(entries[i]);
    }
    free((void *)entries);
    return names;
}

bool look_find_own(const char *name, char path[PATH_MAX]) {
    char folder[PATH_MAX];
    return !strchr(name, '/') && look_own_folder(folder) &&
           snprintf(path, PATH_MAX, "%s/%s.look", folder, name) < PATH_MAX && access(path, F_OK) == 0;
}

bool look_is_named(const char *name) {
    char path[PATH_MAX];
    return builtin_look(name) || text_same_name(name, "random") || look_find_own(name, path);
}
