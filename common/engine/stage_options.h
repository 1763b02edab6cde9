// The shared options that shape what goes into a stage and what shows of its result. Each stage has them, and so has a
// chain as a whole, so that a chain can say what a pipe can.
#pragma once
#include "effect/effect.h"
#include "image/matte.h"
#include "image/placement.h"

// The names of those that fill an InputShape.
#define SHAPE_OPTION_NAMES "crop aspect cover fit"

// Applied in this order.
typedef struct {
    Rect crop;
    const char *aspect;
    Size cover, fit;
} InputShape;

typedef struct {
    double opacity, feather, threshold;
    TextList during;
    Asset matte;
    bool matte_invert;
    int blend_mode; // a BlendMode, or OPTION_UNSET
} MixOptions;

// Where a layer goes. Each is NAN if it is not given.
typedef struct {
    double at[2]; // percent, or named for the subject
    double scale, angle;
} PlaceOptions;

// The names that --subject takes.
enum { SUBJECT_AUTO, SUBJECT_CENTER };

typedef struct {
    InputShape shape;
    double subject[2]; // percent, or named; NAN if it is not given
    MixOptions mix;
    PlaceOptions place;
    int quality;
    Ease ease;
    Color background;
} StageOptions;

// Options that mix nothing.
#define MIX_UNUSED ((MixOptions){.opacity = NAN, .feather = NAN, .threshold = NAN, .blend_mode = OPTION_UNSET})

// What the sweeps of some settings need in order to move over one clip.
typedef struct {
    const Settings *settings; // NULL if nothing moves
    int count;                // of the clip's frames
    uint64_t seed;
    bool varies_seed;    // a name is mixed into the seed:
    const char *subject; // this one, or if it is NULL, that of each frame's file
} SweepClock;

// Options as they are over one clip.
typedef struct {
    StageOptions values;
    SweepClock clock;
} MovingOptions;

uint64_t sweep_clock_seed(const SweepClock *clock, const FrameInfo *info);
SweepPoint sweep_clock_point(const SweepClock *clock, const FrameInfo *info, Ease ease);
StageOptions moving_options_at(const MovingOptions *options, const FrameInfo *info);

bool stage_options_add(Settings *settings, StageOptions *options, Error *error);

// Refuses values that cannot be read, and any use of the shape or the mix if there is no input.
bool stage_options_check(const StageOptions *options, bool has_input, Error *error);

static inline bool input_shape_is_used(const InputShape *shape) {
    return shape->crop.width || shape->aspect || shape->cover.width || shape->fit.width;
}

Size input_shape_size(const InputShape *shape, Size size);

// Whether a picture of this size stays as it is.
bool input_shape_keeps(const InputShape *shape, Size size);

// `subject` is that of the picture after the shape's crop; if it is unknown, the middle is kept.
bool input_shape_apply(const InputShape *shape, const PictureSubject *subject, Frame *frame, Error *error);

// The name of an option that places a layer, if one is given; else NULL.
const char *place_option_given(const PlaceOptions *place);

// Whether the matte or the place goes by the picture's subject.
bool stage_options_use_subject(const StageOptions *options);

static inline bool mix_is_used(const MixOptions *mix) {
    return !isnan(mix->opacity) || mix->during.count > 0 || mix->matte.name || mix->blend_mode != OPTION_UNSET;
}

// For options that have a matte.
MatteRule mix_matte_rule(const MixOptions *mix);

// The file that the matte names, or NULL.
const char *mix_matte_file(const MixOptions *mix);

// Where a frame lies in the span of --during that it is in, or else the next or the last; with none, in the clip.
FrameSpan mix_span(const MixOptions *mix, const FrameInfo *info, int count);

// How much of the effect shows at this time, before the matte.
double mix_amount(const MixOptions *mix, double seconds);
