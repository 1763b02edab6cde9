// A run of picture effects: an array of stages that each frame passes through, and the options that they share.
// A single tool is an array of one.
#pragma once
#include "app/image_options.h"
#include "effect/image_effect.h"
#include "run/instance.h"

typedef struct {
    const ImageEffect *effect;
    EffectInstance instance;
    ImageSetup setup;
    const Asset *second; // the stream for FrameJob.second, or NULL

    // Only for a stage of a chain, whose settings then have these too. What is not given there is the run's.
    bool has_options;
    StageOptions options;
    uint64_t seed;
    const char *config;
} Stage;

typedef struct {
    Stage *stages;
    int stage_count;
    const Settings *settings; // that fill `common` and `options`
    CommonOptions common;
    ImageOptions options;

    // Set by image_run_open.
    const Format *format;   // as --format gives it, or NULL
    ImagePlan plan;         // the stages' plans, joined
    TextList inputs;        // files, or for a batch also folders; none means standard input
    int64_t byte_limit;     // 0 for none
    const Option *swept;    // one that is swept over the frames, so that their number must be known; or NULL
    const Option *followed; // one that follows the sound, or NULL
    const TrackReader *sound_reader;
    SoundTrack *audio; // as --audio gives it, or NULL
    double audio_seconds;
    char text_format[FORMAT_EXTENSION_SIZE]; // see ImageSetup
    bool mixes;                              // the run's own MixOptions are in use
    bool has_printed;                        // an effect has answered with text, and there is nothing to render
} ImageRun;

// Gives a zeroed stage of a chain its effect's options and its own.
bool stage_begin(Stage *stage, const ImageEffect *effect, Error *error);

// Puts the stage's name before the error's text, if it is one of a chain. Always false.
bool stage_blame(const Stage *stage, Error *error);

// Opens the stages, whose settings are finished.
bool image_run_open(ImageRun *run, Error *error);

bool image_run_open_audio(ImageRun *run, Error *error);

// Closes and frees the stages, opened or not. Returns whether all is still well.
bool image_run_close(ImageRun *run, bool ok, Error *error);

// For a still, where nothing else decides.
const Format *image_run_default_format(const ImageRun *run);
