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

bool sound_pad(Sound *sound, size_t length, Error *error) {
    return sound_length(sound) >= length || sound_extend(sound, length - sound_length(sound), error);
}

bool sound_append_part(Sound *sound, const Sound *from, size_t first, size_t length, Error *error) {
    if (first >= sound_length(from))
        return true;
    size_t held = sound_length(from) - first, channels = (size_t)from->channels;
    return buffer_append(&sound->samples, sound_samples(from) + first * channels,
                         (length < held ? length : held) * channels * sizeof(float), error);
}

void sound_drop_start(Sound *sound, size_t length) {
    size_t size = length * (size_t)sound->channels * sizeof(float);
    sound->samples.size = length < sound_length(sound) ? sound->samples.size - size : 0;
    if (sound->samples.size > 0)
        memmove(sound->samples.data, sound->samples.data + size, sound->samples.size);
}

void sound_free(Sound *sound) {
    buffer_free(&sound->samples);
}
