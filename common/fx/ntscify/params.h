// What the user decides about each stage, and what every stage is told about the frame.
#pragma once
#include "base/provenance.h"
#include "image/frame.h"
#include "param/option.h"

#include <stdatomic.h>

typedef enum { STANDARD_NTSC, STANDARD_PAL, STANDARD_NES } Standard;
typedef enum { DECODER_NOTCH, DECODER_COMB, DECODER_COMB3 } Decoder;
typedef enum { TAPE_NONE, TAPE_SP, TAPE_LP, TAPE_EP } TapeSpeed;
typedef enum { MASK_NONE, MASK_GRILLE, MASK_SLOT } Mask;
typedef enum { NES_DITHER_AUTO, NES_DITHER_ALWAYS, NES_DITHER_NEVER } NesDither;
typedef enum { OSD_NONE, OSD_PLAY, OSD_REC, OSD_COUNTER, OSD_DATE, OSD_CLOCK } OsdItem;

// Strengths run 0..1 unless they have a unit.
typedef struct {
    double hue; // degrees
    double saturation, brightness, contrast;
} PictureControls;

typedef struct {
    double exposure; // stops
    double warmth;   // -1..1
    double lift, bloom, halo, shake, exposure_drift, white_drift;
} Camcorder;

typedef struct {
    double snow, luma, chroma, phase;
    double head_switch, tracking, edge_wave, dropouts, chroma_loss;
    double bursts; // how far dropouts, tracking and chroma loss keep to bursts
} Faults;

typedef struct {
    double scanlines, beam, glow, curve;
    Mask mask;
} Screen;

typedef struct {
    Camcorder camcorder;
    ChoiceSet osd; // a bit for each OsdItem
    Standard standard;
    Decoder decoder;
    int lines;
    bool source_lines;                       // one for each row of the input, where the output has room
    Size size;                               // of the output; 0x0 to follow `scale`
    int scale;                               // negative to enlarge only what is too small
    double luma_bandwidth, chroma_bandwidth; // MHz at -3 dB
    double artifacts, fringing;
    double line_phase; // degrees; NAN for the standard's own
    PictureControls controls;
    double sharpness, ringing, smear, ghost;
    double chroma_delay, ghost_delay; // microseconds
    TapeSpeed tape;
    int generations;
    double tape_sound;
    double noise; // scales `faults`, which count as given at 0.5
    Faults faults;
    int window;        // NES samples
    unsigned emphasis; // bits: red, green, blue
    NesDither dither;
    bool merge_fields, nes_rgb, interlace;
    double scroll[2]; // input pixels a frame
    Screen screen;
} Television;

// What nes_colors_match gives for each cell, plain and dithered; filled in as needed, by any thread.
typedef struct {
    _Atomic uint32_t tiles[2][1 << 15];
} NesMatches;

typedef struct {
    int frame;
    double seconds; // since the input began
    Date date;      // at which it began
    uint64_t seed;
    NesMatches *matches;
    Frame *last_lines; // for `interlace`: the frame before, kept from call to call
} SignalContext;
