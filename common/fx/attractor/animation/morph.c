#include "fx/attractor/animation/morph.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/attractor/animation/path.h"
#include "fx/attractor/orbit/orbit_set.h"

enum { STATIONS_A_FRAME = 2, LEAST_LEG_STATIONS = 16, MOST_STATIONS = 20000, LONGEST_SKIP = 32 };
enum { SKETCH_SIDE = 64, SKETCH_CELLS = SKETCH_SIDE * SKETCH_SIDE, SKETCH_POINTS = 1 << 17, HALF_LIT_POINTS = 24 };

// The stage is the keys' bounds and this share more on each side. A station is left out if more than a few of its
// points are off the stage, or if it has much less light than the faintest key.
static const double STAGE_SLACK = 0.12, MOST_OFF_STAGE = 0.002, LEAST_LIGHT = 0.6;

typedef struct {
    uint8_t sketch[SKETCH_CELLS]; // its picture on the stage
    double light, off_stage;
    double cost;     // the least sum of squared changes that reaches it
    int from, next;  // the stations before and after it on that route
    double distance; // the change along the route up to it
} PathPoint;

typedef struct {
    System *systems;
    PathPoint *stations;
    int count, leg; // stations, and how many lie from one key to the next
    double low[3], high[3];
} Route;

static bool set_stage(Route *route, Error *error) {
    OrbitAnalysis *analysis = memory_array(1, sizeof *analysis, error);
    if (!analysis)
        return false;
    for (int key = 0; key < route->count; key += route->leg) {
        analysis_run(analysis, &route->systems[key], analysis_length(&route->systems[key], SKETCH_POINTS), false);
        for (int axis = 0; axis < 3; axis++) {
            double slack = STAGE_SLACK * (analysis->high[axis] - analysis->low[axis]) + 1e-9;
            route->low[axis] = fmin(key ? route->low[axis] : INFINITY, analysis->low[axis] - slack);
            route->high[axis] = fmax(key ? route->high[axis] : -INFINITY, analysis->high[axis] + slack);
        }
    }
    free(analysis);
    return true;
}

static void sketch_orbits(const Route *route, const System *system, const OrbitAnalysis *analysis, PathPoint *station) {
    int counts[SKETCH_CELLS] = {0}, outside = 0, up = system_is_thread(system) ? 2 : 1;
    double x_scale = SKETCH_SIDE / (route->high[0] - route->low[0]);
    double y_scale = SKETCH_SIDE / (route->high[up] - route->low[up]);
    OrbitSet orbit_set;
    orbit_set_start(&orbit_set, system, analysis, 0);
    for (int step = 0; step < SKETCH_POINTS / ORBITS; step++) {
        orbit_set_step(&orbit_set);
        const Orbits *orbits = orbit_set_now(&orbit_set);
        for (int i = 0; i < ORBITS; i++) {
            double x = (orbits->at[0][i] - route->low[0]) * x_scale, y = (orbits->at[up][i] - route->low[up]) * y_scale;
            if (x >= 0 && x < SKETCH_SIDE && y >= 0 && y < SKETCH_SIDE)
                counts[(int)y * SKETCH_SIDE + (int)x]++;
            else
                outside++;
        }
    }
    for (int i = 0; i < SKETCH_CELLS; i++) {
        station->sketch[i] = (uint8_t)(UINT8_MAX * counts[i] / (counts[i] + HALF_LIT_POINTS));
        station->light += station->sketch[i];
    }
    station->off_stage = (double)outside / SKETCH_POINTS;
}

static bool sketch_station(void *context, int index, Error *error) {
    const Route *route = context;
    const System *system = &route->systems[index];
    OrbitAnalysis *analysis = memory_array(1, sizeof *analysis, error);
    if (!analysis)
        return false;
    if (analysis_run(analysis, system, analysis_length(system, SKETCH_POINTS), false) == FATE_CHAOTIC)
        sketch_orbits(route, system, analysis, &route->stations[index]);
    free(analysis);
    return true;
}

// Never zero, so that a morph in which nothing changes still moves on.
static double squared_change(const PathPoint *a, const PathPoint *b) {
    int sum = 1;
    for (int i = 0; i < SKETCH_CELLS; i++)
        sum += (a->sketch[i] - b->sketch[i]) * (a->sketch[i] - b->sketch[i]);
    return sum;
}

// Squares make many small steps cheaper than one large one, and a visit to a stranger dearer than passing it by.
static void route_leg(const Route *route, int first) {
    PathPoint *stations = route->stations;
    int last = first + route->leg;
    double least_light = LEAST_LIGHT * fmin(stations[first].light, stations[last].light);
    for (int i = first + 1; i <= last; i++) {
        stations[i].cost = INFINITY;
        if (i < last && (stations[i].off_stage > MOST_OFF_STAGE || stations[i].light < least_light))
            continue;
        for (int from = i - 1, tried = 0; from >= first && tried < LONGEST_SKIP; from--) {
            if (isinf(stations[from].cost))
                continue;
            double cost = stations[from].cost + squared_change(&stations[from], &stations[i]);
            tried++;
            if (cost < stations[i].cost) {
                stations[i].cost = cost;
                stations[i].from = from;
            }
        }
    }
    for (int i = last; i > first; i = stations[i].from)
        stations[stations[i].from].next = i;
    for (int i = first; i < last; i = stations[i].next) {
        PathPoint *next = &stations[stations[i].next];
        next->distance = stations[i].distance + sqrt(squared_change(&stations[i], next));
    }
}

static double eased_distance(const Route *route, double distance) {
    int key = 0;
    while (key + route->leg < route->count - 1 && route->stations[key + route->leg].distance <= distance)
        key += route->leg;
    double from = route->stations[key].distance, to = route->stations[key + route->leg].distance;
    return lerp(from, to, smoothstep((distance - from) / (to - from)));
}

// Between stations that are closer than frames are, the nearer one stands alone, and so stays sharp.
static void place_frames(const Route *route, System *systems, Dissolve *dissolves, int count, int spans, bool eases) {
    const PathPoint *stations = route->stations;
    int last = route->count - 1;
    double stride = stations[last].distance / spans;
    for (int frame = 0, at = 0; frame < count; frame++) {
        double distance = eases ? eased_distance(route, frame * stride) : frame * stride;
        while (stations[at].next < last && stations[stations[at].next].distance <= distance)
            at = stations[at].next;
        int next = stations[at].next;
        double gap = stations[next].distance - stations[at].distance;
        double share = clamp((distance - stations[at].distance) / gap, 0, 1), lesser = fmin(share, 1 - share);
        systems[frame] = route->systems[share < 0.5 ? at : next];
        dissolves[frame] = (Dissolve){route->systems[share < 0.5 ? next : at]};
        if (gap > stride && lesser > 1.0 / UINT8_MAX)
            dissolves[frame].share = (float)lesser;
    }
}

bool morph_plan(System *systems, Dissolve *dissolves, int count, System *keys, int key_count, bool eases, uint64_t seed,
                Error *error) {
    int legs = key_count - 1, moved;
    Route route = {.leg = clamp_int(STATIONS_A_FRAME * count / legs, LEAST_LEG_STATIONS, MOST_STATIONS / legs)};
    route.count = route.leg * legs + 1;
    route.systems = memory_array((size_t)route.count, sizeof *route.systems, error);
    route.stations = memory_zeroed((size_t)route.count, sizeof *route.stations, error);
    bool ok = route.systems && route.stations && path_lay(route.systems, route.leg, keys, key_count, error);
    for (int leg = 0; ok && leg < legs; leg++)
        ok = path_bend(route.systems + leg * route.leg, route.leg + 1, seed, &moved, error);
    ok = ok && set_stage(&route, error) && pool_try(route.count, sketch_station, &route, error);
    for (int leg = 0; ok && leg < legs; leg++)
        route_leg(&route, leg * route.leg);
    if (ok) {
        int spans = system_is_same(&keys[0], &keys[legs]) ? count : max_int(count - 1, 1);
        place_frames(&route, systems, dissolves, count, spans, eases);
    }
    free(route.systems);
    free(route.stations);
    return ok;
}
