#include "fx/attractor/portrait.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/attractor/causes.h"
#include "fx/attractor/solid.h"

static const double POINTS_PER_PIXEL = 120, BRIEF_POINTS_PER_PIXEL = 40, LEAST_POINTS = 2e5;

// The picture of one orbit changes with its length, so that does not follow the size.
static const double ONE_ORBIT_POINTS = 1e7;

// A solid needs fewer points, as each covers more than its own cell.
static const double SOLID_POINTS_SHARE = 0.5, SHEET_THICKNESS = 0.8, THREAD_THICKNESS = 1.3;

enum { DESCRIBED_STEPS = 2000000 };

static const char *const own_ramps[] = {"ember", "ice", "aurora", "dusk", "ocean", "gold", "orchid", "jade", "magma"};

// From a wash to the full strength: indigo, sepia, lamp black, Prussian blue, oxblood and viridian.
static const char *const own_inks[] = {"7f93c9,2f4390,141c52,05061c", "c79a68,84502a,3f2010,140804",
                                       "8e949e,454a55,181a21,020204", "62a5c0,17608c,0a2c52,020a1c",
                                       "cf8078,962b35,4d0f22,16030b", "69ad9f,1a6b66,0a343c,021014"};

Ramp portrait_own_ramp(const Portrait *portrait, const System *system) {
    Ramp ramp;
    uint64_t hash = 0;
    for (int i = 0; i < system->family->count; i++)
        hash = random_key(hash, (uint64_t)llround(system->params[i] * 1000));
    bool is_by_density = portrait->viewpoint.color_by == COLOR_BY_DENSITY;
    if (portrait->viewpoint.camera.anaglyph) {
        ramp_parse(&ramp, "mono");
        portrait_suit_ground(portrait, &ramp);
    } else if (is_by_density && develop_is_light(portrait->finish.background)) {
        ramp_parse(&ramp, own_inks[hash % COUNT_OF(own_inks)]);
    } else {
        ramp_parse(&ramp,
                   is_by_density || portrait->render == RENDER_SOLID ? own_ramps[hash % COUNT_OF(own_ramps)] : "dusk");
    }
    return ramp;
}

void portrait_suit_ground(const Portrait *portrait, Ramp *ramp) {
    if (portrait->viewpoint.color_by != COLOR_BY_DENSITY || !develop_is_light(portrait->finish.background))
        return;
    Ramp forward = *ramp;
    for (int i = 0; i < RAMP_STEPS; i++)
        ramp->colors[i] = forward.colors[RAMP_STEPS - 1 - i];
}

static double points_for(const Portrait *portrait, const System *system) {
    if (!isnan(portrait->points))
        return portrait->points;
    if (system_is_one_orbit(system))
        return ONE_ORBIT_POINTS;
    double pixels = size_area(portrait->size);
    if (portrait->render == RENDER_SOLID)
        pixels *= SOLID_POINTS_SHARE;
    return clamp(pixels * (portrait->is_brief ? BRIEF_POINTS_PER_PIXEL : POINTS_PER_PIXEL), LEAST_POINTS,
                 TALLY_MAX_POINTS);
}

Survey *portrait_survey(const Portrait *portrait, const System *system, Error *error) {
    Survey *survey = memory_array(1, sizeof *survey, error);
    if (!survey ||
        survey_run(survey, system, survey_length(system, points_for(portrait, system)), false) == FATE_CHAOTIC)
        return survey;
    error_set_cause(error, ERROR_FAILURE, CAUSE_NOT_CHAOTIC, "%s", survey_fate_text(survey->fate));
    free(survey);
    return NULL;
}

static bool draw_light(const Portrait *portrait, const Finish *finish, Trace *trace, Print print, Error *error) {
    Tally tally;
    bool ok = tally_draw(&tally, trace, error) && develop_tally(&tally, finish, portrait->ramp, print, error);
    tally_free(&tally);
    return ok;
}

static bool draw_solid(const Portrait *portrait, const Finish *finish, Trace *trace, Print print, Error *error) {
    double thickness = portrait->thickness;
    if (isnan(thickness))
        thickness = system_is_thread(&trace->system) ? THREAD_THICKNESS : SHEET_THICKNESS;
    Relief relief;
    bool ok =
        relief_draw(&relief, trace, thickness, error) && solid_develop(&relief, finish, portrait->ramp, print, error);
    relief_free(&relief);
    return ok;
}

static bool draw_view(const Portrait *portrait, const System *system, const Survey *survey, const Framing *framing,
                      Eye eye, Print print, Error *error) {
    Finish finish = portrait->finish;
    Size size = portrait->size;
    while (finish.supersample > 1 &&
           (double)size.width * size.height * finish.supersample * finish.supersample > TALLY_MAX_CELLS)
        finish.supersample--;
    Lens lens = view_lens(framing, system->family, &portrait->viewpoint,
                          (Size){size.width * finish.supersample, size.height * finish.supersample}, eye);
    Trace trace;
    trace_plan(&trace, system, survey, &lens, points_for(portrait, system), portrait->progress);
    return (portrait->render == RENDER_SOLID ? draw_solid : draw_light)(portrait, &finish, &trace, print, error);
}

static bool draw_stereo(const Portrait *portrait, const System *system, const Survey *survey, const Framing *framing,
                        Frame *out, Error *error) {
    Frame right = {0};
    bool ok = draw_view(portrait, system, survey, framing, EYE_LEFT, (Print){out}, error) &&
              draw_view(portrait, system, survey, framing, EYE_RIGHT, (Print){&right}, error);
    if (ok)
        camera_anaglyph(out, &right);
    frame_free(&right);
    return ok;
}

bool portrait_draw(const Portrait *portrait, const System *system, const Framing *framing, Print print, Error *error) {
    if (!frame_check_size(portrait->size.width, portrait->size.height, error))
        return false;
    if ((double)portrait->size.width * portrait->size.height > TALLY_MAX_CELLS)
        return FAIL(error, "the picture is past the limit of %d megapixels", TALLY_MAX_CELLS / 1000000);
    Survey *survey = portrait_survey(portrait, system, error);
    if (!survey)
        return false;
    Framing own;
    if (!framing) {
        view_begin(&own);
        view_hold(&own, survey);
        view_fit(&own, system->family, survey, &portrait->viewpoint);
        framing = &own;
    }
    bool ok = portrait->viewpoint.camera.anaglyph
                  ? draw_stereo(portrait, system, survey, framing, print.frame, error)
                  : draw_view(portrait, system, survey, framing, EYE_MIDDLE, print, error);
    free(survey);
    return ok;
}

static bool write_json(const System *system, const Survey *survey, Buffer *text, Error *error) {
    char code[SYSTEM_CODE_SIZE];
    int dimensions = system->family->dimensions;
    system_format(system, code);
    bool ok = buffer_printf(text, error, "{\"code\":\"");
    for (const char *at = code; ok && *at; at++)
        ok = buffer_printf(text, error, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    ok = ok && buffer_printf(text, error, "\",\"lyapunov\":%.5f,\"dimension\":%.3f,\"bounds\":[", survey->lyapunov,
                             survey_dimension(survey, dimensions));
    for (int axis = 0; ok && axis < dimensions; axis++)
        ok = buffer_printf(text, error, "[%.6g,%.6g]%s", survey->low[axis], survey->high[axis],
                           axis + 1 < dimensions ? "," : "]}\n");
    return ok;
}

// An orbit that leaves the attractor in the long survey is described by the short one.
bool portrait_describe(const System *system, Buffer *text, Error *error) {
    Survey *brief = portrait_survey(&(Portrait){.points = DESCRIBED_STEPS}, system, error);
    Survey *full = brief ? memory_array(1, sizeof *full, error) : NULL;
    bool ok = false;
    if (full) {
        Fate fate = survey_run(full, system, DESCRIBED_STEPS * (system->family->time_step > 0 ? 3 : 1), true);
        ok = write_json(system, fate == FATE_CHAOTIC ? full : brief, text, error);
    }
    free(brief);
    free(full);
    return ok;
}
