// Drawing the damage. A hit depends on its own seed alone, so adding hits leaves the others as they were.
// One that would do too little or too much is drawn again. A strength is 1 for a whole hit, and less for a part of one.
#pragma once
#include "fx/jpgglitch/damage.h"

typedef struct {
    uint64_t seed;
    double place; // how far down the allowed rows a scan hit falls, 0..1
    double strength;
    bool is_healed; // it leaves its band but no junk, and costs almost nothing to draw
} HitPlan;

bool hits_add_scan(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style, HitPlan plan, Error *error);

// Raises one step of a plane's quantization table.
void hits_add_quant(Damage *damage, const ParsedJpeg *parsed, int plane, uint64_t seed, double strength);

// Swaps two symbols of a Huffman table, such that about `share` of the MCUs are misread. False if no pair will do.
bool hits_add_huffman(Damage *damage, const ParsedJpeg *parsed, double share, uint64_t seed);
