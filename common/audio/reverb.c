#include "audio/reverb.h"

#include "base/memory.h"

enum { DAMPING_HZ = 3500 };
static const double path_seconds[REVERB_PATHS] = {0.0713, 0.1049, 0.1511, 0.1973, 0.2633, 0.3371};
static const double smear_seconds[REVERB_SMEARS] = {0.0031, 0.0073, 0.0127, 0.0211};

static bool open_line(DelayLine *line, double samples, Error *error) {
    line->length = max_int((int)samples, 1);
    line->samples = memory_zeroed((size_t)line->length, sizeof(float), error);
    return line->samples;
}

bool reverb_open(Reverb *reverb, int rate, double size, Error *error) {
    *reverb = (Reverb){.damping = one_pole_corner(DAMPING_HZ, rate), .size = size};
    for (int i = 0; i < REVERB_PATHS; i++)
        if (!open_line(&reverb->paths[i], path_seconds[i] * size * rate, error))
            return false;
    for (int i = 0; i < REVERB_SMEARS; i++)
        if (!open_line(&reverb->smears[i], smear_seconds[i] * rate, error))
            return false;
    return true;
}

void reverb_close(Reverb *reverb) {
    for (int i = 0; i < REVERB_PATHS; i++)
        free(reverb->paths[i].samples);
    for (int i = 0; i < REVERB_SMEARS; i++)
        free(reverb->smears[i].samples);
}

void reverb_set_decay(Reverb *reverb, double seconds) {
    for (int i = 0; i < REVERB_PATHS; i++)
        reverb->gains[i] = (float)pow(1e-3, path_seconds[i] * reverb->size / seconds);
}
