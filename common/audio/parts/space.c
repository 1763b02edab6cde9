#include "audio/parts/space.h"

static const double ECHO_TREBLE_HZ = 4500;
static const double OPEN_WATER_SECONDS = 7, SMALLEST_ROOM = 0.12; // the time at which a room has the size 1
static const double WET_GAIN = 0.55, LOST_DIRECT_SHARE = 0.5;
static const double INAUDIBLE = 1e-3, LONGEST_TAIL_SECONDS = 60;

bool echo_open(Echo *echo, const Block *block, Error *error) {
    return delay_bank_open(&echo->past, block->channels, LONGEST_ECHO_SECONDS * block->rate + BLOCK_LENGTH, error);
}

void echo_run(Echo *echo, Block *block) {
    Glide level = block_glide(block, PART_ECHO), feedback = block_glide(block, PART_ECHO_FEEDBACK);
    double was = block->was.of[PART_ECHO_SECONDS] * block->rate, now = block->now.of[PART_ECHO_SECONDS] * block->rate;
    float corner = one_pole_corner(ECHO_TREBLE_HZ, block->rate);
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            DelayLine *line = &echo->past.lines[c];
            float late = (float)delay_read(line, lerp(was, now, (double)i / BLOCK_LENGTH) - 1);
            late = one_pole_step(&echo->dulled[c], corner, late);
            delay_push(line, block->samples[c][i] + glide_at(feedback, i) * late + REVERB_FLOOR);
            block->samples[c][i] += glide_at(level, i) * late;
        }
}

bool room_open(Reverb *room, const Block *block, Error *error) {
    double seconds = block->now.of[PART_REVERB_SECONDS];
    if (!reverb_open(room, block->rate, clamp(seconds / OPEN_WATER_SECONDS, SMALLEST_ROOM, 1), error))
        return false;
    reverb_set_decay(room, seconds);
    return true;
}

// The channels share one room, and hear it from its two sides in turn.
void room_run(Reverb *room, Block *block) {
    double was = block->was.of[PART_REVERB], now = block->now.of[PART_REVERB];
    if (block->now.of[PART_REVERB_SECONDS] != block->was.of[PART_REVERB_SECONDS])
        reverb_set_decay(room, block->now.of[PART_REVERB_SECONDS]);
    float middle[BLOCK_LENGTH], side[BLOCK_LENGTH];
    block_mean(block, middle);
    Reverb held = *room;
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        middle[i] = reverb_step(&held, middle[i] + REVERB_FLOOR);
        side[i] = reverb_side(&held);
    }
    *room = held;
    double gain = block->channels == 1 ? WET_GAIN : WET_GAIN * M_SQRT1_2;
    Glide wet = glide_between(gain * was, gain * now);
    Glide direct = glide_between(1 - LOST_DIRECT_SHARE * was, 1 - LOST_DIRECT_SHARE * now);
    for (int c = 0; c < block->channels; c++) {
        float sign = block->channels == 1 ? 0 : (float)(1 - 2 * (c % 2));
        for (int i = 0; i < BLOCK_LENGTH; i++)
            block->samples[c][i] =
                glide_at(direct, i) * block->samples[c][i] + glide_at(wet, i) * (middle[i] + sign * side[i]);
    }
}

double space_tail_seconds(const PartValues *values) {
    double echo = values->of[PART_ECHO], reverb = values->of[PART_REVERB], echoes = 0, room = 0;
    if (echo > INAUDIBLE)
        echoes = values->of[PART_ECHO_SECONDS] *
                 (1 + floor(log(INAUDIBLE / echo) / log(fmax(values->of[PART_ECHO_FEEDBACK], INAUDIBLE))));
    if (reverb > INAUDIBLE)
        room = values->of[PART_REVERB_SECONDS] * log(INAUDIBLE / reverb) / log(INAUDIBLE);
    return fmin(hypot(echoes, room), LONGEST_TAIL_SECONDS);
}
