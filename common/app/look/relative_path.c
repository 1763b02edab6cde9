#include "app/look/relative_path.h"

#include "base/text.h"
#include "io/sink.h"

#include <stdlib.h>
#include <string.h>

void relative_path_folder(const char *output, char folder[PATH_MAX]) {
    char name[PATH_MAX];
    sink_file_name(output, name);
    name[text_base_name(name) - name] = 0;
    if (!realpath(*name ? name : ".", folder))
        *folder = 0;
    if (strcmp(folder, "/") != 0)
        strncat(folder, "/", PATH_MAX - 1 - strlen(folder));
}

// A path that shares only the root with the folder, as a system's font does, stays absolute.
bool relative_path_write(const char *folder, const char *path, const char *const *names, Buffer *relative,
                         Error *error) {
    char absolute[PATH_MAX];
    if (!realpath(path, absolute))
        return buffer_printf(relative, error, "%s", path);
    size_t shared = 0;
    for (size_t i = 0; folder[i] && folder[i] == absolute[i]; i++)
        shared = folder[i] == '/' ? i + 1 : shared;
    if (shared <= 1 && strcmp(folder, "/") != 0)
        return buffer_printf(relative, error, "%s", absolute);
    for (const char *at = folder + shared; *at; at++)
        if (*at == '/' && !buffer_printf(relative, error, "../"))
            return false;
    bool is_also_a_name = names && text_find_name(names, absolute + shared) >= 0;
    return buffer_printf(relative, error, "%s%s", is_also_a_name ? "./" : "", absolute + shared);
}
