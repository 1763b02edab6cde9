// What picture and sound effects have in common: how one describes its options, and what the driver offers it.
// effect/image_effect.h and effect/sound_effect.h hold the two kinds of descriptor.
#pragma once
#include "param/option.h"

// A named set of ordinary options, such as "noise=0.5 decoder=comb". A table ends with a row that has no name.
typedef struct {
    const char *name, *options;
} Preset;

typedef struct {
    const char *name;
    const char *summary;  // one line
    const char *example;  // a shell command that works in a folder holding photo.jpg; scripts/demo runs it
    const char *operands; // for the usage line; "[FILE]..." if NULL
    const Option *options;
    size_t params_size;         // of the struct that the options fill
    const Preset *presets;      // adds --preset
    const char *initial_preset; // applied when no other is named
    const char *const *advice;  // what to add to an error whose cause is CAUSE_FIRST_OWN, and the next, and so on

    // Optional. Refuses parameters that do not go together. It is called for every key of every sweep, before any input
    // is read.
    bool (*check)(const void *params, const OptionStates *states, Error *error);
} Command;

// The run that an effect is part of. It lasts from `open` to `close`.
typedef struct EffectHost EffectHost;
struct EffectHost {
    const OptionStates *options;
    TextList operands; // for a generator or a sound effect to make its subjects of
    uint64_t seed;
    bool is_batch;        // each subject goes to a file of its own
    bool has_sweep;       // some option, the driver's included, changes from frame to frame
    bool has_timed_sweep; // one does so by timed keys or a follower

    // Reads what no option names: an operand, or a file that an input names. Call asset_free whatever the result.
    // The error names the file. Any thread may call it.
    bool (*read)(const EffectHost *host, AssetRequest request, Asset *input, Error *error);

    // For `open`: writes text at once. If anything is printed, that is the run's whole output.
    bool (*print)(const EffectHost *host, const Buffer *text, Error *error);

    void *driver;
};
