#include "fx/attractor/search.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/attractor/appeal.h"
#include "fx/attractor/causes.h"

enum { TRIAL_STEPS = 10000, FLOW_TRIAL_STEPS = 40000, ONE_ORBIT_STEPS = APPEAL_POINTS, LETTERS_EACH_SIDE = 12 };
enum { NEIGHBOURS = 6, RESCUE_SEEN = 24, RESEMBLING_SEEN = 120, RESCUE_TRIES = 12000, TRIES_FOR_EACH_SIZE = 24 };

// Effort is in steps of a quadratic map. A search goes on past its budget, up to a limit, while it has nothing good.
static const double BUDGET = 4e6, PATIENCE = 1.7, HOPELESS = 60, TRIAL_EFFORT = 10,
                    THUMBNAIL_EFFORT = APPEAL_POINTS / 3.0;
static const double GOOD_APPEAL = 0.27, FAIR_APPEAL = 0.02, FAIR_LIKENESS = 0.6, LETTER_GRID = 10, NUMBER_GRID = 1e4,
                    SEARCH_GRID = 1e3;
static const double FIRST_NUDGE = 0.002, NUDGE_GROWTH = 1.3, MOST_NUDGE = 0.25, CLIMB_NUDGE = 0.1, SCALE_STEP = 0.97;

typedef struct {
    Survey survey;
    Random random;
    double effort;
    const Outline *wanted; // if set, likeness to this stands for appeal
    System best;
    Outline outline;
    double appeal; // of the best; below 0 while there is none
} Hunt;

static Hunt *hunt_open(uint64_t seed, Error *error) {
    Hunt *hunt = memory_array(1, sizeof *hunt, error);
    if (hunt) {
        hunt->random = random_stream(seed, 0);
        hunt->effort = 0;
        hunt->appeal = -1;
        hunt->wanted = NULL;
    }
    return hunt;
}

// Frees the hunt, and gives its best system. False if it has none.
static bool hunt_close(Hunt *hunt, System *best) {
    bool has_best = hunt->appeal >= 0;
    if (has_best)
        *best = hunt->best;
    free(hunt);
    return has_best;
}

static double step_effort(const Family *family) {
    return family->letter ? 0.8 + family->count / 60.0 : 2;
}

static Fate try_for(Hunt *hunt, const System *system, int64_t steps) {
    Fate fate = survey_run(&hunt->survey, system, steps, true);
    hunt->effort += (TRIAL_EFFORT + (double)hunt->survey.steps) * step_effort(system->family);
    return fate;
}

static Fate try_briefly(Hunt *hunt, const System *system) {
    return try_for(hunt, system,
                   system_is_one_orbit(system)     ? ONE_ORBIT_STEPS
                   : system->family->time_step > 0 ? FLOW_TRIAL_STEPS
                                                   : TRIAL_STEPS);
}

// Some orbits are chaotic for a while only.
static bool lasts(Hunt *hunt, const System *system) {
    return try_for(hunt, system, survey_length(system, ONE_ORBIT_STEPS)) == FATE_CHAOTIC;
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
static double judge(const Hunt *hunt, const System *system, Outline *outline) {
    Appeal appeal = appeal_of(system, &hunt->survey);
    for (int axis = 0; axis < 3; axis++) {
        outline->low[axis] = hunt->survey.low[axis];
        outline->high[axis] = hunt->survey.high[axis];
    }
    outline->spread = appeal.spread;
    return hunt->wanted ? likeness(outline, hunt->wanted, system->family->dimensions) : appeal.score;
}

// Keeps the system if it is the best so far, and says whether it seems chaotic.
static bool consider(Hunt *hunt, const System *system) {
    if (try_briefly(hunt, system) != FATE_CHAOTIC)
        return false;
    Outline outline;
    double appeal = judge(hunt, system, &outline);
    hunt->effort += THUMBNAIL_EFFORT * step_effort(system->family);
    if (appeal > hunt->appeal && lasts(hunt, system)) {
        hunt->best = *system;
        hunt->outline = outline;
        hunt->appeal = appeal;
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
    Hunt *hunt = hunt_open(seed, error);
    if (!hunt)
        return false;
    double refining = 0;
    while (hunt->effort < BUDGET * (hunt->appeal < 0 ? HOPELESS : hunt->appeal < GOOD_APPEAL ? PATIENCE : 1)) {
        System system = {family};
        double before = hunt->effort;
        bool refines = hunt->appeal >= 0 && hunt->appeal < GOOD_APPEAL && refining < (hunt->effort - BUDGET / 2) * 0.7;
        if (refines)
            system = nudged(&hunt->best, 1, family->letter ? 0.6 / family->count : 0.05,
                            family->letter ? LETTER_GRID : SEARCH_GRID, &hunt->random);
        else
            draw_system(&system, &hunt->random);
        for (int i = 0; family->letter && i < family->count; i++) // A to Y need no quotes in a shell
            system.params[i] =
                clamp(system.params[i], -LETTERS_EACH_SIDE / LETTER_GRID, LETTERS_EACH_SIDE / LETTER_GRID);
        consider(hunt, &system);
        refining += refines ? hunt->effort - before : 0;
    }
    if (!hunt_close(hunt, found))
        return FAIL_BECAUSE(error, CAUSE_SEARCH_FAILED, "found no chaotic %s system", family->name);
    return true;
}

bool search_neighbour(System *system, double amount, uint64_t seed, Error *error) {
    Hunt *hunt = hunt_open(seed, error);
    if (!hunt)
        return false;
    double grid = system_has_letters(system) && amount >= 1 / LETTER_GRID ? LETTER_GRID
                  : amount >= 0.001                                       ? NUMBER_GRID
                                                                          : 0;
    for (int seen = 0; hunt->effort < BUDGET * PATIENCE && (seen < NEIGHBOURS || hunt->appeal < 0);) {
        System moved = nudged(system, 1, amount, grid, &hunt->random);
        seen += !system_is_same(&moved, system) && consider(hunt, &moved);
        hunt->effort += TRIAL_EFFORT;
    }
    if (!hunt_close(hunt, system))
        return FAIL_BECAUSE(error, CAUSE_NO_NEIGHBOUR, "found no chaotic neighbour within %g", amount);
    return true;
}

// Chaos lies between collapse and escape, so the scale goes down while orbits escape and up while they collapse, and
// the nudges grow until something is found. Chaos that is only dots or a line is taken if nothing better comes soon.
static void rescue(Hunt *hunt, const System *system, double grid, double enough, int most_seen) {
    double size = grid == LETTER_GRID ? 10 * FIRST_NUDGE : FIRST_NUDGE, scale = 1;
    for (int i = 1, seen = 0; i <= RESCUE_TRIES && hunt->appeal < enough && (seen < most_seen || hunt->appeal < 0);
         i++) {
        bool climbs = hunt->wanted && hunt->appeal >= 0 && i % 2 == 0; // from the closest likeness so far
        System moved = climbs ? nudged(&hunt->best, 1, CLIMB_NUDGE * random_unit(&hunt->random), grid, &hunt->random)
                              : nudged(system, scale, size, grid, &hunt->random);
        if (consider(hunt, &moved))
            seen++;
        else if (!climbs)
            scale = clamp(
                scale * pow(SCALE_STEP, (hunt->survey.fate == FATE_ESCAPES ? 1 : -1) * fmin(size / MOST_NUDGE * 4, 1)),
                1e-4, 4);
        if (i % TRIES_FOR_EACH_SIZE == 0)
            size = size < MOST_NUDGE ? size * NUDGE_GROWTH : size + MOST_NUDGE / 50;
    }
}

static bool end_rescue(Hunt *hunt, System *system, Fate fate, Error *error) {
    if (!hunt_close(hunt, system))
        return FAIL(error, "%s, and no chaotic parameters were found nearby", survey_fate_text(fate));
    return true;
}

bool search_stabilize(System *system, uint64_t seed, Fate *fate, Error *error) {
    Hunt *hunt = hunt_open(seed, error);
    if (!hunt)
        return false;
    *fate = survey_run(&hunt->survey, system, survey_length(system, ONE_ORBIT_STEPS), false);
    if (*fate == FATE_CHAOTIC) {
        free(hunt);
        return true;
    }
    rescue(hunt, system, system_has_letters(system) ? LETTER_GRID : NUMBER_GRID, FAIR_APPEAL, RESCUE_SEEN);
    return end_rescue(hunt, system, *fate, error);
}

bool search_resemble(System *system, const Outline *wanted, Outline *found, uint64_t seed, Error *error) {
    Hunt *hunt = hunt_open(seed, error);
    if (!hunt)
        return false;
    hunt->wanted = system_is_one_orbit(system) ? NULL : wanted;
    Fate fate = survey_run(&hunt->survey, system, survey_length(system, ONE_ORBIT_STEPS), false);
    if (fate == FATE_CHAOTIC) {
        hunt->best = *system;
        hunt->appeal = judge(hunt, system, &hunt->outline);
    }
    rescue(hunt, system, 0, hunt->wanted ? FAIR_LIKENESS : 0, RESEMBLING_SEEN);
    if (hunt->appeal >= 0)
        *found = hunt->outline;
    return end_rescue(hunt, system, fate, error);
}
