// All that one frame's hits do to a JPEG.
#pragma once
#include "fx/jpgglitch/parsed_jpeg.h"

// No hit writes the bytes 0, 1 or 255.
enum { DAMAGE_LOWEST_BYTE = 2, DAMAGE_HIGHEST_BYTE = 254 };

// The DC coefficient is eight times a block's mean level.
#define DC_PER_LEVEL 8.0

// Lengths are shares of the picture.
typedef struct {
    double rows[2]; // scan hits stay between these heights
    double reach;   // the most height that one hit's band covers
    double tear;    // the farthest that a band slides sideways
    double tint;    // how far its colour moves, 0..1
} HitStyle;

// What has become of an MCU by the time that a decoder reaches it.
typedef struct {
    int slide;                 // MCUs that it is moved left
    int tint[JPEG_MAX_PLANES]; // in quantized DC
} McuDrift;

// A run of scan data overwritten with other bytes. These decode as junk, leave the DC level somewhere else, and hold a
// different number of MCUs from the bytes that they replace, so the rest of the band is tinted and torn.
typedef struct {
    int first, junk_end, band_end; // MCUs
    McuDrift drift;
    Buffer filler; // readable past its end, as entropy_decode needs
} ScanHit;

typedef struct {
    ScanCode code;                               // with the Huffman hits
    double huffman_strength;                     // how much they show, as a number of whole hits; 0 if there are none
    uint16_t steps[JPEG_MAX_PLANES][JPEG_BLOCK]; // with the quantization hits
    int first_mcu, end_mcu;                      // of HitStyle.rows
    ScanHit *scan_hits;
    int scan_hit_count;
    double luma_limit; // levels that a block's mean may move, so that the picture still shows through
} Damage;

// Makes room for this many scan hits. Call damage_free whatever the result.
bool damage_begin(Damage *damage, const ParsedJpeg *parsed, const HitStyle *style, int scan_hits, Error *error);
void damage_free(Damage *damage);

// Appends the file with the damage in its bytes.
bool damage_write_raw(const Damage *damage, const ParsedJpeg *parsed, Buffer *out, Error *error);
