#include "fx/lpcsay/chip/frames.h"

#include "base/maths.h"
#include "fx/lpcsay/encode/envelope.h"

enum { VOWEL_HERTZ = 1500 };

bool frames_are_alike(const LpcFrame *a, const LpcFrame *b) {
    return frame_sounds(a) && frame_sounds(b) ? !a->pitch == !b->pitch : a->energy == b->energy;
}

// Only the band of the first formant counts, so that a buzzing consonant is not taken for a vowel.
double frames_vowel_power(const Chip *chip, const LpcFrame *frame) {
    if (!frame_is_voiced(frame))
        return 0;
    const Excitation *source = envelope_excitation(chip, chip->period[frame->pitch]);
    AllPoleFilter filter = envelope_filter(chip, frame);
    double sum = 0;
    for (int h = 1; h * CHIP_RATE < VOWEL_HERTZ * source->period; h++)
        sum += source->power[h] * envelope_gain(&filter, source->cosine[h]);
    return sum / source->period * chip->energy[frame->energy] * chip->energy[frame->energy];
}

int frames_next_mark(const LpcFrame *frames, int count, int n, int mark) {
    while (++n < count && !(frames[n].marks & mark))
        ;
    return n;
}

void frames_retune(const Chip *chip, LpcFrame *frame, double hertz) {
    uint8_t pitch = envelope_pitch(chip, CHIP_RATE / hertz);
    if (!frame_is_voiced(frame) || pitch == frame->pitch)
        return;
    double power = envelope_power(chip, frame);
    frame->pitch = pitch;
    envelope_set_power(chip, power, frame);
}

// The frame at a place between two: a blend if they are of one kind, else the nearer.
static LpcFrame frame_at(const LpcFrame *frames, int count, double place) {
    place = clamp(place, 0, count - 1);
    const LpcFrame *a = &frames[(int)place], *b = &frames[min_int((int)place + 1, count - 1)];
    double share = place - floor(place);
    LpcFrame frame = share < 0.5 ? *a : *b;
    if (!frames_are_alike(a, b))
        return frame;
    frame.energy = (uint8_t)lround(lerp(a->energy, b->energy, share));
    frame.pitch = (uint8_t)lround(lerp(a->pitch, b->pitch, share));
    for (int i = 0; i < ORDER; i++)
        frame.k[i] = (uint8_t)lround(lerp(a->k[i], b->k[i], share));
    return frame;
}

bool frames_stretch(const LpcFrame *frames, int count, int length, double hertz, Speech *out, Error *error) {
    for (int n = 0; count > 0 && n < length; n++) {
        LpcFrame frame = frame_at(frames, count, (n + 0.5) * count / length - 0.5);
        if (hertz > 0)
            frames_retune(out->chip, &frame, hertz);
        if (!speech_append(out, frame, error))
            return false;
    }
    return true;
}
