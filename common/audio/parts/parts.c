#include "audio/parts/parts.h"

#include "base/maths.h"

typedef enum { SCALES_EVENLY, SCALES_BY_RATIO, STAYS } Scaling;

static const double ARRIVED_WITHIN = 1e-5;

static const struct {
    double neutral;
    Scaling scaling;
} rows[PART_COUNT] = {
    [PART_RING_HZ] = {30, STAYS},
    [PART_WOW_HZ] = {1, STAYS},
    [PART_STEREO] = {1},
    [PART_HIGH_PASS] = {OPEN_HIGH_PASS_HZ, SCALES_BY_RATIO},
    [PART_LOW_PASS] = {OPEN_LOW_PASS_HZ, SCALES_BY_RATIO},
    [PART_POLES] = {4, STAYS},
    [PART_SAMPLE_RATE] = {OPEN_SAMPLE_RATE, SCALES_BY_RATIO},
    [PART_ECHO_SECONDS] = {0.3, STAYS},
    [PART_ECHO_FEEDBACK] = {0.4, STAYS},
    [PART_REVERB_SECONDS] = {1.5, STAYS},
    [PART_HUM_HZ] = {60, STAYS},
    [PART_BITS] = {OPEN_BITS},
    [PART_BED_LEVEL] = {0, STAYS},
};

PartValues parts_neutral(void) {
    PartValues values;
    for (int i = 0; i < PART_COUNT; i++)
        values.of[i] = rows[i].neutral;
    return values;
}

PartValues parts_scaled(const PartValues *values, double amount) {
    PartValues scaled = *values;
    for (int i = 0; amount != 1 && i < PART_COUNT; i++) {
        if (rows[i].scaling == SCALES_EVENLY)
            scaled.of[i] = lerp(rows[i].neutral, values->of[i], amount);
        else if (rows[i].scaling == SCALES_BY_RATIO)
            scaled.of[i] = rows[i].neutral * pow(values->of[i] / rows[i].neutral, amount);
    }
    return scaled;
}

PartSet parts_in_use(const PartValues *values) {
    PartSet set;
    for (int i = 0; i < PART_COUNT; i++)
        set.has[i] = rows[i].scaling != STAYS && values->of[i] != rows[i].neutral;
    return set;
}

void parts_glide(PartValues *values, const PartValues *target, double share) {
    for (int i = 0; i < PART_COUNT; i++) {
        double gap = target->of[i] - values->of[i];
        values->of[i] = fabs(gap) < ARRIVED_WITHIN ? target->of[i] : values->of[i] + share * gap;
    }
}
