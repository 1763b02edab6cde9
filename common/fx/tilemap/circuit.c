#include "fx/tilemap/circuit.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/random.h"

#include <limits.h>
#include <string.h>

enum { CANDIDATES = 48, WAYPOINTS = 3, UNREACHED = INT_MAX };

// What a step costs.
enum { COST_STEP = 2, COST_TURN = 1, COST_BY_BLOCK = 1, COST_RETRACE = 8, COST_SPRITE = 24, COST_REVERSE = 40 };
// The search keeps its queue as a ring of lists, one for each cost that a step can add.
enum { RING_SIZE = COST_STEP + COST_BY_BLOCK + COST_RETRACE + COST_SPRITE + COST_REVERSE + 1 };

// A state is a cell and the side that it was entered towards: cell * SIDE_COUNT + side.
typedef struct {
    int state, next;
} QueueEntry;

typedef struct {
    const BlockWorld *world;
    int area;
    bool wades;  // there is nothing but water to stand on
    int *region; // the largest set of open cells that are joined
    int region_size;
    int *nearby; // cells in order of their distance from one
    int *distances;
    bool *is_used;
    int *costs, *previous; // by state
    QueueEntry *entries;
} Search;

// -1 if it cannot be entered.
static int neighbour(const Search *search, int cell, int side) {
    const BlockWorld *world = search->world;
    int x = cell % world->size.width + side_x[side], y = cell / world->size.width + side_y[side];
    if (!world_holds(world, x, y) || world_is_block(world, x, y) ||
        (world_cell(world, x, y)->is_water && !search->wades))
        return -1;
    return y * world->size.width + x;
}

// Lists in `nearby` the cells within `reach` steps whose distance is still UNREACHED. Gives their count.
static int flood(Search *search, int start, int reach) {
    int count = 1;
    search->nearby[0] = start;
    search->distances[start] = 0;
    for (int i = 0; i < count && search->distances[search->nearby[i]] < reach; i++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            int cell = neighbour(search, search->nearby[i], side);
            if (cell >= 0 && search->distances[cell] == UNREACHED) {
                search->distances[cell] = search->distances[search->nearby[i]] + 1;
                search->nearby[count++] = cell;
            }
        }
    }
    return count;
}

static void fill_unreached(int *values, int count) {
    for (int i = 0; i < count; i++)
        values[i] = UNREACHED;
}

static void find_region(Search *search) {
    fill_unreached(search->distances, search->area);
    for (int i = 0; i < search->area; i++) {
        const WorldCell *cell = &search->world->cells[i];
        if (search->distances[i] != UNREACHED || cell->block != WORLD_NONE || (cell->is_water && !search->wades))
            continue;
        int count = flood(search, i, search->area);
        if (count > search->region_size) {
            search->region_size = count;
            memcpy(search->region, search->nearby, (size_t)count * sizeof *search->region);
        }
    }
}

static int step_cost(const Search *search, int cell, int from_side, int side) {
    int cost = COST_STEP + (side == from_side ? 0 : (side + from_side) % 2 ? COST_TURN : COST_REVERSE);
    bool is_by_block = false;
    for (int other = 0; other < SIDE_COUNT; other++)
        is_by_block |= neighbour(search, cell, other) < 0;
    return cost + is_by_block * COST_BY_BLOCK + search->is_used[cell] * COST_RETRACE +
           (search->world->cells[cell].sprite != WORLD_NONE) * COST_SPRITE;
}

// Dijkstra's search from a state to a cell, entered towards `last_side` unless that is -1. Gives the last state. There
// always is one, since a step can be taken back.
static int search_leg(Search *search, int start, int goal, int last_side) {
    int ring[RING_SIZE], count = 1;
    memset(ring, -1, sizeof ring);
    fill_unreached(search->costs, search->area * SIDE_COUNT);
    search->costs[start] = 0;
    search->entries[0] = (QueueEntry){start, -1};
    ring[0] = 0;
    for (int cost = 0;; cost++) {
        for (int *head = &ring[cost % RING_SIZE]; *head >= 0;) {
            int state = search->entries[*head].state;
            *head = search->entries[*head].next;
            if (search->costs[state] != cost)
                continue;
            if (state / SIDE_COUNT == goal && (last_side < 0 || state % SIDE_COUNT == last_side))
                return state;
            for (int side = 0; side < SIDE_COUNT; side++) {
                int cell = neighbour(search, state / SIDE_COUNT, side), next = cell * SIDE_COUNT + side;
                int total = cell < 0 ? UNREACHED : cost + step_cost(search, cell, state % SIDE_COUNT, side);
                if (cell < 0 || total >= search->costs[next])
                    continue;
                search->costs[next] = total;
                search->previous[next] = state;
                search->entries[count] = (QueueEntry){next, ring[total % RING_SIZE]};
                ring[total % RING_SIZE] = count++;
            }
        }
    }
}

// Appends the cells after `start`, up to `end`.
static bool append_leg(Circuit *circuit, Search *search, int start, int end, Error *error) {
    int first = circuit->count;
    for (int state = end; state != start; state = search->previous[state])
        if (!array_grow(&circuit->cells, circuit->count++, sizeof *circuit->cells, error))
            return false;
    for (int i = circuit->count - 1, state = end; i >= first; i--, state = search->previous[state]) {
        circuit->cells[i] = state / SIDE_COUNT;
        search->is_used[state / SIDE_COUNT] = true;
    }
    return true;
}

// Goes from a random cell by way of a few others near it, and back.
static bool try_circuit(Circuit *circuit, Search *search, double length, Random *random, Error *error) {
    int home = search->region[random_below(random, search->region_size)];
    int side = random_below(random, SIDE_COUNT);
    while (neighbour(search, home, (side + 2) % SIDE_COUNT) < 0)
        side = (side + 1) % SIDE_COUNT;
    fill_unreached(search->distances, search->area);
    memset(search->is_used, 0, (size_t)search->area * sizeof *search->is_used);
    int count = flood(search, home, 1 + (int)fmin(length * random_range(random, 0.1, 0.45), search->area));
    int state = home * SIDE_COUNT + side;
    for (int legs = 1 + random_below(random, WAYPOINTS); legs >= 0; legs--) {
        int goal = legs > 0 ? search->nearby[count - 1 - random_below(random, (count + 1) / 2)] : home;
        int end = search_leg(search, state, goal, legs > 0 ? -1 : side);
        if (!append_leg(circuit, search, state, end, error))
            return false;
        state = end;
    }
    return true;
}

// Lower is better.
static double judge(const Circuit *circuit, Search *search, double length) {
    int faults = 0, lights = 0;
    memset(search->is_used, 0, (size_t)search->area * sizeof *search->is_used);
    for (int i = 0; i < circuit->count; i++) {
        int before = circuit->cells[wrap_int(i - 1, circuit->count)], cell = circuit->cells[i];
        int after = circuit->cells[(i + 1) % circuit->count];
        faults += before == after ? COST_REVERSE / 2 : after - cell != cell - before ? COST_TURN : 0;
        faults += search->is_used[cell] * COST_STEP + (search->world->cells[cell].sprite != WORLD_NONE) * COST_RETRACE;
        search->is_used[cell] = true;
        for (int side = 0; side < SIDE_COUNT; side++) {
            int x = cell % search->world->size.width + side_x[side],
                y = cell / search->world->size.width + side_y[side];
            lights += world_holds(search->world, x, y) && world_cell(search->world, x, y)->light != WORLD_NONE;
        }
    }
    return 2 * fabs(log(circuit->count / length)) + (double)(faults - 2 * lights) / circuit->count;
}

static bool pick_circuit(Circuit *best, Search *search, double length, uint64_t seed, Error *error) {
    find_region(search);
    if (search->region_size == 0) {
        search->wades = true;
        find_region(search);
    }
    if (search->region_size == 0)
        return FAIL(error, "there is no floor to walk on");
    if (search->region_size == 1) {
        int *cell = ARRAY_PUSH(best->cells, best->count, error);
        if (cell)
            *cell = search->region[0];
        return cell != NULL;
    }
    double best_score = INFINITY;
    for (int i = 0; i < CANDIDATES; i++) {
        Circuit circuit = {0};
        Random random = random_stream(seed, (uint64_t)i + 1);
        bool ok = try_circuit(&circuit, search, length, &random, error);
        double score = ok && circuit.count > 0 ? judge(&circuit, search, length) : INFINITY;
        if (score < best_score) {
            Circuit worse = *best;
            *best = circuit;
            circuit = worse;
            best_score = score;
        }
        free(circuit.cells);
        if (!ok)
            return false;
    }
    return true;
}

bool circuit_find(Circuit *circuit, const BlockWorld *world, double length, uint64_t seed, Error *error) {
    size_t area = (size_t)size_area(world->size), states = area * SIDE_COUNT;
    Search search = {world,
                     (int)area,
                     .region = memory_array(area, sizeof(int), error),
                     .nearby = memory_array(area, sizeof(int), error),
                     .distances = memory_array(area, sizeof(int), error),
                     .is_used = memory_array(area, sizeof(bool), error),
                     .costs = memory_array(states, sizeof(int), error),
                     .previous = memory_array(states, sizeof(int), error),
                     .entries = memory_array(states * SIDE_COUNT + 1, sizeof(QueueEntry), error)};
    bool ok = search.region && search.nearby && search.distances && search.is_used && search.costs && search.previous &&
              search.entries && pick_circuit(circuit, &search, length, seed, error);
    free(search.region);
    free(search.nearby);
    free(search.distances);
    free(search.is_used);
    free(search.costs);
    free(search.previous);
    free(search.entries);
    return ok;
}
