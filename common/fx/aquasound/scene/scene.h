// A scene: layers, each a patch that calls many times, and themes, which put layers in an order as a song does.
// Names, ranges and defaults are those of the stored format (aquasound-render.1), and so must never change.
#pragma once
#include "fx/aquasound/patch/patch.h"

enum { SCENE_VERSION = 1, SCENE_MAX_LAYERS = 24, SCENE_MAX_THEMES = 16, PHRASE_MAX_UNITS = 16, SCENE_NAME_SIZE = 32 };

typedef enum { SCENE_DURATION, SCENE_WATER, SCENE_SEED, SCENE_KEYS } SceneKey;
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

extern const PatchKey scene_keys[SCENE_KEYS], scene_layer_keys[LAYER_KEYS], scene_theme_keys[THEME_KEYS];

typedef struct {
    char name[SCENE_NAME_SIZE];
    double values[LAYER_KEYS]; // the rate is NAN until it is set
    Patch patch;
} SceneLayer;

typedef struct {
    char name[SCENE_NAME_SIZE];
    double values[THEME_KEYS];
    int unit_count;
    char units[PHRASE_MAX_UNITS][SCENE_NAME_SIZE]; // names of layers
} Theme;

// Zero it before its first use; scene_free releases it. A lone patch is held as the one layer, and is no scene.
typedef struct {
    bool is_lone_patch;
    double values[SCENE_KEYS];
    int layer_count, theme_count;
    SceneLayer layers[SCENE_MAX_LAYERS];
    Theme themes[SCENE_MAX_THEMES];
} SoundScene;

// Empties the scene, and gives it its defaults.
void scene_reset(SoundScene *scene);

// Empties the scene, and returns the lone patch for the caller to fill.
Patch *scene_begin_lone_patch(SoundScene *scene);

// Each returns the new part with its defaults, or NULL.
SceneLayer *scene_add_layer(SoundScene *scene, const char *name, Error *error);
Theme *scene_add_theme(SoundScene *scene, const char *name, Error *error);

// The index, or -1.
int scene_find_layer(const SoundScene *scene, const char *name);

// A layer that crossing, mutation and emotion apply to.
static inline bool layer_is_alive(const SceneLayer *layer) {
    return layer->values[LAYER_AMBIENT] == 0;
}

// Calls a second that a layer makes outside the themes.
double scene_layer_rate(const SoundScene *scene, int layer);

bool scene_copy(SoundScene *to, const SoundScene *from, Error *error);
void scene_free(SoundScene *scene);
