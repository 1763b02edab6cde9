#include "audio/parts/level.h"

#include "base/wander.h"

#include <string.h>

static const double MAKEUP_MEMORY_SECONDS = 4, MAKEUP_RISE_SECONDS = 0.12, MAKEUP_FALL_SECONDS = 0.004;
static const double MOST_AMENDS = 1.25;                          // for a gain that has proved wrong
static const double SILENT_POWER = 1e-7, ASSUMED_SECONDS = 0.05; // of silence at the start, which sets a gain of 1
static const double MOST_MAKEUP = 10, HOPELESS_LOSS = 20;        // sound that loses more than this was meant to go

static const double FADE_HZ = 0.45, DEEPEST_FADE = 0.8, SKY_WAVE_SHARE = 0.9, SKY_WAVE_SECONDS = 0.0005;

static const double MOST_DROPOUTS_A_SECOND = 4, SHORTEST_DROPOUT_SECONDS = 0.02, LONGEST_DROPOUT_SECONDS = 0.16;
static const double DROPOUT_EDGE_SECONDS = 0.008, DROPOUT_TREBLE_HZ = 900;
static const float DROPOUT_GAIN = 0.2f;

static const double RELEASE_SECONDS = 0.06;

void makeup_hear_input(Makeup *makeup, const Block *block) {
    makeup->dry_energies[makeup->blocks % MAKEUP_MOST_BLOCKS] = tone_weighted_energy(&makeup->dry_weighting, block);
}

// Nothing is forgotten during a pause, so the gain holds.
void makeup_run(Makeup *makeup, Block *block, int delay) {
    int64_t index = makeup->blocks++ - delay / BLOCK_LENGTH;
    double dry = index < 0 ? 0 : makeup->dry_energies[index % MAKEUP_MOST_BLOCKS];
    double kept = dry > SILENT_POWER * BLOCK_LENGTH ? 1 - block_share(block, MAKEUP_MEMORY_SECONDS) : 1;
    makeup->dry = makeup->dry * kept + dry;
    double wet = tone_weighted_energy(&makeup->wet_weighting, block), was = makeup->log_gain;
    makeup->wet = makeup->wet * kept + wet;
    makeup->given = makeup->given * kept + wet * exp(2 * makeup->full_log_gain);
    double assumed = SILENT_POWER * ASSUMED_SECONDS * block->rate;
    double amends = clamp(sqrt((makeup->dry + assumed) / (makeup->given + assumed)), 1 / MOST_AMENDS, MOST_AMENDS);
    double loss = amends * sqrt((makeup->dry + assumed) / (makeup->wet + assumed));
    double target = log(loss <= MOST_MAKEUP ? loss : fmax(MOST_MAKEUP * fmin(HOPELESS_LOSS / loss, 1), 1));
    double seconds = target > makeup->full_log_gain ? MAKEUP_RISE_SECONDS : MAKEUP_FALL_SECONDS;
    makeup->full_log_gain = lerp(makeup->full_log_gain, target, block_share(block, seconds));
    makeup->log_gain = block->now.of[PART_MAKEUP] * makeup->full_log_gain;
    block_amplify(block, glide_between(exp(was), exp(makeup->log_gain)));
}

typedef struct {
    double ground, sky, lag; // two gains, and samples
} Reception;

static Reception reception_at(const Block *block, double amount, double seconds) {
    double fade = wander(block->seed + PART_FADING, 2 * FADE_HZ * seconds);
    double drift = wander(block->seed + PART_COUNT + PART_FADING, FADE_HZ * seconds);
    double sky = amount * SKY_WAVE_SHARE * (1 - fade) / 2, gain = exp(amount * DEEPEST_FADE * fade) / hypot(1, sky);
    return (Reception){gain, gain * sky, fmin((1.3 + drift) * SKY_WAVE_SECONDS * block->rate, FADING_HISTORY - 4)};
}

void fading_run(Fading *fading, Block *block) {
    Reception was = reception_at(block, block->was.of[PART_FADING], block_time(block));
    Reception now = reception_at(block, block->now.of[PART_FADING], block_time(block) + block_seconds(block));
    Glide ground = glide_between(was.ground, now.ground), sky = glide_between(was.sky, now.sky);
    Glide lag = glide_between(was.lag, now.lag);
    for (int c = 0; c < block->channels; c++) {
        DelayLine line = {fading->history[c], FADING_HISTORY, fading->at};
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            delay_push(&line, block->samples[c][i]);
            block->samples[c][i] = glide_at(ground, i) * block->samples[c][i] +
                                   glide_at(sky, i) * (float)delay_read(&line, glide_at(lag, i));
        }
    }
    fading->at = (fading->at + BLOCK_LENGTH) % FADING_HISTORY;
}

void dropouts_run(Dropouts *dropouts, Block *block) {
    Random random = block_random(block, PART_DROPOUTS);
    double amount = block->now.of[PART_DROPOUTS], was = dropouts->depth;
    dropouts->seconds_left -= block_seconds(block);
    if (block_chance(block, &random, amount * MOST_DROPOUTS_A_SECOND)) {
        dropouts->seconds_left = random_range(&random, SHORTEST_DROPOUT_SECONDS, LONGEST_DROPOUT_SECONDS);
        dropouts->target = random_range(&random, 0.4, 1) * lerp(0.7, 1, amount);
    }
    double target = dropouts->seconds_left > 0 ? dropouts->target : 0;
    dropouts->depth = fabs(was - target) < 1e-6 ? target : lerp(was, target, block_share(block, DROPOUT_EDGE_SECONDS));
    if (was == 0 && dropouts->depth == 0)
        return;
    Glide depth = glide_between(was, dropouts->depth);
    float corner = one_pole_corner(DROPOUT_TREBLE_HZ, block->rate);
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            float *sample = &block->samples[c][i];
            float dull = one_pole_step(&dropouts->dulled[c], corner, *sample), share = glide_at(depth, i);
            *sample = (*sample + share * (dull - *sample)) * (1 - share * (1 - DROPOUT_GAIN));
        }
}

// The gain is low enough for a block at both of its ends, and so all through it.
void limiter_run(Limiter *limiter, Block *block) {
    double next_cut = 1 - LIMITER_CEILING / fmaxf(block_peak(block), LIMITER_CEILING), was = limiter->cut;
    double released = was < 1e-6 ? 0 : was * (1 - block_share(block, RELEASE_SECONDS));
    limiter->cut = fmax(released, fmax(limiter->held_cut, next_cut));
    limiter->held_cut = next_cut;
    for (int c = 0; c < block->channels; c++) {
        float next[BLOCK_LENGTH];
        memcpy(next, block->samples[c], sizeof next);
        memcpy(block->samples[c], limiter->held[c], sizeof next);
        memcpy(limiter->held[c], next, sizeof next);
    }
    if (was > 0 || limiter->cut > 0)
        block_amplify(block, glide_between(1 - was, 1 - limiter->cut));
}
