#include "fx/attractor/orbit/search.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/attractor/causes.h"
#include "fx/attractor/orbit/score.h"

enum { TRIAL_STEPS = 10000, FLOW_TRIAL_STEPS = 40000, ONE_ORBIT_STEPS = SCORE_POINTS, LETTERS_EACH_SIDE = 12 };
enum { NEIGHBOURS = 6, RESCUE_SEEN = 24, RESEMBLING_SEEN = 120, RESCUE_TRIES = 12000, TRIES_FOR_EACH_SIZE = 24 };

// Effort is in steps of a quadratic map. A search goes on past its budget, up to a limit, while it has nothing good.
static const double BUDGET = 4e6, PATIENCE = 1.7, HOPELESS = 60, TRIAL_EFFORT = 10,
                    THUMBNAIL_EFFORT = SCORE_POINTS / 3.0;
static const double GOOD_SCORE = 0.27, FAIR_SCORE = 0.02, FAIR_LIKENESS = 0.6, LETTER_GRID = 10, NUMBER_GRID = 1e4,
                    SEARCH_GRID = 1e3;
static const double FIRST_NUDGE = 0.002, NUDGE_GROWTH = 1.3, MOST_NUDGE = 0.25, CLIMB_NUDGE = 0.1, SCALE_STEP = 0.97;

typedef struct {
    OrbitAnalysis analysis;
    Random random;
    double effort;
    const Outline *wanted; // if set, likeness to this stands for appeal
    System best;
    Outline outline;
    double score; // of the best; below 0 while there is none
} Search;

static Search *search_open(uint64_t seed, Error *error) {
    Search *search = memory_array(1, sizeof *search, error);
    if (search) {
        search->random = random_stream(seed, 0);
        search->effort = 0;
        search->score = -1;
        search->wanted = NULL;
    }
    return search;
}

// Frees the hunt, and gives its best system. False if it has none.
static bool search_close(Search *search, System *best) {
    bool has_best = search->score >= 0;
    if (has_best)
        *best = search->best;
    free(search);
    return has_best;
}

static double step_effort(const Family *family) {
    return family->letter ? 0.8 + family->count / 60.0 : 2;
}

static Fate try_for(Search *search, const System *system, int64_t steps) {
    Fate fate = analysis_run(&search->analysis, system, steps, true);
    search->effort += (TRIAL_EFFORT + (double)search->analysis.steps) * step_effort(system->family);
    return fate;
}

static Fate try_briefly(Search *search, const System *system) {
    return try_for(search, system,
                   system_is_one_orbit(system)     ? ONE_ORBIT_STEPS
                   : system->family->time_step > 0 ? FLOW_TRIAL_STEPS
                                                   : TRIAL_STEPS);
}

// Some orbits are chaotic for a while only.
static bool lasts(Search *search, const System *system) {
    return try_for(search, system, analysis_length(system, ONE_ORBIT_STEPS)) == FATE_CHAOTIC;
}

// From 0 to 1: how far the bounds agree, and the spread is no less.
static double likeness(const Outline *outline, const Outline *wanted, int dimensions) {
    double share = fmin(outline->spread / fmax(wanted->spread, 1e-9), 1);
    for (int axis = 0; axis < dimensions; axis++) {
        double apart = fabs(outline->low[axis] - wanted->low[axis]) + fabs(outline->high[axis] - wanted->high[axis]);
        share /= 1 + apart / fmax(wanted->high[axis] - wanted->low[axis], 1e-9);
    }
    return share;
}

// Of the system that was surveyed last.
static double judge(const Search *search, const System *system, Outline *outline) {
    PictureScore score = score_of(system, &search->analysis);
    for (int axis = 0; axis < 3; axis++) {
        outline->low[axis] = search->analysis.low[axis];
        outline->high[axis] = search->analysis.high[axis];
    }
    outline->spread = score.spread;
    return search->wanted ? likeness(outline, search->wanted, system->family->dimensions) : score.score;
}

// Keeps the system if it is the best so far, and says whether it seems chaotic.
static bool consider(Search *search, const System *system) {
    if (try_briefly(search, system) != FATE_CHAOTIC)
        return false;
    Outline outline;
    double score = judge(search, system, &outline);
    search->effort += THUMBNAIL_EFFORT * step_effort(system->family);
    if (score > search->score && lasts(search, system)) {
        search->best = *system;
        search->outline = outline;
        search->score = score;
    }
    return true;
}

// Polynomials with many terms nearly always escape, unless their coefficients keep closer to zero.
static void draw_system(System *system, Random *random) {
    const Family *family = system->family;
    int reach = family->count <= 30 ? LETTERS_EACH_SIDE : LETTERS_EACH_SIDE - random_below(random, 4);
    for (int i = 0; i < family->count; i++)
        system->params[i] =
            family->letter ? (random_below(random, 2 * reach + 1) - reach) / LETTER_GRID
                           : round(random_range(random, family->low[i], family->high[i]) * SEARCH_GRID) / SEARCH_GRID;
    if (family->formula == FORMULA_ICON)
        system->params[ICON_SYMMETRY] = round(system->params[ICON_SYMMETRY]);
}

static bool is_movable(const System *system, int param) {
    return system->family->formula != FORMULA_ICON || param != ICON_SYMMETRY;
}

// What counts as a move of 1 for a parameter: less for those that are searched in a narrow range.
static double unit_of(const Family *family, int param) {
    return family->letter ? 1 : (family->high[param] - family->low[param]) / 4;
}

// Scales the parameters and moves each by up to `size`, rounding up or down at random to any `grid`.
static System nudged(const System *system, double scale, double size, double grid, Random *random) {
    System moved = *system;
    for (int i = 0; i < system->family->count; i++) {
        if (!is_movable(system, i))
            continue;
        double value = system->params[i] * scale + random_range(random, -size, size) * unit_of(system->family, i);
        moved.params[i] = grid > 0 ? floor(value * grid + random_unit(random)) / grid : value;
    }
    return moved;
}

// While the best is poor, half the effort goes into its neighbours, which are far more often chaotic than strangers.
bool search_family(System *found, const Family *family, uint64_t seed, Error *error) {
    Search *search = search_open(seed, error);
    if (!search)
        return false;
    double refining = 0;
    while (search->effort < BUDGET * (search->score < 0 ? HOPELESS : search->score < GOOD_SCORE ? PATIENCE : 1)) {
        System system = {family};
        double before = search->effort;
        bool refines =
            search->score >= 0 && search->score < GOOD_SCORE && refining < (search->effort - BUDGET / 2) * 0.7;
        if (refines)
            system = nudged(&search->best, 1, family->letter ? 0.6 / family->count : 0.05,
                            family->letter ? LETTER_GRID : SEARCH_GRID, &search->random);
        else
            draw_system(&system, &search->random);
        for (int i = 0; family->letter && i < family->count; i++) // A to Y need no quotes in a shell
            system.params[i] =
                clamp(system.params[i], -LETTERS_EACH_SIDE / LETTER_GRID, LETTERS_EACH_SIDE / LETTER_GRID);
        consider(search, &system);
        refining += refines ? search->effort - before : 0;
    }
    if (!search_close(search, found))
        return FAIL_BECAUSE(error, CAUSE_SEARCH_FAILED, "found no chaotic %s system", family->name);
    return true;
}

bool search_neighbour(System *system, double amount, uint64_t seed, Error *error) {
    Search *search = search_open(seed, error);
    if (!search)
        return false;
    double grid = system_has_letters(system) && amount >= 1 / LETTER_GRID ? LETTER_GRID
                  : amount >= 0.001                                       ? NUMBER_GRID
                                                                          : 0;
    for (int seen = 0; search->effort < BUDGET * PATIENCE && (seen < NEIGHBOURS || search->score < 0);) {
        System moved = nudged(system, 1, amount, grid, &search->random);
        seen += !system_is_same(&moved, system) && consider(search, &moved);
        search->effort += TRIAL_EFFORT;
    }
    if (!search_close(search, system))
        return FAIL_BECAUSE(error, CAUSE_NO_NEIGHBOUR, "found no chaotic neighbour within %g", amount);
    return true;
}

// Chaos lies between collapse and escape, so the scale goes down while orbits escape and up while they collapse, and
// the nudges grow until something is found. Chaos that is only dots or a line is taken if nothing better comes soon.
static void rescue(Search *search, const System *system, double grid, double enough, int most_seen) {
    double size = grid == LETTER_GRID ? 10 * FIRST_NUDGE : FIRST_NUDGE, scale = 1;
    for (int i = 1, seen = 0; i <= RESCUE_TRIES && search->score < enough && (seen < most_seen || search->score < 0);
         i++) {
        bool climbs = search->wanted && search->score >= 0 && i % 2 == 0; // from the closest likeness so far
        System moved = climbs
                           ? nudged(&search->best, 1, CLIMB_NUDGE * random_unit(&search->random), grid, &search->random)
                           : nudged(system, scale, size, grid, &search->random);
        if (consider(search, &moved))
            seen++;
        else if (!climbs)
            scale = clamp(scale * pow(SCALE_STEP, (search->analysis.fate == FATE_ESCAPES ? 1 : -1) *
                                                      fmin(size / MOST_NUDGE * 4, 1)),
                          1e-4, 4);
        if (i % TRIES_FOR_EACH_SIZE == 0)
            size = size < MOST_NUDGE ? size * NUDGE_GROWTH : size + MOST_NUDGE / 50;
    }
}

static bool end_rescue(Search *search, System *system, Fate fate, Error *error) {
    if (!search_close(search, system))
        return FAIL(error, "%s, and no chaotic parameters were found nearby", analysis_fate_text(fate));
    return true;
}

bool search_stabilize(System *system, uint64_t seed, Fate *fate, Error *error) {
    Search *search = search_open(seed, error);
    if (!search)
        return false;
    *fate = analysis_run(&search->analysis, system, analysis_length(system, ONE_ORBIT_STEPS), false);
    if (*fate == FATE_CHAOTIC) {
        free(search);
        return true;
    }
    rescue(search, system, system_has_letters(system) ? LETTER_GRID : NUMBER_GRID, FAIR_SCORE, RESCUE_SEEN);
    return end_rescue(search, system, *fate, error);
}

bool search_resemble(System *system, const Outline *wanted, Outline *found, uint64_t seed, Error *error) {
    Search *search = search_open(seed, error);
    if (!search)
        return false;
    search->wanted = system_is_one_orbit(system) ? NULL : wanted;
    Fate fate = analysis_run(&search->analysis, system, analysis_length(system, ONE_ORBIT_STEPS), false);
    if (fate == FATE_CHAOTIC) {
        search->best = *system;
        search->score = judge(search, system, &search->outline);
    }
    rescue(search, system, 0, search->wanted ? FAIR_LIKENESS : 0, RESEMBLING_SEEN);
    if (search->score >= 0)
        *found = search->outline;
    return end_rescue(search, system, fate, error);
}
