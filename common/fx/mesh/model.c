#include "fx/mesh/model.h"

#include "base/memory.h"
#include "base/pool.h"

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

void mesh_each_face(const MeshModel *model, void (*band)(void *context, int from, int to), void *context) {
    enum { PIXELS_OF_WORK_A_FACE = 8 };
    pool_rows(model->face_count, PIXELS_OF_WORK_A_FACE, band, context);
}

// Each of the three passes of a fit works on parts of the model at once.
enum { FIT_PARTS = 16 };

typedef struct {
    Vector3 low, high;
    double farthest; // squared
    bool is_finite;
} PartExtent;

typedef struct {
    MeshModel *model;
    MeshUp up;
    double centre[3], scale;
    PartExtent parts[FIT_PARTS];
} Fit;

static MeshCorner *part_start(const Fit *fit, int part) {
    return mesh_face_corners(fit->model, (int)((int64_t)fit->model->face_count * part / FIT_PARTS));
}

static void widen_box(Vector3 p, PartExtent *box) {
    widen(p.x, &box->low.x, &box->high.x);
    widen(p.y, &box->low.y, &box->high.y);
    widen(p.z, &box->low.z, &box->high.z);
}

static void turn_part(void *context, int part) {
    Fit *fit = context;
    PartExtent box = {v3_all(INFINITY), v3_all(-INFINITY), .is_finite = true};
    for (MeshCorner *corner = part_start(fit, part), *end = part_start(fit, part + 1); corner < end; corner++) {
        Vector3 p = corner->position = turn_up(corner->position, fit->up);
        corner->normal = turn_up(corner->normal, fit->up);
        box.is_finite &= isfinite(p.x) && isfinite(p.y) && isfinite(p.z);
        widen_box(p, &box);
    }
    fit->parts[part] = box;
}

static void measure_part(void *context, int part) {
    Fit *fit = context;
    double farthest = 0;
    for (const MeshCorner *corner = part_start(fit, part), *end = part_start(fit, part + 1); corner < end; corner++) {
        double x = corner->position.x - fit->centre[0], y = corner->position.y - fit->centre[1];
        double z = corner->position.z - fit->centre[2];
        double squared = x * x + y * y + z * z;
        farthest = squared > farthest ? squared : farthest;
    }
    fit->parts[part].farthest = farthest;
}

static void place_part(void *context, int part) {
    const Fit *fit = context;
    for (MeshCorner *corner = part_start(fit, part), *end = part_start(fit, part + 1); corner < end; corner++)
        corner->position = place(corner->position, fit->centre, fit->scale);
}

bool mesh_model_fit(MeshModel *model, MeshUp up, Error *error) {
    Fit fit = {model, up};
    PartExtent whole = {v3_all(INFINITY), v3_all(-INFINITY)};
    pool_for(FIT_PARTS, turn_part, &fit);
    for (int part = 0; part < FIT_PARTS; part++) {
        if (!fit.parts[part].is_finite)
            return FAIL(error, "a vertex has a coordinate that is not a finite number");
        if (part_start(&fit, part) == part_start(&fit, part + 1))
            continue;
        widen_box(fit.parts[part].low, &whole);
        widen_box(fit.parts[part].high, &whole);
    }
    fit.centre[0] = ((double)whole.low.x + whole.high.x) / 2;
    fit.centre[1] = ((double)whole.low.y + whole.high.y) / 2;
    fit.centre[2] = ((double)whole.low.z + whole.high.z) / 2;
    pool_for(FIT_PARTS, measure_part, &fit);
    for (int part = 0; part < FIT_PARTS; part++)
        whole.farthest = fmax(whole.farthest, fit.parts[part].farthest);
    fit.scale = whole.farthest > 0 ? 1 / sqrt(whole.farthest) : 1;
    pool_for(FIT_PARTS, place_part, &fit);
    model->low = place(whole.low, fit.centre, fit.scale);
    model->high = place(whole.high, fit.centre, fit.scale);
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
