// What passes from an input stream to its output. A zeroed one suits a still.
#pragma once
#include "image/color/yuv.h"

// How many of each a file holds besides the picture and the sound that are read.
typedef struct {
    int pictures; // pages, or tracks of video
    int sounds;
    int text_subtitles, drawn_subtitles;
    int unreadable; // tracks of sound or subtitles that cannot be carried
    int chapters;
} FurtherParts;

typedef struct {
    bool animated;
    bool has_alpha;        // for sure, before decoding; in an output's: some frame may show through
    bool is_opaque;        // for sure, before decoding, though its format can hold alpha
    int plays;             // how many times an animation plays; 0 is for ever
    double seconds;        // how long the file says that it is; 0 if it does not
    double sound_overhang; // seconds by which it says that its sound outlasts its picture
    Ratio rate;            // frames a second; 0:0 if unknown
    Ratio aspect;          // of a pixel; 0:0 if unknown
    char interlace;        // Y4M's letter; 0 if unknown
    char chroma_tag[12];   // Y4M's name for the layout, which also gives the chroma siting; "" if unknown
    YuvLayout yuv;
    FurtherParts further;
} StreamInfo;
