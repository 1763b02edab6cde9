#include "audio/follower.h"

#include "base/maths.h"

#include <stdbool.h>

enum { HOP_SAMPLES = FOLLOWER_RATE / 200, LEAST_HOPS_BETWEEN_ONSETS = 18, RISING_HOPS = 3 };
static const double HOP_SECONDS = (double)HOP_SAMPLES / FOLLOWER_RATE;
static const double LOWEST_HZ = 15, BASS_TOP_HZ = 150, MID_BOTTOM_HZ = 250, MID_TOP_HZ = 2500, TREBLE_BOTTOM_HZ = 4000;

// Time constants.
static const double RELEASE_SECONDS = 0.07, GAIN_MEMORY_SECONDS = 8;

// A hit's strength is how far the whole sound rises in its first hops, against the strongest hit of late. It is least
// up to the first share of that, and full from the second. The beat then falls to 0 in BEAT_SECONDS.
enum { HIT_HOPS = 6 };
static const float WEAK_HIT = 0.1f, FULL_HIT = 0.8f, LEAST_BEAT = 0.07f;
static const double BEAT_SECONDS = 0.24;

// An amplitude of -70 dB is silence, which no gain lifts.
static const double SILENCE = 3e-4;

// A band's gain is limited by the whole sound's peak, so that what merely leaks into it stays small.
static const double LEAST_BAND_SHARE[FOLLOWER_BANDS] = {1, 0.25, 0.2, 0.06};

// An onset is a band that grows this many times louder than it has just been, by this share of its range.
static const double ONSET_RATIO = 1.5, ONSET_SHARE = 0.2;

static void add_edge(FollowerBand *band, double hertz, FilterPass pass) {
    for (int i = 0; i < 2; i++)
        band->sections[band->section_count++] = biquad_make(pass, hertz, FOLLOWER_RATE);
}

void follower_begin(Follower *follower) {
    *follower = (Follower){.hops_since_onset = LEAST_HOPS_BETWEEN_ONSETS};
    FollowerBand *whole = &follower->bands[MUSIC_LEVEL];
    whole->sections[whole->section_count++] = biquad_make(FILTER_HIGH_PASS, LOWEST_HZ, FOLLOWER_RATE);
    add_edge(&follower->bands[MUSIC_BASS], BASS_TOP_HZ, FILTER_LOW_PASS);
    follower->bands[MUSIC_BASS].sections[follower->bands[MUSIC_BASS].section_count++] = whole->sections[0];
    add_edge(&follower->bands[MUSIC_MID], MID_BOTTOM_HZ, FILTER_HIGH_PASS);
    add_edge(&follower->bands[MUSIC_MID], MID_TOP_HZ, FILTER_LOW_PASS);
    add_edge(&follower->bands[MUSIC_TREBLE], TREBLE_BOTTOM_HZ, FILTER_HIGH_PASS);
}

static void filter_sample(FollowerBand *band, double x) {
    for (int i = 0; i < band->section_count; i++)
        x = biquad_step(&band->sections[i], x);
    band->energy += x * x;
}

// The loudest that the band was just before the hops in which it may have been rising.
static double level_before(const FollowerBand *band, long hop) {
    double loudest = 0;
    for (long back = RISING_HOPS; back <= FOLLOWER_MEMORY_HOPS && back <= hop; back++)
        loudest = fmax(loudest, band->recent[(hop - back) % FOLLOWER_MEMORY_HOPS]);
    return loudest;
}

// Returns whether the band has an onset.
static bool end_band_hop(Follower *follower, int index) {
    FollowerBand *band = &follower->bands[index];
    double amplitude = sqrt(band->energy / HOP_SAMPLES);
    double before = level_before(band, follower->hops);
    band->energy = 0;
    band->recent[follower->hops % FOLLOWER_MEMORY_HOPS] = amplitude;
    band->envelope = fmax(amplitude, band->envelope * exp(-HOP_SECONDS / RELEASE_SECONDS));
    band->peak = fmax(band->envelope, band->peak * exp(-HOP_SECONDS / GAIN_MEMORY_SECONDS));
    double range = fmax(band->peak, LEAST_BAND_SHARE[index] * follower->bands[MUSIC_LEVEL].peak);
    follower->now.signals[index] = (float)clamp((band->envelope - SILENCE) / fmax(range - SILENCE, 2 * SILENCE), 0, 1);
    return amplitude > ONSET_RATIO * before && amplitude - before > fmax(ONSET_SHARE * range, 2 * SILENCE);
}

static void follow_hit(Follower *follower) {
    const FollowerBand *whole = &follower->bands[MUSIC_LEVEL];
    if (follower->hops_since_onset == 0)
        follower->before_hit = level_before(whole, follower->hops);
    follower->strongest_hit *= exp(-HOP_SECONDS / GAIN_MEMORY_SECONDS);
    double root = fmax(sqrtf(follower->now.signals[MUSIC_BEAT]) - HOP_SECONDS / BEAT_SECONDS, 0), beat = root * root;
    if (follower->hops_since_onset < HIT_HOPS) {
        double amplitude = whole->recent[follower->hops % FOLLOWER_MEMORY_HOPS];
        double rise = sqrt(fmax(amplitude * amplitude - follower->before_hit * follower->before_hit, 0));
        follower->strongest_hit = fmax(follower->strongest_hit, fmax(rise, SILENCE));
        float strength = smoothstep_between(WEAK_HIT, FULL_HIT, (float)(rise / follower->strongest_hit));
        beat = fmax(beat, fmaxf(strength, LEAST_BEAT));
    }
    follower->now.signals[MUSIC_BEAT] = (float)beat;
}

// Returns whether there is an onset.
static bool end_hop(Follower *follower) {
    bool rises = false;
    for (int i = 0; i < FOLLOWER_BANDS; i++)
        rises |= end_band_hop(follower, i);
    bool is_onset = rises && follower->hops_since_onset >= LEAST_HOPS_BETWEEN_ONSETS;
    follower->hops_since_onset = is_onset ? 0 : follower->hops_since_onset + 1;
    follow_hit(follower);
    follower->hops++;
    follower->samples_in_hop = 0;
    return is_onset;
}

Music follower_listen(Follower *follower, const float *samples, size_t count) {
    Music highest = {0};
    long hops_before = follower->hops;
    for (size_t i = 0; i < count; i++) {
        double sample = isfinite(samples[i]) ? samples[i] : 0;
        for (int band = 0; band < FOLLOWER_BANDS; band++)
            filter_sample(&follower->bands[band], sample);
        if (++follower->samples_in_hop < HOP_SAMPLES)
            continue;
        highest.onsets += end_hop(follower);
        for (int signal = 0; signal < MUSIC_SIGNALS; signal++)
            highest.signals[signal] = fmaxf(highest.signals[signal], follower->now.signals[signal]);
    }
    return follower->hops > hops_before ? highest : follower->now;
}
