// One use of an effect of any kind: its settings and parameters, the assets that it declares, and the host that it
// sees.
#pragma once
#include "effect/host.h"

// An instance's only way to files and to the output.
typedef struct {
    // `option` is the one that named it, or NULL. Call asset_free whatever the result.
    bool (*read)(void *context, const AssetRequest *request, const Option *option, Asset *asset, Error *error);
    bool (*print)(void *context, const Buffer *text, Error *error);
    void *context;
    bool (*save)(void *context, const char *path, const Buffer *bytes, Error *error);
    const char *output_name;
    bool (*save_grey)(void *context, const char *folder, const char *name, const GreyPicture *picture, Error *error);
} EffectServices;

// It points into itself, so it must not be moved.
typedef struct {
    Settings settings;
    void *params;
    OptionStates states;
    EffectHost host;
    EffectServices services;
    bool has_printed;
} EffectInstance;

// Gives a zeroed instance the command's options. Call instance_free whatever the result.
bool instance_begin(EffectInstance *instance, const Command *command, Error *error);
void instance_free(EffectInstance *instance);

// Once the settings are finished: checks them, makes the host, and reads the declared assets. If a flag asks for a
// list, that is printed instead, and has_printed is set. The caller then adds the operands and the seed to the host.
bool instance_open(EffectInstance *instance, EffectServices services, Error *error);

// Frees the assets. The settings may then be changed, finished and opened again.
void instance_close(EffectInstance *instance);

// The asset of kind ASSET_GROUND and its option, if one is given; else NULL.
const Asset *instance_ground(const EffectInstance *instance, const Option **option);

// Adds the command's advice to an error whose cause is one of its own. Always false.
bool instance_advise(const Command *command, Error *error);
