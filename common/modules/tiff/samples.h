// Pages with ink or extra channels, read sample by sample. libtiff's conversion to RGBA would take any extra channel
// for alpha, drop or premultiply real alpha, and convert ink without its profile.
#pragma once
#include "codec/metadata.h"

#include <tiffio.h>

typedef struct {
    uint16_t photometric, bits, count;
    int colors; // how many of the samples give the colour
    int alpha;  // the one that is alpha, or -1
    bool is_premultiplied;
    bool is_planar;
} SampleLayout;

// False if the page is better left to libtiff.
bool samples_find_layout(TIFF *tiff, SampleLayout *layout);

// Fills a zeroed frame of four channels and the page's size, in sRGB. Sets *is_damaged if a part cannot be read.
bool samples_read(TIFF *tiff, const SampleLayout *layout, Bytes profile, Frame *frame, bool *is_damaged, Error *error);
