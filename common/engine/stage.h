// A stage: an effect with its settings. It is opened once, and may then be applied to several clips at a time.
#pragma once
#include "effect/instance.h"
#include "engine/beat_clip.h"
#include "engine/stage_options.h"

// How long the user wants the output. Each is 0 if it is not asked for.
typedef struct {
    double seconds;
    int frames;
    double least_seconds; // that the sound lasts
} WantedLength;

// What the program tells the stages of a chain, and offers them.
typedef struct {
    EffectServices services;
    Clip *(*open_clip)(void *context, const char *name, Error *error);       // with the services' context
    Clip *(*open_sound_loop)(void *context, const char *name, Error *error); // the same for a sound that never ends
    TextList operands;                                                       // those given outside the stages
    const char *text_format; // that the output asks of the last stage, or NULL
    double dpi;              // 0 if none is given
    bool is_batch, is_lenient, varies_seed;
    bool has_length, has_audio; // see EffectSetup
    bool has_frame_count;       // the length was given as a number of frames, which may be 1
    WantedLength length;
    BeatSource beats;
    bool has_look;
    bool makes_own_frames; // the program does, of blank ones, as beatcut does
    bool has_picture;      // a host brings one, so a generator that comes first is a layer too
    bool followers_rest;   // where there is no sound, as they do in a look
    bool crops_on_subject; // see EffectPlan
    double cache_bytes;    // of frames that are kept after each stage, for a host that asks again
    bool is_rough; // for a quick preview: a stage that remembers its output is not given the frames that were skipped

    // The program's own settings, where it is a tool of one effect. Errors then need not name the stage.
    const Settings *whole_command;
} ChainContext;

// The options of a stage or of a whole chain that are not an effect's.
typedef struct {
    StageOptions options;
    uint64_t seed;
    TextList operands; // a generator's
    const char *config;
} StageValues;

// It points into itself, so it must not be moved.
typedef struct {
    const Effect *effect;
    EffectInstance instance;
    StageValues own;

    // Set by stage_open.
    const ChainContext *context;
    const Settings *chain_settings;
    const StageValues *chain_values; // what the stage leaves unsaid is the chain's
    EffectSetup setup;
    const Asset *ground;  // what it is laid over in place of its input, or NULL
    bool follows_picture; // something comes before it: a stage, or files that it lies over
    bool is_layer;
} Stage;

// Where a stage stands in its chain.
typedef struct {
    const ChainContext *context;
    const Settings *chain_settings;
    const StageValues *chain_values;
    bool is_first, is_last;
} StagePlace;

// A stage with its default settings.
Stage *stage_new(const Effect *effect, Error *error);
void stage_free(Stage *stage);

// Finishes the settings, checks them and opens the effect. After stage_close it can be changed and opened again.
bool stage_open(Stage *stage, const StagePlace *place, Error *error);
void stage_close(Stage *stage);

// Whether an option or the effect itself uses a signal that has this need.
static inline bool stage_needs(const Stage *stage, Need need) {
    return settings_needing(&stage->instance.settings, need) || stage->setup.plan.needed_by[need];
}

static inline bool stage_uses_subject(const Stage *stage) {
    return stage->setup.plan.finds_subject || stage_needs(stage, NEED_SUBJECT) ||
           stage_options_use_subject(&stage->own.options);
}

// Whether it gives other frames than its input has.
static inline bool stage_changes_time(const Stage *stage) {
    return stage->effect->make_clip && !stage->setup.plan.clip.layer_file;
}

// Adds the effect's advice and the stage's name to an error. Always false.
bool stage_blame(const Stage *stage, const ChainContext *context, Error *error);

// Adds the options that a chain has as a whole.
bool stage_values_add(Settings *settings, StageValues *values, Error *error);

// Refuses values that cannot be used, and has the program check the matte's file.
bool stage_values_check(const StageValues *values, const ChainContext *context, bool has_input, Error *error);
