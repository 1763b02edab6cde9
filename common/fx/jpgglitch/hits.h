// Drawing the damage. A hit depends on its own seed alone, so adding hits leaves the others as they were.
// No hit writes the bytes 0, 1 or 255, and one that would do too little or too much is drawn again.
#pragma once
#include "fx/jpgglitch/parsed_jpeg.h"

// Lengths are shares of the picture.
typedef struct {
    double rows[2]; // scan hits stay between these heights
    double reach;   // the most height that one hit's band covers
    double tear;    // the farthest that a band slides sideways
    double tint;    // how far its colour moves, 0..1
} HitStyle;

// A run of scan data overwritten with other bytes. These decode as junk, leave the DC level somewhere else, and hold a
// different number of MCUs from the bytes that they replace, so the rest of the band is tinted and torn.
typedef struct {
    int first, junk_end, band_end; // MCUs
    int slide;                     // MCUs that the band is moved left
    int tint[JPEG_MAX_PLANES];     // in quantized DC
    Buffer filler;                 // readable past its end, as entropy_decode needs
} ScanHit;

typedef struct {
    ScanCode code; // with the Huffman hits
    bool code_changed;
    uint16_t steps[JPEG_MAX_PLANES][JPEG_BLOCK]; // with the quantization hits
    int first_mcu, end_mcu;                      // of HitStyle.rows
    Buffer scan_hits;                            // ScanHit
} Damage;

void damage_begin(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style);
void damage_free(Damage *damage);

// `place` is how far down the allowed rows it falls, 0..1.
bool hits_add_scan(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style, uint64_t seed, double place,
                   Error *error);

// Raises one step of a plane's quantization table.
void hits_add_quant(Damage *damage, const ParsedJpeg *parsed, int plane, uint64_t seed);

// Swaps two symbols of a Huffman table, such that about `share` of the MCUs are misread.
void hits_add_huffman(Damage *damage, const ParsedJpeg *parsed, double share, uint64_t seed);

// Appends the file with the damage in its bytes.
bool damage_write_raw(const Damage *damage, const ParsedJpeg *parsed, Buffer *out, Error *error);
