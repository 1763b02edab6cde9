#include "audio/beats/envelope.h"

#include "base/array.h"
#include "base/memory.h"

// Chords need finer bins than onsets do, and only the low notes; so they are taken from every eighth sample.
enum { WINDOW = 1024, HOP = ENVELOPE_SOUND_RATE / ENVELOPE_RATE, CHORD_STEP = 8 };
enum { CHORD_SOUND_RATE = ENVELOPE_SOUND_RATE / CHORD_STEP, CHORD_HOP = CHORD_SOUND_RATE / CHORD_RATE };
static const double LOWEST_HZ = 30, HIGHEST_HZ = 11000, BASS_TOP_HZ = 60, SNARE_FROM_HZ = 1500, SNARE_TO_HZ = 6000;
static const double CHORD_FROM_HZ = 50, CHORD_BASS_TOP_HZ = 200, CHORD_TOP_HZ = 1500;

// Amplitudes are heard as logarithms down to this share of the song's mean.
static const float QUIET_SHARE = 0.1f;

// A rise is measured against this many points before.
enum { RISE_POINTS = 2 };

typedef struct {
    float amplitudes[ENVELOPE_BANDS];
} Bands;

struct EnvelopeMaker {
    FftPlan plan;
    float window[WINDOW];
    int band_edges[ENVELOPE_BANDS + 1]; // bins
    Biquad smoothing[2];
    int64_t samples;
    Sound waiting, chord_waiting; // each begins half a window before its next point
    Bands *bands;
    int band_count;
    ChordPoint *chords;
    int chord_count;
};

static double bin_hertz(int bin) {
    return (double)bin * ENVELOPE_SOUND_RATE / WINDOW;
}

// The bands are even in mels, and a bin wide at least.
EnvelopeMaker *envelope_begin(Error *error) {
    EnvelopeMaker *maker = memory_zeroed(1, sizeof *maker, error);
    if (!maker)
        return NULL;
    fft_plan(&maker->plan, WINDOW);
    for (int i = 0; i < WINDOW; i++)
        maker->window[i] = (float)(0.5 - 0.5 * cos(TAU * i / WINDOW));
    for (int i = 0; i <= ENVELOPE_BANDS; i++) {
        double hertz = 700 * expm1(lerp(log1p(LOWEST_HZ / 700), log1p(HIGHEST_HZ / 700), (double)i / ENVELOPE_BANDS));
        maker->band_edges[i] = max_int((int)lround(hertz / bin_hertz(1)), i > 0 ? maker->band_edges[i - 1] + 1 : 1);
    }
    maker->smoothing[0] = maker->smoothing[1] = biquad_make(FILTER_LOW_PASS, CHORD_TOP_HZ, ENVELOPE_SOUND_RATE);
    maker->waiting.channels = maker->chord_waiting.channels = 1;
    if (sound_extend(&maker->waiting, WINDOW / 2, error) && sound_extend(&maker->chord_waiting, WINDOW / 2, error))
        return maker;
    envelope_finish(maker, false, NULL, error);
    return NULL;
}

static bool add_bands(EnvelopeMaker *maker, const float *power, Error *error) {
    Bands *bands = ARRAY_PUSH(maker->bands, maker->band_count, error);
    for (int i = 0; bands && i < ENVELOPE_BANDS; i++) {
        float sum = 0;
        for (int bin = maker->band_edges[i]; bin < maker->band_edges[i + 1]; bin++)
            sum += power[bin];
        bands->amplitudes[i] = sqrtf(sum) / WINDOW;
    }
    return bands;
}

// Only peaks count, since drums fill the bins between them.
static bool add_chord(EnvelopeMaker *maker, const float *power, Error *error) {
    ChordPoint *chord = ARRAY_PUSH(maker->chords, maker->chord_count, error);
    double step = bin_hertz(1) / CHORD_STEP;
    for (int bin = (int)(CHORD_FROM_HZ / step); chord && bin * step < CHORD_TOP_HZ; bin++) {
        if (power[bin] <= power[bin - 1] || power[bin] < power[bin + 1])
            continue;
        float below = sqrtf(power[bin - 1]), peak = sqrtf(power[bin]), above = sqrtf(power[bin + 1]);
        double hertz = (bin + 2 * (above - below) / (below + 2 * peak + above)) * step;
        int pitch = wrap_int((int)lround(PITCH_CLASSES * log2(hertz / 440)), PITCH_CLASSES);
        (hertz < CHORD_BASS_TOP_HZ ? chord->bass : chord->upper)[pitch] += peak / WINDOW;
    }
    return chord;
}

// Two windows share each transform.
static bool take_windows(EnvelopeMaker *maker, Sound *waiting, size_t hop,
                         bool (*add)(EnvelopeMaker *, const float *, Error *), Error *error) {
    size_t at = 0;
    for (; at + hop + WINDOW <= sound_length(waiting); at += 2 * hop) {
        const float *samples = sound_samples(waiting) + at;
        FftValue values[WINDOW];
        float powers[2][WINDOW / 2 + 1];
        for (size_t i = 0; i < WINDOW; i++)
            values[maker->plan.reversed[i]] =
                (FftValue){samples[i] * maker->window[i], samples[hop + i] * maker->window[i]};
        fft_transform(&maker->plan, values);
        fft_power_pair(&maker->plan, values, powers[0], powers[1]);
        if (!add(maker, powers[0], error) || !add(maker, powers[1], error))
            return false;
    }
    sound_drop_start(waiting, at);
    return true;
}

bool envelope_add(EnvelopeMaker *maker, const float *samples, size_t count, Error *error) {
    size_t low_count = (size_t)((maker->samples + (int64_t)count) / CHORD_STEP - maker->samples / CHORD_STEP);
    size_t low_at = sound_length(&maker->chord_waiting), at = sound_length(&maker->waiting);
    if (!sound_pad(&maker->waiting, at + count, error) || !sound_pad(&maker->chord_waiting, low_at + low_count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        float sample = isfinite(samples[i]) ? clampf(samples[i], -16, 16) : 0;
        double low = biquad_step(&maker->smoothing[1], biquad_step(&maker->smoothing[0], sample));
        sound_samples(&maker->waiting)[at + i] = sample;
        if (++maker->samples % CHORD_STEP == 0)
            sound_samples(&maker->chord_waiting)[low_at++] = (float)low;
    }
    return take_windows(maker, &maker->waiting, HOP, add_bands, error) &&
           take_windows(maker, &maker->chord_waiting, CHORD_HOP, add_chord, error);
}

static float mean_amplitude(const EnvelopeMaker *maker) {
    double sum = 0;
    for (int n = 0; n < maker->band_count; n++)
        for (int i = 0; i < ENVELOPE_BANDS; i++)
            sum += maker->bands[n].amplitudes[i];
    return (float)(sum / max_int(maker->band_count * ENVELOPE_BANDS, 1));
}

static EnvelopePoint point_of(const EnvelopeMaker *maker, int index, float quiet) {
    static const Bands silence;
    const Bands *now = &maker->bands[index], *before = index >= RISE_POINTS ? now - RISE_POINTS : &silence;
    EnvelopePoint point = {0};
    for (int i = 0; i < ENVELOPE_BANDS; i++) {
        float amplitude = now->amplitudes[i], rise = amplitude - before->amplitudes[i];
        double hertz = bin_hertz(maker->band_edges[i]);
        point.power += amplitude * amplitude;
        if (rise <= 0)
            continue;
        point.onset += logf((amplitude + quiet) / (before->amplitudes[i] + quiet)) / ENVELOPE_BANDS;
        point.bass += hertz < BASS_TOP_HZ ? rise : 0;
        point.snare += hertz > SNARE_FROM_HZ && hertz < SNARE_TO_HZ ? rise : 0;
    }
    return point;
}

static bool fill_envelope(EnvelopeMaker *maker, Envelope *envelope, Error *error) {
    static const float silence[CHORD_STEP * (WINDOW + CHORD_HOP)];
    int count = (int)(maker->samples / HOP);
    if (!envelope_add(maker, silence, sizeof silence / sizeof *silence, error))
        return false;
    envelope->points = memory_zeroed((size_t)count + 1, sizeof *envelope->points, error);
    if (!envelope->points)
        return false;
    float quiet = QUIET_SHARE * mean_amplitude(maker) + 1e-6f;
    for (; envelope->count < count; envelope->count++)
        envelope->points[envelope->count] = point_of(maker, envelope->count, quiet);
    envelope->chords = maker->chords;
    envelope->chord_count = maker->chord_count;
    maker->chords = NULL;
    return true;
}

bool envelope_finish(EnvelopeMaker *maker, bool ok, Envelope *envelope, Error *error) {
    if (!maker)
        return false;
    ok = ok && fill_envelope(maker, envelope, error);
    sound_free(&maker->waiting);
    sound_free(&maker->chord_waiting);
    free(maker->bands);
    free(maker->chords);
    free(maker);
    return ok;
}

void envelope_free(Envelope *envelope) {
    free(envelope->points);
    free(envelope->chords);
}
