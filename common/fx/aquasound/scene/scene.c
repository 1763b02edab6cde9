#include "fx/aquasound/scene/scene.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define USUAL_RATE 0.3

const PatchKey scene_keys[SCENE_KEYS] = {
    [SCENE_DURATION] = {"duration", KEY_NUMBER, 20, 0.1, PATCH_MAX_SECONDS},
    [SCENE_WATER] = {"water", KEY_NUMBER, 0.3, 0, 1},
    [SCENE_SEED] = {"seed", KEY_WHOLE, SEED_UNSET, 0, UINT32_MAX},
};

const PatchKey scene_layer_keys[LAYER_KEYS] = {
    [LAYER_RATE] = {"rate", KEY_NUMBER, NAN, 0, 200},   [LAYER_LEVEL] = {"level", KEY_NUMBER, 0, -60, 20},
    [LAYER_VARY] = {"vary", KEY_NUMBER, 0.15, 0, 1},    [LAYER_PAN] = {"pan", KEY_NUMBER, 0, -1, 1},
    [LAYER_SPREAD] = {"spread", KEY_NUMBER, 0.7, 0, 1}, [LAYER_DISTANCE] = {"distance", KEY_NUMBER, 0, 0, 1},
    [LAYER_AMBIENT] = {"ambient", KEY_FLAG, 0, 0, 1},
};

const PatchKey scene_theme_keys[THEME_KEYS] = {
    [THEME_REPEAT] = {"repeat", KEY_WHOLE, 2, 1, 1000},
    [THEME_GAP] = {"gap", KEY_NUMBER, 0.4, 0, PATCH_MAX_SECONDS},
};

static void put_defaults(double *values, const PatchKey *keys, int count) {
    for (int i = 0; i < count; i++)
        values[i] = keys[i].initial;
}

void scene_reset(SoundScene *scene) {
    scene_free(scene);
    scene->is_lone_patch = false;
    scene->theme_count = 0;
    put_defaults(scene->values, scene_keys, SCENE_KEYS);
}

Patch *scene_begin_lone_patch(SoundScene *scene) {
    scene_reset(scene);
    scene->is_lone_patch = true;
    scene->layer_count = 1;
    scene->layers[0] = (SceneLayer){0};
    return &scene->layers[0].patch;
}

// Phrases and assignments are cut at blanks, commas, dots and equals signs.
static bool take_name(char to[SCENE_NAME_SIZE], const char *name, Error *error) {
    if (!*name || strpbrk(name, " \t,.=#;'\"") || strlen(name) >= SCENE_NAME_SIZE)
        return FAIL(error, "a name is one word of up to %d bytes, not '%.40s'", SCENE_NAME_SIZE - 1, name);
    snprintf(to, SCENE_NAME_SIZE, "%s", name);
    return true;
}

static bool has_room(int count, int most, const char *parts, Error *error) {
    return count < most || FAIL(error, "a scene holds %d %s", most, parts);
}

SceneLayer *scene_add_layer(SoundScene *scene, const char *name, Error *error) {
    bool is_new = scene_find_layer(scene, name) < 0 || FAIL(error, "there is a layer '%s' already", name);
    if (!is_new || !has_room(scene->layer_count, SCENE_MAX_LAYERS, "layers", error))
        return NULL;
    SceneLayer *layer = &scene->layers[scene->layer_count++];
    *layer = (SceneLayer){0};
    put_defaults(layer->values, scene_layer_keys, LAYER_KEYS);
    return take_name(layer->name, name, error) && patch_reset(&layer->patch, error) ? layer : NULL;
}

Theme *scene_add_theme(SoundScene *scene, const char *name, Error *error) {
    if (!has_room(scene->theme_count, SCENE_MAX_THEMES, "themes", error))
        return NULL;
    Theme *theme = &scene->themes[scene->theme_count++];
    *theme = (Theme){0};
    put_defaults(theme->values, scene_theme_keys, THEME_KEYS);
    return take_name(theme->name, name, error) ? theme : NULL;
}

int scene_find_layer(const SoundScene *scene, const char *name) {
    int layer = scene->layer_count - 1;
    while (layer >= 0 && !text_same_name(name, scene->layers[layer].name))
        layer--;
    return layer;
}

double scene_layer_rate(const SoundScene *scene, int layer) {
    double rate = scene->layers[layer].values[LAYER_RATE];
    for (const Theme *theme = scene->themes; isnan(rate) && theme < scene->themes + scene->theme_count; theme++)
        for (int unit = 0; unit < theme->unit_count; unit++)
            if (scene_find_layer(scene, theme->units[unit]) == layer)
                return 0;
    return isnan(rate) ? USUAL_RATE : rate;
}

bool scene_copy(SoundScene *to, const SoundScene *from, Error *error) {
    scene_free(to);
    *to = *from;
    bool ok = true;
    for (int i = 0; i < from->layer_count; i++) {
        to->layers[i].patch = (Patch){0};
        ok = ok && patch_copy(&to->layers[i].patch, &from->layers[i].patch, error);
    }
    return ok;
}

void scene_free(SoundScene *scene) {
    for (int i = 0; i < scene->layer_count; i++)
        patch_free(&scene->layers[i].patch);
    scene->layer_count = 0;
}
