#include "fx/mesh/surface.h"

#include "fx/mesh/srgb.h"

enum { UNPAINTED_RGB = 0x4f8fd0, CLAY_RGB = 0xd9a584, CHROME_RGB = 0xf0f2f6, GLASS_RGB = 0xa8e0e4 };

static Vector3 toward(Vector3 normal, Vector3 side) {
    return v3_dot(normal, side) < 0 ? v3_scale(normal, -1) : normal;
}

MeshPoint mesh_surface_point(const MeshModel *model, MeshRay ray, MeshHit hit) {
    const MeshCorner *c = mesh_face_corners(model, hit.face);
    Vector3 back = v3_scale(ray.direction, -1);
    Vector3 facet = toward(v3_unit(mesh_face_cross(c)), back);
    if (v3_is_zero(facet))
        facet = back;
    Vector3 normal = toward(v3_unit(v3_blend(c[0].normal, c[1].normal, c[2].normal, hit.u, hit.v)), facet);
    return (MeshPoint){v3_blend(c[0].position, c[1].position, c[2].position, hit.u, hit.v), facet,
                       v3_is_zero(normal) ? facet : normal};
}

Vector3 mesh_surface_lifted(const MeshModel *model, MeshHit hit, const MeshPoint *point) {
    const MeshCorner *corners = mesh_face_corners(model, hit.face);
    const float weights[3] = {1 - hit.u - hit.v, hit.u, hit.v};
    Vector3 lifted = v3_step(point->position, point->facet_normal, 4 * MESH_SURFACE_GAP);
    for (int i = 0; i < 3; i++) {
        Vector3 normal = toward(corners[i].normal, point->facet_normal);
        float depth = v3_dot(v3_sub(corners[i].position, point->position), normal);
        if (depth > 0)
            lifted = v3_step(lifted, normal, weights[i] * depth);
    }
    return lifted;
}

MeshMaterial mesh_surface_material(const MeshStage *stage, int face) {
    const MeshModel *model = &stage->scene->model;
    MeshMaterial material = mesh_material_plain();
    uint32_t rgb = UNPAINTED_RGB;
    material.is_unpainted = true;
    switch (stage->params->style) {
    case MESH_STYLE_CLAY:
        rgb = CLAY_RGB;
        material.roughness = 0.75f;
        material.milkiness = 0.1f;
        break;
    case MESH_STYLE_CHROME:
        rgb = CHROME_RGB;
        material.roughness = 0.04f;
        material.metallic = 1;
        break;
    case MESH_STYLE_GLASS:
        rgb = GLASS_RGB;
        material.is_glass = true;
        break;
    default:
        material = model->materials[model->faces[face].material];
    }
    // A colour that is asked for paints over the model's own.
    if (stage->has_color) {
        material.is_unpainted = true;
        material.color = mesh_srgb_decode(stage->params->color);
    } else if (material.is_unpainted) {
        material.color = mesh_srgb_decode(color_rgb(rgb));
    }
    return material;
}

static Vector3 sample_map(const MeshModel *model, const MeshMaterial *material, MeshMapKind kind, MeshTexturePoint at) {
    MeshMap map = material->maps[kind];
    bool is_srgb = kind == MESH_MAP_COLOR || kind == MESH_MAP_EMISSION;
    return map.image ? mesh_texture_sample(&model->images[map.image - 1].texture, map, at, is_srgb).color : v3_all(1);
}

// Twice the signed area that a face takes of its texture.
static float texture_area(const MeshCorner *c) {
    return (c[1].u - c[0].u) * (c[2].v - c[0].v) - (c[2].u - c[0].u) * (c[1].v - c[0].v);
}

static Vector3 bend_normal(const MeshCorner *c, Vector3 normal, Vector3 texel, float scale) {
    Vector3 first = v3_sub(c[1].position, c[0].position), second = v3_sub(c[2].position, c[0].position);
    Vector3 along_u = v3_step(v3_scale(first, c[2].v - c[0].v), second, c[0].v - c[1].v);
    Vector3 along_v = v3_step(v3_scale(second, c[1].u - c[0].u), first, c[0].u - c[2].u);
    float sign = copysignf(scale, texture_area(c));
    Vector3 bent = v3_scale(normal, 2 * texel.z - 1);
    bent = v3_step(bent, v3_unit(v3_step(along_u, normal, -v3_dot(along_u, normal))), sign * (2 * texel.x - 1));
    bent = v3_step(bent, v3_unit(v3_step(along_v, normal, -v3_dot(along_v, normal))), sign * (2 * texel.y - 1));
    bent = v3_unit(bent);
    return v3_dot(bent, normal) > 0 ? bent : normal;
}

static bool has_maps(const MeshMaterial *material) {
    for (int kind = 0; kind < MESH_MAP_COUNT; kind++)
        if (material->maps[kind].image)
            return true;
    return false;
}

void mesh_surface_paint(const MeshStage *stage, MeshHit hit, float width, MeshMaterial *material, MeshPoint *point) {
    const MeshModel *model = &stage->scene->model;
    const MeshCorner *c = mesh_face_corners(model, hit.face);
    if (material->alpha_mode != MESH_ALPHA_OPAQUE)
        material->alpha = mesh_model_alpha(model, hit.face, hit.u, hit.v);
    else
        material->alpha = 1;
    if (!material->is_unpainted)
        material->color = v3_mul(material->color, v3_blend(mesh_srgb_decode(c[0].color), mesh_srgb_decode(c[1].color),
                                                           mesh_srgb_decode(c[2].color), hit.u, hit.v));
    if (!has_maps(material))
        return;
    MeshTexturePoint at = mesh_face_texture_point(c, hit.u, hit.v);
    at.width = width * sqrtf(fabsf(texture_area(c)) / v3_length(mesh_face_cross(c)));
    if (!material->is_unpainted)
        material->color = v3_mul(material->color, sample_map(model, material, MESH_MAP_COLOR, at));
    material->emission = v3_mul(material->emission, sample_map(model, material, MESH_MAP_EMISSION, at));
    Vector3 finish = sample_map(model, material, MESH_MAP_METAL_ROUGH, at);
    material->roughness *= finish.y;
    material->metallic *= finish.z;
    if (material->maps[MESH_MAP_NORMAL].image)
        point->normal =
            bend_normal(c, point->normal, sample_map(model, material, MESH_MAP_NORMAL, at), material->normal_scale);
}
