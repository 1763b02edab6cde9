#include "fx/mesh/picture.h"

#include "base/pool.h"
#include "fx/mesh/ink.h"
#include "fx/mesh/shade.h"
#include "fx/mesh/srgb.h"

#include <stdlib.h>

enum { SAMPLES = 20, FIRST_SAMPLES = 4 };

// In twentieths of a pixel. Each sample has a row and a column to itself, and the first four make a rotated square.
static const uint8_t sample_places[SAMPLES][2] = {{7, 2},  {17, 7}, {12, 17}, {2, 12},  {0, 5},  {1, 18},  {3, 1},
                                                  {4, 8},  {5, 15}, {6, 11},  {8, 19},  {9, 6},  {10, 13}, {11, 0},
                                                  {13, 9}, {14, 4}, {15, 14}, {16, 10}, {18, 3}, {19, 16}};

// The first samples differ enough to call for the rest. It is measured in square roots, about as the eye sees.
#define EDGE_CONTRAST 0.04f

typedef struct {
    MeshExposureMap map;
    Frame *out;
} Tracing;

static float difference(MeshSample a, MeshSample b) {
    float red = fabsf(sqrtf(a.color.x) - sqrtf(b.color.x)), green = fabsf(sqrtf(a.color.y) - sqrtf(b.color.y));
    float blue = fabsf(sqrtf(a.color.z) - sqrtf(b.color.z));
    return (red + green + blue) / 3 + fabsf(a.alpha - b.alpha);
}

// An edge can cut a pixel's corner and miss all its first samples.
static bool is_beside_edge(const MeshExposureMap *map, int x, int y) {
    const float least_cosine = 0.8f;
    Vector3 normal = mesh_exposure_pixel(map, x, y)->normal;
    for (int i = 0; i < 4; i++) {
        Vector3 other = mesh_exposure_pixel(map, x + (i == 0) - (i == 1), y + (i == 2) - (i == 3))->normal;
        if (v3_dot(normal, other) < least_cosine && !(v3_is_zero(normal) && v3_is_zero(other)))
            return true;
    }
    return false;
}

static MeshSample take_sample(const MeshExposureMap *map, int x, int y, int index, bool is_near_ink) {
    float column = sample_places[index][0], row = sample_places[index][1];
    return mesh_shade(map, (float)x + (column + 0.5f) / SAMPLES, (float)y + (row + 0.5f) / SAMPLES, is_near_ink);
}

static Color trace_pixel(const MeshExposureMap *map, int x, int y) {
    MeshStyle style = map->stage->params->style;
    bool is_near_ink = (style == MESH_STYLE_TOON || style == MESH_STYLE_WIREFRAME) && mesh_ink_is_near(map, x, y);
    bool is_edge = is_near_ink || is_beside_edge(map, x, y);
    MeshSample samples[SAMPLES];
    for (int i = 0; i < FIRST_SAMPLES; i++)
        samples[i] = take_sample(map, x, y, i, is_near_ink);
    for (int i = 1; i < FIRST_SAMPLES; i++)
        is_edge |= difference(samples[0], samples[i]) > EDGE_CONTRAST;
    int count = is_edge ? SAMPLES : FIRST_SAMPLES;
    for (int i = FIRST_SAMPLES; i < count; i++)
        samples[i] = take_sample(map, x, y, i, is_near_ink);
    MeshSample sum = {0};
    for (int i = 0; i < count; i++) {
        sum.color = v3_add(sum.color, samples[i].color);
        sum.alpha += samples[i].alpha;
    }
    return sum.alpha > 0 ? mesh_srgb_encode(v3_scale(sum.color, 1 / sum.alpha), sum.alpha / (float)count) : (Color){0};
}

// The pixels that the model's bounding box may touch, with room for outlines.
static Rect model_area(const MeshStage *stage) {
    const MeshModel *model = &stage->scene->model;
    Size size = stage->view.size;
    int margin = 2 + min_int(size.width, size.height) / 200;
    int left = size.width, top = size.height, right = 0, bottom = 0;
    for (int i = 0; i < 8; i++) {
        Vector3 corner = {i & 1 ? model->high.x : model->low.x, i & 2 ? model->high.y : model->low.y,
                          i & 4 ? model->high.z : model->low.z};
        Projection p = mesh_view_project(&stage->view, corner);
        if (p.scale == 0)
            return (Rect){0, 0, size.width, size.height};
        int x = (int)clampf(p.x, 0, (float)size.width), y = (int)clampf(p.y, 0, (float)size.height);
        left = min_int(left, x - margin);
        right = max_int(right, x + margin);
        top = min_int(top, y - margin);
        bottom = max_int(bottom, y + margin);
    }
    return (Rect){left, top, right - left, bottom - top};
}

static Color ground_pixel(const MeshStage *stage, int x, int y) {
    float u = (float)x + 0.5f, v = (float)y + 0.5f;
    return (Color){.a = to_byte(255 * mesh_stage_shadow(stage, mesh_view_ray(&stage->view, u, v), u, v))};
}

static void trace_row(void *context, int y) {
    const Tracing *tracing = context;
    const MeshStage *stage = tracing->map.stage;
    Rect area = model_area(stage);
    for (int x = 0; x < tracing->out->width; x++) {
        bool is_inside = x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
        Color color = is_inside ? trace_pixel(&tracing->map, x, y) : ground_pixel(stage, x, y);
        frame_set(tracing->out, x, y, mesh_stage_over_background(stage, color));
    }
}

bool mesh_picture_trace(const MeshStage *stage, Frame *out, Error *error) {
    Tracing tracing = {.out = out};
    if (!mesh_exposure_map_make(&tracing.map, stage, error))
        return false;
    pool_for(out->height, trace_row, &tracing);
    free(tracing.map.pixels);
    return true;
}
