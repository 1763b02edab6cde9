#include "audio/loudness.h"

#include "audio/resampler.h"
#include "base/maths.h"
#include "base/memory.h"

#include <ebur128.h>
#include <string.h>

enum { STEP_LENGTH = 32, TRUE_PEAK_RATE = 192000, MOST_TRIES = 12, MOST_CHANNELS = 2 };
#define WINDOW_SECONDS 0.4
#define CEILING_DB (-1.3) // meters differ by a little on the true peak
#define NEAR_ENOUGH_LU 0.05
#define TOLERANCE_LU 0.3
#define HIDDEN_PEAK_DB 7.0 // the most that we take a peak between samples to stand above them

typedef struct {
    double most_db; // that a peak is held down by
    double attack_db_a_second, release_db_a_second;
} Grip;

// A gain that moves fast would distort a tone, but goes unheard on clicks, whose peaks stand far above their loudness.
static const Grip TONE_GRIP = {15, 6000, 300}, CLICK_GRIP = {40, 20000, 10000};
#define CLICK_CREST_DB 16.0

// The sound is cut into steps. The gain is given at each step's start, and moves in a line to the next.
typedef struct {
    Sound *sound;
    size_t steps;
    Grip grip;
    float *peaks; // of each step
    float *gains; // one more than steps
} Limiter;

static double from_db(double decibels) {
    return pow(10, decibels / 20);
}

static size_t length_of_step(const Limiter *limiter, size_t step) {
    size_t left = sound_length(limiter->sound) - step * STEP_LENGTH;
    return left < STEP_LENGTH ? left : STEP_LENGTH;
}

// `values` are the sound's from value `first` on, with `per_step` of them in a step.
static void raise_peaks(Limiter *limiter, const float *values, size_t count, size_t first, size_t per_step) {
    for (size_t i = 0; i < count;) {
        size_t step = (first + i) / per_step, end = (step + 1) * per_step - first;
        float *peak = &limiter->peaks[step < limiter->steps ? step : limiter->steps - 1], top = *peak;
        for (; i < end && i < count; i++)
            top = fabsf(values[i]) > top ? fabsf(values[i]) : top;
        *peak = top;
    }
}

static bool add_true_peaks(Limiter *limiter, Error *error) {
    enum { BLOCK_LENGTH = 4096 };
    const Sound *sound = limiter->sound;
    int times = max_int(divide_up(TRUE_PEAK_RATE, sound->rate), 2);
    size_t channels = (size_t)sound->channels, length = sound_length(sound), done = 0, seen = 0;
    Sound fine = {.rate = sound->rate * times, .channels = sound->channels};
    Resampler resampler;
    bool ok = resampler_open(&resampler, sound->rate, &fine, error);
    for (size_t count = 1; ok && count > 0; done += count) {
        count = length - done < BLOCK_LENGTH ? length - done : BLOCK_LENGTH;
        fine.samples.size = 0;
        ok = resampler_feed(&resampler, count ? sound_samples(sound) + done * channels : NULL, count, error);
        size_t made = sound_length(&fine) * channels;
        raise_peaks(limiter, sound_samples(&fine), made, seen, STEP_LENGTH * channels * (size_t)times);
        seen += made;
    }
    resampler_close(&resampler);
    sound_free(&fine);
    return ok;
}

static double highest_peak_db(const Limiter *limiter) {
    float top = 0;
    for (size_t i = 0; i < limiter->steps; i++)
        top = fmaxf(top, limiter->peaks[i]);
    return 20 * log10f(top);
}

static void limit_slopes(Limiter *limiter) {
    double step_seconds = (double)STEP_LENGTH / limiter->sound->rate;
    float attack = (float)from_db(limiter->grip.attack_db_a_second * step_seconds);
    float release = (float)from_db(limiter->grip.release_db_a_second * step_seconds), *gains = limiter->gains;
    for (size_t i = 1; i <= limiter->steps; i++)
        gains[i] = fminf(gains[i], gains[i - 1] * release);
    for (size_t i = limiter->steps; i > 0; i--)
        gains[i - 1] = fminf(gains[i - 1], gains[i] * attack);
}

static void plan_gains(Limiter *limiter, double gain_db, double ceiling_db) {
    float gain = (float)from_db(gain_db), ceiling = (float)from_db(ceiling_db), *gains = limiter->gains;
    gains[0] = gain;
    for (size_t i = 0; i < limiter->steps; i++) {
        gains[i + 1] = limiter->peaks[i] * gain > ceiling ? ceiling / limiter->peaks[i] : gain;
        gains[i] = fminf(gains[i], gains[i + 1]);
    }
    limit_slopes(limiter);
    if (limiter->sound->is_loop) {
        gains[0] = gains[limiter->steps] = fminf(gains[0], gains[limiter->steps]);
        limit_slopes(limiter);
    }
}

static void apply_step(const Limiter *limiter, size_t step, float *out) {
    size_t channels = (size_t)limiter->sound->channels, length = length_of_step(limiter, step);
    const float *in = sound_samples(limiter->sound) + step * STEP_LENGTH * channels;
    float gain = limiter->gains[step], slope = (limiter->gains[step + 1] - gain) / (float)length;
    for (size_t i = 0; i < length; i++)
        for (size_t channel = 0; channel < channels; channel++)
            out[i * channels + channel] = in[i * channels + channel] * (gain + slope * (float)i);
}

// Of the sound under the planned gains.
static bool measure(const Limiter *limiter, double *lufs, Error *error) {
    const Sound *sound = limiter->sound;
    ebur128_state *meter = ebur128_init((unsigned)sound->channels, (unsigned long)sound->rate, EBUR128_MODE_I);
    if (!meter)
        return FAIL(error, "out of memory");
    float block[STEP_LENGTH * MOST_CHANNELS];
    int fault = 0;
    for (size_t step = 0; step < limiter->steps; step++) {
        apply_step(limiter, step, block);
        fault |= ebur128_add_frames_float(meter, block, length_of_step(limiter, step));
    }
    memset(block, 0, sizeof block);
    for (size_t fed = sound_length(sound); (double)fed < WINDOW_SECONDS * sound->rate + STEP_LENGTH; fed += STEP_LENGTH)
        fault |= ebur128_add_frames_float(meter, block, STEP_LENGTH);
    fault |= ebur128_loudness_global(meter, lufs);
    ebur128_destroy(&meter);
    return !fault || FAIL(error, "out of memory");
}

// Limiting and the meter's gates both bend the line from gain to loudness, so the gain is found by secants.
static bool search_gain(Limiter *limiter, double target, double gain_db, Error *error) {
    double most_db = CEILING_DB + limiter->grip.most_db - highest_peak_db(limiter);
    double lufs = NAN, last_lufs = NAN, last_db = NAN;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        gain_db = fmin(gain_db, most_db);
        plan_gains(limiter, gain_db, CEILING_DB);
        if (!measure(limiter, &lufs, error))
            return false;
        if (fabs(lufs - target) < NEAR_ENOUGH_LU || (gain_db == most_db && lufs < target))
            break;
        double slope = tries > 0 ? clamp((lufs - last_lufs) / (gain_db - last_db), 0.1, 1) : 1;
        last_lufs = lufs;
        last_db = gain_db;
        gain_db += (target - lufs) / slope;
    }
    return lufs > target - TOLERANCE_LU ||
           FAIL_BECAUSE(error, CAUSE_LOUDNESS, "cannot reach %g LUFS with a true peak under -1 dB; the most is %.1f",
                        target, floor(lufs * 10) / 10);
}

static bool find_gains(Limiter *limiter, double target, Error *error) {
    const Sound *sound = limiter->sound;
    size_t channels = (size_t)sound->channels;
    raise_peaks(limiter, sound_samples(sound), sound_length(sound) * channels, 0, STEP_LENGTH * channels);
    // The first measure is at full scale, well clear of the meter's gate for silence.
    double peak_db = highest_peak_db(limiter), lufs = -INFINITY;
    if (isfinite(peak_db)) {
        plan_gains(limiter, -peak_db, INFINITY);
        if (!measure(limiter, &lufs, error))
            return false;
    }
    if (!isfinite(lufs))
        return FAIL_BECAUSE(error, CAUSE_LOUDNESS, "cannot reach %g LUFS: the sound is silent", target);
    if (-lufs > CLICK_CREST_DB)
        limiter->grip = CLICK_GRIP;
    bool nears_ceiling = target - lufs + HIDDEN_PEAK_DB > CEILING_DB;
    return (!nears_ceiling || add_true_peaks(limiter, error)) &&
           search_gain(limiter, target, target - lufs - peak_db, error);
}

bool loudness_set(Sound *sound, double lufs, Error *error) {
    if (sound->channels > MOST_CHANNELS)
        return FAIL(error, "cannot set the loudness of %d channels", sound->channels);
    Limiter limiter = {sound, (sound_length(sound) + STEP_LENGTH - 1) / STEP_LENGTH, TONE_GRIP};
    limiter.peaks = memory_zeroed(2 * limiter.steps + 1, sizeof(float), error);
    if (!limiter.peaks)
        return false;
    limiter.gains = limiter.peaks + limiter.steps;
    bool ok = find_gains(&limiter, lufs, error);
    for (size_t step = 0; ok && step < limiter.steps; step++)
        apply_step(&limiter, step, sound_samples(sound) + step * STEP_LENGTH * (size_t)sound->channels);
    free(limiter.peaks);
    return ok;
}
