// Loadable modules, which keep heavy libraries out of a program until their format is met. Each is a folder of
// common/modules/ or an effect of common/fx/, built as lib/bendkit/NAME.so beside the programs' bin/. It exports what
// it marks PROCESS_WIDE.
#pragma once
#include "base/error.h"
#include "base/pool.h"

typedef struct {
    const char *name;
    const char *packages; // that it needs, for messages
} Module;

extern const Module module_gif, module_av, module_heif, module_tiff, module_chart, module_tiled, module_sound;

// Loads the module, which stays loaded, and finds a symbol in it. Any thread may call this.
const void *module_find(const Module *module, const char *symbol, Error *error);

bool module_is_installed(const Module *module);

// Every module exports this, and module_find calls it: the module then uses its loader's pool, limits and messages.
PROCESS_WIDE void module_attach(ProcessWide *loader, const PoolCalls *pool);
