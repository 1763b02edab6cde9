#include "fx/aquasound/synth/water.h"

#include "audio/reverb.h"

enum { NEAREST_CORNER_HZ = 24000, FARTHEST_CORNER_HZ = 900 };
#define WET_GAIN 0.4

// The time to fall by 60 dB.
static double decay_seconds(double amount) {
    return 0.4 + 3.6 * amount;
}

// The echo starts well under the sound, so it is gone before its whole decay.
double water_tail_seconds(double amount) {
    return amount > 0 ? 0.75 * decay_seconds(amount) : 0;
}

bool water_add_from_afar(Stretch stretch, double amount, double distance, Error *error) {
    if (amount == 0)
        return true;
    Reverb reverb;
    bool ok = reverb_open(&reverb, stretch.rate, 1, error);
    reverb_set_decay(&reverb, decay_seconds(amount));
    float wet = (float)(WET_GAIN * amount), direct = (float)water_direct_share(distance);
    for (float *sample = stretch.samples; ok && sample < stretch.samples + stretch.length; sample++)
        *sample = direct * *sample + wet * reverb_step(&reverb, *sample + REVERB_FLOOR);
    reverb_close(&reverb);
    return ok;
}

bool water_add(Stretch stretch, double amount, Error *error) {
    return water_add_from_afar(stretch, amount, 0, error);
}

bool water_smear(Stretch stretch, Error *error) {
    Reverb reverb;
    bool ok = reverb_open(&reverb, stretch.rate, 1, error);
    for (size_t i = 0; ok && i < stretch.length; i++)
        stretch.samples[i] = reverb_smear(&reverb, stretch.samples[i] + REVERB_FLOOR);
    reverb_close(&reverb);
    return ok;
}

double water_at_distance(double amount, double distance) {
    return lerp(amount, 1, 0.7 * distance);
}

double water_direct_share(double distance) {
    return 1 - 0.7 * distance;
}

// Two one-pole low-pass filters.
void water_dull(Stretch stretch, double distance) {
    double corner = NEAREST_CORNER_HZ * pow((double)FARTHEST_CORNER_HZ / NEAREST_CORNER_HZ, distance);
    float pull = one_pole_corner(corner, stretch.rate), first = 0, second = 0;
    for (size_t i = 0; distance > 0 && i < stretch.length; i++)
        stretch.samples[i] =
            one_pole_step(&second, pull, one_pole_step(&first, pull, stretch.samples[i] + REVERB_FLOOR));
}
