#include "audio/beats/find.h"

#include "audio/beats/bars.h"
#include "audio/beats/tempo.h"
#include "base/array.h"
#include "base/memory.h"

// Ellis's cost of a gap between beats is this times the square of its log ratio to the period.
static const float TIGHTNESS = 300;

// Against the onsets of all bands, each in its own deviations.
static const float BASS_WEIGHT = 0.6f, CHORD_WEIGHT = 0.35f, SWING_WEIGHT = 0.6f;

// Onsets are scaled by those within this many points, so that a quiet part counts too.
enum { LOCAL_POINTS = 3 * ENVELOPE_RATE };

// Sound that repeats less clearly than this, or is shorter, has no beat.
static const double LEAST_CLARITY = 0.17, LEAST_SECONDS = 1.5, EVEN_BPM = 120;

// The rise of a hit peaks this long after it.
static const double LATE_SECONDS = 0.006;

typedef struct {
    const Envelope *envelope;
    int count;
    float *onsets, *periods, *strength, *totals, *scratch;
    int *links;
} Tracking;

// Takes away the local mean, and divides by the local deviation.
static void normalize(float *values, int count, float *scratch) {
    double all = 1e-12, sum = 0, squares = 0;
    for (int n = 0; n < count; n++) {
        scratch[n] = values[n];
        all += (double)values[n] * values[n] / count;
    }
    for (int n = -LOCAL_POINTS, held = 0; n < count; n++) {
        int coming = n + LOCAL_POINTS, going = n - LOCAL_POINTS - 1;
        double in = coming < count ? scratch[coming] : 0, out = going >= 0 ? scratch[going] : 0;
        held += (coming < count) - (going >= 0);
        sum += in - out;
        squares += in * in - out * out;
        if (n >= 0)
            values[n] = (float)((scratch[n] - sum / held) /
                                sqrt(fmax(squares / held - sum * sum / held / held, 0) + 0.05 * all));
    }
}

static void add_normalized(Tracking *track, float *to, float weight) {
    normalize(track->totals, track->count, track->scratch);
    for (int n = 0; n < track->count; n++)
        to[n] += weight * track->totals[n];
}

static void mix_onsets(Tracking *track) {
    for (int n = 0; n < track->count; n++)
        track->totals[n] = track->envelope->points[n].onset;
    add_normalized(track, track->onsets, 1);
    for (int n = 0; n < track->count; n++)
        track->totals[n] = track->envelope->points[n].bass;
    add_normalized(track, track->onsets, BASS_WEIGHT);
}

// An onset counts for more where the chord changes, which is on the beat far more often than off it. In swing,
// a beat has a note a third of a beat before it and none as far after it.
static void weigh_onsets(Tracking *track) {
    enum { EVERY = 4 };
    for (int n = 0; n < track->count; n++)
        track->totals[n] = n % EVERY ? track->totals[n - 1]
                                     : bars_chord_change(track->envelope, (n + EVERY / 2.0) / ENVELOPE_RATE, 0,
                                                         track->periods[n] / ENVELOPE_RATE);
    normalize(track->totals, track->count, track->scratch);
    for (int n = 0; n < track->count; n++) {
        float onset = (track->onsets[max_int(n - 1, 0)] + 2 * track->onsets[n] +
                       track->onsets[min_int(n + 1, track->count - 1)]) /
                      4;
        track->strength[n] = (onset > 0 ? 3 * log1pf(onset / 2) : onset) + CHORD_WEIGHT * track->totals[n];
        track->scratch[n] = log1pf(fmaxf(onset, 0));
    }
    for (int n = 0; n < track->count; n++) {
        int third = (int)lroundf(track->periods[n] / 3);
        if (n >= third && n + third < track->count)
            track->strength[n] +=
                SWING_WEIGHT * track->scratch[n] * (track->scratch[n - third] - track->scratch[n + third]);
    }
}

static void link_beats(Tracking *track) {
    float costs[4 * ENVELOPE_RATE * 4], period = 0;
    for (int n = 0; n < track->count; n++) {
        int shortest = max_int((int)(track->periods[n] * 0.6f), 1), longest = (int)(track->periods[n] * 1.6f);
        for (int gap = shortest; period != track->periods[n] && gap <= longest; gap++)
            costs[gap] = TIGHTNESS * powf(logf((float)gap / track->periods[n]), 2);
        period = track->periods[n];
        float best = (float)n < period ? 0 : -INFINITY;
        track->links[n] = -1;
        for (int gap = shortest; gap <= min_int(longest, n); gap++) {
            if (track->totals[n - gap] - costs[gap] > best) {
                best = track->totals[n - gap] - costs[gap];
                track->links[n] = n - gap;
            }
        }
        track->totals[n] = best + track->strength[n];
    }
}

static bool add_beat(Beats *beats, double time, Error *error) {
    Beat *beat = ARRAY_PUSH(beats->items, beats->count, error);
    if (beat)
        beat->time = time;
    return beat;
}

// Between the points, by a parabola through the onset's peak.
static double time_of_point(const Tracking *track, int n) {
    double before = track->strength[max_int(n - 1, 0)], after = track->strength[min_int(n + 1, track->count - 1)];
    double bend = before - 2 * track->strength[n] + after;
    double place = n + (bend < 0 ? clamp((before - after) / (2 * bend), -0.5, 0.5) : 0);
    return fmax(place / ENVELOPE_RATE - LATE_SECONDS, 0);
}

static bool trace_beats(Beats *beats, const Tracking *track, Error *error) {
    int last = track->count - 1;
    for (int n = max_int(last - (int)track->periods[last], 0); n < track->count; n++)
        last = track->totals[n] > track->totals[last] ? n : last;
    for (int n = last; n >= 0; n = track->links[n])
        if (!add_beat(beats, time_of_point(track, n), error))
            return false;
    for (int i = 0, k = beats->count - 1; i < k; i++, k--) {
        Beat early = beats->items[k];
        beats->items[k] = beats->items[i];
        beats->items[i] = early;
    }
    return true;
}

// Beat 0 of the grid begins a bar of four.
static bool lay_grid(Beats *beats, double bpm, double offset, double seconds, Error *error) {
    double period = 60 / bpm;
    beats->count = 0;
    for (int n = (int)ceil(-offset / period - 1e-9); offset + n * period < seconds || beats->count < 2; n++) {
        if (!add_beat(beats, fmax(offset + n * period, 0), error))
            return false;
        beats->items[beats->count - 1].place = wrap_int(n, 4) + 1;
        beats->items[beats->count - 1].bar_length = 4;
    }
    return true;
}

// The offset at which a steady grid meets the most onsets.
static double best_offset(const Tracking *track, double period) {
    double best = 0, most = -INFINITY;
    for (int first = 0; first < period; first++) {
        double sum = 0;
        for (int k = 0; first + k * period < track->count - 0.5; k++)
            sum += track->strength[lround(first + k * period)];
        best = sum > most ? first : best;
        most = fmax(most, sum);
    }
    return best / ENVELOPE_RATE;
}

static bool track_beats(Beats *beats, Tracking *track, double bpm, Error *error) {
    double clarity = 1, seconds = (double)track->count / ENVELOPE_RATE;
    mix_onsets(track);
    for (int n = 0; !isnan(bpm) && n < track->count; n++)
        track->periods[n] = (float)(60 * ENVELOPE_RATE / bpm);
    if (isnan(bpm) && !tempo_follow(track->onsets, track->count, track->periods, &clarity, error))
        return false;
    beats->is_even = isnan(bpm) && (clarity < LEAST_CLARITY || seconds < LEAST_SECONDS);
    if (beats->is_even)
        return lay_grid(beats, EVEN_BPM, 0, seconds, error);
    weigh_onsets(track);
    if (!isnan(bpm))
        return lay_grid(beats, bpm, best_offset(track, 60 * ENVELOPE_RATE / bpm), seconds, error);
    link_beats(track);
    if (!trace_beats(beats, track, error))
        return false;
    beats->is_even = beats->count < 2;
    return !beats->is_even || lay_grid(beats, EVEN_BPM, 0, seconds, error);
}

static bool hear_beats(Beats *beats, const Envelope *envelope, double bpm, Error *error) {
    size_t count = (size_t)envelope->count + 1;
    float *curves = memory_zeroed(count, 5 * sizeof(float), error);
    Tracking track = {envelope, envelope->count, .links = memory_array(count, sizeof(int), error)};
    bool ok = curves && track.links;
    if (ok) {
        track.onsets = curves;
        track.periods = curves + count;
        track.strength = curves + 2 * count;
        track.totals = curves + 3 * count;
        track.scratch = curves + 4 * count;
        ok = track_beats(beats, &track, bpm, error);
    }
    free(curves);
    free(track.links);
    return ok && (beats->is_even || bars_count(beats, envelope, error));
}

bool beats_find(Beats *beats, const Envelope *envelope, BeatHints hints, Error *error) {
    bool is_given = !isnan(hints.bpm) && !isnan(hints.offset);
    bool ok = is_given ? lay_grid(beats, hints.bpm, hints.offset, (double)envelope->count / ENVELOPE_RATE, error)
                       : hear_beats(beats, envelope, hints.bpm, error);
    if (!ok || !bars_weigh(beats, envelope, error))
        return false;
    for (int n = 1; n < beats->count; n++)
        beats->items[n].bar = beats->items[n - 1].bar + (beats->items[n].place == 1);
    for (int n = 0; !is_given && !isnan(hints.offset) && n < beats->count; n++)
        beats->items[n].time += hints.offset;
    return true;
}
