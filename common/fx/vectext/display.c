#include "fx/vectext/display.h"

#include "base/random.h"
#include "fx/vectext/plot.h"
#include "image/draw.h"

#include <stdlib.h>

static const double USUAL_LINE_DEPTH = 0.35; // of the letters' height
static const double TURN_SECONDS = 8;        // in a stream of unknown length

bool display_open(VectorDisplay *display, const VectextParams *params, Error *error) {
    if (!frame_check_size(params->size.width, params->size.height, error))
        return false;
    for (int eye = 0; eye < (params->camera.anaglyph ? 2 : 1); eye++)
        if (!light_open(&display->lights[eye], params->size, error))
            return false;
    return true;
}

void display_close(VectorDisplay *display) {
    light_close(&display->lights[0]);
    light_close(&display->lights[1]);
}

static Camera aim_camera(const VectextParams *params) {
    static const double usual_views[][3] = {
        [LAYOUT_LINE] = {-20, 12}, [LAYOUT_CUBE] = {-32, 20}, [LAYOUT_MARQUEE] = {0, 24, -7}};
    const NumberList *rotate = &params->camera.rotate;
    return camera_make(rotate->count ? rotate->values : usual_views[params->layout], rotate->count ? rotate->count : 3,
                       params->camera.focal, params->size,
                       (double)min_int(params->size.width, params->size.height) / FIGURE_UNITS);
}

static Figure describe_figure(const FrameJob *job) {
    const VectextParams *params = job->params;
    Camera camera = aim_camera(params);
    double usual_depth = params->layout == LAYOUT_LINE ? USUAL_LINE_DEPTH : 0;
    return (Figure){.layout = params->layout,
                    .depth = isnan(params->depth) ? usual_depth : params->depth,
                    .turns = job->count > 0 ? (double)job->index / job->count : fmod(job->start / TURN_SECONDS, 1),
                    .revealed = params->reveal ? frame_job_revealed(job) : 1,
                    .width = params->size.width / camera.pixels_per_unit,
                    .height = params->size.height / camera.pixels_per_unit};
}

static Phosphor choose_phosphor(const VectextParams *params) {
    Phosphor phosphor = params->phosphor;
    phosphor.dims_far_side = params->layout != LAYOUT_LINE;
    return phosphor;
}

static bool show_eye(const FrameJob *job, const BeamList *beams, Eye eye, const Light *light, Frame *out,
                     Error *error) {
    const VectextParams *params = job->params;
    Camera camera = camera_for_eye(aim_camera(params), eye, params->camera.eye_distance);
    Phosphor phosphor = choose_phosphor(params);
    phosphor_excite(light, beams, &camera, &phosphor, random_key(job->seed, (uint64_t)job->index));
    if (!job->needs.pixels)
        return true;
    if (!frame_shape(out, params->size.width, params->size.height, params->background.a < 255 ? 4 : 3, error))
        return false;
    Frame ground = {0};
    frame_swap(&ground, out);
    draw_fill(&ground, (Rect){0, 0, ground.width, ground.height}, params->background);
    bool ok = light_tonemap(light, (LightTonemap){LIGHT_ADD, 1, (float)params->glow}, &ground, out, error);
    frame_free(&ground);
    return ok;
}

static bool show_stereo(const VectorDisplay *display, const BeamList *beams, FrameJob *job, Error *error) {
    Frame right = {0};
    bool ok = show_eye(job, beams, EYE_LEFT, &display->lights[0], job->out, error) &&
              show_eye(job, beams, EYE_RIGHT, &display->lights[1], &right, error);
    if (ok && job->needs.pixels)
        camera_anaglyph(job->out, &right);
    frame_free(&right);
    return ok;
}

bool display_show(const VectorDisplay *display, const Lettering *lettering, FrameJob *job, Error *error) {
    const VectextParams *params = job->params;
    Figure figure = describe_figure(job);
    BeamList beams = {0};
    bool ok = figure_build(&beams, lettering, &figure, error);
    if (ok && params->camera.anaglyph)
        ok = show_stereo(display, &beams, job, error);
    else if (ok)
        ok = show_eye(job, &beams, EYE_MIDDLE, &display->lights[0], job->out, error);
    free(beams.items);
    return ok;
}

static void plot_eye(Svg *svg, const FrameJob *job, const BeamList *beams, Eye eye, const char *id) {
    const VectextParams *params = job->params;
    Camera camera = camera_for_eye(aim_camera(params), eye, params->camera.eye_distance);
    Phosphor phosphor = choose_phosphor(params);
    svg_printf(svg, "<g id=\"%s\" fill=\"none\"%s%s>\n", id, params->glow > 0 ? " filter=\"url(#glow)\"" : "",
               eye == EYE_RIGHT ? " style=\"mix-blend-mode:screen\"" : "");
    plot_write_strokes(svg, beams, &camera, eye, &phosphor, random_key(job->seed, (uint64_t)job->index));
    svg_printf(svg, "</g>\n");
}

bool display_plot(const Lettering *lettering, FrameJob *job, Error *error) {
    const VectextParams *params = job->params;
    Figure figure = describe_figure(job);
    BeamList beams = {0};
    Svg svg = svg_begin(frame_job_encoded(job), params->size, job->common.dpi, error);
    svg.ok = svg.ok && figure_build(&beams, lettering, &figure, error);
    if (params->glow > 0)
        plot_define_glow(&svg, params->glow);
    svg_background(&svg, "background", params->background);
    if (params->camera.anaglyph) {
        plot_eye(&svg, job, &beams, EYE_LEFT, "left");
        plot_eye(&svg, job, &beams, EYE_RIGHT, "right");
    } else {
        plot_eye(&svg, job, &beams, EYE_MIDDLE, "strokes");
    }
    free(beams.items);
    return svg_end(&svg);
}
