#include "fx/mesh/model.h"

#include "base/memory.h"

MeshMaterial mesh_material_plain(void) {
    return (MeshMaterial){.color = v3_all(1), .alpha = 1, .alpha_cutoff = 0.5f, .roughness = 0.42f, .normal_scale = 1};
}

bool mesh_model_check_count(double triangles, Error *error) {
    if (triangles > MESH_MAX_TRIANGLES)
        return FAIL(error, "%.0f triangles are over the limit of %d", triangles, MESH_MAX_TRIANGLES);
    return true;
}

bool mesh_model_reserve(MeshModel *model, double faces, Error *error) {
    if (!mesh_model_check_count(faces, error))
        return false;
    model->corners = memory_array(3 * (size_t)faces, sizeof *model->corners, error);
    model->faces = memory_array((size_t)faces, sizeof *model->faces, error);
    return model->corners && model->faces;
}

void mesh_model_free(MeshModel *model) {
    for (int i = 0; i < model->image_count; i++) {
        buffer_free(&model->images[i].name);
        buffer_free(&model->images[i].bytes);
        mesh_texture_free(&model->images[i].texture);
    }
    free(model->corners);
    free(model->faces);
    free(model->materials);
    free(model->images);
    *model = (MeshModel){0};
}

static Vector3 turn_up(Vector3 p, MeshUp up) {
    switch (up) {
    case MESH_UP_X:
        return (Vector3){-p.y, p.x, p.z};
    case MESH_UP_MINUS_X:
        return (Vector3){p.y, -p.x, p.z};
    case MESH_UP_MINUS_Y:
        return (Vector3){p.x, -p.y, -p.z};
    case MESH_UP_Z:
        return (Vector3){p.x, p.z, -p.y};
    case MESH_UP_MINUS_Z:
        return (Vector3){p.x, -p.z, p.y};
    default:
        return p;
    }
}

// In doubles, so that neither the largest floats nor the smallest are lost.
static Vector3 place(Vector3 p, const double centre[3], double scale) {
    return (Vector3){(float)((p.x - centre[0]) * scale), (float)((p.y - centre[1]) * scale),
                     (float)((p.z - centre[2]) * scale)};
}

static void widen(float value, float *low, float *high) {
    *low = value < *low ? value : *low;
    *high = value > *high ? value : *high;
}

bool mesh_model_fit(MeshModel *model, MeshUp up, Error *error) {
    MeshCorner *end = mesh_face_corners(model, model->face_count);
    Vector3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
    for (MeshCorner *corner = model->corners; corner < end; corner++) {
        Vector3 p = turn_up(corner->position, up);
        if (!isfinite(p.x) || !isfinite(p.y) || !isfinite(p.z))
            return FAIL(error, "a vertex has a coordinate that is not a finite number");
        corner->position = p;
        corner->normal = turn_up(corner->normal, up);
        widen(p.x, &low.x, &high.x);
        widen(p.y, &low.y, &high.y);
        widen(p.z, &low.z, &high.z);
    }
    double centre[3] = {((double)low.x + high.x) / 2, ((double)low.y + high.y) / 2, ((double)low.z + high.z) / 2};
    double farthest = 0;
    for (const MeshCorner *corner = model->corners; corner < end; corner++) {
        double x = corner->position.x - centre[0], y = corner->position.y - centre[1];
        double z = corner->position.z - centre[2];
        double squared = x * x + y * y + z * z;
        farthest = squared > farthest ? squared : farthest;
    }
    double scale = farthest > 0 ? 1 / sqrt(farthest) : 1;
    for (MeshCorner *corner = model->corners; corner < end; corner++)
        corner->position = place(corner->position, centre, scale);
    model->low = place(low, centre, scale);
    model->high = place(high, centre, scale);
    return true;
}

float mesh_model_alpha(const MeshModel *model, int face, float u, float v) {
    const MeshMaterial *material = &model->materials[model->faces[face].material];
    if (material->alpha_mode == MESH_ALPHA_OPAQUE)
        return 1;
    const MeshCorner *corners = mesh_face_corners(model, face);
    float alpha =
        material->alpha * ((1 - u - v) * corners[0].color.a + u * corners[1].color.a + v * corners[2].color.a) / 255;
    MeshMap map = material->maps[MESH_MAP_COLOR];
    const MeshTexture *texture = map.image ? &model->images[map.image - 1].texture : NULL;
    if (texture && texture->levels[0].channels == 4)
        alpha *= mesh_texture_sample(texture, map, mesh_face_texture_point(corners, u, v), false).alpha;
    return material->alpha_mode == MESH_ALPHA_MASK ? (float)(alpha >= material->alpha_cutoff) : alpha;
}
