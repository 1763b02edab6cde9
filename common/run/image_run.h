// A run of picture effects: an array of stages that each frame passes through, and the options that they share.
// A single tool is an array of one.
#pragma once
#include "image/image_effect.h"
#include "run/image_options.h"
#include "run/instance.h"

typedef struct {
    const ImageEffect *effect;
    EffectInstance instance;
    ImageSetup setup;
    const Input *second; // the stream for FrameJob.second, or NULL
} Stage;

typedef struct {
    Stage *stages;
    int stage_count;
    const Settings *settings; // that fill `common` and `options`
    CommonOptions common;
    ImageOptions options;

    // Set by image_run_open.
    const Format *format; // as --format gives it, or NULL
    ImagePlan plan;       // the stages' plans, joined
    TextList inputs;      // files, or for a batch also folders; none means standard input
    bool has_printed;     // an effect has answered with text, and there is nothing to render
} ImageRun;

// Opens the stages, whose settings are finished.
bool image_run_open(ImageRun *run, Error *error);

// Closes and frees the stages, opened or not. Returns whether all is still well.
bool image_run_close(ImageRun *run, bool ok, Error *error);

// The first option that is swept, or NULL.
const Option *image_run_first_sweep(const ImageRun *run);

// For a still, where nothing else decides.
const Format *image_run_default_format(const ImageRun *run);
