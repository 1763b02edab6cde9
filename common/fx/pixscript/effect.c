#include "fx/pixscript/effect.h"

#include "base/array.h"
#include "base/memory.h"
#include "fx/pixscript/draw.h"
#include "fx/pixscript/presets.h"
#include "fx/pixscript/script.h"
#include "image/resample.h"

#include <string.h>

enum { GENERATOR_SIDE = 720, GENERATOR_SECONDS = 4 };
static const double MOST_KEPT_BYTES = 1e9; // as the engine allows a window
static const float AGE_SLACK = 1e-5f;      // seconds; more than a float's error in a time that `past` can reach

typedef struct {
    const char *expression;
    Asset script;
    int preset;
    TextList set;
    Size size;
    Outside edges;
    bool print_script, list_presets;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"expression", AT(expression), "TEXT", "the script; see bendkit-formula(7)", .letter = 'e', .holds_formula = true,
     .excludes = "script preset"},
    {"script", AT(script), "FILE", "read the script from a file", .asset = ASSET_TEXT, .max_bytes = FORMULA_MAX_BYTES,
     .excludes = "preset"},
    {"preset", AT(preset), "NAME", "a built-in script (default: rgb-split)", .choices = pixscript_preset_names},
    {"set", AT(set), "KNOB=VALUE", "give a knob a number, a sweep or a formula; repeatable", .holds_formula = true},
    {"size", AT(size), "WxH", "of the output (default: the input's)", .min = 1, .max = FRAME_MAX_SIDE,
     .unit = UNIT_PIXELS},
    {"edges", AT(edges), "KIND", "what lies outside the picture", .initial = "mirror",
     OPTION_CHOICES("clamp", "mirror", "wrap", "clear")},
    {"print-script", AT(print_script), NULL, "write the script's source", .unsaved = true},
    {"list-presets", AT(list_presets), NULL, "write each preset's name, knobs and purpose", .unsaved = true,
     .print = pixscript_presets_list},
    {0},
};

#define ROW_OF(setup, field) (&options[option_row_at((setup)->host->options, offsetof(Params, field))])

static bool has_own_script(const Params *params) {
    return params->expression || params->script.name;
}

static bool has_picture(const EffectHost *host) {
    return host->operands.count > 0 || host->has_picture_below;
}

static const char *choose_text(const Params *params, const EffectHost *host) {
    if (has_own_script(params))
        return params->expression ? params->expression : asset_text(&params->script);
    if (params->preset != OPTION_UNSET)
        return pixscript_preset_text(params->preset);
    return pixscript_preset_text(params->size.width && !has_picture(host) ? PRESET_FIRST_GENERATOR : 0);
}

static bool print_text(const EffectHost *host, const char *text, Error *error) {
    Buffer out = {0};
    bool ends_line = *text && text[strlen(text) - 1] == '\n';
    bool ok = buffer_printf(&out, error, "%s%s", text, ends_line ? "" : "\n") && host->print(host, &out, error);
    buffer_free(&out);
    return ok;
}

static void make_plan(EffectSetup *setup, const Option *source) {
    const Params *params = setup->params;
    const Script *script = setup->shared;
    const Formula *formula = script->any.formula;
    EffectPlan *plan = &setup->plan;
    bool has_own_size = params->size.width || !has_own_script(params);
    plan->reads_input = formula->names_input || setup->host->operands.count > 0 || !has_own_size;
    plan->window_seconds = script->past_seconds;
    if (program_samples(&script->any, PICTURE_PREVIOUS))
        plan->memory = REMEMBERS_OUTPUT;
    else if (script->past_seconds > 0)
        plan->memory = REMEMBERS_WINDOW;
    for (int need = 0; need < NEED_KINDS; need++)
        plan->needed_by[need] = formula->needs >> need & 1       ? source
                                : script->knob_needs >> need & 1 ? ROW_OF(setup, set)
                                                                 : NULL;
    bool moves = formula->needs || script->knob_needs || plan->memory == REMEMBERS_OUTPUT;
    if (!plan->reads_input && moves) {
        plan->frames = GENERATOR_SECONDS * DEFAULT_FPS;
        plan->seconds = GENERATOR_SECONDS;
        plan->may_be_still = true;
    }
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    const char *text = choose_text(params, setup->host);
    const Option *source = params->expression    ? ROW_OF(setup, expression)
                           : params->script.name ? ROW_OF(setup, script)
                                                 : ROW_OF(setup, preset);
    if (params->print_script)
        return print_text(setup->host, text, error);
    if (!script_compile(setup->shared, text, error))
        return params->script.name ? FAIL_IN(error, "%s", params->script.label) : FAIL_IN(error, "--%s", source->name);
    if (!script_set_knobs(setup->shared, params->set, error))
        return false;
    make_plan(setup, source);
    return true;
}

static void close_effect(void *script) {
    script_free(script);
}

static Size output_size(const FrameJob *job) {
    const Params *params = job->params;
    if (params->size.width)
        return params->size;
    return job->in_size.width ? job->in_size : (Size){GENERATOR_SIDE, GENERATOR_SIDE};
}

static double work_bytes(const FrameJob *job) {
    const Script *script = job->shared;
    return drawing_bytes(&script->any, output_size(job).width);
}

// What a script with `prev` keeps. The engine gives no window to one that runs in order, so it keeps its own.
typedef struct {
    Frame previous;
    Frame *inputs; // oldest first
    int input_count;
} History;

static void free_history(void *state) {
    History *history = state;
    frame_free(&history->previous);
    for (int i = 0; i < history->input_count; i++)
        frame_free(&history->inputs[i]);
    free(history->inputs);
}

static float age_of(const FrameJob *job, const Frame *frame) {
    return (float)ticks_seconds(job->info->time - frame->info.time) + AGE_SLACK;
}

// It is asked from the second frame on: a lone photo has no past, and a clip is refused before its window fills.
static bool check_window(const FrameJob *job, Error *error) {
    const Script *script = job->shared;
    double later_frames = job->count > 0 ? job->count - 1 : INFINITY;
    double frames = fmin(ceil(script->past_seconds / job->seconds - AGE_SLACK), later_frames);
    if (job->index == 0 || script->past_seconds == 0 ||
        frames * size_area(job->in_size) * COLOUR_PARTS <= MOST_KEPT_BYTES)
        return true;
    return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "%g s of earlier frames are over the limit of %.0f MB",
                        script->past_seconds, MOST_KEPT_BYTES / 1e6);
}

static bool keep_input(const FrameJob *job, Error *error) {
    const Script *script = job->shared;
    History *history = job->state;
    while (history->input_count > 1 && age_of(job, &history->inputs[1]) >= script->past_seconds) {
        frame_free(&history->inputs[0]);
        history->input_count--;
        memmove(history->inputs, history->inputs + 1, (size_t)history->input_count * sizeof(Frame));
    }
    Frame *kept = ARRAY_PUSH(history->inputs, history->input_count, error);
    if (!kept)
        return false;
    frame_ref(kept, job->in);
    kept->info = *job->info;
    return true;
}

static AgedFrame *list_past(const FrameJob *job, const Frame *input, int *count, Error *error) {
    const History *history = job->state;
    *count = 1 + job->past_count + history->input_count;
    AgedFrame *past = memory_array((size_t)*count, sizeof *past, error);
    for (int back = 0; past && back < *count; back++) {
        int index = *count - 1 - back;
        const Frame *frame = back == 0 ? input : job->past_count > 0 ? job->past[index] : &history->inputs[index];
        past[back] = (AgedFrame){frame, back == 0 ? AGE_SLACK : age_of(job, frame)};
    }
    return past;
}

// The input at the output's size, so that a smaller output does not alias. A generator's input is black.
static bool shape_input(const FrameJob *job, Frame *input, Error *error) {
    Size size = output_size(job);
    if (job->in && !job->is_layer) {
        frame_ref(input, job->in);
        return size_equal(size, job->in_size) || resample_in_place(input, size, RESAMPLE_SHARP, error);
    }
    if (!frame_shape(input, size.width, size.height, 3, error))
        return false;
    memset(input->pixels, 0, frame_bytes(input));
    return true;
}

static bool draw(const FrameJob *job, Drawing *drawing, Error *error) {
    const Script *script = job->shared;
    bool is_opaque = program_is_opaque(&script->opaque) && drawing->edges != OUTSIDE_CLEAR;
    for (int i = 0; i <= drawing->past_count; i++) {
        const Frame *frame = i < drawing->past_count ? drawing->past[i].frame : drawing->previous;
        is_opaque &= frame->channels == 3;
        if (frame_bytes(frame) > INT32_MAX)
            return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "a script reads pictures of under 2 GB");
    }
    drawing->program = is_opaque ? &script->opaque : &script->any;
    drawing->inputs =
        script_inputs(script, (SweepPoint){sweep_position(job->index, job->count, script->reaches_end),
                                           job->common.ease == EASE_SMOOTH, job->start, job->info, job->seed});
    return frame_shape(job->out, drawing->input->width, drawing->input->height, is_opaque ? 3 : 4, error) &&
           drawing_run(drawing, error);
}

static bool render(FrameJob *job, Error *error) {
    const Params *params = job->params;
    const Script *script = job->shared;
    History *history = job->state;
    if (!check_window(job, error))
        return false;
    Frame input = {0};
    Drawing drawing = {.edges = params->edges, .input = &input, .out = job->out};
    drawing.previous = history->previous.width > 0 ? &history->previous : &input;
    AgedFrame *past = shape_input(job, &input, error) ? list_past(job, &input, &drawing.past_count, error) : NULL;
    drawing.past = past;
    bool ok = past && draw(job, &drawing, error);
    free(past);
    frame_free(&input);
    if (!ok || !program_samples(&script->any, PICTURE_PREVIOUS))
        return ok;
    frame_ref(&history->previous, job->out);
    return script->past_seconds == 0 || keep_input(job, error);
}

const Effect pixscript_effect = {
    .command = {"pixscript", "Run a short script for each pixel: glitches, warps, feedback and patterns.",
                "pixscript --preset kaleido photo.jpg > kaleido.png", .options = options,
                .main_options = "preset expression", .params_size = sizeof(Params)},
    .shared_size = sizeof(Script),
    .open = open_effect,
    .close = close_effect,
    .state_size = sizeof(History),
    .free_state = free_history,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
