// The values of the parts that wear a sound, in the order in which they act. wavbend.1 describes each.
#pragma once
#include <stdbool.h>

// Those with no unit here are amounts from 0 to 1.
typedef enum {
    PART_PITCH, // semitones
    PART_RING,
    PART_RING_HZ,
    PART_CHIP,
    PART_STUTTER,
    PART_WOW,
    PART_WOW_HZ,
    PART_FLUTTER,
    PART_STEREO,
    PART_HIGH_PASS, // Hz
    PART_HORN,
    PART_DRIVE,
    PART_LOW_PASS, // Hz
    PART_POLES,    // of each band limit; it must not move
    PART_STARVE,
    PART_DAMAGE,
    PART_SAMPLE_RATE, // Hz
    PART_MU_LAW,
    PART_DELTA,
    PART_ECHO,
    PART_ECHO_SECONDS,
    PART_ECHO_FEEDBACK,
    PART_REVERB,
    PART_REVERB_SECONDS,
    PART_FADING,
    PART_MAKEUP,
    PART_DROPOUTS,
    PART_HISS,
    PART_HUM,
    PART_HUM_HZ,
    PART_CRACKLE,
    PART_STATIC,
    PART_WHISTLE,
    PART_BUBBLES,
    PART_SQUELCH,
    PART_BITS,
    PART_BED_LEVEL, // dB
    PART_COUNT
} Part;

// The ends of ranges. The first four are where those parts do nothing.
enum { OPEN_HIGH_PASS_HZ = 10, OPEN_LOW_PASS_HZ = 20000, OPEN_SAMPLE_RATE = 48000, OPEN_BITS = 16 };
enum { MOST_POLES = 8, MOST_SEMITONES = 24, LONGEST_ECHO_SECONDS = 2 };
#define SLOWEST_WOW_HZ 0.3

typedef struct {
    double of[PART_COUNT];
} PartValues;

// Which parts may do something at some time. The others cost nothing, and add no delay.
typedef struct {
    bool has[PART_COUNT];
} PartSet;

// Values that change nothing.
PartValues parts_neutral(void);

// Takes each part towards doing nothing, which it does at 0. Rates and times stay.
PartValues parts_scaled(const PartValues *values, double amount);

// Those that are not neutral.
PartSet parts_in_use(const PartValues *values);

// Moves each value a share of the way to its target.
void parts_glide(PartValues *values, const PartValues *target, double share);
