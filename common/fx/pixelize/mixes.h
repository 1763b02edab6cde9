// For each colour, the two inks that make it best and the share of each. Colours are told apart to 6 bits a channel,
// and each is worked out when it is first met, by whichever thread meets it.
#pragma once
#include "fx/pixelize/inks.h"

#include <stdatomic.h>

enum { MIX_CELLS = 1 << 18, MIX_SHARE_STEPS = 1023, MIX_MIDDLE_STEPS = 63 };

// From the low bits up: the darker ink (8), the lighter (8), the lighter's share of the light (10), and the share that
// looks half way between them (6). Never 0.
typedef uint32_t InkMix;

typedef struct {
    const Inks *inks;
    bool is_flat;           // every colour gets its nearest ink alone
    _Atomic(InkMix) *cells; // released with free()
} MixTable;

// Empties the table, which may be zeroed or in use.
bool mixes_reset(MixTable *table, const Inks *inks, bool is_flat, Error *error);

// Works out a cell that is still 0, and stores it.
InkMix mixes_fill(const MixTable *table, int cell);

static inline int mixes_cell(int r, int g, int b) {
    return r >> 2 | (g >> 2) << 6 | (b >> 2) << 12;
}
