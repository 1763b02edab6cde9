#include "audio/parts/sampler.h"

// The NES's 7-bit counter moves by two, so it has this many steps each way.
enum { DELTA_STEPS = 32 };
static const float DELTA_HEADROOM = 1.2f;   // over the peak; with less, it cannot follow speech
static const double EXCHANGE_CORNER = 0.45; // of the sample rate

// G.711: eight segments of 16 steps, each twice as coarse as the last.
static float mu_law(float level) {
    enum { FULL_SCALE = 8192, BIAS = 33, STEP_BITS = 4 };
    int biased = min_int((int)(fabsf(level) * FULL_SCALE + 0.5f) + BIAS, FULL_SCALE - 1);
    int shift = 31 - __builtin_clz((unsigned)biased) - STEP_BITS;
    int decoded = (biased >> shift << shift) + (1 << shift >> 1) - BIAS;
    return copysignf((float)decoded / FULL_SCALE, level);
}

// One bit says up or down. A game plays nothing between its samples, so in silence the counter rests.
static float delta_modulate(int *counter, float level, float step, bool is_silent) {
    if (!is_silent || *counter != 0)
        *counter = clamp_int(*counter + (level > (float)*counter * step ? 1 : -1), -DELTA_STEPS, DELTA_STEPS - 1);
    return (float)*counter * step;
}

static void filter_as_exchange(FilterChain *chain, Block *block) {
    double corner = EXCHANGE_CORNER * block->now.of[PART_SAMPLE_RATE], share = block->now.of[PART_MU_LAW];
    if (share > 0)
        tone_filter(chain, block, FILTER_LOW_PASS, corner / fmax(share, 0.01), MOST_POLES);
}

// Each output is the mean of the staircase over its time, so the file's own rate adds few aliases.
void sampler_run(Sampler *sampler, Block *block) {
    double hertz = block->now.of[PART_SAMPLE_RATE], pace = hertz / block->rate, phase = sampler->phase;
    float companded = (float)block->now.of[PART_MU_LAW], delta = (float)block->now.of[PART_DELTA];
    float wet = (float)clamp(4 * (1 - hertz / fmin(OPEN_SAMPLE_RATE, block->rate)), fmaxf(companded, delta), 1);
    if (delta == 0)
        pace = fmin(pace, 1);
    filter_as_exchange(&sampler->before, block);
    float step = block_follow_peak(block, &sampler->peak).start * DELTA_HEADROOM / DELTA_STEPS;
    bool is_silent = block_peak(block) < step / 2;
    for (int c = 0; c < block->channels; c++) {
        float last = sampler->channels[c].last, held = sampler->channels[c].held;
        phase = sampler->phase;
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            float level = block->samples[c][i], sum = 0, done = 0;
            phase += pace;
            while (phase >= 1) {
                phase--;
                float at = (float)(1 - phase / pace);
                sum += held * (at - done);
                done = at;
                held = last + at * (level - last);
                if (companded > 0)
                    held += companded * (mu_law(held) - held);
                if (delta > 0)
                    held += delta * (delta_modulate(&sampler->channels[c].counter, held, step, is_silent) - held);
            }
            block->samples[c][i] += wet * ((pace == 1 ? held : sum + held * (1 - done)) - level);
            last = level;
        }
        sampler->channels[c].last = last;
        sampler->channels[c].held = held;
    }
    sampler->phase = phase;
    filter_as_exchange(&sampler->after, block);
}

void sampler_cut_bits(Block *block, float ceiling) {
    float steps = exp2f((float)block->now.of[PART_BITS] - 1), most = floorf(steps * ceiling);
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++)
            block->samples[c][i] = clampf(rintf(block->samples[c][i] * steps), -most, most) / steps;
}
