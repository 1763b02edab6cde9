// Parts that add a noise of their own. It goes through the same band limits as the sound. A zeroed state is ready.
#pragma once
#include "audio/parts/tone.h"

enum { MOST_BUBBLES = 6 };

typedef struct {
    double phase, hertz, rise, level, fall; // `rise` and `fall` are factors for each sample
    int channel;
} Bubble;

typedef struct {
    Block block; // of noise alone
    FilterChain high_pass, low_pass;
    double hum_phase, whistle_phase;
    float click[BLOCK_MAX_CHANNELS], click_fall, rumble[2];
    double crash; // the level of static
    Bubble bubbles[MOST_BUBBLES];
    int next_bubble;
    float peak;
    double quiet_seconds, carrier; // for the squelch: since the last sound, and the share of noise that is heard
    bool has_spoken;
} Noise;

void noise_run(Noise *noise, Block *block);

// How long the squelch's last burst takes.
double noise_tail_seconds(const PartValues *values);
