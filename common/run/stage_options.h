// The shared options that shape what goes into an effect and what shows of its result. A tool takes them once. In a
// chain they also go with each stage, so that a chain can say what a pipe can.
#pragma once
#include "image/frame.h"
#include "param/settings.h"

#include <math.h>

typedef enum { EASE_LINEAR, EASE_SMOOTH } Ease;

// Applied in this order.
typedef struct {
    Rect crop;
    const char *aspect;
    Size cover, fit;
} InputShape;

typedef struct {
    double opacity, feather;
    TextList during;
    Asset matte;
    bool matte_invert;
} MixOptions;

typedef struct {
    InputShape shape;
    MixOptions mix;
    int quality;
    Ease ease;
    Color background;
} StageOptions;

bool stage_options_add(Settings *settings, StageOptions *options, Error *error);

// Refuses values that cannot be read, and any use of the shape or the mix if there is no input.
bool stage_options_check(const StageOptions *options, bool has_input, Error *error);

Size input_shape_size(const InputShape *shape, Size size);

// Whether a picture of this size stays as it is.
bool input_shape_keeps(const InputShape *shape, Size size);
bool input_shape_apply(const InputShape *shape, Frame *frame, Error *error);

static inline bool mix_is_used(const MixOptions *mix) {
    return !isnan(mix->opacity) || mix->during.count > 0 || mix->matte.name;
}

// How much of the effect shows at this time, before the matte.
double mix_amount(const MixOptions *mix, double seconds);
