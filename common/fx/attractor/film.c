#include "fx/attractor/film.h"

#include "base/maths.h"

#include <stdlib.h>

enum { MOST_FRAMES_SEEN = 200 };

bool film_frame_all(Framing *framing, int count, FilmFrame *describe, const void *context, Error *error) {
    int seen = min_int(count, MOST_FRAMES_SEEN);
    Survey *survey = NULL;
    System surveyed;
    view_begin(framing);
    for (int i = 0; i < 2 * seen; i++) {
        Portrait portrait;
        System system;
        describe(context, (int)((int64_t)(i % seen) * (count - 1) / max_int(seen - 1, 1)), &portrait, &system);
        if (!survey || !system_is_same(&system, &surveyed)) {
            free(survey);
            if (!(survey = portrait_survey(&portrait, &system, error)))
                return false;
            surveyed = system;
        }
        if (i < seen)
            view_hold(framing, survey);
        else
            view_fit(framing, system.family, survey, &portrait.viewpoint);
    }
    free(survey);
    return true;
}
