// An edit: shots one after another. The options of the whole, such as the size and the song, are the run's settings.
#pragma once
#include "base/error.h"
#include "base/geometry.h"
#include "param/option.h"

// How a shot comes in.
typedef enum {
    TRANSITION_CUT,
    TRANSITION_DISSOLVE,
    TRANSITION_FLASH,
    TRANSITION_WHIP,
    TRANSITION_ZOOM,
    TRANSITION_GLITCH,
    TRANSITION_MOSH,
    TRANSITION_AUTO // for choosing; no shot has it
} Transition;

#define TRANSITION_NAMES "cut", "dissolve", "flash", "whip", "zoom", "glitch", "mosh"

enum { EDIT_MAX_SHOTS = 100000 };

// It owns its texts. All but the file may be NULL; they are as the options of those names take them.
typedef struct {
    char *file;
    double start, duration; // seconds: into the file, and of the output
    double speed;
    Transition transition;
    char *subject, *zoom, *look, *effects;
} Shot;

// A zeroed one is empty.
typedef struct {
    Shot *shots;
    int count;
    const char *path; // of the file that it was read from, or NULL
} Edit;

// Appends a shot of a copy of `file`, at its own speed.
Shot *edit_add_shot(Edit *edit, const char *file, Error *error);

// Gives the frame at which each shot begins, and then the number of frames. Free it. Each begins at the frame nearest
// to the sum of the durations before it, so that nothing drifts.
int *edit_frames(const Edit *edit, Ratio rate, Error *error);

// How long a dissolve into a shot of this length takes. The shot before it runs on meanwhile.
double edit_dissolve_seconds(double duration);

void edit_free(Edit *edit);
