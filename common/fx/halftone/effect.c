#include "fx/halftone/effect.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/halftone/choice.h"
#include "fx/halftone/sheet.h"
#include "image/resample.h"
#include "param/paper.h"

#include <stdio.h>

// With fewer pixels to a cell, a screen beats with the pixels. The first holds for --lines.
static const double LEAST_LINE_CELL = 3.5, LEAST_CELL = 2;

// Grain is this many times as fine as dots, since it looks coarser.
static const double GRAIN_FINENESS = 2;

// How far inks slip at --misregister 1, as a share of the shorter side.
static const double FULL_SLIP = 0.008;

#define USUAL_INKS "fluorescent-pink,yellow,cornflower"
static const double USUAL_PUNCH = 0.65, USUAL_LINES = 120;

typedef struct {
    const char *inks, *plates;
    Color paper;
    Dot dot;
    double punch, lines, lpi, angle, misregister, texture;
    Size size;
    bool marks;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"inks", AT(inks), "LIST", "one to six names or colours, cmyk, or auto:N (default: " USUAL_INKS ")"},
    {"paper", AT(paper), "COLOUR", "what they are printed on", .initial = "#faf5ea", .fixed = true},
    {"punch", AT(punch), "AMOUNT", "lighter tones and stronger colours (default: 0.65; 0 with --inks)", .max = 1,
     .fixed = true, .unit = UNIT_AMOUNT},
    {"dot", AT(dot), "SHAPE", "of the screen", .initial = "round", OPTION_CHOICES("round", "line", "square", "grain")},
    {"lines", AT(lines), "N", "of the screen, across the shorter side (default: 120)", .min = 2, .max = 10000,
     .excludes = "lpi", .unit = UNIT_COUNT},
    {"lpi", AT(lpi), "N", "the same in lines an inch, at --dpi", .min = 1, .max = 1000, .excludes = "lines",
     .unit = UNIT_COUNT},
    {"angle", AT(angle), "DEGREES", "of the darkest ink's screen; the others turn with it", .initial = "45",
     .min = -360, .max = 360, .unit = UNIT_DEGREES},
    {"misregister", AT(misregister), "AMOUNT", "how far the inks slip apart", .initial = "0.25", .max = 10,
     .unit = UNIT_AMOUNT},
    {"texture", AT(texture), "AMOUNT", "rough edges and specks of bare paper", .initial = "0.4", .max = 1,
     .unit = UNIT_AMOUNT},
    {"size", AT(size), "WxH", "of the print, which the picture is cropped to fill (default: the input's)", .min = 1,
     .max = FRAME_MAX_SIDE, .unit = UNIT_PIXELS},
    {"plates", AT(plates), "DIR", "also write a grey PNG for each ink there", .unsaved = true},
    {"marks", AT(marks), NULL, "leave a margin, with registration marks"},
    {0},
};

static const Preset presets[] = {
    {"riso", "inks=fluorescent-pink,blue punch=0.5 dot=grain lines=150 misregister=0.35 texture=0.5"},
    {"newspaper", "inks=black paper=#ece6d6 punch=0.5 lines=100 texture=0.35"},
    {"comic", "inks=cmyk paper=#f8edd0 punch=0.7 lines=85 misregister=0.3 texture=0.25"},
    {"screenprint", "inks=auto:3 paper=#fffdf7 punch=0.75 lines=65 misregister=0.5 texture=0.15"},
    {"engraving", "inks=#14261e paper=#f3eedc punch=0.6 dot=line lines=110 angle=25 texture=0.1"},
    {0},
};

static const char *inks_of(const Params *params) {
    return params->inks ? params->inks : USUAL_INKS;
}

static double punch_of(const Params *params) {
    if (!isnan(params->punch))
        return params->punch;
    return params->inks ? 0 : USUAL_PUNCH;
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const Params *params = values;
    InkSet inks;
    if (params->paper.a < 255)
        return FAIL_USAGE(error, "--paper needs an opaque colour");
    if (params->plates && !*params->plates)
        return FAIL_USAGE(error, "--plates needs a folder's name");
    return ink_set_parse(inks_of(params), &inks, error) || FAIL_IN(error, "--inks");
}

static bool open_effect(EffectSetup *setup, Error *error) {
    const Params *params = setup->params;
    InkSet *inks = setup->shared;
    if (params->plates && setup->host->is_batch)
        return FAIL_USAGE(error, "--plates is for one picture, not a batch");
    if (!ink_set_parse(inks_of(params), inks, error))
        return false;
    setup->plan.memory = inks->is_auto ? REMEMBERS_FIRST_FRAME : REMEMBERS_NOTHING;
    setup->plan.crops_on_subject = true;
    setup->plan.finds_subject = params->size.width > 0;
    setup->plan.moves_picture = params->marks;
    return true;
}

static Size output_size(const FrameJob *job) {
    const Params *params = job->params;
    return params->size.width > 0 ? params->size : job->in_size;
}

static double work_bytes(const FrameJob *job) {
    const InkSet *inks = job->shared;
    return size_area(output_size(job)) * inks->count * 2;
}

typedef struct {
    Press press;
    bool inks_are_final;
} State;

// 0 where no texture is needed.
static int textured_side(const FrameJob *job) {
    const Params *params = job->params;
    bool has_texture = params->texture > 0 || OPTION_SWEPT(job->host->options, Params, texture);
    return has_texture ? min_int(output_size(job).width, output_size(job).height) : 0;
}

static StateKey state_key(const FrameJob *job) {
    return (StateKey){{(uint64_t)textured_side(job), job->seed}};
}

static void load_inks(const FrameJob *job) {
    const Params *params = job->params;
    State *state = job->state;
    InkSet inks = *(const InkSet *)job->shared;
    if (inks.is_auto)
        ink_set_choose(&inks, job->in, params->paper);
    press_load_inks(&state->press, &inks, params->paper, punch_of(params));
}

static bool prepare(const FrameJob *job, Error *error) {
    const Params *params = job->params;
    State *state = job->state;
    load_inks(job);
    state->inks_are_final = !state->press.inks.is_auto || ink_set_can_be_judged(job->in);
    return press_open(&state->press, params->dot, textured_side(job), job->seed, error);
}

static bool has_settled(const FrameJob *job) {
    return ((const State *)job->state)->inks_are_final;
}

static void free_state(void *state) {
    press_close(&((State *)state)->press);
}

static double print_dpi(const FrameJob *job) {
    return job->common.dpi > 0 ? job->common.dpi : PAPER_USUAL_DPI;
}

static PrintRun plan_run(const FrameJob *job, Size size) {
    const Params *params = job->params;
    double shorter = min_int(size.width, size.height);
    double lines = isnan(params->lines) ? USUAL_LINES : params->lines;
    double cell = isnan(params->lpi) ? fmax(shorter / lines, LEAST_LINE_CELL) : print_dpi(job) / params->lpi;
    if (params->dot == DOT_GRAIN)
        cell /= GRAIN_FINENESS;
    return (PrintRun){size,
                      fmax(cell, LEAST_CELL),
                      params->angle - 45,
                      params->misregister * FULL_SLIP * shorter,
                      params->texture,
                      job->seed};
}

// Takes the largest part of this shape, round the subject.
static bool crop_to_shape(const FrameJob *job, Size size, Frame *part, Error *error) {
    double scale = fmin((double)job->in->width / size.width, (double)job->in->height / size.height), centre[2];
    Rect area = {0, 0, max_int(1, (int)lround(size.width * scale)), max_int(1, (int)lround(size.height * scale))};
    subject_frame(&job->info->subject, frame_size(job->in), area.width, area.height, centre);
    area.x = clamp_int((int)lround(centre[0] - area.width / 2.0), 0, job->in->width - area.width);
    area.y = clamp_int((int)lround(centre[1] - area.height / 2.0), 0, job->in->height - area.height);
    frame_ref(part, job->in);
    return frame_narrow(part, area, error);
}

static bool save_plates(const FrameJob *job, const Frame *picture, PrintSheet sheet, PrintRun run, Error *error) {
    const Params *params = job->params;
    const Press *press = &((const State *)job->state)->press;
    size_t plate_bytes = (size_t)size_area(run.size);
    uint8_t *plates = memory_array((size_t)press->inks.count, plate_bytes, error);
    uint8_t *whole = memory_array((size_t)size_area(sheet.size), 1, error);
    bool ok = plates && whole && press_make_plates(press, picture, run, plates, error);
    for (int i = 0; ok && i < press->inks.count; i++) {
        char name[INK_NAME_SIZE + sizeof ".png"];
        snprintf(name, sizeof name, "%s.png", press->inks.inks[i].name);
        print_sheet_mount_plate(sheet, plates + (size_t)i * plate_bytes, whole);
        ok = job->host->save_grey(job->host, params->plates, name, &(GreyPicture){whole, sheet.size, print_dpi(job)},
                                  error);
    }
    free(plates);
    free(whole);
    return ok || FAIL_IN(error, "--plates");
}

static bool keep_alpha(Frame *proof, const Frame *picture, Error *error) {
    if (picture->channels == 3)
        return true;
    Frame scaled = {0};
    bool ok = resample(&scaled, picture, frame_size(proof), RESAMPLE_SHARP, error) && frame_add_alpha(proof, error);
    for (size_t i = 3; ok && i < frame_bytes(proof); i += 4)
        proof->pixels[i] = scaled.pixels[i];
    frame_free(&scaled);
    return ok;
}

static bool render(FrameJob *job, Error *error) {
    const Params *params = job->params;
    State *state = job->state;
    if (!state->inks_are_final && ink_set_can_be_judged(job->in)) {
        load_inks(job);
        state->inks_are_final = true;
    }
    if (!job->needs.pixels)
        return true;
    if (params->lpi * LEAST_CELL > print_dpi(job))
        return FAIL_USAGE(error, "--lpi %g needs a --dpi of at least %g", params->lpi, params->lpi * LEAST_CELL);
    PrintSheet sheet = print_sheet(output_size(job), params->marks);
    PrintRun run = plan_run(job, print_sheet_inside(sheet));
    if (params->plates || !isnan(params->lpi))
        job->out->extras->dpi = print_dpi(job);
    Frame picture = {0};
    bool ok = crop_to_shape(job, run.size, &picture, error) &&
              press_print(&state->press, &picture, run, job->out, error) && keep_alpha(job->out, &picture, error) &&
              print_sheet_mount_proof(sheet, &state->press, job->out, error);
    ok = ok && (!params->plates || save_plates(job, &picture, sheet, run, error));
    frame_free(&picture);
    return ok;
}

const Effect halftone_effect = {
    .command = {"halftone", "Print a picture in screens of ink: risograph, newspaper, comic or engraving.",
                "halftone photo.jpg > print.png", .options = options,
                .main_options = "preset dot lines punch misregister", .params_size = sizeof(Params), .presets = presets,
                .check = check},
    .shared_size = sizeof(InkSet),
    .open = open_effect,
    .state_size = sizeof(State),
    .state_key = state_key,
    .prepare = prepare,
    .free_state = free_state,
    .has_settled = has_settled,
    .output_size = output_size,
    .work_bytes = work_bytes,
    .render = render,
};
