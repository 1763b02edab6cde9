#include "fx/attractor/orbit/score.h"

#include "fx/attractor/orbit/orbit_set.h"

enum { SIDE = 96, CELLS = SIDE * SIDE, LIT_COUNT = 2, LEAST_GAP = 4, DISTRUSTED_STRAYS = SCORE_POINTS / 200 };

typedef struct {
    int counts[SIDE][SIDE];
    int strays;
} Thumbnail;

typedef struct {
    double cover;  // the share of cells that are lit
    double spread; // the share that an even density of the same entropy would light
    double body;   // the share of lit cells whose neighbours are all lit
    double folds;  // the share of those that lie on a ridge or an edge too strong to be noise
    double hollow; // dark cells that lie between lit ones in a row or a column, for each lit cell
} Traits;

static void draw(Thumbnail *thumbnail, const System *system, const OrbitAnalysis *analysis) {
    double x_scale = SIDE / (analysis->high[0] - analysis->low[0]),
           y_scale = SIDE / (analysis->high[1] - analysis->low[1]);
    OrbitSet orbit_set;
    orbit_set_start(&orbit_set, system, analysis, 0);
    for (int step = 0; step < SCORE_POINTS / ORBITS; step++) {
        orbit_set_step(&orbit_set);
        const Orbits *orbits = orbit_set_now(&orbit_set);
        for (int i = 0; i < ORBITS; i++) {
            double x = (orbits->at[0][i] - analysis->low[0]) * x_scale,
                   y = (orbits->at[1][i] - analysis->low[1]) * y_scale;
            if (x >= 0 && x < SIDE && y >= 0 && y < SIDE)
                thumbnail->counts[(int)y][(int)x]++;
            else
                thumbnail->strays++;
        }
    }
}

// Whether the middle of three counts in a line stands out from its neighbours, by a share and by four deviations.
static bool is_fold(int before, int middle, int after) {
    double bend = 2.0 * middle - before - after, sum = 2.0 * middle + before + after;
    return fabs(bend) > 0.2 * sum && bend * bend > 16 * (sum + 2 * middle);
}

static int gaps_in(const int *first, int step) {
    int gaps = 0, last_lit = -1;
    for (int i = 0; i < SIDE; i++)
        if (first[i * step] > 0) {
            gaps += last_lit >= 0 && i - last_lit > LEAST_GAP ? i - last_lit - 1 : 0;
            last_lit = i;
        }
    return gaps;
}

static Traits measure(const Thumbnail *thumbnail) {
    const int(*n)[SIDE] = thumbnail->counts;
    double lit = 0, inner = 0, folds = 0, entropy = 0, gaps = 0;
    for (int i = 0; i < SIDE; i++)
        gaps += gaps_in(n[i], 1) + gaps_in(&n[0][i], SIDE);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            if (n[y][x] < LIT_COUNT)
                continue;
            double share = (double)n[y][x] / SCORE_POINTS;
            lit++;
            entropy -= share * log(share);
            if (x == 0 || y == 0 || x == SIDE - 1 || y == SIDE - 1 || !n[y][x - 1] || !n[y][x + 1] || !n[y - 1][x] ||
                !n[y + 1][x])
                continue;
            inner++;
            folds += is_fold(n[y][x - 1], n[y][x], n[y][x + 1]) || is_fold(n[y - 1][x], n[y][x], n[y + 1][x]);
        }
    return (Traits){lit / CELLS, exp(entropy) / CELLS, inner / fmax(lit, 1), folds / fmax(inner, 1),
                    gaps / 2 / fmax(lit, 1)};
}

// Near 0 well below `half`, a half there, and near 1 well above.
static double rising(double value, double half) {
    double cubed = value * value * value;
    return cubed / (cubed + half * half * half);
}

PictureScore score_of(const System *system, const OrbitAnalysis *analysis) {
    Thumbnail thumbnail = {0};
    draw(&thumbnail, system, analysis);
    Traits traits = measure(&thumbnail);
    double aspect = (analysis->high[0] - analysis->low[0]) / (analysis->high[1] - analysis->low[1]);
    double shape = rising(fmin(aspect / 1.3, 1.3 / aspect), 0.3) * (1 - rising(traits.cover, 0.8));
    double trust = thumbnail.strays > DISTRUSTED_STRAYS ? 0.1 : 1;
    double score = trust * shape * rising(traits.spread, 0.19) * rising(traits.body, 0.55) *
                   rising(traits.folds, 0.16) * lerp(0.4, 1, rising(traits.hollow, 0.08));
    return (PictureScore){clamp(score, 0, 1), traits.spread};
}
