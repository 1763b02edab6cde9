#include "fx/aquasound/scene/scene_text.h"

#include "base/inifile.h"
#include "base/text.h"
#include "fx/aquasound/patch/creatures.h"
#include "fx/aquasound/patch/patch_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    SoundScene *scene;
    PatchLoader loader;
    SceneLayer *layer; // at most one of the two is open
    Theme *theme;
    bool has_patch_keys;
    Buffer keys; // that the section has set, each with its zero
} Reader;

// What follows `word` and one of `marks`, or NULL if the text starts otherwise.
static const char *after_word(const char *text, const char *word, const char *marks) {
    size_t length = strlen(word);
    if (strncasecmp(text, word, length) != 0 || (text[length] && !strchr(marks, text[length])))
        return NULL;
    return text + length + strspn(text + length, marks);
}

static bool set_number(double *values, const PatchKey *keys, int count, const char *name, const char *value,
                       Error *error) {
    int key = patch_find_key(keys, count, name);
    if (key < 0)
        return FAIL(error, "unknown key '%.40s'%s", name,
                    keys == scene_layer_keys ? "; a patch's key takes its section, as in voice.pitch" : "");
    Contour number = {0};
    bool ok = patch_read_value(value, &keys[key], &number, error) || FAIL_IN(error, "%s", keys[key].name);
    if (ok)
        values[key] = number.points[0].value;
    contour_free(&number);
    return ok;
}

static bool set_layer_key(SceneLayer *layer, const char *name, const char *value, Error *error) {
    if (!strchr(name, '.'))
        return set_number(layer->values, scene_layer_keys, LAYER_KEYS, name, value, error);
    Buffer assignment = {0};
    bool ok = buffer_printf(&assignment, error, "%s=%s", name, value ? value : "") &&
              patch_assign(&layer->patch, (char *)assignment.data, error);
    buffer_free(&assignment);
    return ok;
}

// A preset leaves its own water behind, since the scene has one.
static bool load_preset(Patch *patch, const char *name, Error *error) {
    int creature = text_find_name(creature_names, name);
    if (creature < 0)
        return FAIL(error, "preset: '%.40s' is not a creature", name);
    if (!creature_load(creature, patch, error))
        return false;
    patch_put(patch, VOICE, VOICE_WATER, 0);
    return true;
}

static bool read_layer_entry(Reader *reader, const IniEntry *entry, Error *error) {
    bool is_preset = text_same_name(entry->key, "preset"), is_file = text_same_name(entry->key, "patch");
    bool had_patch_keys = reader->has_patch_keys;
    reader->has_patch_keys |= is_preset || is_file || strchr(entry->key, '.');
    if (!is_preset && !is_file)
        return set_layer_key(reader->layer, entry->key, entry->value, error);
    if (had_patch_keys)
        return FAIL(error, "a layer takes one preset or patch, above the keys that change it");
    if (!entry->value || !*entry->value)
        return FAIL(error, "%s: needs '= name'", entry->key);
    return is_preset ? load_preset(&reader->layer->patch, entry->value, error)
                     : reader->loader.load(reader->loader.context, entry->value, &reader->layer->patch, error);
}

static bool read_phrase(Theme *theme, const char *text, Error *error) {
    static const char separators[] = " \t,";
    while (*(text += strspn(text, separators))) {
        int length = (int)strcspn(text, separators);
        if (theme->unit_count == PHRASE_MAX_UNITS)
            return FAIL(error, "a phrase holds %d units", PHRASE_MAX_UNITS);
        if (length >= SCENE_NAME_SIZE)
            return FAIL(error, "there is no layer '%.40s'", text);
        snprintf(theme->units[theme->unit_count++], SCENE_NAME_SIZE, "%.*s", length, text);
        text += length;
    }
    return true;
}

static bool open_section(Reader *reader, const char *section, Error *error) {
    const char *layer = after_word(section, "layer", " \t"), *theme = after_word(section, "theme", " \t");
    reader->layer = layer ? scene_add_layer(reader->scene, layer, error) : NULL;
    reader->theme = theme ? scene_add_theme(reader->scene, theme, error) : NULL;
    reader->has_patch_keys = false;
    reader->keys.size = 0;
    if (layer || theme)
        return reader->layer || reader->theme;
    return text_same_name(section, "scene") ||
           FAIL(error, "unknown section '%.40s'; a scene has [scene], [layer NAME] and [theme NAME]", section);
}

static bool note_key(Buffer *keys, const char *key, Error *error) {
    for (size_t at = 0; at < keys->size; at += strlen((char *)keys->data + at) + 1)
        if (text_same_name(key, (char *)keys->data + at))
            return FAIL(error, "%.40s: already set in this section", key);
    return buffer_append(keys, key, strlen(key) + 1, error);
}

static bool read_entry(void *context, const IniEntry *entry, Error *error) {
    Reader *reader = context;
    if (!entry->key)
        return open_section(reader, entry->section, error);
    if (!note_key(&reader->keys, entry->key, error))
        return false;
    if (reader->layer)
        return read_layer_entry(reader, entry, error);
    if (reader->theme && text_same_name(entry->key, "phrase"))
        return read_phrase(reader->theme, entry->value ? entry->value : "", error);
    if (reader->theme)
        return set_number(reader->theme->values, scene_theme_keys, THEME_KEYS, entry->key, entry->value, error);
    if (text_same_name(entry->key, "version"))
        return patch_check_version(entry->value, SCENE_VERSION, error);
    return set_number(reader->scene->values, scene_keys, SCENE_KEYS, entry->key, entry->value, error);
}

static bool finish(SoundScene *scene, Error *error) {
    for (int i = 0; i < scene->layer_count; i++)
        patch_ensure_formant(&scene->layers[i].patch);
    for (const Theme *theme = scene->themes; theme < scene->themes + scene->theme_count; theme++) {
        if (theme->unit_count == 0)
            return FAIL(error, "theme %s: needs a phrase", theme->name);
        for (int unit = 0; unit < theme->unit_count; unit++)
            if (scene_find_layer(scene, theme->units[unit]) < 0)
                return FAIL(error, "theme %s: there is no layer '%s'", theme->name, theme->units[unit]);
    }
    return scene->layer_count > 0 || FAIL(error, "a scene needs a [layer NAME]");
}

// Stops the parser at the first section.
static bool look_at_section(void *context, const IniEntry *entry, Error *error) {
    bool *is_scene = context;
    if (entry->key)
        return true;
    *is_scene = text_same_name(entry->section, "scene") || after_word(entry->section, "layer", " \t") ||
                after_word(entry->section, "theme", " \t");
    return FAIL(error, "found");
}

bool scene_read(char *text, PatchLoader loader, SoundScene *scene, Error *error) {
    char *copy = strdup(text);
    if (!copy)
        return FAIL(error, "out of memory");
    bool is_scene = false;
    inifile_parse(copy, look_at_section, &is_scene, error);
    free(copy);
    if (!is_scene)
        return patch_read(text, scene_begin_lone_patch(scene), error);
    scene_reset(scene);
    Reader reader = {scene, loader};
    bool ok = inifile_parse(text, read_entry, &reader, error) && finish(scene, error);
    buffer_free(&reader.keys);
    return ok;
}

// `name` is the layer's, a dot and the key. With `adds`, a layer that is missing is made.
static bool assign_to_layer(SoundScene *scene, char *name, const char *value, bool adds, Error *error) {
    char *dot = strchr(name, '.');
    if (!dot)
        return FAIL(error, "expected 'layer.name.key=value'");
    *dot = 0;
    if (adds && !scene_add_layer(scene, name, error))
        return false;
    int layer = scene_find_layer(scene, name);
    return layer >= 0 ? set_layer_key(&scene->layers[layer], dot + 1, value, error)
                      : FAIL(error, "there is no layer '%.40s'", name);
}

// `copy` is the assignment, to cut up.
static bool assign(SoundScene *scene, const char *assignment, char *copy, bool is_trial, Error *error) {
    char *value = strchr(copy, '=');
    if (value)
        *value++ = 0;
    value = value ? text_trim(value) : NULL;
    char *name = text_trim(copy);
    const char *own = after_word(name, "scene", "."), *layer = after_word(name, "layer", ".");
    if ((own || layer) && scene->is_lone_patch && !is_trial)
        return FAIL(error, "'%.40s' is for a scene, and this is a patch", name);
    if (layer)
        return assign_to_layer(scene, name + (layer - name), value, is_trial, error);
    if (own || (!scene->is_lone_patch && patch_find_key(scene_keys, SCENE_KEYS, name) >= 0))
        return set_number(scene->values, scene_keys, SCENE_KEYS, own ? own : name, value, error);
    for (SceneLayer *each = scene->layers; each < scene->layers + scene->layer_count; each++)
        if (layer_is_alive(each) && !patch_assign(&each->patch, assignment, error))
            return false;
    return true;
}

static bool assign_copy(SoundScene *scene, const char *assignment, bool is_trial, Error *error) {
    char *copy = strdup(assignment);
    bool ok = copy ? assign(scene, assignment, copy, is_trial, error) : FAIL(error, "out of memory");
    free(copy);
    return ok;
}

bool scene_assign(SoundScene *scene, const char *assignment, Error *error) {
    return assign_copy(scene, assignment, false, error);
}

bool scene_check_assignment(const char *assignment, Error *error) {
    SoundScene trial = {0};
    bool ok = patch_reset(scene_begin_lone_patch(&trial), error) && assign_copy(&trial, assignment, true, error);
    scene_free(&trial);
    return ok;
}

// What is not set, a rate or a seed, lies outside its key's range and is left out.
static bool write_numbers(const double *values, const PatchKey *keys, int count, Buffer *text, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        if (values[i] >= keys[i].min)
            ok = patch_write_value(&keys[i], &(Contour){1, &(ContourPoint){0, values[i], 1}}, text, error);
    return ok;
}

static bool write_theme(const Theme *theme, Buffer *text, Error *error) {
    bool ok = buffer_printf(text, error, "\n[theme %s]\nphrase =", theme->name);
    for (int unit = 0; ok && unit < theme->unit_count; unit++)
        ok = buffer_printf(text, error, " %s", theme->units[unit]);
    return ok && buffer_printf(text, error, "\n") &&
           write_numbers(theme->values, scene_theme_keys, THEME_KEYS, text, error);
}

bool scene_write(const SoundScene *scene, Buffer *text, Error *error) {
    if (scene->is_lone_patch)
        return patch_write(&scene->layers[0].patch, text, error);
    bool ok = buffer_printf(text, error, "[scene]\nversion = %d\n", SCENE_VERSION) &&
              write_numbers(scene->values, scene_keys, SCENE_KEYS, text, error);
    for (int i = 0; ok && i < scene->theme_count; i++)
        ok = write_theme(&scene->themes[i], text, error);
    for (const SceneLayer *layer = scene->layers; ok && layer < scene->layers + scene->layer_count; layer++)
        ok = buffer_printf(text, error, "\n[layer %s]\n", layer->name) &&
             write_numbers(layer->values, scene_layer_keys, LAYER_KEYS, text, error) &&
             patch_write_changes(&layer->patch, text, error);
    return ok;
}
