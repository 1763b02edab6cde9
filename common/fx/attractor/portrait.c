#include "fx/attractor/portrait.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/attractor/causes.h"

static const double POINTS_PER_PIXEL = 120, BRIEF_POINTS_PER_PIXEL = 40, LEAST_POINTS = 2e5;

// The picture of one orbit changes with its length, so that does not follow the size.
static const double ONE_ORBIT_POINTS = 1e7;

enum { DESCRIBED_STEPS = 2000000 };

static const char *const own_ramps[] = {"ember", "ice", "aurora", "dusk", "ocean", "gold", "orchid", "jade", "magma"};

Ramp portrait_own_ramp(const Portrait *portrait, const System *system) {
    Ramp ramp;
    uint64_t hash = 0;
    for (int i = 0; i < system->family->count; i++)
        hash = random_key(hash, (uint64_t)llround(system->params[i] * 1000));
    const char *name =
        portrait->viewpoint.color_by == COLOR_BY_DENSITY ? own_ramps[hash % COUNT_OF(own_ramps)] : "dusk";
    ramp_parse(&ramp, portrait->viewpoint.camera.anaglyph ? "mono" : name);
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
    double pixels = (double)portrait->size.width * portrait->size.height;
    return !isnan(portrait->points) ? portrait->points
           : system_is_one_orbit(system)
               ? ONE_ORBIT_POINTS
               : clamp(pixels * (portrait->is_brief ? BRIEF_POINTS_PER_PIXEL : POINTS_PER_PIXEL), LEAST_POINTS,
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

static bool draw_view(const Portrait *portrait, const System *system, const Survey *survey, const Framing *framing,
                      Eye eye, Frame *out, Error *error) {
    Finish finish = portrait->finish;
    Size size = portrait->size;
    while (finish.supersample > 1 &&
           (double)size.width * size.height * finish.supersample * finish.supersample > TALLY_MAX_CELLS)
        finish.supersample--;
    Lens lens = view_lens(framing, system->family, &portrait->viewpoint,
                          (Size){size.width * finish.supersample, size.height * finish.supersample}, eye);
    Tally tally;
    bool ok = tally_draw(&tally, system, survey, &lens, points_for(portrait, system), portrait->progress, error) &&
              develop_tally(&tally, &finish, portrait->ramp, out, error);
    tally_free(&tally);
    return ok;
}

static bool draw_stereo(const Portrait *portrait, const System *system, const Survey *survey, const Framing *framing,
                        Frame *out, Error *error) {
    Frame right = {0};
    bool ok = draw_view(portrait, system, survey, framing, EYE_LEFT, out, error) &&
              draw_view(portrait, system, survey, framing, EYE_RIGHT, &right, error);
    if (ok)
        camera_anaglyph(out, &right);
    frame_free(&right);
    return ok;
}

bool portrait_draw(const Portrait *portrait, const System *system, const Framing *framing, Frame *out, Error *error) {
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
                  ? draw_stereo(portrait, system, survey, framing, out, error)
                  : draw_view(portrait, system, survey, framing, EYE_MIDDLE, out, error);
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
    bool ok = full && write_json(system,
                                 survey_run(full, system, DESCRIBED_STEPS * (system->family->time_step > 0 ? 3 : 1),
                                            true) == FATE_CHAOTIC
                                     ? full
                                     : brief,
                                 text, error);
    free(brief), free(full);
    return ok;
}
