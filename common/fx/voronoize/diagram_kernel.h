// The inner loops of the diagram and of painting it.
#pragma once
#include "base/cpu.h"
#include "fx/voronoize/mosaic.h"

typedef struct {
    int32_t *labels;
    int width;
} Labelling;

typedef struct {
    Mosaic mosaic;
    Frame out;
    const Color *colors; // of each cell
    const float *radii;  // of a disc with each cell's area
    float half_border;   // pixels
    float bevel;         // the width of a glass pane's shaded rim, in pixels
} Painting;

KERNEL_DECLARE(void, diagram_label_tile, (const void *labelling, Rect tile, const Site *candidates, int count));
KERNEL_DECLARE(void, diagram_paint_tile, (const void *painting, Rect tile, const Site *candidates, int count));
