// A mosaic as an SVG drawing.
#pragma once
#include "fx/voronoize/mosaic.h"
#include "image/svg.h"

// Writes the groups "cells" and "borders", or for a stipple "paper" and "dots".
void drawing_write(Svg *svg, const Mosaic *mosaic);
