#include "fx/lpcsay/chip/speech.h"

#include "base/memory.h"
#include "fx/lpcsay/chip/playback.h"
#include "fx/lpcsay/chip/talkie.h"

#include <string.h>

void speech_unpack(Speech *speech) {
    LpcFrame stored = chip_initial_indices, *frames = speech->frames;
    for (int n = 0; n < speech->count; n++) {
        chip_store(&stored, &frames[n]);
        frames[n] = stored;
        if (speech->chip->is_talkie)
            talkie_inherit(n > 0 && frames[n - 1].energy != ENERGY_STOP ? &frames[n - 1] : NULL, &frames[n]);
        if (stored.energy == ENERGY_STOP)
            stored = chip_initial_indices;
    }
}

// Which frame to turn down for an overflow in frame n, whose first bad sample is `late` or not. The early part of a
// frame is still the sound of the one before, and a filter may ring for longer yet.
static int culprit(const LpcFrame *frames, int n, bool late) {
    if (frame_sounds(&frames[n]) && (late || n == 0 || !frame_sounds(&frames[n - 1])))
        return n;
    while (n > 0 && !frame_sounds(&frames[--n]))
        ;
    return n;
}

static bool overflows(const Chip *chip, ChipState state, LpcFrame frame) {
    int8_t samples[FRAME_SAMPLES];
    playback_frame(chip, &state, &frame, samples);
    return state.overflow_at >= 0;
}

// Talkie's frames start at once, so an overflow is a frame's own unless the ringing of the one before is enough.
static bool is_talkie_frames_fault(const Chip *chip, const ChipState *before, LpcFrame frame) {
    ChipState at_rest = *before;
    memset(at_rest.memory, 0, sizeof at_rest.memory);
    if (overflows(chip, at_rest, frame))
        return true;
    frame.energy = 1;
    return !overflows(chip, *before, frame);
}

static bool prevent_overflow(Speech *speech, Error *error) {
    LpcFrame *frames = speech->frames;
    int count = speech->count;
    ChipState *before = memory_array((size_t)count + 1, sizeof *before, error);
    if (!before)
        return false;
    before[0] = chip_start(speech->chip);
    for (int n = 0; n < count;) {
        int8_t samples[FRAME_SAMPLES];
        ChipState state = before[n];
        playback_frame(speech->chip, &state, &frames[n], samples);
        if (state.overflow_at < 0) {
            before[n + 1] = frames[n].energy == ENERGY_STOP ? before[0] : state;
            n++;
            continue;
        }
        bool glided = n > 0 && !frames[n].pitch == !frames[n - 1].pitch;
        bool late = state.overflow_at >= (glided ? FRAME_SAMPLES / 2 : FRAME_SAMPLES * 7 / 8);
        if (speech->chip->is_talkie)
            late = is_talkie_frames_fault(speech->chip, &before[n], frames[n]);
        n = culprit(frames, n, late);
        frames[n].energy--;
    }
    free(before);
    return true;
}

bool speech_pack(Speech *speech, Error *error) {
    if (!prevent_overflow(speech, error))
        return false;
    LpcFrame stored = chip_initial_indices, *frames = speech->frames;
    // Other players start with other indices, so a repeat relies only on what the stream has set.
    for (int n = 0, known = 0; n < speech->count; n++) {
        int order = frame_order(&frames[n]);
        frames[n].repeat = order && order <= known && memcmp(frames[n].k, stored.k, (size_t)order) == 0;
        known = frames[n].energy == ENERGY_STOP ? 0 : order ? order : known;
        chip_store(&stored, &frames[n]);
    }
    return true;
}
