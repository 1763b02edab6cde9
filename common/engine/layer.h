// Laying one frame of a layer where --at, --scale and --angle say.
#pragma once
#include "engine/stage_options.h"
#include "engine/state.h"

typedef struct {
    PlaceOptions place;       // with their sweeps at this frame
    const Settings *settings; // that they came from, or NULL
    const FrameInfo *info;    // the base's
    bool goes_under;
    BlendMode mode;
    BlendShare share;
} Laying;

// `base` gets the result. `tiles` keeps the placed picture while it stays the same.
bool layer_lay(Frame *base, const Frame *top, const Laying *laying, StateCache *tiles, Error *error);
