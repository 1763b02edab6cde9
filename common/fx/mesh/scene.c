#include "fx/mesh/scene.h"

#include "base/log.h"
#include "base/pool.h"
#include "fx/mesh/adjacency.h"
#include "fx/mesh/shapes.h"
#include "fx/mesh/srgb.h"

#include <stdlib.h>

enum { USUAL_CREASE_DEGREES = 35, MAX_FRAMED_VIEWS = 720, DEMO_RINGS = 40, DEMO_COARSE_RINGS = 8 };

static bool shows_materials(MeshStyle style) {
    return style == MESH_STYLE_MATERIAL || style == MESH_STYLE_TOON || style == MESH_STYLE_PSX;
}

static bool make_model(MeshModel *model, MeshLoadRequest request, const FrameJob *job, Error *error) {
    const MeshParams *params = job->params;
    bool is_coarse = params->style == MESH_STYLE_WIREFRAME || params->style == MESH_STYLE_PSX;
    if (!request.path)
        return mesh_shapes_demo(model, job->seed, is_coarse ? DEMO_COARSE_RINGS : DEMO_RINGS, error);
    request.wants_textures = shows_materials(params->style);
    return mesh_load(job->host, request, model, error);
}

// An even sweep through whole turns would end on its first picture, and stall there as it loops. It is slowed so that
// the frame after the last would be that picture.
static CameraOptions camera_at(const FrameJob *job, int index) {
    const double tolerance = 1e-6;
    MeshParams now, first, second, last;
    job->params_at(job, index, &now);
    if (job->count < 2)
        return now.camera;
    job->params_at(job, 0, &first);
    job->params_at(job, 1, &second);
    job->params_at(job, job->count - 1, &last);
    for (int i = 0; i < now.camera.rotate.count; i++) {
        double start = first.camera.rotate.values[i], span = last.camera.rotate.values[i] - start;
        double step = second.camera.rotate.values[i] - start;
        bool is_whole_turns = fabs(span) > tolerance && fabs(remainder(span, 360)) < tolerance;
        if (is_whole_turns && fabs(step * (job->count - 1) - span) < tolerance)
            now.camera.rotate.values[i] = lerp(now.camera.rotate.values[i], start, 1.0 / job->count);
    }
    return now.camera;
}

// One framing holds the model in every frame of the sequence, whichever of them are written.
static bool frame_sequence(MeshScene *scene, const FrameJob *job, Error *error) {
    MeshOutline outline;
    if (!mesh_outline_make(&outline, &scene->model, error))
        return false;
    int views = job->host->has_sweep ? clamp_int(job->count, 1, MAX_FRAMED_VIEWS) : 1;
    scene->framing = mesh_framing_empty();
    for (int i = 0; i < views; i++) {
        CameraOptions camera = camera_at(job, views > 1 ? (int)((int64_t)i * (job->count - 1) / (views - 1)) : 0);
        mesh_framing_add(&scene->framing, &outline, &camera);
    }
    free(outline.points);
    return true;
}

typedef struct {
    MeshScene *scene;
    const FrameJob *job;
} Building;

// The tree reads only positions, which the other task leaves alone, so the two run side by side.
static bool build_part(void *context, int part, Error *error) {
    const Building *building = context;
    MeshScene *scene = building->scene;
    const MeshParams *params = building->job->params;
    if (part == 0)
        return mesh_tracer_open(&scene->tracer, &scene->model, shows_materials(params->style), error);
    MeshAdjacencyWork work = {.crease_degrees = isnan(params->crease) ? USUAL_CREASE_DEGREES : params->crease,
                              .replaces_normals = !isnan(params->crease),
                              .hides_edges = params->style == MESH_STYLE_WIREFRAME};
    return mesh_adjacency_apply(&scene->model, work, error) && frame_sequence(scene, building->job, error);
}

static bool build(MeshScene *scene, const FrameJob *job, Error *error) {
    const MeshParams *params = job->params;
    return mesh_shapes_thicken(&scene->model, error) && pool_try(2, build_part, &(Building){scene, job}, error) &&
           mesh_ground_make(&scene->ground, &scene->model, &scene->tracer, params->size, error);
}

bool mesh_scene_open(MeshScene *scene, MeshLoadRequest request, const FrameJob *job, Error *error) {
    const char *label = request.path ? request.label : "the built-in scene";
    mesh_srgb_prepare();
    if (!make_model(&scene->model, request, job, error))
        return false;
    if (!build(scene, job, error))
        return FAIL_IN(error, "%s", label);
    LOG_VERBOSE("%s: built %d triangles", label, scene->model.face_count);
    return true;
}

void mesh_scene_close(MeshScene *scene) {
    mesh_ground_free(&scene->ground);
    mesh_tracer_close(&scene->tracer);
    mesh_model_free(&scene->model);
}

MeshStage mesh_stage_make(const FrameJob *job, Eye eye, Size size) {
    const MeshParams *params = job->params;
    const MeshScene *scene = job->state;
    CameraOptions camera = camera_at(job, job->index);
    MeshView view = mesh_view_make(&camera, eye, scene->framing, size, params->zoom);
    return (MeshStage){scene, params, view, mesh_studio_make(&view, params->background),
                       OPTION_GIVEN(job->host->options, MeshParams, color)};
}

float mesh_stage_shadow(const MeshStage *stage, MeshRay ray, float x, float y) {
    const float faint = 0.45f;
    const MeshGround *ground = &stage->scene->ground;
    float shadow = ray.origin.y > ground->level ? mesh_ground_shadow(ground, ray) : 0;
    if (shadow == 0)
        return 0;
    if (stage->params->style == MESH_STYLE_GLASS || stage->params->style == MESH_STYLE_WIREFRAME)
        shadow *= faint;
    if (stage->params->style == MESH_STYLE_TOON)
        shadow = 0.26f * smoothstep_between(0.25f, 0.265f, shadow);
    return shadow * (float)stage->params->shadow * mesh_view_edge_fade(&stage->view, x, y);
}

Color mesh_stage_over_background(const MeshStage *stage, Color color) {
    Color back = stage->params->background;
    if (color.a == 0)
        return back;
    if (color.a == 255)
        return color;
    float front = (float)color.a / 255, behind = (float)back.a / 255 * (1 - front), alpha = front + behind;
    return (Color){to_byte((color.r * front + back.r * behind) / alpha),
                   to_byte((color.g * front + back.g * behind) / alpha),
                   to_byte((color.b * front + back.b * behind) / alpha), to_byte(255 * alpha)};
}
