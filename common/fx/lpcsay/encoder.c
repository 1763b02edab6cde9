#include "fx/lpcsay/encoder.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/lpcsay/envelope.h"
#include "fx/lpcsay/pitch.h"
#include "fx/lpcsay/search.h"

#include <string.h>

enum { PADDING = PITCH_REACH + FRAME_SAMPLES, NOISE_SAMPLES = 200, STOP_AND_PADDING_BITS = 11 };

#define RUMBLE_HZ 60.0
#define EMPHASIS 0.9375f     // a tilt, which spends the 8-bit output and the filter's ten poles on the formants
#define LOUD_RMS 500.0       // of the loud frames, on the lattice's scale
#define LOUD_RANK 0.95       // which frame that is, among the ones near the loudest
#define NEAR_LOUDEST 1e-4    // power
#define SILENCE 1e-5         // power, against the loud frames
#define NOISE_RANK 0.08      // the frames below this rank are taken for the background
#define NOISE_GATE 1.5       // a frame with less than this times the background's power is silent
#define NOISE_AT_MOST 0.1    // a background louder than this, against the loud frames, is the sound itself
#define DIGITAL_SILENCE 1e-9 // power, of full scale: the dither of 16 bits
#define HIGH_VOICE_RANK 0.2  // all but this share of a voice's periods should be within the chip's range

typedef struct {
    const Chip *chip;
    int count; // frames; the last is past the end of the sound
    float *samples;
    float *powers, *periods, *scratch; // for each frame, each half frame, and each half frame
    double loud, background;
} Analysis;

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// A second-order Butterworth high-pass, which starts as if the first sample had always been there.
static void remove_rumble(const float *in, size_t length, float *out) {
    double w = tan(TAU / 2 * RUMBLE_HZ / CHIP_RATE), gain = 1 / (1 + M_SQRT2 * w + w * w);
    double a1 = 2 * (w * w - 1) * gain, a2 = (1 - M_SQRT2 * w + w * w) * gain, x1 = length ? in[0] : 0, x2 = x1, y1 = 0,
           y2 = 0;
    for (size_t i = 0; i < length; i++) {
        double y = gain * (in[i] - 2 * x1 + x2) - a1 * y1 - a2 * y2;
        x2 = x1, x1 = in[i], y2 = y1, y1 = fabs(y) < 1e-12 ? 0 : y;
        out[i] = (float)y1;
    }
}

static void measure_levels(Analysis *analysis) {
    int count = analysis->count, audible = 0;
    for (int n = 0; n < count; n++) {
        const float *span = analysis->samples + (size_t)n * FRAME_SAMPLES;
        double sum = 0;
        for (int i = 0; i < FRAME_SAMPLES; i++)
            sum += (double)span[i] * span[i];
        analysis->powers[n] = analysis->scratch[n] = (float)(sum / FRAME_SAMPLES);
    }
    float *sorted = analysis->scratch;
    qsort(sorted, (size_t)count, sizeof *sorted, rising);
    // The very loudest frames may be a knock or a click.
    while (sorted[audible] < sorted[count - 1 - count / 50] * NEAR_LOUDEST)
        audible++;
    analysis->loud = sorted[audible + (int)((count - audible) * LOUD_RANK)];
    analysis->background = sorted[(int)(count * NOISE_RANK)];
    if (count < FRAMES_A_SECOND || analysis->background > analysis->loud * NOISE_AT_MOST)
        analysis->background = 0;
}

static void emphasise(Analysis *analysis) {
    for (size_t i = (size_t)analysis->count * FRAME_SAMPLES; i-- > 1;)
        analysis->samples[i] -= EMPHASIS * analysis->samples[i - 1];
}

static Spectrum background_spectrum(const Analysis *analysis) {
    Spectrum sum = {0}, pair[2];
    int taken = 0;
    for (int n = 0; n < analysis->count - 1 && taken < NOISE_SAMPLES; n++) {
        if (analysis->powers[n] >= analysis->background)
            continue;
        const float *middle = analysis->samples + (size_t)n * FRAME_SAMPLES + FRAME_SAMPLES / 2;
        spectrum_pair(middle, middle, pair);
        for (int i = 0; i < SPECTRUM_BINS; i++)
            sum.power[i] += pair[0].power[i];
        taken++;
    }
    for (int i = 0; taken && i < SPECTRUM_BINS; i++)
        sum.power[i] /= (float)taken;
    return sum;
}

// How much longer the periods must be to fit the chip.
static double lowering(const Analysis *analysis) {
    size_t voiced = 0;
    for (int i = 0; i < 2 * analysis->count; i++)
        if (analysis->periods[i] > 0)
            analysis->scratch[voiced++] = analysis->periods[i];
    qsort(analysis->scratch, voiced, sizeof(float), rising);
    return voiced ? fmax(1, analysis->chip->period[1] / analysis->scratch[(size_t)((double)voiced * HIGH_VOICE_RANK)])
                  : 1;
}

// Decides which frames sound, and their pitch. A span is voiced if its start or its middle is.
static bool lay_out_frames(Analysis *analysis, bool is_silent, Speech *speech, Error *error) {
    double stretch = lowering(analysis), gate = fmax(analysis->loud * SILENCE, analysis->background * NOISE_GATE);
    for (int n = 0; n < analysis->count; n++) {
        float *periods = analysis->periods + 2 * n;
        LpcFrame frame = {.energy = !is_silent && n < analysis->count - 1 && analysis->powers[n] > gate};
        periods[1] = periods[1] > 0 ? periods[1] : periods[0];
        if (frame.energy && periods[1] > 0) {
            periods[0] = periods[0] > 0 ? periods[0] : periods[1];
            frame.pitch = envelope_pitch(analysis->chip, periods[0] * stretch);
        }
        if (!speech_append(speech, frame, error))
            return false;
    }
    return true;
}

static bool analyse(Analysis *analysis, double bit_rate, Speech *speech, Error *error) {
    measure_levels(analysis);
    bool is_silent = analysis->loud < DIGITAL_SILENCE;
    if (!pitch_track(analysis->samples, 2 * analysis->count, fmax(analysis->loud, DIGITAL_SILENCE), analysis->periods,
                     error))
        return false;
    emphasise(analysis);
    measure_levels(analysis);
    if (!lay_out_frames(analysis, is_silent, speech, error))
        return false;
    float gain = (float)(LOUD_RMS / sqrt(fmax(analysis->loud, DIGITAL_SILENCE / 100)));
    for (size_t i = 0; i < (size_t)analysis->count * FRAME_SAMPLES; i++)
        analysis->samples[i] *= gain;
    // The rate is over the sound's own length, which is up to two frames less.
    double bits = bit_rate / FRAMES_A_SECOND * (analysis->count - 2) - STOP_AND_PADDING_BITS;
    SearchInput input = {analysis->chip, analysis->samples, analysis->periods, background_spectrum(analysis),
                         bits / analysis->count};
    return search_frames(&input, speech_frames(speech), analysis->count, error) && speech_end(speech, error);
}

bool encoder_analyse(Sound *sound, double bit_rate, Speech *speech, Error *error) {
    size_t length = sound_length(sound), count = (length + FRAME_SAMPLES - 1) / FRAME_SAMPLES + 1;
    float *padded = memory_zeroed(count * FRAME_SAMPLES + 2 * PADDING, sizeof(float), error);
    float *measures = padded ? memory_zeroed(5 * count, sizeof(float), error) : NULL;
    bool ok = measures;
    if (ok) {
        Analysis analysis = {speech->chip, (int)count,       padded + PADDING,
                             measures,     measures + count, measures + 3 * count};
        remove_rumble(sound_samples(sound), length, analysis.samples);
        sound_free(sound);
        ok = analyse(&analysis, bit_rate, speech, error);
    }
    free(measures);
    free(padded);
    return ok;
}
