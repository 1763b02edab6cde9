#include "fx/attractor/path.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/attractor/search.h"

#include <stdatomic.h>
#include <string.h>

static System between(const System *keys, int count, double position, bool smooth) {
    double place = clamp(position, 0, 1) * (count - 1);
    int key = (int)place;
    System system = keys[key];
    for (int i = 0; key + 1 < count && i < system.family->count; i++)
        system.params[i] =
            lerp(system.params[i], keys[key + 1].params[i], smooth ? smoothstep(place - key) : place - key);
    return system;
}

bool path_lay(System *systems, int count, System *keys, int key_count, bool smooth, Error *error) {
    for (int i = 0; i < 2 * key_count; i++) // the first round finds the highest order, and the second spreads it
        if (!system_match(&keys[0], &keys[i % key_count]))
            return FAIL_USAGE(error, "%s cannot morph into %s", keys[0].family->name, keys[i % key_count].family->name);
    int spans = system_is_same(&keys[0], &keys[key_count - 1]) ? count : max_int(count - 1, 1);
    for (int frame = 0; frame < count; frame++)
        systems[frame] = between(keys, key_count, (double)frame / spans, smooth);
    return true;
}

// The ends are settled first, then the middle, then the middles of the halves. Each frame starts from the detour that
// the two settled frames round it took, so a detour is a curve and not a series of jumps.
typedef struct {
    System *systems;
    const System *straight;
    int last, reach; // frames at odd multiples of `reach` are being settled
    uint64_t seed;
    atomic_int moved;
} Bending;

static bool settle_frame(Bending *bending, int frame, bool on_detour, Error *error) {
    Fate fate;
    bool ok =
        search_stabilize(&bending->systems[frame], false, random_key(bending->seed, (uint64_t)frame), &fate, error);
    bending->moved += ok && (on_detour || fate != FATE_CHAOTIC);
    return ok || FAIL_IN(error, "frame %d", frame);
}

static bool settle_middle(void *context, int index, Error *error) {
    Bending *bending = context;
    System *systems = bending->systems;
    const System *straight = bending->straight;
    int frame = (2 * index + 1) * bending->reach, before = frame - bending->reach,
        after = min_int(frame + bending->reach, bending->last);
    bool on_detour = false;
    for (int i = 0; i < systems->family->count; i++) {
        double detour =
            lerp(systems[before].params[i] - straight[before].params[i],
                 systems[after].params[i] - straight[after].params[i], (double)(frame - before) / (after - before));
        systems[frame].params[i] += detour, on_detour |= detour != 0;
    }
    return settle_frame(bending, frame, on_detour, error);
}

bool path_bend(System *systems, int count, uint64_t seed, int *moved, Error *error) {
    System *straight = memory_array((size_t)count, sizeof *straight, error);
    if (!straight)
        return false;
    Bending bending = {systems, memcpy(straight, systems, (size_t)count * sizeof *straight), count - 1, 1, seed};
    bool ok = settle_frame(&bending, 0, false, error) && settle_frame(&bending, bending.last, false, error);
    while (2 * bending.reach < bending.last)
        bending.reach *= 2;
    for (; ok && bending.reach > 0; bending.reach /= 2)
        ok = pool_try(((bending.last - 1) / bending.reach + 1) / 2, settle_middle, &bending, error);
    *moved = bending.moved;
    free(straight);
    return ok;
}
