#include "app/edit/edit.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

static const double DISSOLVE_SECONDS = 0.6, MOST_FRAMES = 1e8;

Shot *edit_add_shot(Edit *edit, const char *file, Error *error) {
    if (edit->count == EDIT_MAX_SHOTS) {
        error_set(error, ERROR_FAILURE, "an edit has at most %d shots", EDIT_MAX_SHOTS);
        return NULL;
    }
    Shot *shot = ARRAY_PUSH(edit->shots, edit->count, error);
    if (!shot)
        return NULL;
    *shot = (Shot){strdup(file), .speed = 1};
    if (!shot->file)
        error_set(error, ERROR_FAILURE, "out of memory");
    return shot->file ? shot : NULL;
}

int *edit_frames(const Edit *edit, Ratio rate, Error *error) {
    int *frames = memory_zeroed((size_t)edit->count + 1, sizeof *frames, error);
    double seconds = 0;
    for (int i = 0; frames && i < edit->count; i++) {
        seconds += edit->shots[i].duration;
        frames[i + 1] = (int)clamp(round(seconds * rate.numerator / rate.denominator), frames[i] + 1, MOST_FRAMES + i);
    }
    return frames;
}

double edit_dissolve_seconds(double duration) {
    return fmin(DISSOLVE_SECONDS, duration / 2);
}

void edit_free(Edit *edit) {
    for (int i = 0; i < edit->count; i++) {
        Shot *shot = &edit->shots[i];
        free(shot->file);
        free(shot->subject);
        free(shot->zoom);
        free(shot->look);
        free(shot->effects);
    }
    free(edit->shots);
}
