#include "app/services.h"

#include "cli/help.h"
#include "io/source.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

static bool read_asset(void *context, const AssetRequest *request, const Option *option, Asset *asset, Error *error) {
    const Services *services = context;
    if (request->terminal == TERMINAL_READ || strcmp(request->name, "-") != 0 || !isatty(STDIN_FILENO))
        return asset_read(&services->reader, request, option, asset, error);
    *asset = (Asset){.name = request->name, .label = source_name(request->name)};
    if (request->terminal == TERMINAL_REFUSE)
        return help_refuse_terminal(services->command, error);
    return buffer_append(&asset->bytes, "", 0, error);
}

static bool print_text(void *context, const Buffer *text, Error *error) {
    Services *services = context;
    if (!services->has_printed && !sink_open(&services->printed, services->output, error))
        return false;
    services->has_printed = true;
    return sink_write(&services->printed, text->data, text->size, error);
}

static Sink *open_saved(Services *services, const char *path, Error *error) {
    for (int i = 0; i < services->saved_count; i++) {
        if (strcmp(services->saved[i].name, path) == 0) {
            error_set(error, ERROR_USAGE, "%s: a run writes one such file, and this is the second", path);
            return NULL;
        }
    }
    if (services->saved_count == SERVICES_MOST_SAVED) {
        error_set(error, ERROR_USAGE, "%s: a run writes at most %d files beside its output", path, SERVICES_MOST_SAVED);
        return NULL;
    }
    return sink_open(&services->saved[services->saved_count], path, error) ? &services->saved[services->saved_count++]
                                                                           : NULL;
}

static bool save_file(void *context, const char *path, const Buffer *bytes, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    Sink *sink = open_saved(context, path, error);
    pthread_mutex_unlock(&lock);
    return sink && sink_write(sink, bytes->data, bytes->size, error);
}

EffectServices services_for_effects(Services *services) {
    sink_file_name(services->output, services->output_name);
    return (EffectServices){read_asset, print_text, services, save_file, services->output_name};
}

bool services_close(Services *services, bool ok, Error *error) {
    for (int i = 0; i < services->saved_count; i++)
        ok = sink_close(&services->saved[i], ok, error);
    return services->has_printed ? sink_close(&services->printed, ok, error) : ok;
}
