#include "fx/aquasound/scene/mix.h"

bool mix_lengthen(Sound *sound, size_t length, Error *error) {
    return length <= sound_length(sound) || sound_extend(sound, length - sound_length(sound), error);
}

static bool add(Sound *to, const Sound *call, int64_t start, float gain, Error *error) {
    int64_t length = (int64_t)sound_length(call);
    if (gain == 0 || start + length <= 0)
        return true;
    if (!mix_lengthen(to, (size_t)(start + length), error))
        return false;
    float *out = sound_samples(to);
    const float *in = sound_samples(call);
    for (int64_t i = start < 0 ? -start : 0; i < length; i++)
        out[start + i] += gain * in[i];
    return true;
}

bool mix_add(Mix *mix, const Sound *call, int64_t start, double gain, double pan, Error *error) {
    return add(&mix->middle, call, start, (float)gain, error) &&
           add(&mix->side, call, start, (float)(-pan * gain), error);
}

void mix_free(Mix *mix) {
    sound_free(&mix->middle);
    sound_free(&mix->side);
}
