#include "audio/parts/noise.h"

#include "base/memory.h"
#include "base/wander.h"

#include <stddef.h>
#include <string.h>

// Levels are those at an amount of 1, and go by its square.
static const double HISS_RMS = 0.05, HISS_RATE = 44100;
static const double HUM_PEAK = 0.05;
static const float hum_harmonics[] = {1, 0.6f, 0.5f, 0.15f, 0.25f, 0.06f, 0.14f, 0.03f, 0.08f};
static const double WHISTLE_PEAK = 0.04, WHISTLE_HZ = 1900, WHISTLE_OCTAVES = 0.8, WHISTLE_DRIFT_HZ = 0.35;

static const double MOST_CLICKS_A_SECOND = 160, CLICK_PEAK = 0.22, SHORTEST_CLICK = 3e-5, LONGEST_CLICK = 2e-4;
static const double RUMBLE_HZ = 35, RUMBLE_LEVEL = 0.12;
static const double MOST_CRASHES_A_SECOND = 5, CRASH_PEAK = 0.2, CRASH_SECONDS = 0.07, SPARKS_A_SECOND = 2500;
static const double MOST_BUBBLES_A_SECOND = 14, BUBBLE_PEAK = 0.07, LOWEST_BUBBLE_HZ = 220, BUBBLE_OCTAVES = 2.2;

// The talker lets go of the key a while after the last word, and the receiver roars until its squelch shuts.
static const double KEY_HELD_SECONDS = 0.25, BURST_SECONDS = 0.13, SQUELCH_EDGE_SECONDS = 0.003;
static const double SPEECH_SHARE_OF_PEAK = 0.2, BURST_SHARE_OF_PEAK = 0.45;

static float signed_unit(Random *random) {
    return (float)(int32_t)random_bits(random) * 0x1p-31f;
}

// Stereo has its own in each channel.
static void add_white(Block *noise, Random random, Glide peak) {
    for (int c = 0; c < noise->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++)
            noise->samples[c][i] += glide_at(peak, i) * signed_unit(&random);
}

static Glide level_of(const Block *block, Part part, double full) {
    return glide_between(full * block->was.of[part] * block->was.of[part],
                         full * block->now.of[part] * block->now.of[part]);
}

static void add_to_all(Block *noise, int i, float level) {
    for (int c = 0; c < noise->channels; c++)
        noise->samples[c][i] += level;
}

// The harmonics follow from Chebyshev's recurrence.
static void add_hum(Noise *noise, Block *block) {
    Glide level = level_of(block, PART_HUM, HUM_PEAK);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        noise->hum_phase += block->now.of[PART_HUM_HZ] / block->rate;
        float angle = (float)(TAU * noise->hum_phase), twice_cosine = 2 * cosf(angle);
        float before = 0, wave = sinf(angle), sum = 0;
        for (int h = 0; h < COUNT_OF(hum_harmonics); h++) {
            float next = twice_cosine * wave - before;
            sum += hum_harmonics[h] * wave;
            before = wave;
            wave = next;
        }
        add_to_all(block, i, glide_at(level, i) * sum);
    }
    noise->hum_phase -= floor(noise->hum_phase);
}

// The beat of a neighbouring station's carrier, which drifts, and comes and goes.
static void add_whistle(Noise *noise, Block *block) {
    double at = WHISTLE_DRIFT_HZ * block_time(block);
    double hertz = WHISTLE_HZ * exp2(WHISTLE_OCTAVES * wander(block->seed + PART_WHISTLE, at));
    double strength = 0.6 + 0.4 * wander(block->seed + PART_COUNT + PART_WHISTLE, 2 * at);
    Glide level = level_of(block, PART_WHISTLE, WHISTLE_PEAK * strength);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        noise->whistle_phase += fmin(hertz / block->rate, 0.45);
        add_to_all(block, i, glide_at(level, i) * sinf((float)(TAU * noise->whistle_phase)));
    }
    noise->whistle_phase -= floor(noise->whistle_phase);
}

// A click is as tall through a narrow band as through a wide one.
static double band_makeup(const Block *block) {
    return sqrt(OPEN_LOW_PASS_HZ / block->now.of[PART_LOW_PASS]);
}

// Dust in a groove: many faint ticks and a few pops, mostly on one wall, over the turntable's rumble.
static void add_crackle(Noise *noise, Block *block) {
    Random random = block_random(block, PART_CRACKLE);
    double amount = block->now.of[PART_CRACKLE];
    int at =
        block_chance(block, &random, amount * amount * MOST_CLICKS_A_SECOND) ? random_below(&random, BLOCK_LENGTH) : -1;
    float corner = one_pole_corner(RUMBLE_HZ, block->rate);
    for (int i = 0; i < BLOCK_LENGTH; i++) {
        if (i == at) {
            double size = pow(random_unit(&random), 6),
                   peak = CLICK_PEAK * sqrt(amount) * (0.04 + size) * band_makeup(block);
            noise->click_fall = (float)exp(-1 / (lerp(SHORTEST_CLICK, LONGEST_CLICK, size) * block->rate));
            for (int c = 0; c < block->channels; c++)
                noise->click[c] = (float)peak * signed_unit(&random);
        }
        float shake = one_pole_step(&noise->rumble[0], corner, signed_unit(&random));
        float rumble = (float)(RUMBLE_LEVEL * amount) * one_pole_step(&noise->rumble[1], corner, shake);
        for (int c = 0; c < block->channels; c++) {
            block->samples[c][i] += noise->click[c] + rumble;
            noise->click[c] = fabsf(noise->click[c]) < 1e-9f ? 0 : noise->click[c] * noise->click_fall;
        }
    }
}

// Far lightning: a shower of sparks that dies away.
static void add_static(Noise *noise, Block *block) {
    Random random = block_random(block, PART_STATIC);
    double amount = block->now.of[PART_STATIC];
    noise->crash = noise->crash < 1e-6 ? 0 : noise->crash * (1 - block_share(block, CRASH_SECONDS));
    if (block_chance(block, &random, amount * MOST_CRASHES_A_SECOND))
        noise->crash += CRASH_PEAK * amount * (0.15 + pow(random_unit(&random), 2)) * block->rate / HISS_RATE;
    for (int i = 0; noise->crash > 0 && i < BLOCK_LENGTH; i++)
        if (random_unit(&random) * block->rate < SPARKS_A_SECOND)
            add_to_all(block, i, (float)(noise->crash * random_normal(&random)));
}

// A bubble rings for some tens of cycles, and its pitch rises as it nears the surface.
static void add_bubbles(Noise *noise, Block *block) {
    Random random = block_random(block, PART_BUBBLES);
    double amount = block->now.of[PART_BUBBLES];
    double flurry = 1 + wander(block->seed + PART_BUBBLES, block_time(block));
    if (block_chance(block, &random, amount * flurry * flurry * MOST_BUBBLES_A_SECOND)) {
        double hertz = LOWEST_BUBBLE_HZ * exp2(BUBBLE_OCTAVES * random_unit(&random));
        double life = random_range(&random, 8, 18) / hertz * block->rate;
        double level = BUBBLE_PEAK * sqrt(amount) * random_range(&random, 0.15, 1);
        noise->bubbles[noise->next_bubble] =
            (Bubble){0, hertz, exp(0.16 / life), level, exp(-1 / life), random_below(&random, block->channels)};
        noise->next_bubble = (noise->next_bubble + 1) % MOST_BUBBLES;
    }
    for (Bubble *bubble = noise->bubbles; bubble < noise->bubbles + MOST_BUBBLES; bubble++)
        for (int i = 0; bubble->level > 1e-4 && i < BLOCK_LENGTH; i++) {
            float level = (float)bubble->level * sinf((float)(TAU * bubble->phase)) / 2;
            add_to_all(block, i, level);
            block->samples[bubble->channel][i] += level;
            bubble->phase += bubble->hertz / block->rate;
            bubble->hertz *= bubble->rise;
            bubble->level *= bubble->fall;
        }
}

static void squelch(Noise *noise, const Block *sound) {
    Block *block = &noise->block;
    double amount = block->now.of[PART_SQUELCH], was = noise->carrier;
    block_follow_peak(sound, &noise->peak);
    bool speaks = block_peak(sound) > SPEECH_SHARE_OF_PEAK * noise->peak;
    noise->has_spoken |= speaks;
    noise->quiet_seconds = speaks ? 0 : noise->quiet_seconds + block_seconds(block);
    bool is_open = noise->has_spoken && noise->quiet_seconds < KEY_HELD_SECONDS + BURST_SECONDS;
    if (is_open && noise->quiet_seconds > KEY_HELD_SECONDS) {
        double peak = amount * BURST_SHARE_OF_PEAK * noise->peak * sqrt(block->rate / HISS_RATE);
        add_white(block, block_random(block, PART_SQUELCH), glide_between(peak, peak));
    }
    noise->carrier = lerp(was, is_open ? 1 : 1 - amount + 1e-9, block_share(block, SQUELCH_EDGE_SECONDS));
    block_amplify(block, glide_between(was, noise->carrier));
}

void noise_run(Noise *noise, Block *block) {
    Block *own = &noise->block;
    const double *now = block->now.of;
    memcpy(own, block, offsetof(Block, samples));
    memset(own->samples, 0, (size_t)block->channels * sizeof own->samples[0]);
    if (now[PART_HISS] > 0)
        add_white(own, block_random(own, PART_HISS),
                  level_of(own, PART_HISS, HISS_RMS * sqrt(3 * own->rate / HISS_RATE)));
    if (now[PART_CRACKLE] > 0)
        add_crackle(noise, own);
    if (now[PART_STATIC] > 0)
        add_static(noise, own);
    if (now[PART_WHISTLE] > 0)
        add_whistle(noise, own);
    if (now[PART_BUBBLES] > 0)
        add_bubbles(noise, own);
    if (now[PART_HUM] > 0)
        add_hum(noise, own);
    if (now[PART_SQUELCH] > 0)
        squelch(noise, block);
    tone_narrow(own);
    tone_high_pass(&noise->high_pass, own);
    tone_low_pass(&noise->low_pass, own);
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++)
            block->samples[c][i] += own->samples[c][i];
}

double noise_tail_seconds(const PartValues *values) {
    return values->of[PART_SQUELCH] > 0 ? KEY_HELD_SECONDS + BURST_SECONDS + 10 * SQUELCH_EDGE_SECONDS : 0;
}
