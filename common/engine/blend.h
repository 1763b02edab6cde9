// Two clips mixed, frame by frame, as --opacity, --during, --matte and --blend-mode say. It is the one place where
// the engine mixes.
#pragma once
#include "engine/clip.h"
#include "engine/stage_options.h"

typedef enum {
    TOP_IS_EFFECT, // it was made from the base. The normal mode fades to it, alpha included, and the sound fades too.
    TOP_IS_LAYER,  // it is laid over the base, whose sound is kept
    TOP_SETS_SIZE  // the same, but the base is cropped and scaled to the top's size, and only the mode and the place
                   // count
} BlendRole;

typedef struct {
    BlendRole role;
    BlendMode usual_mode; // where the options name none
    MovingOptions options;
    ClipPlan layer;    // of a top that is a file
    double whole_from; // if not 0, the top shows less as the base's strength falls from this to 0
} BlendRule;

// How many of the base's latest frames must be kept for it.
int blend_base_frames(const MixOptions *mix);

// `top` has the times of `base`. So has `matte`, which is NULL unless the options' matte is a file. Clips that share
// an input read it through a cache.
Clip *blend_clip(Clip *base, Clip *top, Clip *matte, const BlendRule *rule, Error *error);
