#include "base/subtitles.h"

#include "base/random.h"

#include <stdlib.h>

// Files count in milliseconds, and a frame's time is a sum of fractions.
static bool is_on_show(const Cue *cue, double seconds) {
    double now = round(seconds * 1000);
    return round(cue->start * 1000) <= now && now < round(cue->end * 1000);
}

bool subtitles_at(const Subtitles *subtitles, double seconds, bool is_on_top, Buffer *out, Error *error) {
    out->size = 0;
    if (!buffer_append(out, "", 0, error))
        return false;
    for (int i = 0; i < subtitles->count; i++) {
        const Cue *cue = &subtitles->cues[i];
        if (cue->is_on_top != is_on_top || !is_on_show(cue, seconds))
            continue;
        if (!buffer_printf(out, error, "%s%s", out->size ? "\n" : "", cue->text))
            return false;
    }
    return true;
}

uint64_t subtitles_key(const Subtitles *subtitles, double seconds) {
    uint64_t key = 0;
    for (int i = 0; i < subtitles->count; i++)
        if (is_on_show(&subtitles->cues[i], seconds))
            key = random_key(key, (uint64_t)i + 1);
    return key;
}

void cue_free(Cue *cue) {
    free(cue->text);
    free(cue->word_times);
}

void subtitles_free(Subtitles *subtitles) {
    for (int i = 0; i < subtitles->count; i++)
        cue_free(&subtitles->cues[i]);
    free(subtitles->cues);
}
