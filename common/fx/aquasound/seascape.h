// A scene: layers, each a patch that calls many times, and themes, which put layers in an order as a song does.
// Names, ranges and defaults are those of the stored format (aquasound-render.1), and so must never change.
#pragma once
#include "fx/aquasound/patch.h"

enum {
    SEASCAPE_VERSION = 1,
    SEASCAPE_MAX_LAYERS = 24,
    SEASCAPE_MAX_THEMES = 16,
    PHRASE_MAX_UNITS = 16,
    SEASCAPE_NAME_SIZE = 32
};

typedef enum { SEASCAPE_DURATION, SEASCAPE_WATER, SEASCAPE_SEED, SEASCAPE_KEYS } SeascapeKey;
typedef enum { THEME_REPEAT, THEME_GAP, THEME_KEYS } ThemeKey;
typedef enum {
    LAYER_RATE,
    LAYER_LEVEL,
    LAYER_VARY,
    LAYER_PAN,
    LAYER_SPREAD,
    LAYER_DISTANCE,
    LAYER_AMBIENT,
    LAYER_KEYS
} LayerKey;

extern const PatchKey seascape_keys[SEASCAPE_KEYS], seascape_layer_keys[LAYER_KEYS], seascape_theme_keys[THEME_KEYS];

typedef struct {
    char name[SEASCAPE_NAME_SIZE];
    double values[LAYER_KEYS]; // the rate is NAN until it is set
    Patch patch;
} SeaLayer;

typedef struct {
    char name[SEASCAPE_NAME_SIZE];
    double values[THEME_KEYS];
    int unit_count;
    char units[PHRASE_MAX_UNITS][SEASCAPE_NAME_SIZE]; // names of layers
} Theme;

// Zero it before its first use; seascape_free releases it. A lone patch is held as the one layer, and is no scene.
typedef struct {
    bool is_lone_patch;
    double values[SEASCAPE_KEYS];
    int layer_count, theme_count;
    SeaLayer layers[SEASCAPE_MAX_LAYERS];
    Theme themes[SEASCAPE_MAX_THEMES];
} Seascape;

// Empties the scene, and gives it its defaults.
void seascape_reset(Seascape *scene);

// Empties the scene, and returns the lone patch for the caller to fill.
Patch *seascape_begin_lone_patch(Seascape *scene);

// Each returns the new part with its defaults, or NULL.
SeaLayer *seascape_add_layer(Seascape *scene, const char *name, Error *error);
Theme *seascape_add_theme(Seascape *scene, const char *name, Error *error);

// The index, or -1.
int seascape_find_layer(const Seascape *scene, const char *name);

// A layer that crossing, mutation and emotion apply to.
static inline bool layer_is_alive(const SeaLayer *layer) {
    return layer->values[LAYER_AMBIENT] == 0;
}

// Calls a second that a layer makes outside the themes.
double seascape_layer_rate(const Seascape *scene, int layer);

bool seascape_copy(Seascape *to, const Seascape *from, Error *error);
void seascape_free(Seascape *scene);
