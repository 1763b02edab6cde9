#include "fx/mesh/effect.h"

#include "fx/mesh/exposure.h"
#include "fx/mesh/picture.h"
#include "fx/mesh/psx.h"
#include "io/source.h"

#define AT(field) OPTION_AT(MeshParams, field)
static const Option options[] = {
    {"size", AT(size), "WxH", "of the picture", .initial = "1024x768", .min = 1, .max = FRAME_MAX_SIDE,
     .unit = UNIT_PIXELS},
    {"style", AT(style), "NAME", "what the model is made of", .initial = "material",
     OPTION_CHOICES("material", "clay", "chrome", "glass", "toon", "wireframe", "psx")},
    {"color", AT(color), "COLOUR", "of the model, in place of its own or the style's"},
    {"background", AT(background), "COLOUR", "behind the model; it may be transparent", .initial = "#dfe3ea"},
    {"shadow-opacity", AT(shadow), "0..1", "how dark the shadow on the ground is", .initial = "1", .max = 1,
     .unit = UNIT_SHARE},
    CAMERA_OPTIONS(MeshParams, camera, 120, "450", "16"),
    {"zoom", AT(zoom), "Z", "magnification; at 1 the model is framed", .initial = "1", .min = 0.01, .max = 100,
     .unit = UNIT_FACTOR},
    {"up", AT(up), "AXIS", "the model's axis that points up; auto is z for STL, else y", .initial = "auto",
     OPTION_CHOICES("auto", "x", "y", "z", "-x", "-y", "-z")},
    {"crease", AT(crease), "DEGREES", "keep edges sharp above this angle (default: the model's normals, else 35)",
     .max = 180, .fixed = true, .unit = UNIT_DEGREES},
    {0},
};

// With no operands, what is shared is standard input: a model. A terminal or /dev/null stands for the built-in scene,
// but an empty pipe or file is what a failed command leaves. A layer leaves standard input to the picture.
static bool open_effect(EffectSetup *setup, Error *error) {
    const EffectHost *host = setup->host;
    setup->plan.subjects = host->operands;
    setup->plan.length_use = setup->host->has_picture_below && host->has_sweep ? LENGTH_WANTED : LENGTH_UNUSED;
    if (host->operands.count > 0 || host->is_batch || setup->host->has_picture_below)
        return true;
    AssetRequest request = {
        .kind = ASSET_BYTES, .name = "-", .max_bytes = MESH_MAX_FILE_BYTES, .terminal = TERMINAL_EMPTY};
    Asset *piped = setup->shared;
    if (!host->read(host, request, piped, error))
        return false;
    return piped->bytes.size > 0 || source_stdin_is_device() ||
           FAIL(error, "standard input: empty input; for the built-in scene, read from a terminal or /dev/null");
}

static void close_effect(void *piped) {
    asset_free(piped);
}

static bool open_scene(const FrameJob *job, Error *error) {
    const MeshParams *params = job->params;
    const Asset *piped = job->shared;
    MeshLoadRequest request = {.path = job->name, .label = job->label, .up = params->up};
    if (piped->bytes.size > 0)
        request = (MeshLoadRequest){piped->name, piped->label, &piped->bytes, params->up};
    return mesh_scene_open(job->state, request, job, error);
}

static void close_scene(void *state) {
    mesh_scene_close(state);
}

static void make_layer(void *values, const OptionStates *states, Size size) {
    MeshParams *params = values;
    if (!OPTION_GIVEN(states, MeshParams, size))
        params->size = size;
    if (!OPTION_GIVEN(states, MeshParams, background))
        params->background.a = 0;
}

static Size output_size(const FrameJob *job) {
    const MeshParams *params = job->params;
    return params->size;
}

static double work_bytes(const FrameJob *job) {
    const MeshParams *params = job->params;
    return size_area(params->size) * sizeof(MeshCell);
}

static bool draw_view(const FrameJob *job, Eye eye, Frame *out, Error *error) {
    const MeshParams *params = job->params;
    bool is_psx = params->style == MESH_STYLE_PSX;
    if (!frame_shape(out, params->size.width, params->size.height, params->background.a < 255 ? 4 : 3, error))
        return false;
    MeshStage stage = mesh_stage_make(job, eye, is_psx ? mesh_psx_size(params->size) : params->size);
    return is_psx ? mesh_psx_draw(&stage, out, error) : mesh_picture_trace(&stage, out, error);
}

static bool render(FrameJob *job, Error *error) {
    const MeshParams *params = job->params;
    if (!params->camera.anaglyph)
        return draw_view(job, EYE_MIDDLE, job->out, error);
    Frame right = {0};
    bool ok = draw_view(job, EYE_LEFT, job->out, error) && draw_view(job, EYE_RIGHT, &right, error);
    if (ok)
        camera_anaglyph(job->out, &right);
    frame_free(&right);
    return ok;
}

const Effect mesh_effect = {
    .command = {"mesh-render", "Draw a 3D model (OBJ, STL, PLY, glTF, GLB) in a studio.", "mesh-render > balls.png",
                "[MODEL]...", .options = options, .main_options = "style color rotate zoom",
                .params_size = sizeof(MeshParams)},
    .is_generator = true,
    .operands_are_files = true,
    .batch_extensions = "obj stl ply gltf glb",
    .shared_size = sizeof(Asset),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(MeshScene),
    .prepare = open_scene,
    .free_state = close_scene,
    .make_layer = make_layer,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
