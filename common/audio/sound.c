#include "audio/sound.h"

#include <string.h>

float *sound_extend(Sound *sound, size_t length, Error *error) {
    size_t size;
    if (__builtin_mul_overflow(length, sizeof(float) * (size_t)sound->channels, &size))
        size = SIZE_MAX;
    if (!buffer_reserve(&sound->samples, size, error))
        return NULL;
    float *start = memset(sound->samples.data + sound->samples.size, 0, size);
    sound->samples.size += size;
    return start;
}

void sound_free(Sound *sound) {
    buffer_free(&sound->samples);
}
