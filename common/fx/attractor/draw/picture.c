#include "fx/attractor/draw/picture.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/attractor/causes.h"
#include "fx/attractor/draw/solid.h"

static const double POINTS_PER_PIXEL = 120, BRIEF_POINTS_PER_PIXEL = 40, LEAST_POINTS = 2e5;

// The picture of one orbit changes with its length, so that does not follow the size.
static const double ONE_ORBIT_POINTS = 1e7;

// A solid needs fewer points, as each covers more than its own cell.
static const double SOLID_POINTS_SHARE = 0.5, SHEET_THICKNESS = 0.8, THREAD_THICKNESS = 1.3;
// A solid thread is this many times shorter, or its turns would merge into a sheet.
enum { THREAD_SHORTENING = 20 };

enum { DESCRIBED_STEPS = 2000000 };

static const char *const own_ramps[] = {"ember", "ice", "aurora", "dusk", "ocean", "gold", "orchid", "jade", "magma"};

// From a wash to the full strength: indigo, sepia, lamp black, Prussian blue, oxblood and viridian.
static const char *const own_inks[] = {"7f93c9,2f4390,141c52,05061c", "c79a68,84502a,3f2010,140804",
                                       "8e949e,454a55,181a21,020204", "62a5c0,17608c,0a2c52,020a1c",
                                       "cf8078,962b35,4d0f22,16030b", "69ad9f,1a6b66,0a343c,021014"};

Ramp picture_own_ramp(const AttractorPicture *picture, const System *system) {
    Ramp ramp;
    uint64_t hash = 0;
    for (int i = 0; i < system->family->count; i++)
        hash = random_key(hash, (uint64_t)llround(system->params[i] * 1000));
    bool is_by_density = picture->viewpoint.color_by == COLOR_BY_DENSITY;
    if (picture->viewpoint.camera.anaglyph) {
        ramp_parse(&ramp, "mono");
        picture_suit_ground(picture, &ramp);
    } else if (is_by_density && density_image_has_light_ground(picture->toning.background)) {
        ramp_parse(&ramp, own_inks[hash % COUNT_OF(own_inks)]);
    } else {
        ramp_parse(&ramp,
                   is_by_density || picture->render == RENDER_SOLID ? own_ramps[hash % COUNT_OF(own_ramps)] : "dusk");
    }
    return ramp;
}

void picture_suit_ground(const AttractorPicture *picture, Ramp *ramp) {
    if (picture->viewpoint.color_by != COLOR_BY_DENSITY || !density_image_has_light_ground(picture->toning.background))
        return;
    Ramp forward = *ramp;
    for (int i = 0; i < RAMP_STEPS; i++)
        ramp->colors[i] = forward.colors[RAMP_STEPS - 1 - i];
}

static double points_for(const AttractorPicture *picture, const System *system) {
    if (!isnan(picture->points))
        return picture->points;
    if (system_is_one_orbit(system))
        return ONE_ORBIT_POINTS;
    double pixels = size_area(picture->size);
    if (picture->render == RENDER_SOLID)
        pixels *= SOLID_POINTS_SHARE;
    return clamp(pixels * (picture->is_brief ? BRIEF_POINTS_PER_PIXEL : POINTS_PER_PIXEL), LEAST_POINTS,
                 HISTOGRAM_MAX_POINTS);
}

OrbitAnalysis *picture_analysis(const AttractorPicture *picture, const System *system, Error *error) {
    OrbitAnalysis *analysis = memory_array(1, sizeof *analysis, error);
    if (!analysis ||
        analysis_run(analysis, system, analysis_length(system, points_for(picture, system)), false) == FATE_CHAOTIC)
        return analysis;
    error_set_cause(error, ERROR_FAILURE, CAUSE_NOT_CHAOTIC, "%s", analysis_fate_text(analysis->fate));
    free(analysis);
    return NULL;
}

static bool draw_light(const AttractorPicture *picture, const ToneOptions *toning, Trace *trace, OutputPixels pixels,
                       Error *error) {
    Histogram histogram;
    bool ok = histogram_draw(&histogram, trace, error) &&
              density_image_draw(&histogram, toning, picture->ramp, pixels, error);
    histogram_free(&histogram);
    return ok;
}

static bool draw_solid(const AttractorPicture *picture, const ToneOptions *toning, Trace *trace, OutputPixels pixels,
                       Error *error) {
    double thickness = picture->thickness;
    if (isnan(thickness))
        thickness = system_is_thread(&trace->system) ? THREAD_THICKNESS : SHEET_THICKNESS;
    if (system_is_thread(&trace->system))
        trace->pieces = divide_up(trace->pieces, THREAD_SHORTENING);
    HeightMaps heights;
    bool ok = height_map_draw(&heights, trace, thickness, error) &&
              solid_draw(&heights, toning, picture->ramp, pixels, error);
    height_map_free(&heights);
    return ok;
}

static bool draw_view(const AttractorPicture *picture, const System *system, const OrbitAnalysis *analysis,
                      const Framing *framing, Eye eye, OutputPixels pixels, Error *error) {
    ToneOptions toning = picture->toning;
    Size size = picture->size;
    while (toning.supersample > 1 &&
           (double)size.width * size.height * toning.supersample * toning.supersample > HISTOGRAM_MAX_CELLS)
        toning.supersample--;
    Lens lens = view_lens(framing, system->family, &picture->viewpoint,
                          (Size){size.width * toning.supersample, size.height * toning.supersample}, eye);
    Trace trace;
    trace_plan(&trace, system, analysis, &lens, points_for(picture, system), picture->progress);
    return (picture->render == RENDER_SOLID ? draw_solid : draw_light)(picture, &toning, &trace, pixels, error);
}

static bool draw_stereo(const AttractorPicture *picture, const System *system, const OrbitAnalysis *analysis,
                        const Framing *framing, Frame *out, Error *error) {
    Frame right = {0};
    bool ok = draw_view(picture, system, analysis, framing, EYE_LEFT, (OutputPixels){out}, error) &&
              draw_view(picture, system, analysis, framing, EYE_RIGHT, (OutputPixels){&right}, error);
    if (ok)
        camera_anaglyph(out, &right);
    frame_free(&right);
    return ok;
}

bool picture_draw(const AttractorPicture *picture, const System *system, const Framing *framing, OutputPixels pixels,
                  Error *error) {
    if (!frame_check_size(picture->size.width, picture->size.height, error))
        return false;
    if ((double)picture->size.width * picture->size.height > HISTOGRAM_MAX_CELLS)
        return FAIL(error, "the picture is past the limit of %d megapixels", HISTOGRAM_MAX_CELLS / 1000000);
    OrbitAnalysis *analysis = picture_analysis(picture, system, error);
    if (!analysis)
        return false;
    Framing own;
    if (!framing) {
        view_begin(&own);
        view_hold(&own, analysis);
        view_fit(&own, system->family, analysis, &picture->viewpoint);
        framing = &own;
    }
    bool ok = picture->viewpoint.camera.anaglyph
                  ? draw_stereo(picture, system, analysis, framing, pixels.frame, error)
                  : draw_view(picture, system, analysis, framing, EYE_MIDDLE, pixels, error);
    free(analysis);
    return ok;
}

static bool write_json(const System *system, const OrbitAnalysis *analysis, Buffer *text, Error *error) {
    char code[SYSTEM_CODE_SIZE];
    int dimensions = system->family->dimensions;
    system_format(system, code);
    bool ok = buffer_printf(text, error, "{\"code\":\"");
    for (const char *at = code; ok && *at; at++)
        ok = buffer_printf(text, error, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    ok = ok && buffer_printf(text, error, "\",\"lyapunov\":%.5f,\"dimension\":%.3f,\"bounds\":[", analysis->lyapunov,
                             analysis_dimension(analysis, dimensions));
    for (int axis = 0; ok && axis < dimensions; axis++)
        ok = buffer_printf(text, error, "[%.6g,%.6g]%s", analysis->low[axis], analysis->high[axis],
                           axis + 1 < dimensions ? "," : "]}\n");
    return ok;
}

// An orbit that leaves the attractor in the long survey is described by the short one.
bool picture_describe(const System *system, Buffer *text, Error *error) {
    OrbitAnalysis *brief = picture_analysis(&(AttractorPicture){.points = DESCRIBED_STEPS}, system, error);
    OrbitAnalysis *full = brief ? memory_array(1, sizeof *full, error) : NULL;
    bool ok = false;
    if (full) {
        Fate fate = analysis_run(full, system, DESCRIBED_STEPS * (system->family->time_step > 0 ? 3 : 1), true);
        ok = write_json(system, fate == FATE_CHAOTIC ? full : brief, text, error);
    }
    free(brief);
    free(full);
    return ok;
}
