#include "io/module.h"

#include "base/text.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MODULE_PATH_SIZE = PATH_MAX + 64 };

const Module module_gif = {"gif", "giflib, cgif and libimagequant (libgif-dev libcgif-dev libimagequant-dev)"};
const Module module_av = {
    "av", "FFmpeg's libraries (libavformat-dev libavcodec-dev libavfilter-dev libswscale-dev libswresample-dev)"};
const Module module_heif = {"heif", "libheif (libheif-dev)"};
const Module module_tiff = {"tiff", "libtiff (libtiff-dev)"};
const Module module_chart = {"chart", "libpng (libpng-dev)"};
const Module module_sound = {"sound", "libsndfile, soxr and libebur128 (libsndfile1-dev libsoxr-dev libebur128-dev)"};
const Module module_tiled = {"tiled", "libxml2, jansson and zstd (libxml2-dev libjansson-dev libzstd-dev)"};

void module_attach(ProcessWide *loader, const PoolCalls *pool) {
    process_wide = loader;
    pool_borrow(pool);
}

static void find_path(const Module *module, char path[MODULE_PATH_SIZE]) {
    if (process_wide->module_folder) {
        snprintf(path, MODULE_PATH_SIZE, "%s/%s.so", process_wide->module_folder, module->name);
        return;
    }
    char program[PATH_MAX] = "";
    ssize_t length = readlink("/proc/self/exe", program, sizeof program - 1);
    program[length > 0 ? length : 0] = 0;
    snprintf(path, MODULE_PATH_SIZE, "%.*s../lib/bendkit/%s.so", (int)(text_base_name(program) - program), program,
             module->name);
}

bool module_is_installed(const Module *module) {
    char path[MODULE_PATH_SIZE];
    find_path(module, path);
    return access(path, F_OK) == 0;
}

const void *module_find(const Module *module, const char *symbol, Error *error) {
    if (!module_is_installed(module)) {
        error_set(error, ERROR_FAILURE, "the %s module was not built, and needs %s", module->name, module->packages);
        return NULL;
    }
    char path[MODULE_PATH_SIZE];
    find_path(module, path);
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    __typeof__(module_attach) *attach = library ? dlsym(library, "module_attach") : NULL;
    const void *found = attach ? dlsym(library, symbol) : NULL;
    if (found)
        attach(process_wide, pool_calls());
    if (!found)
        error_set(error, ERROR_FAILURE, "the %s module needs %s (%s)", module->name, module->packages, dlerror());
    return found;
}
