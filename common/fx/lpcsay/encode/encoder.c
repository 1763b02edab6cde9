#include "fx/lpcsay/encode/encoder.h"

#include "audio/filter.h"
#include "base/maths.h"
#include "base/memory.h"
#include "fx/lpcsay/encode/envelope.h"
#include "fx/lpcsay/encode/listen.h"
#include "fx/lpcsay/encode/pitch.h"
#include "fx/lpcsay/encode/search.h"

#include <string.h>

enum { PADDING = PITCH_REACH + FRAME_SAMPLES, NOISE_SAMPLES = 200, STOP_AND_PADDING_BITS = 11 };

#define RUMBLE_HZ 60.0
#define EMPHASIS 0.9375f        // a tilt, which spends the 8-bit output and the filter's ten poles on the formants
#define LOUD_RMS 500.0          // of the loud frames, on the lattice's scale
#define RECORDING_EMPHASIS 0.6f // more would leave a high voice's lowest harmonics under the output's noise

// Talkie's voice is at most a sixth as strong as the chip's, so it needs more of its filter's gain at the low end.
#define TALKIE_EMPHASIS 0.4f
#define TALKIE_LOUD_RMS 260.0

#define HISS_HZ 1000.0f
#define HISS_SHARE 0.3f      // a moment of a track with less than this share of its power below HISS_HZ is unvoiced
#define FAINT_END 2e-3       // power, against the loud frames
#define FAINT_HISS 2e-4      // the same for a hiss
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
    int count;                         // frames; the last is past the end of the sound
    float *samples;                    // of a recording
    const VoiceTrack *track;           // or this
    float tilt[SPECTRUM_BINS];         // the emphasis and the gain, for a track
    float *powers, *periods, *scratch; // for each frame, each half frame, and each half frame
    double loud, background;
} Analysis;

static float emphasis_for(const Analysis *analysis) {
    if (analysis->chip->is_talkie)
        return TALKIE_EMPHASIS;
    return analysis->track ? EMPHASIS : RECORDING_EMPHASIS;
}

static double gain_for(const Analysis *analysis) {
    double rms = analysis->chip->is_talkie ? TALKIE_LOUD_RMS : LOUD_RMS;
    return rms / sqrt(fmax(analysis->loud, DIGITAL_SILENCE / 100));
}

static int rising(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// A second-order Butterworth high-pass, which starts as if the first sample had always been there.
static void remove_rumble(const float *in, size_t length, float *out) {
    Biquad filter = biquad_make(FILTER_HIGH_PASS, RUMBLE_HZ, CHIP_RATE);
    filter.x1 = filter.x2 = length ? in[0] : 0;
    for (size_t i = 0; i < length; i++)
        out[i] = (float)biquad_step(&filter, in[i]);
}

// Finds the loud and the background levels from the frames' powers.
static void rank_levels(Analysis *analysis) {
    int count = analysis->count, audible = 0;
    float *sorted = memcpy(analysis->scratch, analysis->powers, (size_t)count * sizeof(float));
    qsort(sorted, (size_t)count, sizeof *sorted, rising);
    // The very loudest frames may be a knock or a click.
    while (sorted[audible] < sorted[count - 1 - count / 50] * NEAR_LOUDEST)
        audible++;
    analysis->loud = sorted[audible + (int)((count - audible) * LOUD_RANK)];
    analysis->background = sorted[(int)(count * NOISE_RANK)];
    if (count < FRAMES_A_SECOND || analysis->background > analysis->loud * NOISE_AT_MOST)
        analysis->background = 0;
}

static void measure_levels(Analysis *analysis) {
    for (int n = 0; n < analysis->count; n++) {
        const float *span = analysis->samples + (size_t)n * FRAME_SAMPLES;
        double sum = 0;
        for (int i = 0; i < FRAME_SAMPLES; i++)
            sum += (double)span[i] * span[i];
        analysis->powers[n] = (float)(sum / FRAME_SAMPLES);
    }
    rank_levels(analysis);
}

static void emphasise(Analysis *analysis) {
    for (size_t i = (size_t)analysis->count * FRAME_SAMPLES; i-- > 1;)
        analysis->samples[i] -= emphasis_for(analysis) * analysis->samples[i - 1];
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
            frame.pitch = envelope_pitch(
                analysis->chip, (analysis->chip->is_talkie ? (periods[0] + periods[1]) / 2 : periods[0]) * stretch);
        }
        if (!speech_append(speech, frame, error))
            return false;
    }
    return true;
}

static void recording_spectra(const void *source, int span, Spectrum out[2]) {
    const Analysis *analysis = source;
    const float *start = analysis->samples + (size_t)span * FRAME_SAMPLES;
    spectrum_pair(start + FRAME_SAMPLES / 4, start + 3 * FRAME_SAMPLES / 4, out);
}

static void track_spectra(const void *source, int span, Spectrum out[2]) {
    const Analysis *analysis = source;
    for (int half = 0; half < 2; half++) {
        int moment = 2 * span + half;
        out[half] = (Spectrum){0};
        if (moment >= analysis->track->count || analysis->track->moments[moment].is_pause)
            continue;
        voice_track_spectrum(&analysis->track->moments[moment], &out[half]);
        for (int i = 0; i < SPECTRUM_BINS; i++)
            out[half].power[i] *= analysis->tilt[i];
    }
}

// Text for a chip is not listened to: the search predicts the chip well, and flite's speed is the aim there.
static bool choose_frames(const Analysis *analysis, double bit_rate, Speech *speech, Error *error) {
    // The rate is over the sound's own length, which is up to two frames less.
    double bits = bit_rate / FRAMES_A_SECOND * max_int(analysis->count - 2, 1) - STOP_AND_PADDING_BITS;
    SearchInput input = {.chip = analysis->chip,
                         .is_recording = !analysis->track,
                         .source = analysis,
                         .spectra = analysis->track ? track_spectra : recording_spectra,
                         .periods = analysis->periods,
                         .bits_a_frame = bits / analysis->count};
    if (input.is_recording)
        input.noise = background_spectrum(analysis);
    if (!search_frames(&input, speech->frames, analysis->count, error))
        return false;
    bool listens = input.is_recording || input.chip->is_talkie;
    if (listens && !listen_refine(&input, speech->frames, analysis->count, error))
        return false;
    return speech_end(speech, error);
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
    float gain = (float)gain_for(analysis);
    for (size_t i = 0; i < (size_t)analysis->count * FRAME_SAMPLES; i++)
        analysis->samples[i] *= gain;
    return choose_frames(analysis, bit_rate, speech, error);
}

bool encoder_analyse(Sound *sound, double bit_rate, Speech *speech, Error *error) {
    size_t length = sound_length(sound), count = (length + FRAME_SAMPLES - 1) / FRAME_SAMPLES + 1;
    float *padded = memory_zeroed(count * FRAME_SAMPLES + 2 * PADDING, sizeof(float), error);
    float *measures = padded ? memory_zeroed(5 * count, sizeof(float), error) : NULL;
    bool ok = measures;
    if (ok) {
        Analysis analysis = {.chip = speech->chip,
                             .count = (int)count,
                             .samples = padded + PADDING,
                             .powers = measures,
                             .periods = measures + count,
                             .scratch = measures + 3 * count};
        remove_rumble(sound_samples(sound), length, analysis.samples);
        sound_free(sound);
        ok = analyse(&analysis, bit_rate, speech, error);
    }
    free(measures);
    free(padded);
    return ok;
}

// Sets the tilt to the emphasis, and the frames' powers and periods. A voiced hiss, such as z, is clearer as noise.
static void measure_track(Analysis *analysis) {
    double emphasis = emphasis_for(analysis);
    for (int i = 0; i < SPECTRUM_BINS; i++)
        analysis->tilt[i] = (float)(1 + emphasis * emphasis - 2 * emphasis * cos(TAU * i / SPECTRUM_SIZE));
    for (int m = 0; m < analysis->track->count; m++) {
        const VoiceMoment *moment = &analysis->track->moments[m];
        if (moment->is_pause)
            continue;
        Spectrum spectrum;
        voice_track_spectrum(moment, &spectrum);
        float corner = HISS_HZ / CHIP_RATE;
        float low_share = spectrum_band(&spectrum, 0, corner) * 2 * corner / spectrum_band(&spectrum, 0, 0.5f);
        if (moment->hertz > 0 && low_share > HISS_SHARE)
            analysis->periods[m] = CHIP_RATE / moment->hertz;
        for (int i = 0; i < SPECTRUM_BINS; i++)
            analysis->powers[m / 2] += spectrum.power[i] * analysis->tilt[i] / (2 * SPECTRUM_BINS);
    }
    rank_levels(analysis);
    analysis->background = 0;
}

// A voice that fades away is cut sooner than a hiss, as a faint hiss at either end may be an f or a th.
static void silence_faint_ends(Analysis *analysis) {
    for (int n = analysis->count - 1; n > 0 && analysis->powers[n] < analysis->loud * FAINT_END; n--) {
        if (analysis->powers[n] > analysis->loud * FAINT_HISS && analysis->periods[2 * n] == 0)
            break;
        analysis->powers[n] = 0;
    }
    for (int n = 0; n < analysis->count && analysis->powers[n] < analysis->loud * FAINT_HISS; n++)
        analysis->powers[n] = 0;
}

bool encoder_fit_track(const VoiceTrack *track, double bit_rate, bool trim, Speech *speech, Error *error) {
    size_t count = (size_t)divide_up(track->count, 2) + 1;
    float *measures = memory_zeroed(5 * count, sizeof(float), error);
    if (!measures)
        return false;
    Analysis analysis = {.chip = speech->chip,
                         .count = (int)count,
                         .track = track,
                         .powers = measures,
                         .periods = measures + count,
                         .scratch = measures + 3 * count};
    measure_track(&analysis);
    if (trim)
        silence_faint_ends(&analysis);
    double gain = gain_for(&analysis);
    for (int i = 0; i < SPECTRUM_BINS; i++)
        analysis.tilt[i] *= (float)(gain * gain);
    bool ok = lay_out_frames(&analysis, false, speech, error) && choose_frames(&analysis, bit_rate, speech, error);
    free(measures);
    return ok;
}
