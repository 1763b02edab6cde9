// The looks that come with bendkit.
#pragma once

typedef struct {
    const char *name, *summary;
    const char *text; // a look file
} BuiltinLook;

// NULL if there is no such look.
const BuiltinLook *builtin_look(const char *name);

// NULL-terminated.
const char *const *builtin_look_names(void);
