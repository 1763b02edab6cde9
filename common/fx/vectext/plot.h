// The beams as strokes in an SVG drawing, which looks like the phosphor and suits a pen plotter.
#pragma once
#include "fx/vectext/phosphor.h"
#include "image/svg.h"

// Defines the filter "glow", which spreads this share of the strokes' light.
void plot_define_glow(Svg *svg, double glow);

// Writes a path for each run of beams that join and look alike. An eye other than the middle one gets its anaglyph
// colours. `seed` is this frame's.
void plot_write_strokes(Svg *svg, const BeamList *beams, const Camera *camera, Eye eye, const Phosphor *phosphor,
                        uint64_t seed);
