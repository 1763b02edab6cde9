#include "fx/aquasound/call_schedule.h"
#include "fx/aquasound/seascape_text.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool load_default(const void *context, const char *name, Patch *patch, Error *error) {
    (void)context, (void)name;
    return patch_reset(patch, error);
}

// Whatever is read must be written the same once read back, and must compose or be refused.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Seascape scene, again;
    Error error;
    char *text = strndup((const char *)data, size);
    Buffer first = {0}, second = {0};
    CallSchedule schedule = {0};
    if (seascape_read(text, (PatchLoader){load_default}, &scene, &error) && seascape_write(&scene, &first, &error)) {
        char *copy = strdup((char *)first.data);
        if (!seascape_read(copy, (PatchLoader){load_default}, &again, &error) ||
            !seascape_write(&again, &second, &error) || strcmp((char *)first.data, (char *)second.data) != 0)
            abort();
        free(copy);
        if (!scene.is_lone_patch)
            call_schedule_compose(&scene, 0.5, size % 2, &schedule, &error);
    }
    free(schedule.calls);
    buffer_free(&first);
    buffer_free(&second);
    seascape_free(&scene);
    seascape_free(&again);
    free(text);
    return 0;
}
