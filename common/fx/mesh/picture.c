#include "fx/mesh/picture.h"

#include "base/memory.h"
#include "base/pool.h"
#include "fx/mesh/ink.h"
#include "fx/mesh/shade.h"
#include "fx/mesh/srgb.h"

#include <string.h>

enum { SAMPLES = 20, FIRST_SAMPLES = 4 };

// In twentieths of a pixel. Each sample has a row and a column to itself, and the first four make a rotated square.
static const uint8_t sample_places[SAMPLES][2] = {{7, 2},  {17, 7}, {12, 17}, {2, 12},  {0, 5},  {1, 18},  {3, 1},
                                                  {4, 8},  {5, 15}, {6, 11},  {8, 19},  {9, 6},  {10, 13}, {11, 0},
                                                  {13, 9}, {14, 4}, {15, 14}, {16, 10}, {18, 3}, {19, 16}};

// A pixel that differs from a neighbour by so many levels takes the first samples, or all of them.
enum { UNEVEN_LEVELS = 9, EDGE_LEVELS = 40 };

// A smaller picture has too much detail between the middles of its pixels, so all of them take the first samples.
enum { LEAST_DRAFTED_SIDE = 600 };

// The first samples differ enough to call for the rest. It is measured in square roots, about as the eye sees.
#define EDGE_CONTRAST 0.05f

typedef struct {
    MeshExposureMap map;
    Rect area;
    Color *draft; // one sample from the middle of each pixel
    Frame *out;
} Tracing;

static float difference(MeshSample a, MeshSample b) {
    float red = fabsf(sqrtf(a.color.x) - sqrtf(b.color.x)), green = fabsf(sqrtf(a.color.y) - sqrtf(b.color.y));
    float blue = fabsf(sqrtf(a.color.z) - sqrtf(b.color.z));
    return (red + green + blue) / 3 + fabsf(a.alpha - b.alpha);
}

static Color *draft_at(const Tracing *tracing, int x, int y) {
    Size size = frame_size(tracing->out);
    return tracing->draft + (size_t)clamp_int(y, 0, size.height - 1) * (size_t)size.width +
           clamp_int(x, 0, size.width - 1);
}

static int draft_contrast(const Tracing *tracing, int x, int y) {
    Color middle = *draft_at(tracing, x, y);
    int contrast = 0;
    int left = max_int(x - 1, 0), right = min_int(x + 1, tracing->out->width - 1);
    for (int dy = -1; dy <= 1; dy++)
        for (const Color *at = draft_at(tracing, left, y + dy), *last = at + (right - left); at <= last; at++) {
            Color other = *at;
            if (memcmp(&other, &middle, sizeof other) == 0)
                continue;
            contrast = max_int(contrast, max_int(abs(other.r - middle.r), abs(other.g - middle.g)));
            contrast = max_int(contrast, max_int(abs(other.b - middle.b), abs(other.a - middle.a)));
        }
    return contrast;
}

// The shadow darkens the background's encoded levels, so it is kept out of the mean in linear light.
static Color encode_mean(const MeshSample *samples, int count) {
    MeshSample sum = {0};
    for (int i = 0; i < count; i++) {
        sum.color = v3_add(sum.color, samples[i].color);
        sum.alpha += samples[i].alpha;
        sum.shadow += samples[i].shadow;
    }
    float opacity = (sum.alpha + sum.shadow) / (float)count;
    if (sum.alpha == 0)
        return (Color){.a = to_byte(255 * opacity)};
    Color color = mesh_srgb_encode(v3_scale(sum.color, 1 / sum.alpha), opacity);
    float share = sum.alpha / (sum.alpha + sum.shadow);
    return (Color){to_byte(color.r * share), to_byte(color.g * share), to_byte(color.b * share), color.a};
}

static float sample_offset(int index, int axis) {
    return ((float)sample_places[index][axis] + 0.5f) / SAMPLES;
}

static MeshSample take_sample(const MeshExposureMap *map, int x, int y, int index, bool is_near_ink) {
    return mesh_shade(map, (float)x + sample_offset(index, 0), (float)y + sample_offset(index, 1), is_near_ink);
}

static Color finish_pixel(const Tracing *tracing, int x, int y) {
    const MeshExposureMap *map = &tracing->map;
    bool has_ink = mesh_style_has_outlines(map->stage->params->style);
    int contrast = draft_contrast(tracing, x, y);
    if (contrast < UNEVEN_LEVELS && !has_ink &&
        min_int(tracing->out->width, tracing->out->height) >= LEAST_DRAFTED_SIDE)
        return *draft_at(tracing, x, y);
    bool is_near_ink = has_ink && mesh_ink_is_near(map, x, y);
    bool is_edge = is_near_ink || contrast >= EDGE_LEVELS;
    MeshSample samples[SAMPLES];
    for (int i = 0; i < FIRST_SAMPLES; i++)
        samples[i] = take_sample(map, x, y, i, is_near_ink);
    for (int i = 1; i < FIRST_SAMPLES; i++)
        is_edge |= difference(samples[0], samples[i]) > EDGE_CONTRAST;
    int count = is_edge ? SAMPLES : FIRST_SAMPLES;
    for (int i = FIRST_SAMPLES; i < count; i++)
        samples[i] = take_sample(map, x, y, i, is_near_ink);
    return encode_mean(samples, count);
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

static bool is_inside(Rect area, int x, int y) {
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

static Color draft_pixel(const Tracing *tracing, int x, int y) {
    const MeshStage *stage = tracing->map.stage;
    float u = (float)x + 0.5f, v = (float)y + 0.5f;
    if (!is_inside(tracing->area, x, y))
        return (Color){.a = to_byte(255 * mesh_stage_shadow(stage, mesh_view_ray(&stage->view, u, v), u, v))};
    MeshSample sample = mesh_shade(&tracing->map, u, v, false);
    if (sample.alpha == 0) {
        // A wire can run between the middles of a whole row of pixels, but not past these places too.
        int index = x % 2 + y % 2 * 2;
        MeshRay ray =
            mesh_view_ray(&stage->view, (float)x + sample_offset(index, 0), (float)y + sample_offset(index, 1));
        if (mesh_tracer_is_blocked(&stage->scene->tracer, ray, INFINITY))
            sample = take_sample(&tracing->map, x, y, index, false);
    }
    return encode_mean(&sample, 1);
}

static void draft_row(void *context, int y) {
    const Tracing *tracing = context;
    Color *row = draft_at(tracing, 0, y);
    for (int x = 0; x < tracing->out->width; x++)
        row[x] = draft_pixel(tracing, x, y);
}

static void finish_row(void *context, int y) {
    const Tracing *tracing = context;
    const Color *draft = draft_at(tracing, 0, y);
    for (int x = 0; x < tracing->out->width; x++) {
        Color color = is_inside(tracing->area, x, y) ? finish_pixel(tracing, x, y) : draft[x];
        frame_set(tracing->out, x, y, mesh_stage_over_background(tracing->map.stage, color));
    }
}

bool mesh_picture_trace(const MeshStage *stage, Frame *out, Error *error) {
    Tracing tracing = {.area = model_area(stage),
                       .draft = memory_array((size_t)size_area(frame_size(out)), sizeof(Color), error),
                       .out = out};
    bool ok = tracing.draft && mesh_exposure_map_make(&tracing.map, stage, error);
    if (ok) {
        pool_for(out->height, draft_row, &tracing);
        pool_for(out->height, finish_row, &tracing);
    }
    free(tracing.map.cells);
    free(tracing.draft);
    return ok;
}
