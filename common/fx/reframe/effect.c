#include "fx/reframe/effect.h"

#include "fx/reframe/backdrop.h"
#include "image/placement.h"
#include "image/resample.h"

#include <strings.h>

enum { FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_BOTH };

// The frames at which a sweep is tried, to find its deepest zoom.
enum { ZOOM_SAMPLES = 32 };

typedef struct {
    Size size;
    double zoom, center[2], turn;
    const char *pad;
    int flip;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"size", AT(size), "WxH", "of the output (default: the input's)", .min = 1, .max = FRAME_MAX_SIDE,
     .unit = UNIT_PIXELS},
    {"zoom", AT(zoom), "FACTOR", "move in", .initial = "1", .min = 1, .max = 100, .unit = UNIT_FACTOR},
    {"center", AT(center), "X,Y", "the place to keep in the middle, in percent (default: the subject)", .max = 100,
     .excludes = "subject", .unit = UNIT_PERCENT},
    {"pad", AT(pad), "blur|COLOUR", "fit the whole picture, and fill the rest with a colour or",
     OPTION_CHOICES("blur")},
    {"turn", AT(turn), "DEGREES", "turn the picture clockwise", .initial = "0", .min = -36000, .max = 36000,
     .unit = UNIT_DEGREES},
    {"flip", AT(flip), "HOW", "mirror it, before it is turned", OPTION_CHOICES("horizontal", "vertical", "both")},
    {0},
};

static bool is_blur(const char *pad) {
    return strcasecmp(pad, "blur") == 0;
}

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const Params *params = values;
    if (params->pad && !is_blur(params->pad) && !color_parse(params->pad, &(Color){0}))
        return FAIL_USAGE(error, "--pad takes blur or a colour such as black or #202030, not '%.80s'", params->pad);
    return true;
}

static bool open_effect(EffectSetup *setup, Error *error) {
    (void)error;
    const Params *params = setup->params;
    bool zooms = OPTION_GIVEN(setup->host->options, Params, zoom);
    bool crops = zooms || (params->size.width > 0 && !params->pad);
    setup->plan.finds_subject = crops && isnan(params->center[0]);
    setup->plan.needs_still = setup->host->has_sweep;
    setup->plan.crops_on_subject = true;
    setup->plan.moves_picture =
        zooms || params->flip != OPTION_UNSET || OPTION_GIVEN(setup->host->options, Params, turn);
    return true;
}

// A turn that does not move is made of whole quarters, which lose nothing, and a small rest.
static int quarter_turns(const FrameJob *job) {
    const Params *params = job->params;
    return OPTION_SWEPT(job->host->options, Params, turn) ? 0 : (int)lround(params->turn / 90);
}

static Size upright_size(const FrameJob *job) {
    return quarter_turns(job) % 2 ? (Size){job->in_size.height, job->in_size.width} : job->in_size;
}

static Size output_size(const FrameJob *job) {
    const Params *params = job->params;
    return params->size.width > 0 ? params->size : upright_size(job);
}

static bool turn_upright(const FrameJob *job, Frame *frame, Error *error) {
    static const int exif_orientations[2][4] = {{1, 6, 3, 8}, {2, 7, 4, 5}};
    const Params *params = job->params;
    bool is_mirrored = params->flip == FLIP_HORIZONTAL || params->flip == FLIP_VERTICAL;
    int quarters = quarter_turns(job) + (params->flip >= FLIP_VERTICAL ? 2 : 0);
    int orientation = exif_orientations[is_mirrored][wrap_int(quarters, 4)];
    return orientation == 1 || (frame_make_writable(frame, error) && frame_orient(frame, orientation, error));
}

// The subject was found before the picture was flipped and turned.
static PictureSubject upright_subject(const FrameJob *job) {
    const Params *params = job->params;
    if (!isnan(params->center[0]))
        return subject_at(params->center[0] / 100, params->center[1] / 100);
    PictureSubject subject = job->info->subject;
    Focus *f = &subject.focus;
    if (params->flip == FLIP_HORIZONTAL || params->flip == FLIP_BOTH)
        *f = (Focus){1 - f->x, f->y, f->size, f->faceness, 1 - f->right, f->top, 1 - f->left, f->bottom};
    if (params->flip >= FLIP_VERTICAL)
        *f = (Focus){f->x, 1 - f->y, f->size, 0, f->left, 1 - f->bottom, f->right, 1 - f->top};
    for (int i = 0; i < wrap_int(quarter_turns(job), 4); i++)
        *f = (Focus){1 - f->y, f->x, f->size, 0, 1 - f->bottom, f->left, 1 - f->top, f->right};
    return subject;
}

// What the output shows of the upright picture.
typedef struct {
    double scale;         // pixels of the output for each of the picture's
    double degrees;       // that are left to turn
    double width, height; // of the upright box round the window
} View;

static View view_of(const FrameJob *job, const Params *params) {
    Size size = output_size(job), picture = upright_size(job);
    double degrees = params->turn - 90 * quarter_turns(job);
    double sine = fabs(sin(degrees * RADIANS_PER_DEGREE)), cosine = fabs(cos(degrees * RADIANS_PER_DEGREE));
    double width = size.width * cosine + size.height * sine, height = size.height * cosine + size.width * sine;
    double covering = fmax(width / picture.width, height / picture.height);
    double fitting = fmin(size.width / (picture.width * cosine + picture.height * sine),
                          size.height / (picture.height * cosine + picture.width * sine));
    double scale = (params->pad ? fitting : covering) * params->zoom;
    return (View){scale, degrees, width / scale, height / scale};
}

// A still is turned once, and shrunk once to what its deepest zoom needs.
static StateKey still_key(const FrameJob *job) {
    return (StateKey){{job->info->is_still, job->in_size.width, job->in_size.height}};
}

static bool prepare_still(const FrameJob *job, Error *error) {
    if (!job->info->is_still)
        return true;
    double deepest = 0;
    for (int i = 0; i <= ZOOM_SAMPLES; i++) {
        Params params;
        job->params_at(job, (int)((int64_t)max_int(job->count - 1, 0) * i / ZOOM_SAMPLES), &params);
        deepest = fmax(deepest, view_of(job, &params).scale);
    }
    Size size = upright_size(job);
    if (deepest < 1 && !job->host->has_timed_sweep)
        size = (Size){(int)ceil(size.width * deepest), (int)ceil(size.height * deepest)};
    frame_ref(job->state, job->in);
    return turn_upright(job, job->state, error) && resample_in_place(job->state, size, RESAMPLE_SHARP, error);
}

static void free_still(void *state) {
    frame_free(state);
}

static bool fill_padding(FrameJob *job, const Frame *picture, Error *error) {
    const Params *params = job->params;
    Size size = output_size(job);
    Color color;
    if (!color_parse(params->pad, &color))
        return backdrop_make(job->out, picture, size, error);
    if (!frame_shape(job->out, size.width, size.height, color.a < 255 ? 4 : 3, error))
        return false;
    for (int y = 0; y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            frame_set(job->out, x, y, color);
    return true;
}

// `picture` is upright, and may have been shrunk.
static bool draw(FrameJob *job, const Frame *picture, Error *error) {
    const Params *params = job->params;
    Size size = output_size(job), whole = upright_size(job);
    View view = view_of(job, params);
    PictureSubject subject = upright_subject(job);
    double centre[2];
    subject_frame(&subject, whole, view.width, view.height, centre);
    bool is_covered = !params->pad || (view.width < whole.width + 0.5 && view.height < whole.height + 0.5);
    if (is_covered && view.degrees == 0) {
        double across = (double)picture->width / whole.width, down = (double)picture->height / whole.height;
        ResampleArea area = {(centre[0] - view.width / 2) * across, (centre[1] - view.height / 2) * down,
                             view.width * across, view.height * down};
        if (view.scale == 1 && !job->host->has_sweep)
            area = (ResampleArea){round(area.x), round(area.y), size.width, size.height};
        bool is_whole = size_equal(size, frame_size(picture)) && area.width == size.width && area.height == size.height;
        if (is_whole && picture->pixels == job->in->pixels)
            return frame_job_take_input(job, error);
        return resample_area(job->out, picture, area, size, error);
    }
    double sine = sin(view.degrees * RADIANS_PER_DEGREE), cosine = cos(view.degrees * RADIANS_PER_DEGREE);
    double right = (whole.width / 2.0 - centre[0]) * view.scale, down = (whole.height / 2.0 - centre[1]) * view.scale;
    LayerPlace placement = {size.width / 2.0 + right * cosine - down * sine,
                            size.height / 2.0 + right * sine + down * cosine,
                            whole.width * view.scale,
                            whole.height * view.scale,
                            view.degrees,
                            job->host->has_sweep,
                            !params->pad};
    PlacedPicture placed;
    bool ok = placement_draw(&placed, picture, &placement, size, error);
    if (ok && params->pad)
        ok = fill_padding(job, picture, error) &&
             blend_over_at(job->out, &placed.frame, placed.x, placed.y, BLEND_NORMAL, (BlendShare){1}, error);
    else
        frame_swap(job->out, &placed.frame);
    frame_free(&placed.frame);
    return ok;
}

static bool render(FrameJob *job, Error *error) {
    if (job->info->is_still)
        return draw(job, job->state, error);
    const Params *params = job->params;
    if (quarter_turns(job) == 0 && params->flip == OPTION_UNSET)
        return draw(job, job->in, error);
    Frame upright = {0};
    frame_ref(&upright, job->in);
    bool ok = turn_upright(job, &upright, error) && draw(job, &upright, error);
    frame_free(&upright);
    return ok;
}

const Effect reframe_effect = {
    .command = {"reframe", "Give a picture or a video another shape, or zoom, with the subject in view.",
                "reframe --size 540x960 photo.jpg > upright.png", .options = options,
                .main_options = "size zoom center flip", .params_size = sizeof(Params), .check = check},
    .open = open_effect,
    .state_size = sizeof(Frame),
    .state_key = still_key,
    .prepare = prepare_still,
    .free_state = free_still,
    .output_size = output_size,
    .render = render,
};
