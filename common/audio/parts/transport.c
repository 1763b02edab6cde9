#include "audio/parts/transport.h"

#include "base/wander.h"

static const double STRAY_SECONDS = 0.014, SEARCH_SECONDS = 0.007, SPLICE_SECONDS = 0.006, MATCH_SECONDS = 0.012;
static const double PITCH_DELAY_SECONDS = 0.04;
enum { MATCH_RATE = 11000, INTERPOLATION_SAMPLES = 4 };

static const double SHORTEST_PIECE_SECONDS = 0.045, LONGEST_PIECE_SECONDS = 0.16, JOIN_SECONDS = 0.0004;
static const double MOST_SKIPS_A_SECOND = 3, FIRST_SKIP_DUE = 0.3;
enum { FEWEST_REPEATS = 2, MOST_REPEATS = 7 };

// At an amount of 1 the pitch swings by these shares.
static const double WOW_PITCH_SHARE = 0.016, FLUTTER_PITCH_SHARE = 0.006, FLUTTER_HZ = 9.7, SCRAPE_HZ = 23;

bool pitch_shift_open(PitchShift *shift, const Block *block, Error *error) {
    shift->delay = block_delay(block, PITCH_DELAY_SECONDS);
    shift->lag = shift->delay;
    return delay_bank_open(&shift->past, block->channels, 3 * shift->delay, error);
}

static double likeness(const PitchShift *shift, const Block *block, int lag, int other_lag) {
    int stride = max_int(block->rate / MATCH_RATE, 1), reach = (int)(MATCH_SECONDS * block->rate / 2);
    float product = 0, power = 1e-12f;
    for (int c = 0; c < block->channels; c++)
        for (int i = -reach; i < reach; i += stride) {
            float other = delay_tap(&shift->past.lines[c], other_lag + i);
            product += other * delay_tap(&shift->past.lines[c], lag + i);
            power += other * other;
        }
    return product / sqrtf(power);
}

static int best_match(const PitchShift *shift, const Block *block, int around, int reach, int stride) {
    int best = around;
    double best_likeness = 0;
    for (int lag = around - reach; lag <= around + reach; lag += stride) {
        double found = likeness(shift, block, (int)shift->lag, lag);
        if (found > best_likeness) {
            best_likeness = found;
            best = lag;
        }
    }
    return best;
}

static void splice(PitchShift *shift, const Block *block) {
    int reach = (int)(SEARCH_SECONDS * block->rate), stride = max_int(block->rate / MATCH_RATE, 1);
    int around = shift->delay + (shift->lag > shift->delay ? -reach : reach);
    int found = best_match(shift, block, best_match(shift, block, around, reach, stride), stride - 1, 1);
    shift->old_lag = shift->lag;
    shift->lag += found - (int)shift->lag;
    shift->splice_left = (int)(SPLICE_SECONDS * block->rate);
}

void pitch_shift_run(PitchShift *shift, Block *block) {
    double drift = 1 - exp2(block->now.of[PART_PITCH] / 12);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        double strayed = (shift->lag - shift->delay) * (drift < 0 ? -1 : 1);
        if (shift->splice_left == 0 && drift != 0 && strayed > STRAY_SECONDS * block->rate)
            splice(shift, block);
        double old_share = smoothstep(shift->splice_left / (SPLICE_SECONDS * block->rate));
        for (int c = 0; c < block->channels; c++) {
            DelayLine *line = &shift->past.lines[c];
            delay_push(line, block->samples[c][i]);
            double level = delay_read(line, fmax(shift->lag, 0));
            if (old_share > 0)
                level = lerp(level, delay_read(line, fmax(shift->old_lag, 0)), old_share);
            block->samples[c][i] = (float)level;
        }
        shift->lag += drift;
        shift->old_lag += drift;
        shift->splice_left -= shift->splice_left > 0;
    }
}

bool stutter_open(Stutter *stutter, const Block *block, Error *error) {
    stutter->due = FIRST_SKIP_DUE;
    int length = block_delay(block, LONGEST_PIECE_SECONDS * (MOST_REPEATS + 1));
    return delay_bank_open(&stutter->past, block->channels, length, error);
}

static void consider_skip(Stutter *stutter, const Block *block) {
    stutter->due += block->now.of[PART_STUTTER] * MOST_SKIPS_A_SECOND * block_seconds(block);
    if (stutter->due < 1)
        return;
    Random random = block_random(block, PART_STUTTER);
    stutter->due = random_range(&random, -0.8, 0.8);
    stutter->piece = (int)(random_range(&random, SHORTEST_PIECE_SECONDS, LONGEST_PIECE_SECONDS) * block->rate);
    stutter->length = stutter->piece * (FEWEST_REPEATS + random_below(&random, MOST_REPEATS - FEWEST_REPEATS + 1));
    stutter->played = 0;
}

// The joins are short enough to tick, as a player's do.
void stutter_run(Stutter *stutter, Block *block) {
    if (stutter->played >= stutter->length)
        consider_skip(stutter, block);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        for (int c = 0; c < block->channels; c++)
            delay_push(&stutter->past.lines[c], block->samples[c][i]);
        if (stutter->played >= stutter->length)
            continue;
        int place = stutter->played % stutter->piece, lag = stutter->played - place + stutter->piece;
        float gain = (float)fmin(min_int(place + 1, stutter->piece - place) / (JOIN_SECONDS * block->rate), 1);
        for (int c = 0; c < block->channels; c++)
            block->samples[c][i] = gain * delay_tap(&stutter->past.lines[c], lag);
        stutter->played++;
    }
}

// A delay that swings by share / (2 pi f) bends the pitch by that share.
static double swing_seconds(double pitch_share, double hertz) {
    return pitch_share / (TAU * hertz);
}

// A wheel that is off its centre, and slower and faster slips that never repeat.
static double lag_of(const Wow *wow, const Block *block, const PartValues *values, double seconds) {
    double slow = 0.65 * sin(TAU * wow->turns) + 0.35 * wander(block->seed + PART_WOW, 2 * wow->turns);
    double fast = 0.7 * sin(TAU * FLUTTER_HZ * seconds) + 0.3 * wander(block->seed + PART_FLUTTER, SCRAPE_HZ * seconds);
    return wow->delay +
           block->rate * (slow * swing_seconds(values->of[PART_WOW] * WOW_PITCH_SHARE, values->of[PART_WOW_HZ]) +
                          fast * swing_seconds(values->of[PART_FLUTTER] * FLUTTER_PITCH_SHARE, FLUTTER_HZ));
}

bool wow_open(Wow *wow, const Block *block, Error *error) {
    double widest = swing_seconds(WOW_PITCH_SHARE, SLOWEST_WOW_HZ) + swing_seconds(FLUTTER_PITCH_SHARE, FLUTTER_HZ);
    wow->delay = block_delay(block, widest);
    wow->turns = block_time(block) * block->now.of[PART_WOW_HZ];
    wow->lag = lag_of(wow, block, &block->now, block_time(block));
    return delay_bank_open(&wow->past, block->channels, 2 * wow->delay + INTERPOLATION_SAMPLES, error);
}

void wow_run(Wow *wow, Block *block) {
    double was = wow->lag;
    wow->turns += block->now.of[PART_WOW_HZ] * block_seconds(block);
    wow->lag = lag_of(wow, block, &block->now, block_time(block) + block_seconds(block));
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            delay_push(&wow->past.lines[c], block->samples[c][i]);
            block->samples[c][i] =
                (float)delay_read(&wow->past.lines[c], lerp(was, wow->lag, (double)i / BLOCK_LENGTH));
        }
}
