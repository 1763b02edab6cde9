#include "fx/lpcsay/chip/playback.h"

#include "fx/lpcsay/chip/talkie.h"

int playback_frame(const Chip *chip, ChipState *state, const LpcFrame *frame, int8_t samples[FRAME_SAMPLES]) {
    return chip->is_talkie ? talkie_play(chip, state, frame, samples) : chip_play(chip, state, frame, samples);
}

bool playback_speech(const Speech *speech, Sound *sound, Error *error) {
    ChipState state = chip_start(speech->chip);
    sound->rate = CHIP_RATE;
    if (!buffer_reserve(&sound->samples, (size_t)speech->count * FRAME_SAMPLES * sizeof(float), error))
        return false;
    for (int n = 0; n < speech->count; n++) {
        const LpcFrame *frame = &speech->frames[n];
        int8_t samples[FRAME_SAMPLES];
        int count = playback_frame(speech->chip, &state, frame, samples);
        float *out = sound_extend(sound, (size_t)count, error);
        if (!out)
            return false;
        for (int i = 0; i < count; i++)
            out[i] = (float)samples[i] / 128;
        if (frame->energy == ENERGY_STOP)
            state = chip_start(speech->chip);
    }
    return true;
}
