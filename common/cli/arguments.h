// A tool's command line, with its presets and --config file, read against its option tables.
// Later layers win: defaults, the config's preset, the config, the command line's preset, the command line.
#pragma once
#include "base/buffer.h"
#include "cli/sweep.h"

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
    const Preset *presets;      // adds --preset
    const char *initial_preset; // applied when no other is named
} Command;

// What every tool takes.
typedef struct {
    const char *output, *out_dir, *config;
    uint64_t seed;
    int jobs, preset, completion;
    bool recursive, update, verbose, print_config, list_options, help, version;
} CommonOptions;

typedef enum { GROUP_TOOL, GROUP_DRIVER, GROUP_COMMON } OptionGroup;
typedef enum { LAYER_DEFAULT, LAYER_CONFIG_PRESET, LAYER_CONFIG, LAYER_PRESET, LAYER_COMMAND_LINE } Layer;

typedef struct {
    const Option *option;
    OptionGroup group;
    Layer layer;
    const char *text; // as typed; NULL if unset
    Sweep sweep;
    Buffer texts; // a repeated option's values, as const char *
} Setting;

enum { ARGUMENTS_MAX_OPTIONS = 128, ARGUMENTS_MAX_PRESETS = 32 };

typedef struct {
    const Command *command;
    CommonOptions common;
    char **operands;
    int operand_count;
    bool answered; // --help or the like has been printed, and there is nothing more to do

    Setting settings[ARGUMENTS_MAX_OPTIONS];
    int count;
    Option preset_option;
    const char *preset_names[ARGUMENTS_MAX_PRESETS];
    Buffer strings; // char * that it owns
} Arguments;

// Fills the tool's `params` and the driver's `driver_values`, with each sweep at its first key, and sets up the thread
// pool and messages. A tool's option hides a shared one of the same name or letter, which then keeps its default.
// Call arguments_free whatever the result.
bool arguments_parse(Arguments *arguments, const Command *command, void *params, const Option *driver_options,
                     void *driver_values, int argc, char **argv, Error *error);
void arguments_free(Arguments *arguments);

// Whether the user or a preset set this option.
bool arguments_given(const Arguments *arguments, const char *name);

// Fails, as wrong usage, if both are given.
bool arguments_exclusive(const Arguments *arguments, const char *one, const char *other, Error *error);

// The first option that is swept, or NULL.
const Option *arguments_first_sweep(const Arguments *arguments);

// Where frame `index` of `count` lies in the sweeps, 0..1. If they all loop, the last frame stops short of 1.
double arguments_position(const Arguments *arguments, int index, int count);

// Moves the swept options of a group, in a copy of its values, to `position`.
void arguments_sweep(const Arguments *arguments, OptionGroup group, double position, bool smooth, void *values);

// NULL if there is no such option.
Setting *arguments_find(const Arguments *arguments, const char *name);

// Gives a setting a copy of `text`, unless a later layer has set it. The text is checked either way.
bool arguments_set(Arguments *arguments, Setting *setting, const char *text, Layer layer, Error *error);
