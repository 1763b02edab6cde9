#include "fx/pixelize/mixes.h"

#include "base/maths.h"
#include "base/memory.h"

// Pairs are drawn from the nearest inks.
enum { CANDIDATES = 7 };

// What a pair's grain, in lightness and in chroma, costs beside its missing the colour. Without it, red and green would
// serve for brown.
#define LIGHT_GRAIN_COST 0.04f
#define CHROMA_GRAIN_COST 0.16f
// In finding a pair's shares, what chroma counts beside luminance. It is small, so that tones are kept.
#define CHROMA_SHARE 0.02f

static InkMix pack(int dark, int light, float share, float middle) {
    return (InkMix)dark | (InkMix)light << 8 | (InkMix)(share * MIX_SHARE_STEPS + 0.5f) << 16 |
           (InkMix)clamp_int((int)(middle * MIX_MIDDLE_STEPS + 0.5f), 1, MIX_MIDDLE_STEPS - 1) << 26;
}

static InkMix pack_one(int ink) {
    return pack(ink, ink, 0, 0.5f);
}

bool mixes_reset(MixTable *table, const Inks *inks, bool is_flat, Error *error) {
    free((void *)table->cells);
    *table = (MixTable){inks, is_flat, memory_zeroed(MIX_CELLS, sizeof(InkMix), error)};
    if (!table->cells)
        return false;
    // The palette's own colours stay as they are.
    for (int i = 0; i < inks->count && !inks->is_fitted; i++)
        atomic_init(&table->cells[mixes_cell(inks->colors[i].r, inks->colors[i].g, inks->colors[i].b)], pack_one(i));
    return true;
}

// Returns how many there are; the nearest is first.
static int find_candidates(const Inks *inks, Oklab lab, int nearest[CANDIDATES]) {
    float distances[CANDIDATES];
    int count = 0;
    for (int ink = 0; ink < inks->count; ink++) {
        float distance = inks_distance(inks->labs[ink], lab);
        if (count == CANDIDATES && distance >= distances[count - 1])
            continue;
        count = min_int(count + 1, CANDIDATES);
        int at = count - 1;
        for (; at > 0 && distances[at - 1] > distance; at--) {
            distances[at] = distances[at - 1];
            nearest[at] = nearest[at - 1];
        }
        distances[at] = distance;
        nearest[at] = ink;
    }
    return count;
}

static float weighted_dot(LinearRgb p, LinearRgb q) {
    LinearRgb chroma = (p - inks_luminance(p)) * (q - inks_luminance(q));
    return inks_luminance(p) * inks_luminance(q) + CHROMA_SHARE * (chroma[0] + chroma[1] + chroma[2]);
}

// Lightness goes as the cube root of luminance.
static float middle_share(const Inks *inks, int dark, int light) {
    float low = inks->labs[dark].l, high = inks->labs[light].l, middle = (low + high) / 2;
    if (fabsf(high - low) < 0.01f)
        return 0.5f;
    return (middle * middle * middle - low * low * low) / (high * high * high - low * low * low);
}

// By the deviation, not the variance, since a few stray dots show more than their number suggests.
static float grain_cost(Oklab p, Oklab q, float share) {
    float lightness = (p.l - q.l) * (p.l - q.l), chroma = oklab_distance_squared(p, q) - lightness;
    return sqrtf(share * (1 - share)) * (LIGHT_GRAIN_COST * lightness + CHROMA_GRAIN_COST * chroma);
}

static InkMix find_pair(const Inks *inks, LinearRgb wanted, Oklab lab) {
    int nearest[CANDIDATES] = {0}, count = find_candidates(inks, lab, nearest);
    InkMix best = pack_one(nearest[0]);
    float least = INFINITY;
    // Past the ends of a ramp no pair will do. Elsewhere one ink alone may be the best.
    if (!inks->is_ramp)
        least = inks_distance(inks->labs[nearest[0]], lab);
    for (int i = 1; i < count; i++) {
        for (int j = 0; j < i; j++) {
            int dark = min_int(nearest[i], nearest[j]), light = max_int(nearest[i], nearest[j]);
            LinearRgb span = inks->lights[light] - inks->lights[dark];
            float share = weighted_dot(wanted - inks->lights[dark], span) / (weighted_dot(span, span) + 1e-12f);
            if (share <= 0 || share >= 1)
                continue;
            float cost = grain_cost(inks->labs[dark], inks->labs[light], share);
            if (cost >= least)
                continue;
            LinearRgb mixed = inks->lights[dark] + span * share;
            cost += inks_distance(color_linear_to_oklab(mixed[0], mixed[1], mixed[2]), lab);
            if (cost < least) {
                least = cost;
                best = pack(dark, light, share, middle_share(inks, dark, light));
            }
        }
    }
    return best;
}

// The cells at the ends stand for 0 and 255.
static uint8_t level_of(int bits) {
    return (uint8_t)(bits << 2 | bits >> 4);
}

InkMix mixes_fill(const MixTable *table, int cell) {
    Color color = {level_of(cell & 63), level_of(cell >> 6 & 63), level_of(cell >> 12), 255};
    LinearRgb wanted = inks_wanted(table->inks, color);
    Oklab lab = color_linear_to_oklab(wanted[0], wanted[1], wanted[2]);
    InkMix mix = table->is_flat ? pack_one(inks_nearest(table->inks, lab)) : find_pair(table->inks, wanted, lab);
    atomic_store_explicit(&table->cells[cell], mix, memory_order_relaxed);
    return mix;
}
