// The values of a command's options, as they are gathered from defaults, presets, a config file and the command line.
#pragma once
#include "param/command.h"
#include "param/sweep.h"

// Whose table an option is in.
typedef enum {
    GROUP_EFFECT,
    GROUP_STAGE,   // those of every stage, and of a chain as a whole
    GROUP_PROGRAM, // those of every picture tool, or of every sound tool
    GROUP_COMMON
} OptionGroup;

// Later layers win.
typedef enum {
    LAYER_DEFAULT,
    LAYER_CONFIG_PRESET,
    LAYER_CONFIG,
    LAYER_PRESET,
    LAYER_COMMAND_LINE,
    LAYER_CHANGED // after the rest were read: by --compare, or by a host
} SettingLayer;

typedef struct {
    const Option *option;
    OptionGroup group;
    void *values; // the struct that holds the option's field
    SettingLayer layer;
    const char **texts; // as typed: none if it is unset, and several only for a repeated option
    int text_count;
    Sweep sweep; // of the last text
} Setting;

enum { SETTINGS_MAX_PRESETS = 32 };

// It points into itself, so it must not be moved.
typedef struct {
    const Command *command;
    Setting items[OPTION_MAX_ROWS];
    int count;
    TextList operands;
    double dpi; // at which sizes on paper become pixels, when the settings are finished; 0 for the usual

    Option preset_option;
    const char *preset_names[SETTINGS_MAX_PRESETS];
    int preset;
    char **strings; // that it owns
    int string_count;
} Settings;

// Starts with the command's own options, which fill `params`. Call settings_free whatever the result.
bool settings_begin(Settings *settings, const Command *command, void *params, Error *error);
void settings_free(Settings *settings);

// Adds a table. An earlier option hides a later one of the same name or letter, which then keeps its default.
bool settings_add(Settings *settings, const Option *options, OptionGroup group, void *values, Error *error);

// NULL if there is no such option.
Setting *settings_find(const Settings *settings, const char *name);
Setting *settings_find_letter(const Settings *settings, int letter);

// A setting's short option, or 0 if it has none or an earlier setting has taken it.
char settings_letter(const Settings *settings, const Setting *setting);

// Gives a setting a copy of `text`, unless a later layer has set it. The text is checked either way.
bool settings_set(Settings *settings, Setting *setting, const char *text, SettingLayer layer, Error *error);

// For a host that changes one value again and again: the same at LAYER_CHANGED, but the last text is freed.
bool settings_replace(Settings *settings, Setting *setting, const char *text, Error *error);

// Applies the preset, and writes every value to its field, with each sweep at its first key.
bool settings_finish(Settings *settings, Error *error);

// Refuses a size on paper that has too many pixels.
bool settings_check_paper(const Settings *settings, Error *error);

// Refuses options that exclude each other.
bool settings_check_exclusions(const Settings *settings, Error *error);

// Whether the user or a preset set it; for a flag, turned it on.
bool setting_is_given(const Setting *setting);

static inline bool setting_moves(const Setting *setting) {
    return sweep_moves(&setting->sweep);
}

// Whether any size is given on paper.
bool settings_use_paper(const Settings *settings);

// What the effect may know of its own options.
void settings_describe(const Settings *settings, OptionStates *states);

// The first option that is swept, or NULL.
const Option *settings_first_sweep(const Settings *settings);

// The first option whose sweep has this need, or NULL.
const Option *settings_needing(const Settings *settings, Need need);

// Whether any option moves with time: by timed keys, a follower, or a formula of either.
bool settings_have_timed_sweep(const Settings *settings);

// Whether the user wrote it, and not a preset.
static inline bool setting_is_typed(const Setting *setting) {
    return setting->layer == LAYER_CONFIG || setting->layer >= LAYER_COMMAND_LINE;
}

// Sets what the user wrote, for the options that `to` has too. `except` names some to leave out, parted by spaces.
bool settings_copy_typed(Settings *to, const Settings *from, const char *except, Error *error);

// Where frame `index` of `count` lies in the sweeps, 0..1. If they all loop, the last frame stops short of 1.
double settings_position(const Settings *settings, int index, int count);

// Moves the swept options of a group, in a copy of its values, to `point`.
void settings_sweep(const Settings *settings, OptionGroup group, SweepPoint point, void *values);

// Runs the command's check at every key of every sweep.
bool settings_check_keys(const Settings *settings, const OptionStates *states, const void *params, Error *error);
