// One use of an effect: its settings and parameters, the inputs that it declares, and the host that it sees.
// The picture and sound drivers share this.
#pragma once
#include "cli/arguments.h"
#include "io/sink.h"
#include "media/assets.h"

// It points into itself, so it must not be moved.
typedef struct {
    Settings settings;
    void *params;
    OptionStates states;
    EffectHost host;
    AssetReader reader;
    const char *output; // where text that the effect prints goes
    Sink printed;
    bool has_printed;
} EffectInstance;

// Gives a zeroed instance the command's options. Call instance_close whatever the result.
bool instance_begin(EffectInstance *instance, const Command *command, Error *error);

// Once the settings are finished: checks them, and reads the declared inputs. If a flag asks for a list, that is
// printed instead, and has_printed is set.
bool instance_prepare(EffectInstance *instance, const CommonOptions *common, AssetReader reader, Error *error);

// The input of kind ASSET_STREAM and its option, if one is given; else NULL.
const Asset *instance_stream(const EffectInstance *instance, const Option **option);

// Ends what was printed, which is kept if `ok`, and frees the instance. Returns whether all is still well.
bool instance_close(EffectInstance *instance, bool ok, Error *error);
