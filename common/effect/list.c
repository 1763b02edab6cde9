#include "effect/list.h"

#include "base/text.h"
#include "io/module.h"

// The makefile defines EFFECTS as a run of LINKED(tool, folder) and LOADED(tool, folder, libraries).
#define LINKED(tool, folder) extern const Effect folder##_effect;
#define LOADED(tool, folder, libraries)
EFFECTS
#undef LINKED
#undef LOADED

#define LINKED(tool, folder) tool,
#define LOADED(tool, folder, libraries) tool,
static const char *const names[] = {EFFECTS NULL};
#undef LINKED
#undef LOADED

#define LINKED(tool, folder) {&folder##_effect},
#define LOADED(tool, folder, libraries) {NULL, {#folder, libraries}, #folder "_effect"},
static const struct {
    const Effect *linked;
    Module module;
    const char *symbol;
} rows[] = {EFFECTS{0}};

const char *const *effect_names(void) {
    return names;
}

const Effect *effect_find(const char *name, Error *error) {
    int index = text_find_name(names, name);
    if (index >= 0)
        return rows[index].linked ? rows[index].linked : module_find(&rows[index].module, rows[index].symbol, error);
    char list[VALUE_DESCRIPTION_SIZE];
    text_join(list, sizeof list, names, ", ");
    error_set(error, ERROR_USAGE, "'%.80s' cannot be a stage; use one of %s", name, list);
    return NULL;
}
