#include "fx/mesh/ground.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/mesh/interleave.h"

enum { RAYS = 28, DIRECTIONS = RAYS * MESH_SHARES, PIXELS_PER_CELL = 9, LEAST_SIDE = 48, GREATEST_SIDE = 384 };

// The light's strength goes as this power of the cosine from the zenith.
#define ZENITH_POWER 3.0
#define CONTRAST 1.35f // a power that draws the shadow in toward what touches the ground
#define DARKEST_SHADOW 0.66f

// In radii of the model.
#define CLEARANCE 0.002f
#define LEAST_MARGIN 0.12f
#define MARGIN_PER_HEIGHT 0.36f

typedef struct {
    const MeshGround *ground;
    const MeshTracer *tracer;
    float margin;
    Vector3 directions[DIRECTIONS];
    float *blocked;
} Survey;

static Vector3 cell_centre(const MeshGround *ground, int x, int y) {
    float step = 2 / (float)(ground->side - 1);
    return (Vector3){((float)x * step - 1) * ground->half_width, ground->level,
                     ((float)y * step - 1) * ground->half_length};
}

// 1 under the model, and 0 at the margin's end.
static float fade_at(const Survey *survey, Vector3 point) {
    float x = fmaxf(fabsf(point.x) - (survey->ground->half_width - survey->margin), 0);
    float z = fmaxf(fabsf(point.z) - (survey->ground->half_length - survey->margin), 0);
    return smoothstep_between(survey->margin, 0, sqrtf(x * x + z * z));
}

static void trace_row(void *context, int y) {
    const Survey *survey = context;
    int side = survey->ground->side;
    for (int x = 0; x < side; x++) {
        Vector3 origin = cell_centre(survey->ground, x, y);
        int blocked = 0;
        for (int i = mesh_share_at(x, y); i < DIRECTIONS; i += MESH_SHARES)
            blocked += mesh_tracer_is_blocked(survey->tracer, (MeshRay){origin, survey->directions[i]}, INFINITY);
        survey->blocked[y * side + x] = (float)blocked / RAYS;
    }
}

static void filter_row(void *context, int y) {
    const Survey *survey = context;
    int side = survey->ground->side;
    for (int x = 0; x < side; x++) {
        float sum = 0;
        for (int dy = -MESH_TENT_RADIUS; dy <= MESH_TENT_RADIUS; dy++)
            for (int dx = -MESH_TENT_RADIUS; dx <= MESH_TENT_RADIUS; dx++)
                sum += mesh_tent_weight(dx) * mesh_tent_weight(dy) *
                       survey->blocked[clamp_int(y + dy, 0, side - 1) * side + clamp_int(x + dx, 0, side - 1)];
        survey->ground->shadow[y * side + x] =
            DARKEST_SHADOW * powf(sum, CONTRAST) * fade_at(survey, cell_centre(survey->ground, x, y));
    }
}

bool mesh_ground_make(MeshGround *ground, const MeshModel *model, const MeshTracer *tracer, Size picture,
                      Error *error) {
    float margin = LEAST_MARGIN + MARGIN_PER_HEIGHT * (model->high.y - model->low.y);
    int side = min_int(LEAST_SIDE + min_int(picture.width, picture.height) / PIXELS_PER_CELL, GREATEST_SIDE);
    size_t cells = (size_t)side * (size_t)side;
    *ground = (MeshGround){model->low.y - CLEARANCE, model->high.x + margin, model->high.z + margin, side,
                           memory_array(cells, sizeof(float), error)};
    Survey survey = {ground, tracer, margin, .blocked = memory_array(cells, sizeof(float), error)};
    bool ok = ground->shadow && survey.blocked;
    if (ok) {
        for (int i = 0; i < DIRECTIONS; i++)
            survey.directions[i] = mesh_spiral_point(i, pow((i + 0.5) / DIRECTIONS, 1 / (ZENITH_POWER + 1)));
        pool_for(side, trace_row, &survey);
        pool_for(side, filter_row, &survey);
    }
    free(survey.blocked);
    return ok;
}

void mesh_ground_free(MeshGround *ground) {
    free(ground->shadow);
    *ground = (MeshGround){0};
}

float mesh_ground_shadow(const MeshGround *ground, MeshRay ray) {
    if (!ground->shadow || ray.direction.y >= 0)
        return 0;
    Vector3 point = v3_step(ray.origin, ray.direction, (ground->level - ray.origin.y) / ray.direction.y);
    float last = (float)(ground->side - 1);
    float x = (point.x / ground->half_width + 1) / 2 * last, y = (point.z / ground->half_length + 1) / 2 * last;
    if (!(x >= 0 && x < last && y >= 0 && y < last))
        return 0;
    const float *near = ground->shadow + (int)y * ground->side + (int)x, *far = near + ground->side;
    float across = x - (float)(int)x;
    return (float)lerp(lerp(near[0], near[1], across), lerp(far[0], far[1], across), y - (float)(int)y);
}
