#include "fx/ntscify/tape_sound.h"

#include "fx/ntscify/wander.h"

enum { KEY_HISS = 200, KEY_WOW };

// The figures below are for a first copy at an amount of 0.5. Slower tape has less treble and more of every fault.
static const struct {
    double treble_hz, faults;
} speeds[] = {[TAPE_NONE] = {6000, 1}, [TAPE_SP] = {6000, 1}, [TAPE_LP] = {4500, 1.4}, [TAPE_EP] = {3300, 1.9}};
static const double BASS_HZ = 130;
static const double HISS_PEAK = 0.012;
static const double DRIVE = 1.3;
static const double WOW_HZ = 1.1, WOW_PITCH_SHARE = 0.003;
static const double FLUTTER_HZ = 9.7, FLUTTER_PITCH_SHARE = 0.0012;

static const double TREBLE_LOSS_POWER = 0.35; // of the number of copies
static const double MOST_UNSTEADINESS = 10;
static const double GLIDE_SECONDS = 0.03;
static const double FULLY_WET_AMOUNT = 0.2;

typedef struct {
    double low, high;
} FilterOutputs;

// One sample through a second-order Butterworth state-variable filter, which stays stable while its corner moves.
static FilterOutputs filter(double state[2], double gain, double in) {
    double high = (in - (M_SQRT2 + gain) * state[0] - state[1]) / (1 + gain * (M_SQRT2 + gain));
    double band = gain * high + state[0];
    double low = gain * band + state[1];
    state[0] = gain * high + band;
    state[1] = gain * band + low;
    return (FilterOutputs){low, high};
}

static double filter_gain(double hz, int rate) {
    return tan(fmin(hz / rate, 0.45) * TAU / 2);
}

// How late the tape is, never less than 0. A delay that swings by share / (2 pi f) bends the pitch by that share.
static double lag_seconds(uint64_t seed, double seconds) {
    double wow = (sin(TAU * WOW_HZ * seconds) + wander(seed, 2 * WOW_HZ * seconds)) / 2;
    double flutter = sin(TAU * FLUTTER_HZ * seconds);
    return (1 + wow) * WOW_PITCH_SHARE / (TAU * WOW_HZ) + (1 + flutter) * FLUTTER_PITCH_SHARE / (TAU * FLUTTER_HZ);
}

// Catmull-Rom between stored samples; a straight line would dull the treble in time with the wow.
static double read_late(const TapeChannel *channel, int64_t position, double lag) {
    int whole = (int)lag;
    double t = lag - whole, p[4];
    for (int i = 0; i < 4; i++)
        p[i] = channel->history[(uint64_t)(position - max_int(whole + i - 1, 0)) % TAPE_SOUND_HISTORY];
    double cubic = 3 * (p[1] - p[2]) + p[3] - p[0];
    return p[1] + t / 2 * (p[2] - p[0] + t * (2 * p[0] - 5 * p[1] + 4 * p[2] - p[3] + t * cubic));
}

// The track has one channel. Surround sound keeps its own, lest the dialogue be lost in the mean.
static void narrow_stereo(float *samples, double share) {
    float side = (float)(share * (samples[0] - samples[1]) / 2);
    samples[0] -= side;
    samples[1] += side;
}

static double unsteadiness_of(const Television *television) {
    double faults = speeds[television->tape].faults * sqrt(television->generations);
    return fmin(2 * television->tape_sound * faults, MOST_UNSTEADINESS);
}

void tape_sound_start(TapeSound *tape, const Television *television, int64_t position) {
    tape->position = position;
    tape->amount = television->tape_sound;
    tape->unsteadiness = unsteadiness_of(television);
}

void tape_sound_treat(TapeSound *tape, Sound *piece, size_t length, const Television *television, uint64_t seed) {
    double wear = 2 * television->tape_sound;
    double unsteadiness = unsteadiness_of(television);
    double treble_hz = speeds[television->tape].treble_hz / pow(television->generations, TREBLE_LOSS_POWER);
    double treble = filter_gain(treble_hz / sqrt(fmax(wear, 1e-3)), piece->rate);
    double bass = filter_gain(BASS_HZ * sqrt(fmax(wear, 1e-3)), piece->rate);
    double glide = 1 / (GLIDE_SECONDS * piece->rate);
    uint64_t hiss_seed = random_key(seed, KEY_HISS), wow_seed = random_key(seed, KEY_WOW);

    float *samples = sound_samples(piece) + (sound_length(piece) - length) * (size_t)piece->channels;
    for (size_t n = length; n > 0; n--, samples += piece->channels, tape->position++) {
        tape->amount = lerp(tape->amount, television->tape_sound, glide);
        tape->unsteadiness = lerp(tape->unsteadiness, unsteadiness, glide);
        double wet = fmin(tape->amount / FULLY_WET_AMOUNT, 1);
        double lag = tape->unsteadiness * lag_seconds(wow_seed, (double)tape->position / piece->rate) * piece->rate;
        Random random = random_stream(hiss_seed, (uint64_t)tape->position);
        double hiss = HISS_PEAK * tape->unsteadiness * random_range(&random, -1, 1);
        double drive = DRIVE * sqrt(fmax(tape->unsteadiness, 1e-3));
        if (piece->channels == 2)
            narrow_stereo(samples, wet);
        for (int c = 0; c < min_int(piece->channels, TAPE_SOUND_CHANNELS); c++) {
            TapeChannel *channel = &tape->channels[c];
            channel->history[(uint64_t)tape->position % TAPE_SOUND_HISTORY] = isfinite(samples[c]) ? samples[c] : 0;
            double late = read_late(channel, tape->position, fmin(lag, TAPE_SOUND_HISTORY - 4));
            double level = tanh(drive * filter(channel->filters[0], bass, late).high) / drive;
            level = filter(channel->filters[1], treble, level).low + hiss;
            level = filter(channel->filters[2], treble, level).low;
            samples[c] = (float)lerp(late, level, wet);
        }
    }
}
