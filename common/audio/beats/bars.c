#include "audio/beats/bars.h"

#include "base/memory.h"
#include "base/text.h"

#include <string.h>

enum { LONGEST_BAR = 5 };

// In standard deviations of the evidence: what it costs to begin a bar out of turn.
static const float SLIP_COST = 9;

// Most songs begin with a bar, so each bar that is counted from the first sound gains this.
static const float OPENING_BONUS = 0.8f;

// Intensity runs over this many decibels at least, and a song that never changes has the second all through.
static const float LEAST_RANGE_DB = 5, STEADY_INTENSITY = 0.65f;

static void add_chords(const Envelope *envelope, double from, double to, ChordPoint *sum) {
    for (int n = max_int((int)(from * CHORD_RATE), 0); n <= to * CHORD_RATE + 1 && n < envelope->chord_count; n++) {
        float share = (float)fmax(fmin(n + 0.5, to * CHORD_RATE) - fmax(n - 0.5, from * CHORD_RATE), 0);
        for (int i = 0; i < PITCH_CLASSES; i++) {
            sum->upper[i] += envelope->chords[n].upper[i] * share;
            sum->bass[i] += envelope->chords[n].bass[i] * share;
        }
    }
}

static float unlikeness(const float *a, const float *b) {
    float product = 0, a_squares = 1e-12f, b_squares = 1e-12f;
    for (int i = 0; i < PITCH_CLASSES; i++) {
        product += a[i] * b[i];
        a_squares += a[i] * a[i];
        b_squares += b[i] * b[i];
    }
    return 1 - product / sqrtf(a_squares * b_squares);
}

float bars_chord_change(const Envelope *envelope, double time, double gap, double reach) {
    ChordPoint before = {0}, after = {0};
    add_chords(envelope, time - gap - reach, time - gap, &before);
    add_chords(envelope, time, time + reach, &after);
    return (2 * unlikeness(before.upper, after.upper) + unlikeness(before.bass, after.bass)) / 3;
}

static EnvelopePoint peak_near(const Envelope *envelope, double time) {
    EnvelopePoint peak = {0};
    int middle = (int)lround(time * ENVELOPE_RATE);
    for (int n = max_int(middle - 4, 0); n <= middle + 5 && n < envelope->count; n++) {
        peak.bass = fmaxf(peak.bass, envelope->points[n].bass);
        peak.snare = fmaxf(peak.snare, envelope->points[n].snare);
    }
    return peak;
}

// A bar begins where the chord changes and the bass strikes, and seldom on the snare.
enum { CLUE_CHORD, CLUE_BASS, CLUE_SNARE, CLUES };
static const float clue_weights[CLUES] = {1.5f, 0.5f, -0.3f};

typedef struct {
    float clues[CLUES];
    float evidence;
    uint8_t from[LONGEST_BAR]; // for each place, that of the beat before on the best way to it
} BeatClues;

// Each clue is measured against those of the beats round it.
static void weigh_clues(BeatClues *beats, int count) {
    enum { REACH = 12 };
    for (int n = 0; n < count; n++) {
        int first = max_int(n - REACH, 0), end = min_int(n + REACH + 1, count);
        for (int clue = 0; clue < CLUES; clue++) {
            float mean = 0, variance = 0;
            for (int k = first; k < end; k++)
                mean += beats[k].clues[clue] / (float)(end - first);
            for (int k = first; k < end; k++)
                variance += (beats[k].clues[clue] - mean) * (beats[k].clues[clue] - mean) / (float)(end - first);
            float spread = sqrtf(variance) + 0.15f * mean + (clue == CLUE_CHORD ? 0.01f : 1e-6f);
            beats[n].evidence += clue_weights[clue] * clampf((beats[n].clues[clue] - mean) / spread, -2.5f, 2.5f);
        }
    }
}

// The best way to count the beats in bars of this length. `opening` is the first beat that sounds, or -1. Returns its
// score, and the last beat's place.
static float count_in(BeatClues *beats, int count, int length, int opening, int *last) {
    float totals[LONGEST_BAR] = {0}, next[LONGEST_BAR];
    *last = 0;
    for (int n = 0; n < count; n++) {
        float evidence = beats[n].evidence + (opening >= 0 && (n - opening) % length == 0 ? OPENING_BONUS : 0);
        for (int place = 0; place < length; place++) {
            int before = (place + length - 1) % length;
            bool slips = totals[*last] - SLIP_COST > totals[before];
            beats[n].from[place] = (uint8_t)(slips ? *last : before);
            next[place] = (slips ? totals[*last] - SLIP_COST : totals[before]) + (place == 0 ? evidence : 0);
        }
        memcpy(totals, next, sizeof(float) * (size_t)length);
        for (int place = 0; place < length; place++)
            *last = totals[place] > totals[*last] ? place : *last;
    }
    return totals[*last];
}

static int first_to_sound(const BeatClues *beats, int count) {
    float usual = 0;
    for (int n = 0; n < count; n++)
        usual += (beats[n].clues[CLUE_BASS] + beats[n].clues[CLUE_SNARE]) / (float)count;
    int first = 0;
    while (first < count - 1 && beats[first].clues[CLUE_BASS] + beats[first].clues[CLUE_SNARE] < 0.1f * usual)
        first++;
    return first;
}

bool bars_count(Beats *beats, const Envelope *envelope, Error *error) {
    static const struct {
        int length;
        float worth;
    } meters[] = {{4, 1}, {3, 0.7f}, {5, 0.5f}};
    BeatClues *clues = memory_zeroed((size_t)beats->count, sizeof *clues, error);
    if (!clues)
        return false;
    for (int n = 0; n < beats->count; n++) {
        double time = beats->items[n].time, period = beats_time_of(beats, n + 1) - time;
        EnvelopePoint peak = peak_near(envelope, time);
        clues[n] = (BeatClues){{bars_chord_change(envelope, time, period / 2, 2.5 * period), peak.bass, peak.snare}};
    }
    weigh_clues(clues, beats->count);
    int opening = first_to_sound(clues, beats->count);
    int length = meters[0].length, place;
    float most = 0;
    for (int i = 0; i < COUNT_OF(meters); i++) {
        // A few bars can seem to be in any meter.
        float score = count_in(clues, beats->count, meters[i].length, -1, &place) * meters[i].worth - (i > 0 ? 3 : 0);
        length = score > most ? meters[i].length : length;
        most = fmaxf(most, score);
    }
    count_in(clues, beats->count, length, opening, &place);
    for (int n = beats->count - 1; n >= 0; n--) {
        beats->items[n].place = place + 1;
        beats->items[n].bar_length = length;
        place = clues[n].from[place];
    }
    free(clues);
    return true;
}

// In decibels: loudness, with a little more for what is bright and busy.
static float liveliness(const Envelope *envelope, double from, double to) {
    int first = clamp_int((int)(from * ENVELOPE_RATE), 0, envelope->count);
    int end = clamp_int((int)(to * ENVELOPE_RATE), first, envelope->count);
    float power = 0, attack = 0;
    for (int n = first; n < end; n++) {
        power += envelope->points[n].power / (float)(end - first);
        attack += (envelope->points[n].snare + envelope->points[n].bass / 4) / (float)(end - first);
    }
    return 5 * log10f(power + 1e-9f) + 10 * log10f(attack + 0.02f * sqrtf(power) + 1e-5f);
}

// Each bar has one intensity: the middle one of its own and its neighbours', so that a fill is no new part.
bool bars_weigh(Beats *beats, const Envelope *envelope, Error *error) {
    int count = beats->count;
    float *levels = memory_array((size_t)count, 2 * sizeof(float), error);
    if (!levels)
        return false;
    float *sorted = levels + count;
    for (int n = 0; n < count; n++) {
        int first = n - beats->items[n].place + 1, length = beats->items[n].bar_length;
        float three[3];
        for (int k = 0; k < 3; k++) {
            int start = first + (k - 1) * length;
            start = start + length <= 0 || start >= count - 1 ? first : start;
            three[k] =
                liveliness(envelope, beats_time_of(beats, start) - 0.03, beats_time_of(beats, start + length) - 0.03);
        }
        sorted[n] = levels[n] = fmaxf(fminf(three[0], three[1]), fminf(fmaxf(three[0], three[1]), three[2]));
    }
    qsort(sorted, (size_t)count, sizeof(float), compare_floats);
    float high = sorted[count * 9 / 10], low = fmaxf(sorted[count / 10], high - 4 * LEAST_RANGE_DB);
    float range = fmaxf(high - low, LEAST_RANGE_DB), top = (float)lerp(STEADY_INTENSITY, 1, (high - low) / range);
    for (int n = 0; n < count; n++)
        beats->items[n].intensity = clampf(top - (high - levels[n]) / range, 0, 1);
    free(levels);
    return true;
}
