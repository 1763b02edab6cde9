#include "audio/parts/vocoder.h"

#include <string.h>

// A frame's values are reached at its end, so that is the middle of what is studied.
enum { STUDIED = 2 * FRAME_SAMPLES, WINDOW = 256, SHORTEST_PERIOD = 16, LONGEST_PERIOD = 159, GATE_REACH = 32 };
enum { CORNER_HZ = 3700, SPARE_SAMPLES = 4 };
static const float EMPHASIS = 0.9f; // makes up for the dull chirp that drives the chip
static const float VOICED_LIKENESS = 0.5f, STILL_VOICED_LIKENESS = 0.35f, LONG_PERIOD_PENALTY = 0.2f;
static const float LOUDEST_RMS = 0.22f; // of the chip's full scale, which leaves room for its peaks
static const float LEAST_LOUDEST = 0.003f, LOUDEST_FALL = 0.996f, GATE_MARGIN = 2;

static const Chip *const chip = &chip_models[CHIP_TMS5220];

bool vocoder_open(Vocoder *vocoder, const Block *block, Error *error) {
    vocoder->delay = block_delay(block, (double)(STUDIED + SPARE_SAMPLES) / CHIP_RATE);
    vocoder->chip = chip_start(chip);
    vocoder->scratch.rate = block->rate;
    vocoder->scratch.channels = 1;
    return delay_bank_open(&vocoder->past, block->channels, vocoder->delay, error);
}

static float *ring_at(float ring[VOCODER_RING], int64_t number) {
    return &ring[number & (VOCODER_RING - 1)];
}

static float dot(const float *a, const float *b, int count) {
    enum { LANES = 8 };
    float sums[LANES] = {0}, sum = 0;
    int i = 0;
    for (; i + LANES <= count; i += LANES)
        for (int lane = 0; lane < LANES; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (; i < count; i++)
        sum += a[i] * b[i];
    for (int lane = 0; lane < LANES; lane++)
        sum += sums[lane];
    return sum;
}

// By the normalised correlation of the low partials; 0 if there is none.
static int find_period(const float samples[STUDIED], int last_period) {
    float low[STUDIED], state = 0, best_score = 0, best_likeness = 0;
    for (int i = 0; i < STUDIED; i++)
        low[i] = one_pole_step(&state, 0.4f, samples[i]);
    float likeness[LONGEST_PERIOD + 2];
    int count = STUDIED - LONGEST_PERIOD - 1, best = 0;
    for (int period = SHORTEST_PERIOD - 1; period <= LONGEST_PERIOD + 1; period++) {
        const float *early = low + (STUDIED - count - period) / 2, *late = early + period;
        likeness[period] = 2 * dot(early, late, count) / (dot(early, early, count) + dot(late, late, count) + 1e-12f);
    }
    for (int period = SHORTEST_PERIOD; period <= LONGEST_PERIOD; period++) {
        bool is_peak = likeness[period] >= likeness[period - 1] && likeness[period] >= likeness[period + 1];
        float score = likeness[period] - LONG_PERIOD_PENALTY * (float)period / LONGEST_PERIOD;
        if (is_peak && score > best_score) {
            best_score = score;
            best_likeness = likeness[period];
            best = period;
        }
    }
    return best_likeness > (last_period ? STILL_VOICED_LIKENESS : VOICED_LIKENESS) ? best : 0;
}

static uint8_t nearest(const int16_t *table, int first, int end, double value) {
    int best = first;
    for (int i = first; i < end; i++)
        best = fabs(table[i] - value) < fabs(table[best] - value) ? i : best;
    return (uint8_t)best;
}

// Levinson's recursion gives the reflection coefficients. Returns the RMS of the sound.
static float fit_filter(const float samples[STUDIED], LpcFrame *frame) {
    const float *middle = samples + (STUDIED - WINDOW) / 2;
    float windowed[WINDOW], power = 0, weight = 0;
    for (int i = 0; i < WINDOW; i++) {
        float hann = 0.5f - 0.5f * cosf((float)TAU * ((float)i + 0.5f) / WINDOW);
        windowed[i] = hann * (middle[i] - (frame->pitch ? EMPHASIS : 0) * middle[i - 1]);
        power += hann * middle[i] * middle[i];
        weight += hann;
    }
    double correlation[ORDER + 1], predictor[ORDER + 1] = {1};
    for (int lag = 0; lag <= ORDER; lag++)
        correlation[lag] = dot(windowed, windowed + lag, WINDOW - lag);
    double residue = correlation[0] * 1.0005 + 1e-12;
    for (int order = 1; order <= ORDER; order++) {
        double sum = 0, before[ORDER + 1];
        for (int i = 0; i < order; i++)
            sum += predictor[i] * correlation[order - i];
        double reflection = clamp(-sum / residue, -0.999, 0.999);
        memcpy(before, predictor, sizeof before);
        for (int i = 1; i <= order; i++)
            predictor[i] += reflection * before[order - i];
        residue *= 1 - reflection * reflection;
        frame->k[order - 1] = nearest(chip->k[order - 1], 0, 1 << chip_k_bits[order - 1], reflection * K_ONE);
    }
    return sqrtf(power / weight);
}

// What the chip would give at an energy of 1, as a share of its full scale.
static double unit_rms(const LpcFrame *frame) {
    enum { CHIP_SCALE = 8 * 2048 };
    float memory[ORDER + 1] = {0}, power = 0;
    int order = frame->pitch ? ORDER : UNVOICED_ORDER, period = chip->period[frame->pitch];
    unsigned noise = 1;
    for (int n = 0; n < STUDIED; n++) {
        float forward = (float)(period ? chip->chirp[min_int(n % period, CHIRP_SAMPLES - 1)]
                                       : NOISE_LEVEL * chip_next_noise(&noise));
        for (int i = order - 1; i >= 0; i--) {
            float reflection = (float)chip->k[i][frame->k[i]] / K_ONE;
            forward -= reflection * memory[i];
            memory[i + 1] = memory[i] + reflection * forward;
        }
        memory[0] = forward;
        power += forward * forward;
    }
    return sqrt((double)power / STUDIED) / CHIP_SCALE;
}

// The chip spreads a sudden sound over whole frames. This holds it down where the input is much quieter than the frame.
static float gate(Vocoder *vocoder, int64_t number, float frame_rms) {
    float power = 0;
    for (int i = 1 - GATE_REACH; i < GATE_REACH; i++) {
        float sample = *ring_at(vocoder->input, number + i);
        power += sample * sample * (float)(GATE_REACH - (i < 0 ? -i : i));
    }
    return fminf(GATE_MARGIN * sqrtf(power) / GATE_REACH / (frame_rms + 1e-9f), 1);
}

// The chip has 8 bits, so it speaks at its best level, which is undone afterwards.
static void speak_frame(Vocoder *vocoder) {
    float samples[STUDIED];
    for (int i = 0; i < STUDIED; i++)
        samples[i] = *ring_at(vocoder->input, vocoder->spoken + i);
    vocoder->period = find_period(samples, vocoder->period);
    LpcFrame frame = {.pitch = vocoder->period ? nearest(chip->period, 1, 1 << chip->pitch_bits, vocoder->period) : 0};
    float rms = fit_filter(samples, &frame), was = vocoder->loudest;
    vocoder->loudest = fmaxf(fmaxf(was * LOUDEST_FALL, LEAST_LOUDEST), rms);
    frame.energy = nearest(chip->energy, 0, ENERGY_STOP, rms / vocoder->loudest * LOUDEST_RMS / unit_rms(&frame));
    // After silence the chip takes a frame to start, so it idles instead, and the gate keeps it quiet.
    frame.energy = (uint8_t)max_int(frame.energy, 1);
    int8_t spoken[FRAME_SAMPLES];
    chip_play(chip, &vocoder->chip, &frame, spoken);
    float power = 0;
    for (int i = 0; i < FRAME_SAMPLES; i++) {
        samples[i] =
            (float)(spoken[i] * lerp(was, vocoder->loudest, (double)i / FRAME_SAMPLES) / LOUDEST_RMS / -INT8_MIN);
        power += samples[i] * samples[i];
    }
    for (int i = 0; i < FRAME_SAMPLES; i++, vocoder->spoken++)
        *ring_at(vocoder->output, vocoder->spoken) =
            samples[i] * gate(vocoder, vocoder->spoken, sqrtf(power / FRAME_SAMPLES));
}

static void hear(Vocoder *vocoder, int64_t position, float sample) {
    int64_t rate = vocoder->scratch.rate;
    for (; vocoder->heard * rate <= position * CHIP_RATE; vocoder->heard++) {
        float back = (float)(position * CHIP_RATE - vocoder->heard * rate) / CHIP_RATE;
        *ring_at(vocoder->input, vocoder->heard) = sample + back * (vocoder->last - sample);
    }
    vocoder->last = sample;
    if (vocoder->heard >= vocoder->spoken + STUDIED)
        speak_frame(vocoder);
}

static float spoken_at(Vocoder *vocoder, int64_t position) {
    double place = (double)position * CHIP_RATE / vocoder->scratch.rate, whole = floor(place);
    return (float)lerp(*ring_at(vocoder->output, (int64_t)whole), *ring_at(vocoder->output, (int64_t)whole + 1),
                       place - whole);
}

void vocoder_run(Vocoder *vocoder, Block *block) {
    float *voice = vocoder->scratch.samples[0];
    block_mean(block, voice);
    tone_filter(&vocoder->before, &vocoder->scratch, FILTER_LOW_PASS, CORNER_HZ, MOST_POLES);
    for (int i = 0; i < BLOCK_LENGTH; i++, vocoder->position++) {
        hear(vocoder, vocoder->position, voice[i]);
        voice[i] = spoken_at(vocoder, vocoder->position - vocoder->delay);
    }
    // The chirp is all on one side of zero.
    tone_filter(&vocoder->after, &vocoder->scratch, FILTER_HIGH_PASS, 4 * OPEN_HIGH_PASS_HZ, 2);
    Glide share = block_glide(block, PART_CHIP);
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++) {
            float dry = delay_oldest(&vocoder->past.lines[c]);
            delay_push(&vocoder->past.lines[c], block->samples[c][i]);
            block->samples[c][i] = dry + glide_at(share, i) * (voice[i] - dry);
        }
}
