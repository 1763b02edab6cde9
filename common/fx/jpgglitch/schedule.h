// Which hits a frame gets.
#pragma once
#include "fx/jpgglitch/hits.h"

typedef enum { ZONE_SCAN, ZONE_QUANT, ZONE_HUFFMAN, ZONE_QUANT_LUMA, ZONE_QUANT_CHROMA } Zone;
typedef enum { MODE_DECAY, MODE_MATERIALIZE, MODE_CRACKLE, MODE_DRIFT, MODE_HOLD } Mode;

enum { MOST_SCAN_HITS = 2000, MOST_TABLE_HITS = 64 };

typedef struct {
    double amount;
    unsigned zones; // a bit for each Zone
    int hits[3];    // exact counts for scan, quant and Huffman; negative to follow `amount` and `zones`
    HitStyle style;
    Mode mode;
    double burst_rate; // a second
} Schedule;

typedef struct {
    int index, count;
    double seconds; // that each frame lasts
} FrameTiming;

// Call damage_free whatever the result.
bool schedule_damage(Damage *damage, const ParsedJpeg *parsed, const Schedule *schedule, FrameTiming timing,
                     uint64_t seed, Error *error);
