// What stays the same from one print to the next: the inks, their separation, the screen and the paper's texture.
#pragma once
#include "fx/halftone/screen.h"
#include "fx/halftone/separation.h"
#include "image/frame.h"

enum { ENCODING_STEPS = 8192 };

typedef struct {
    InkSet inks;
    InkModel model;
    double angles[MOST_INKS];
    Separation separation;
    SpotFunction spot;
    uint32_t *grain;
    float *texture;                       // tiles of noise.h; either may be NULL
    uint8_t encoding[ENCODING_STEPS + 4]; // sRGB levels by linear light, with room for a gather
} Press;

// For a zeroed one. `shorter_side` is the print's, or 0 for no texture.
bool press_open(Press *press, Dot dot, int shorter_side, uint64_t seed, Error *error);
void press_close(Press *press);

void press_load_inks(Press *press, const InkSet *inks, Color paper, double punch);

typedef struct {
    Size size;
    double cell;        // pixels from one line of the screen to the next
    double turn;        // degrees added to every screen's angle
    double misregister; // how far the inks slip, in pixels
    double texture;     // 0..1
    uint64_t seed;
} PrintRun;

// Stretches `picture` to the run's size and prints it. Clear parts take no ink, and the proof is opaque.
bool press_print(const Press *press, const Frame *picture, PrintRun run, Frame *proof, Error *error);

// The same as one plate of run.size bytes for each ink, one after another: 0 for full cover, and 255 for none. They
// have no texture, and are in register.
bool press_make_plates(const Press *press, const Frame *picture, PrintRun run, uint8_t *plates, Error *error);
