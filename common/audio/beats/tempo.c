#include "audio/beats/tempo.h"

#include "audio/beats/envelope.h"
#include "base/memory.h"

// The tempos that are tried are even steps in ratio.
static const double SLOWEST_BPM = 55, FASTEST_BPM = 215;
enum { TEMPOS = 200 };

// A tempo costs this times the square of its octaves from the usual one. That is on the quick side, since at half the
// true tempo it is easy to take the snare for the beat.
static const double USUAL_BPM = 140, OCTAVE_COST = 0.115;

// Bars of three are rarer than bars of four. The beat itself and its parts count a little beside the bars.
static const float TRIPLE_WORTH = 0.9f, DETAIL_WORTH = 0.1f;

// Each second has a window of twice REACH points round it.
enum { STEP = ENVELOPE_RATE, REACH = 7 * ENVELOPE_RATE, SHORTEST_LAG = 25, LONGEST_LAG = 800, LAGS = LONGEST_LAG + 8 };

// In the units of a second's score: what it costs to go to the next tempo, and to jump to any.
static const float DRIFT_COST = 0.04f, JUMP_COST = 1.6f;

static double period_of(int tempo) {
    return 60 * ENVELOPE_RATE / (SLOWEST_BPM * pow(FASTEST_BPM / SLOWEST_BPM, (double)tempo / (TEMPOS - 1)));
}

// The window tapers, and each lag is scaled by how much of it overlaps, but never by much.
static void correlate(const float *onsets, int count, int middle, float *lags) {
    float part[2 * REACH + LAGS] = {0}, weights[2 * REACH + LAGS] = {0}, mean = 0, total = 1e-6f;
    int first = max_int(middle - REACH, 0), length = min_int(middle + REACH, count) - first;
    for (int i = 0; i < length; i++) {
        weights[i] = sqrtf(1 - (float)abs(first + i - middle) / (REACH + 1));
        mean += onsets[first + i] * weights[i];
        total += weights[i];
    }
    for (int i = 0; i < length; i++)
        part[i] = (onsets[first + i] - mean / total) * weights[i];
    for (int lag = 0; lag < LAGS; lag++)
        lags[lag] = 0;
    for (int i = 0; i < length; i++)
        for (int lag = 0; lag < LAGS; lag++)
            lags[lag] += part[i] * part[i + lag];
    for (int lag = LAGS - 1; lag >= 0; lag--)
        lags[lag] /= (lags[0] + 1e-6f) * fmaxf(1 - (float)lag / (float)(length + 1), 0.5f);
}

// The highest within half a step of tempo.
static float at_lag(const float *lags, double lag) {
    double slack = lag * log(FASTEST_BPM / SLOWEST_BPM) / TEMPOS / 2 + 0.5;
    float most = -1;
    for (int n = (int)ceil(lag - slack); n <= lag + slack && n < LAGS; n++)
        most = fmaxf(most, lags[n]);
    return most;
}

// Over a beat's halves, the beat, `bar` and its doublings.
static float mean_of_doublings(const float *lags, double period, double bar) {
    float sum = 0;
    int count = 0;
    for (int octave = -2; ldexp(bar, octave - 1) < LONGEST_LAG; octave++) {
        double lag = octave > 0 ? ldexp(bar, octave - 1) : ldexp(period, octave);
        sum += lag >= SHORTEST_LAG ? at_lag(lags, lag) : 0;
        count += lag >= SHORTEST_LAG;
    }
    return sum / (float)count;
}

// A true beat repeats at the lengths of bars too, which one at two thirds of it does not. A tempo and its half score
// nearly alike, and what is usual chooses between them.
static float score_of(const float *lags, double period) {
    float in_two = mean_of_doublings(lags, period, 2 * period), in_three = mean_of_doublings(lags, period, 3 * period);
    float parts = fmaxf(at_lag(lags, period / 2), (at_lag(lags, period / 3) + at_lag(lags, period * 2 / 3)) / 2);
    return fmaxf(in_two, TRIPLE_WORTH * in_three) + DETAIL_WORTH * (at_lag(lags, period) + parts);
}

typedef struct {
    float score;  // of this second alone
    int16_t from; // the tempo a second before, on the best way here
} Cell;

static void step_forward(const float *before, float *after, Cell *cells) {
    int best = 0;
    for (int i = 0; i < TEMPOS; i++)
        best = before[i] > before[best] ? i : best;
    for (int i = 0; i < TEMPOS; i++) {
        float most = before[best] - JUMP_COST;
        cells[i].from = (int16_t)best;
        for (int k = max_int(i - 4, 0); k <= min_int(i + 4, TEMPOS - 1); k++) {
            float total = before[k] - DRIFT_COST * (float)abs(k - i);
            cells[i].from = (int16_t)(total > most ? k : cells[i].from);
            most = fmaxf(most, total);
        }
        double octaves = log2(60 * ENVELOPE_RATE / period_of(i) / USUAL_BPM);
        after[i] = most + cells[i].score - (float)(OCTAVE_COST * octaves * octaves);
    }
}

bool tempo_follow(const float *onsets, int count, float *periods, double *clarity, Error *error) {
    int steps = count / STEP + 1, tempo = 0;
    Cell *cells = memory_array((size_t)steps, TEMPOS * sizeof *cells, error);
    if (!cells)
        return false;
    float totals[2][TEMPOS] = {0};
    for (int step = 0; step < steps; step++) {
        float lags[LAGS];
        correlate(onsets, count, step * STEP + STEP / 2, lags);
        for (int i = 0; i < TEMPOS; i++)
            cells[step * TEMPOS + i].score = score_of(lags, period_of(i));
        step_forward(totals[step % 2], totals[(step + 1) % 2], cells + step * TEMPOS);
    }
    for (int i = 0; i < TEMPOS; i++)
        tempo = totals[steps % 2][i] > totals[steps % 2][tempo] ? i : tempo;
    *clarity = 0;
    for (int step = steps - 1; step >= 0; step--) {
        for (int n = step * STEP; n < min_int((step + 1) * STEP, count); n++)
            periods[n] = (float)period_of(tempo);
        *clarity += cells[step * TEMPOS + tempo].score / steps;
        tempo = cells[step * TEMPOS + tempo].from;
    }
    free(cells);
    return true;
}
