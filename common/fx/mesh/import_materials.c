#include "fx/mesh/import_materials.h"

#include "base/array.h"
#include "base/memory.h"

#include <assimp/material.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <string.h>

// Keys of assimp/GltfMaterial.h, which is not valid C.
#define KEY_ALPHA_MODE "$mat.gltf.alphaMode", 0, 0
#define KEY_ALPHA_CUTOFF "$mat.gltf.alphaCutoff", 0, 0
#define KEY_NORMAL_SCALE "$tex.scale", aiTextureType_NORMALS, 0
#define KEY_MAG_FILTER "$tex.mappingfiltermag"

enum { GLTF_NEAREST = 9728 };

static float number(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, float fallback) {
    float value = fallback;
    aiGetMaterialFloatArray(from, key, type, index, &value, NULL);
    return isfinite(value) ? value : fallback;
}

static Vector3 color(const struct aiMaterial *from, const char *key, unsigned type, unsigned index, float fallback) {
    struct aiColor4D value = {fallback, fallback, fallback, 1};
    aiGetMaterialColor(from, key, type, index, &value);
    return (Vector3){clampf(value.r, 0, 1), clampf(value.g, 0, 1), clampf(value.b, 0, 1)};
}

static Vector3 to_linear(Vector3 encoded) {
    return (Vector3){color_to_linear(encoded.x), color_to_linear(encoded.y), color_to_linear(encoded.z)};
}

// The number of the image called `name`, which is added if it is new. assimp calls embedded ones *0, *1 and so on.
static bool find_image(const struct aiScene *scene, const char *name, MeshModel *model, int *found, Error *error) {
    const struct aiTexture *embedded = NULL;
    char label[64];
    unsigned long index = name[0] == '*' ? strtoul(name + 1, NULL, 10) : scene->mNumTextures;
    if (index < scene->mNumTextures) {
        embedded = scene->mTextures[index];
        snprintf(label, sizeof label, "embedded texture %lu", index);
        name = label;
    }
    for (*found = 1; *found <= model->image_count; ++*found)
        if (strcmp((const char *)model->images[*found - 1].name.data, name) == 0)
            return true;
    MeshImage *image = ARRAY_PUSH(model->images, model->image_count, error);
    if (!image || !buffer_printf(&image->name, error, "%s", name))
        return false;
    // With no height, it is a picture file of mWidth bytes.
    if (!embedded || embedded->mHeight > 0 || !embedded->pcData)
        return true;
    return buffer_append(&image->bytes, embedded->pcData, embedded->mWidth, error);
}

static MeshWrap wrap_of(enum aiTextureMapMode mode) {
    if (mode == aiTextureMapMode_Mirror)
        return MESH_WRAP_MIRROR;
    return mode == aiTextureMapMode_Wrap ? MESH_WRAP_REPEAT : MESH_WRAP_CLAMP;
}

static bool read_maps(const struct aiScene *scene, const struct aiMaterial *from, MeshMaterial *to, MeshModel *model,
                      Error *error) {
    // assimp 5 files glTF's metallic-roughness texture under "unknown"; assimp 6 does not, but has it under
    // "metalness".
    static const enum aiTextureType types[MESH_MAP_COUNT] = {aiTextureType_DIFFUSE, aiTextureType_UNKNOWN,
                                                             aiTextureType_NORMALS, aiTextureType_EMISSIVE};
    for (int kind = 0; kind < MESH_MAP_COUNT; kind++) {
        struct aiString name;
        enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        enum aiTextureType type = types[kind];
        if (kind == MESH_MAP_METAL_ROUGH && aiGetMaterialTextureCount(from, type) == 0)
            type = aiTextureType_METALNESS;
        if (aiGetMaterialTexture(from, type, 0, &name, NULL, NULL, NULL, NULL, modes, NULL) != aiReturn_SUCCESS)
            continue;
        int filter = 0;
        aiGetMaterialIntegerArray(from, KEY_MAG_FILTER, type, 0, &filter, NULL);
        to->maps[kind] = (MeshMap){0, wrap_of(modes[0]), wrap_of(modes[1]), filter == GLTF_NEAREST};
        if (name.length > 0 && !find_image(scene, name.data, model, &to->maps[kind].image, error))
            return false;
    }
    return true;
}

static void read_gltf(const struct aiMaterial *from, MeshMaterial *to) {
    struct aiString mode = {0};
    int shading = 0;
    aiGetMaterialString(from, KEY_ALPHA_MODE, &mode);
    aiGetMaterialIntegerArray(from, AI_MATKEY_SHADING_MODEL, &shading, NULL);
    to->color = color(from, AI_MATKEY_COLOR_DIFFUSE, 1);
    to->emission = color(from, AI_MATKEY_COLOR_EMISSIVE, 0);
    to->metallic = clampf(number(from, AI_MATKEY_METALLIC_FACTOR, 0), 0, 1);
    to->roughness = clampf(number(from, AI_MATKEY_ROUGHNESS_FACTOR, to->roughness), 0, 1);
    float glossiness = number(from, AI_MATKEY_GLOSSINESS_FACTOR, -1);
    if (glossiness >= 0) {
        to->metallic = 0;
        to->roughness = clampf(1 - glossiness, 0, 1);
    }
    to->normal_scale = number(from, KEY_NORMAL_SCALE, 1);
    to->alpha_cutoff = number(from, KEY_ALPHA_CUTOFF, to->alpha_cutoff);
    if (strcmp(mode.data, "MASK") == 0)
        to->alpha_mode = MESH_ALPHA_MASK;
    if (strcmp(mode.data, "BLEND") == 0)
        to->alpha_mode = MESH_ALPHA_BLEND;
    to->is_unlit = shading == aiShadingMode_NoShading;
    to->is_glass = number(from, AI_MATKEY_TRANSMISSION_FACTOR, 0) > 0.5f;
    // glTF's default material is rough white metal.
    to->is_unpainted = to->metallic == 1 && to->roughness == 1 && v3_is_zero(v3_sub(to->color, v3_all(1))) &&
                       v3_is_zero(to->emission) && !to->maps[MESH_MAP_COLOR].image &&
                       !to->maps[MESH_MAP_METAL_ROUGH].image && to->alpha_mode == MESH_ALPHA_OPAQUE && !to->is_unlit;
}

// MTL's Phong model, and the little that STL and PLY have.
static void read_phong(const struct aiMaterial *from, MeshFormat format, MeshMaterial *to) {
    const float assimp_grey = 0.6f;
    Vector3 diffuse = color(from, AI_MATKEY_COLOR_DIFFUSE, 1);
    bool is_textured = to->maps[MESH_MAP_COLOR].image;
    bool is_default = format != MESH_FORMAT_OBJ || v3_is_zero(v3_sub(diffuse, v3_all(assimp_grey)));
    to->is_unpainted = is_default && !is_textured;
    // Exporters leave any Kd beside a texture, black included.
    to->color = is_textured ? v3_all(1) : to_linear(diffuse);
    to->emission = to_linear(color(from, AI_MATKEY_COLOR_EMISSIVE, 0));
    to->maps[MESH_MAP_METAL_ROUGH].image = 0;
    float shininess = number(from, AI_MATKEY_SHININESS, 0);
    if (shininess > 0)
        to->roughness = clampf(powf(2 / (shininess + 2), 0.25f), 0.3f, 1);
    else if (is_textured)
        to->roughness = 0.7f;
    // Some exporters write 0 for opaque.
    if (to->alpha == 0)
        to->alpha = 1;
    if (to->alpha < 1 || is_textured)
        to->alpha_mode = MESH_ALPHA_BLEND;
}

bool mesh_import_materials(const struct aiScene *scene, MeshFormat format, MeshModel *model, Error *error) {
    model->materials = memory_array(scene->mNumMaterials + 1, sizeof *model->materials, error);
    if (!model->materials)
        return false;
    for (unsigned i = 0; i < scene->mNumMaterials; i++) {
        const struct aiMaterial *from = scene->mMaterials[i];
        MeshMaterial material = mesh_material_plain();
        material.alpha = clampf(number(from, AI_MATKEY_OPACITY, 1), 0, 1);
        if (!read_maps(scene, from, &material, model, error))
            return false;
        if (format == MESH_FORMAT_GLTF || format == MESH_FORMAT_GLB)
            read_gltf(from, &material);
        else
            read_phong(from, format, &material);
        if (material.is_unpainted) {
            material.metallic = 0;
            material.roughness = mesh_material_plain().roughness;
        }
        model->materials[model->material_count++] = material;
    }
    model->materials[model->material_count++] = mesh_material_plain();
    return true;
}
