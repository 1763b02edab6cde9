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

// How late the tape is, never less than 0. A delay that swings by share / (2 pi f) bends the pitch by that share.
static double lag_seconds(uint64_t seed, double seconds) {
    double wow = (sin(TAU * WOW_HZ * seconds) + wander(seed, 2 * WOW_HZ * seconds)) / 2;
    double flutter = sin(TAU * FLUTTER_HZ * seconds);
    return (1 + wow) * WOW_PITCH_SHARE / (TAU * WOW_HZ) + (1 + flutter) * FLUTTER_PITCH_SHARE / (TAU * FLUTTER_HZ);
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
    for (int c = 0; c < TAPE_SOUND_CHANNELS; c++)
        tape->channels[c].delay = (DelayLine){tape->channels[c].history, TAPE_SOUND_HISTORY};
    tape->position = position;
    tape->amount = television->tape_sound;
    tape->unsteadiness = unsteadiness_of(television);
}

void tape_sound_treat(TapeSound *tape, Sound *piece, size_t length, const Television *television, uint64_t seed) {
    double wear = 2 * television->tape_sound;
    double unsteadiness = unsteadiness_of(television);
    double treble_hz = speeds[television->tape].treble_hz / pow(television->generations, TREBLE_LOSS_POWER);
    double treble = moving_filter_corner(treble_hz / sqrt(fmax(wear, 1e-3)), piece->rate);
    double bass = moving_filter_corner(BASS_HZ * sqrt(fmax(wear, 1e-3)), piece->rate);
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
            delay_push(&channel->delay, isfinite(samples[c]) ? samples[c] : 0);
            double late = delay_read(&channel->delay, fmin(lag, TAPE_SOUND_HISTORY - 4));
            double level = tanh(drive * moving_filter_step(&channel->filters[0], bass, late).high) / drive;
            level = moving_filter_step(&channel->filters[1], treble, level).low + hiss;
            level = moving_filter_step(&channel->filters[2], treble, level).low;
            samples[c] = (float)lerp(late, level, wet);
        }
    }
}
