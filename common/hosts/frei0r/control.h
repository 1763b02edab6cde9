// A plug-in's parameters: the main options of its tool as frei0r's sliders, switches and strings.
#pragma once
#include "hosts/library/bendkit.h"

#include <stdbool.h>

#pragma GCC visibility push(default)
#include <frei0r.h>
#pragma GCC visibility pop

enum { PLUGIN_MOST_CONTROLS = 24, PLUGIN_MOST_PARTS = 2, PLUGIN_NUMBERS_SIZE = 96 };

typedef struct {
    char name[48], explanation[512];
    int type;             // an F0R_PARAM_
    BendkitOption option; // has no name if the control is words for the chain's text
    int part;             // which of the option's numbers; their controls are side by side
    double initial;       // of a slider or a switch
    const char *initial_text;
} PluginControl;

// `tool` is "" for the plug-in that takes any chain. Returns how many there are.
int plugin_controls_list(const char *tool, PluginControl controls[PLUGIN_MOST_CONTROLS]);

// Whether a slider has been moved from where it began, by more than an editor's rounding.
bool plugin_control_is_moved(const PluginControl *control, double position);

// The value of an option, as it would be typed, from the positions of all its parts.
void plugin_control_value(const PluginControl *control, const double *positions, char text[PLUGIN_NUMBERS_SIZE]);
