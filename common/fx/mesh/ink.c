#include "fx/mesh/ink.h"

#include "base/memory.h"

// Half a line's width, as a share of the picture's shorter side.
#define TOON_HALF_WIDTH 0.0024f
#define WIRE_HALF_WIDTH 0.0007f
#define LEAST_HALF_WIDTH 0.42f // in pixels

#define CREASE_COSINE 0.7f
#define STEP_IN_WIDTHS 3.0f

static const float around[8][2] = {
    {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {0.707f, 0.707f}, {-0.707f, -0.707f}, {0.707f, -0.707f}, {-0.707f, 0.707f}};

static float half_width(const MeshStage *stage) {
    float share = stage->params->style == MESH_STYLE_TOON ? TOON_HALF_WIDTH : WIRE_HALF_WIDTH;
    return fmaxf(share * (float)min_int(stage->view.size.width, stage->view.size.height), LEAST_HALF_WIDTH);
}

// A zero normal stands for the background.
static bool is_break(const MeshStage *stage, const MeshCell *a, const MeshCell *b, float crease_cosine) {
    if (v3_is_zero(a->normal) || v3_is_zero(b->normal))
        return v3_is_zero(a->normal) != v3_is_zero(b->normal);
    if (v3_dot(a->normal, b->normal) < crease_cosine)
        return true;
    float step = fabsf(v3_dot(v3_sub(a->position, b->position), v3_add(a->normal, b->normal))) / 2;
    return step > STEP_IN_WIDTHS * half_width(stage) * mesh_view_pixel_width(&stage->view, a->position);
}

bool mesh_ink_is_near(const MeshExposureMap *map, int x, int y) {
    const MeshCell *middle = mesh_exposure_cell(map, x, y);
    int reach = (int)(half_width(map->stage) + 1.5f);
    for (int i = 0; i < COUNT_OF(around); i++) {
        int dx = (int)lroundf(around[i][0]), dy = (int)lroundf(around[i][1]);
        for (int step = 1; step <= reach; step += 1 + reach / 4)
            if (is_break(map->stage, middle, mesh_exposure_cell(map, x + step * dx, y + step * dy), CREASE_COSINE))
                return true;
        if (is_break(map->stage, middle, mesh_exposure_cell(map, x + reach * dx, y + reach * dy), CREASE_COSINE))
            return true;
    }
    return false;
}

bool mesh_ink_is_outline(const MeshStage *stage, float x, float y, const MeshPoint *point) {
    MeshCell middle = point ? (MeshCell){point->position, point->normal} : (MeshCell){0};
    float reach = half_width(stage);
    for (int i = 0; i < COUNT_OF(around); i++) {
        MeshRay ray = mesh_view_ray(&stage->view, x + reach * around[i][0], y + reach * around[i][1]);
        MeshHit hit;
        MeshPoint other = {0};
        if (mesh_tracer_hit(&stage->scene->tracer, ray, &hit))
            other = mesh_surface_point(&stage->scene->model, ray, hit);
        if (is_break(stage, &middle, &(MeshCell){other.position, other.normal}, CREASE_COSINE))
            return true;
    }
    return false;
}

float mesh_ink_wire(const MeshStage *stage, float x, float y, int face) {
    const float softness = 0.4f, crowded_widths = 7, faintest = 0.3f;
    const MeshModel *model = &stage->scene->model;
    Projection corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = mesh_view_project(&stage->view, mesh_face_corners(model, face)[i].position);
    float nearest = INFINITY, longest = 0, reach = half_width(stage);
    for (int i = 0; i < 3; i++) {
        Projection from = corners[i], to = corners[(i + 1) % 3];
        float length = hypotf(to.x - from.x, to.y - from.y);
        longest = fmaxf(longest, length);
        if (length > 0 && !(model->faces[face].hidden_edges >> i & 1))
            nearest = fminf(nearest, fabsf((to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x)) / length);
    }
    // The lines of a fine mesh grow fainter, or they would fill it in.
    float strength = clampf(longest / (2 * crowded_widths * reach), faintest, 1);
    return strength * smoothstep_between(reach + softness, reach - softness, nearest);
}
