// A chain: the stages that each frame passes through, and the options of the whole. A tool is a chain of one.
#pragma once
#include "engine/stage.h"

// The heads of looks do not count among its tools.
enum { CHAIN_MAX_TOOLS = 32, CHAIN_MAX_STAGES = 2 * CHAIN_MAX_TOOLS };

// It points into itself, so it must not be moved.
typedef struct {
    Stage *stages[CHAIN_MAX_STAGES];
    int stage_count;
    Settings settings; // of the whole: they shape the first stage's input, and mix the last one's result with that
    StageValues values;
    ChainContext context; // for the program to fill before chain_open

    // Set by chain_open.
    EffectPlan plan; // the stages' plans, joined. The first stage decides what is read, and the last what is written.
    TextList inputs; // the files that it reads; none means standard input
    double layer_seconds;   // the longest length that a layer has of its own, or 0
    const Option *swept;    // one that is swept over the frames, so that their number must be known; or NULL
    const Option *followed; // one that follows the sound, or NULL
    const char *layer_file; // one whose length counts as a layer's own, or NULL
    bool needs_beats;
    bool changes_time;          // some stage gives other frames than its input has
    const Stage *length_setter; // the last whose plan sets the length, or NULL
    bool has_printed;           // an effect has answered with text, and there is nothing to render
} Chain;

// Readies a zeroed chain. Call chain_free whatever the result.
bool chain_begin(Chain *chain, Error *error);
void chain_free(Chain *chain);

// Appends a stage with its default settings. `effect` may be NULL, after a failure.
Stage *chain_add(Chain *chain, const Effect *effect, Error *error);

// Opens the stages, once their settings have been given.
bool chain_open(Chain *chain, Error *error);

// Gives one option of an open chain's stage a new value, as it would be typed. No clip may be using that stage; see
// chain_clip_set. If the value is refused, the old one stays.
bool chain_set(Chain *chain, int stage, const char *option, const char *value, Error *error);

// The same for any number of options: takes over a stage that has not been opened, or NULL after a failure.
bool chain_replace(Chain *chain, int index, Stage *stage, Error *error);

// Adds to a chain's plan what another needs of an input that both read.
void chain_join_needs(Chain *chain, const Chain *other);

static inline bool chain_needs_count(const Chain *chain) {
    return chain->swept || chain->plan.length_use != LENGTH_UNUSED;
}

// Whether it leaves pictures alone, and so can run on a sound file.
static inline bool chain_is_for_sound(const Chain *chain) {
    for (int i = 0; i < chain->stage_count; i++)
        if (chain->stages[i]->effect->render || chain->stages[i]->effect->make_clip)
            return false;
    return chain->stage_count > 0;
}

static inline bool chain_listens(const Chain *chain) {
    return chain->followed || chain->plan.listens;
}
