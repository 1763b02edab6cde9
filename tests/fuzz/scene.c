#include "fx/aquasound/scene/call_schedule.h"
#include "fx/aquasound/scene/scene_text.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool load_default(const void *context, const char *name, Patch *patch, Error *error) {
    (void)context, (void)name;
    return patch_reset(patch, error);
}

// Whatever is read must be written the same once read back, and must compose or be refused.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static SoundScene scene, again;
    Error error;
    char *text = strndup((const char *)data, size);
    Buffer first = {0}, second = {0};
    CallSchedule schedule = {0};
    if (scene_read(text, (PatchLoader){load_default}, &scene, &error) && scene_write(&scene, &first, &error)) {
        char *copy = strdup((char *)first.data);
        if (!scene_read(copy, (PatchLoader){load_default}, &again, &error) || !scene_write(&again, &second, &error) ||
            strcmp((char *)first.data, (char *)second.data) != 0)
            abort();
        free(copy);
        if (!scene.is_lone_patch)
            call_schedule_make(&scene, 0.5, size % 2, &schedule, &error);
    }
    free(schedule.calls);
    buffer_free(&first);
    buffer_free(&second);
    scene_free(&scene);
    scene_free(&again);
    free(text);
    return 0;
}
