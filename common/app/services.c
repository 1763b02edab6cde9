#include "app/services.h"

#include "cli/help.h"
#include "io/source.h"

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

EffectServices services_for_effects(Services *services) {
    return (EffectServices){read_asset, print_text, services};
}

bool services_close(Services *services, bool ok, Error *error) {
    return services->has_printed ? sink_close(&services->printed, ok, error) : ok;
}
