// A patch as SVG: the whole waveform, and under it the envelopes of one call over that call's waveform.
#pragma once
#include "audio/sound.h"
#include "fx/aquasound/patch/patch.h"

// `sound` is the patch, rendered.
bool plot_patch(const Patch *patch, const Sound *sound, Buffer *svg, Error *error);
