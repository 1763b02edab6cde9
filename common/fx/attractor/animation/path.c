#include "fx/attractor/animation/path.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/attractor/orbit/search.h"

#include <string.h>

bool path_lay(System *systems, int leg, System *keys, int key_count, Error *error) {
    for (int i = 0; i < 2 * key_count; i++) // the first round finds the highest order, and the second spreads it
        if (!system_match(&keys[0], &keys[i % key_count]))
            return FAIL_USAGE(error, "%s cannot morph into %s", keys[0].family->name, keys[i % key_count].family->name);
    for (int place = 0; place <= leg * (key_count - 1); place++) {
        const System *key = &keys[place / leg];
        systems[place] = *key;
        for (int i = 0; place % leg > 0 && i < key->family->count; i++)
            systems[place].params[i] = lerp(key->params[i], key[1].params[i], (double)(place % leg) / leg);
    }
    return true;
}

// The ends are settled first, then the middle, then the middles of the halves. Each frame starts from the detour that
// the two settled frames round it took, and aims at an outline between theirs, so that the picture does not flicker.
typedef struct {
    System *systems;
    System *straight;
    Outline *outlines;
    int last, reach; // frames at odd multiples of `reach` are being settled
    uint64_t seed;
} Bending;

static bool settle_frame(const Bending *bending, int frame, const Outline *wanted, Error *error) {
    return search_resemble(&bending->systems[frame], wanted, &bending->outlines[frame],
                           random_key(bending->seed, (uint64_t)frame), error) ||
           FAIL_IN(error, "frame %d", frame);
}

static bool settle_middle(void *context, int index, Error *error) {
    const Bending *bending = context;
    System *systems = bending->systems;
    const System *straight = bending->straight;
    int frame = (2 * index + 1) * bending->reach, before = frame - bending->reach,
        after = min_int(frame + bending->reach, bending->last);
    double t = (double)(frame - before) / (after - before);
    for (int i = 0; i < systems->family->count; i++)
        systems[frame].params[i] += lerp(systems[before].params[i] - straight[before].params[i],
                                         systems[after].params[i] - straight[after].params[i], t);
    const Outline *from = &bending->outlines[before], *to = &bending->outlines[after];
    Outline wanted = {.spread = lerp(from->spread, to->spread, t)};
    for (int axis = 0; axis < 3; axis++) {
        wanted.low[axis] = lerp(from->low[axis], to->low[axis], t);
        wanted.high[axis] = lerp(from->high[axis], to->high[axis], t);
    }
    return settle_frame(bending, frame, &wanted, error);
}

static bool settle_all(Bending *bending, Error *error) {
    bool ok = settle_frame(bending, 0, NULL, error) && settle_frame(bending, bending->last, NULL, error);
    while (2 * bending->reach < bending->last)
        bending->reach *= 2;
    for (; ok && bending->reach > 0; bending->reach /= 2)
        ok = pool_try(((bending->last - 1) / bending->reach + 1) / 2, settle_middle, bending, error);
    return ok;
}

bool path_bend(System *systems, int count, uint64_t seed, int *moved, Error *error) {
    Bending bending = {systems,
                       memory_array((size_t)count, sizeof(System), error),
                       memory_array((size_t)count, sizeof(Outline), error),
                       count - 1,
                       1,
                       seed};
    bool ok = bending.straight && bending.outlines;
    if (ok)
        memcpy(bending.straight, systems, (size_t)count * sizeof(System));
    ok = ok && settle_all(&bending, error);
    *moved = 0;
    for (int frame = 0; ok && frame < count; frame++)
        *moved += !system_is_same(&systems[frame], &bending.straight[frame]);
    free(bending.straight);
    free(bending.outlines);
    return ok;
}
