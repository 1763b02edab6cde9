#include "engine/stage_options.h"

#include "base/maths.h"
#include "base/random.h"
#include "base/text.h"
#include "image/resample.h"
#include "image/subject/faces.h"

#include <stdio.h>
#include <string.h>

enum { PAIR_TEXT_SIZE = 128 };
static const double MOST_ASPECT = 1000, TIME_SLACK = 1e-7;

#define AT(field) OPTION_AT(StageOptions, field)
static const Option stage_options[] = {
    {"quality", AT(quality), "N", "JPEG, WebP and video quality", .initial = "90", .min = 1, .max = 100, .letter = 'q',
     .unit = UNIT_AMOUNT},
    {"ease", AT(ease), "KIND", "how sweeps move", .initial = "linear", OPTION_CHOICES("linear", "smooth")},
    {"crop", AT(shape.crop), "WxH+X+Y", "keep this part of the input", .unit = UNIT_PIXELS},
    {"aspect", AT(shape.aspect), "W:H", "crop the input to this shape, or the nearer of two: 4:3,3:4",
     .excludes = "cover"},
    {"cover", AT(shape.cover), "WxH", "scale and crop the input to this size", .min = 1, .max = FRAME_MAX_SIDE,
     .excludes = "fit", .unit = UNIT_PIXELS},
    {"subject", AT(subject), "X,Y|HOW", "what a crop keeps: a place in percent, or one of", .max = 100,
     OPTION_CHOICES("auto", "center"), .unit = UNIT_PERCENT},
    {"fit", AT(shape.fit), "WxH", "shrink the input to fit", .min = 1, .max = FRAME_MAX_SIDE, .unit = UNIT_PIXELS},
    {"background", AT(background), "COLOUR", "what formats without alpha are flattened on", .initial = "white"},
    {"opacity", AT(mix.opacity), "SHARE", "how much of the effect shows", .max = 1, .unit = UNIT_SHARE},
    {"blend-mode", AT(mix.blend_mode), "MODE", "how it is mixed with what is under it", .choices = blend_mode_names},
    {"during", AT(mix.during), "FROM,TO", "show the effect only between these times; repeatable", .unit = UNIT_SECONDS},
    {"matte", AT(mix.matte), "FILE|KIND",
     "show the effect where this is white: a file, key:COLOUR, box:X,Y,W,H, ellipse:X,Y,W,H or one of",
     .choices = matte_names},
    {"matte-threshold", AT(mix.threshold), "SHARE", "where bright, dark, key and motion begin (default: to suit each)",
     .max = 1, .unit = UNIT_SHARE},
    {"matte-invert", AT(mix.matte_invert), NULL, "show it where the matte is black"},
    {"feather", AT(mix.feather), "SHARE", "soften the matte's edge, by a share of the shorter side", .max = 1,
     .unit = UNIT_SHARE},
    {"at", AT(place.at), "X,Y|subject", "where a layer's middle goes: a place in percent, or", .min = -1000,
     .max = 1000, OPTION_CHOICES("subject"), .unit = UNIT_PERCENT},
    {"scale", AT(place.scale), "SHARE", "a layer's width, as a share of the frame's", .max = 20, .unit = UNIT_SHARE},
    {"angle", AT(place.angle), "DEGREES", "turn a layer clockwise", .min = -36000, .max = 36000, .unit = UNIT_DEGREES},
    {0},
};

bool stage_options_add(Settings *settings, StageOptions *options, Error *error) {
    return settings_add(settings, stage_options, GROUP_STAGE, options, error);
}

// The folder is left out, so that a file gets the same seed wherever the command is run from.
uint64_t sweep_clock_seed(const SweepClock *clock, const FrameInfo *info) {
    const char *name = clock->subject ? clock->subject : info->name;
    return clock->varies_seed && name ? random_key_of_text(clock->seed, text_base_name(name)) : clock->seed;
}

SweepPoint sweep_clock_point(const SweepClock *clock, const FrameInfo *info, Ease ease) {
    return (SweepPoint){.position = settings_position(clock->settings, info->index, clock->count),
                        .eases = ease == EASE_SMOOTH,
                        .seconds = ticks_seconds(info->time),
                        .info = info,
                        .seed = sweep_clock_seed(clock, info)};
}

StageOptions moving_options_at(const MovingOptions *options, const FrameInfo *info) {
    StageOptions values = options->values;
    if (options->clock.settings)
        settings_sweep(options->clock.settings, GROUP_STAGE, sweep_clock_point(&options->clock, info, values.ease),
                       &values);
    return values;
}

// Returns the part after the first of `marks`, or NULL if there is none.
static char *split_pair(const char *text, const char *marks, char first[PAIR_TEXT_SIZE]) {
    if (snprintf(first, PAIR_TEXT_SIZE, "%s", text) >= PAIR_TEXT_SIZE)
        *first = 0;
    char *second = strpbrk(first, marks);
    if (second)
        *second++ = 0;
    return second;
}

// NAN if it is not W:H or one number.
static double parse_one_aspect(const char *text) {
    char first[PAIR_TEXT_SIZE];
    const char *second = split_pair(text, ":/x", first);
    double width, height = 1;
    if (!text_to_number(first, &width) || (second && !text_to_number(second, &height)) || width <= 0 || height <= 0)
        return NAN;
    return fmax(width / height, height / width) <= MOST_ASPECT ? width / height : NAN;
}

// Of two that a comma parts, the one nearer to `own`. Each has a colon, so that 2,35 is not taken for two.
static double parse_aspect(const char *text, double own) {
    char first[PAIR_TEXT_SIZE];
    const char *second = split_pair(text, ",", first);
    if (!second)
        return parse_one_aspect(text);
    double a = parse_one_aspect(first), b = parse_one_aspect(second);
    if (isnan(a) || isnan(b) || !strchr(first, ':') || !strchr(second, ':'))
        return NAN;
    return fmax(b / own, own / b) < fmax(a / own, own / a) - 1e-9 ? b : a;
}

// Either end may be left out.
static bool parse_span(const char *text, double *from, double *to) {
    char first[PAIR_TEXT_SIZE];
    char *second = split_pair(text, ",", first);
    *from = 0;
    *to = INFINITY;
    if (!second || (*text_trim(first) && !text_to_seconds(first, from)) ||
        (*text_trim(second) && !text_to_seconds(second, to)))
        return false;
    return *from < *to;
}

static const char *option_for_input(const StageOptions *options) {
    const InputShape *shape = &options->shape;
    if (shape->crop.width || shape->aspect)
        return shape->aspect ? "aspect" : "crop";
    if (shape->cover.width || shape->fit.width)
        return shape->cover.width ? "cover" : "fit";
    if (options->mix.matte.name || options->mix.during.count > 0)
        return options->mix.matte.name ? "matte" : "during";
    if (!isnan(options->subject[0]))
        return "subject";
    if (options->mix.blend_mode != OPTION_UNSET)
        return "blend-mode";
    return isnan(options->mix.opacity) ? NULL : "opacity";
}

static bool check_matte(const MixOptions *mix, Error *error) {
    MatteRule rule = {MATTE_PICTURE};
    if (!mix->matte.name && (mix->matte_invert || mix->feather > 0))
        return FAIL_USAGE(error, "--%s needs --matte", mix->matte_invert ? "matte-invert" : "feather");
    if (mix->matte.name && !matte_parse(mix->matte.name, &rule))
        return FAIL_USAGE(error, "--matte takes %s, not '%.80s'",
                          rule.kind == MATTE_KEY
                              ? "key:COLOUR with a colour such as #00b140 or green"
                              : "a shape's middle, width and height in percent, as in box:50,50,40,20",
                          mix->matte.name);
    if (!isnan(mix->threshold) && !matte_has_threshold(rule.kind))
        return FAIL_USAGE(error, "--matte-threshold needs --matte bright, dark, motion or key:COLOUR");
    if (rule.kind == MATTE_FACE && !faces_can_be_found())
        return FAIL(error, "this build cannot find faces: it was made without the package opencv-data");
    return true;
}

bool stage_options_check(const StageOptions *options, bool has_input, Error *error) {
    const MixOptions *mix = &options->mix;
    if (!has_input && option_for_input(options))
        return FAIL_USAGE(error, "--%s applies to input pictures, and here there are none", option_for_input(options));
    if (options->shape.aspect && isnan(parse_aspect(options->shape.aspect, 1)))
        return FAIL_USAGE(error, "--aspect takes a shape such as 4:3 or 2.35, up to %g either way, not '%.80s'",
                          MOST_ASPECT, options->shape.aspect);
    for (int i = 0; i < mix->during.count; i++)
        if (!parse_span(mix->during.items[i], &(double){0}, &(double){0}))
            return FAIL_USAGE(error,
                              "--during takes FROM,TO, two times such as 2,1:05.5 with the earlier first, not '%.80s'",
                              mix->during.items[i]);
    return check_matte(mix, error);
}

const char *place_option_given(const PlaceOptions *place) {
    if (!isnan(place->at[0]))
        return "at";
    return !isnan(place->scale) ? "scale" : !isnan(place->angle) ? "angle" : NULL;
}

bool stage_options_use_subject(const StageOptions *options) {
    bool is_face = options->mix.matte.name && mix_matte_rule(&options->mix).kind == MATTE_FACE;
    return is_face || option_named_numbers(options->place.at) != OPTION_UNSET;
}

static Rect middle_of(Size size, double aspect) {
    int width = (int)clamp(round(size.height * aspect), 1, size.width);
    int height = (int)clamp(round(size.width / aspect), 1, size.height);
    return (Rect){(size.width - width) / 2, (size.height - height) / 2, width, height};
}

static Rect shaped_area(const InputShape *shape, Size size) {
    if (shape->cover.width)
        return middle_of(size, (double)shape->cover.width / shape->cover.height);
    return shape->aspect ? middle_of(size, parse_aspect(shape->aspect, (double)size.width / size.height))
                         : (Rect){0, 0, size.width, size.height};
}

Size input_shape_size(const InputShape *shape, Size size) {
    if (shape->cover.width)
        return shape->cover;
    if (shape->crop.width)
        size = (Size){clamp_int(size.width - shape->crop.x, 1, shape->crop.width),
                      clamp_int(size.height - shape->crop.y, 1, shape->crop.height)};
    Rect area = shaped_area(shape, size);
    size = (Size){area.width, area.height};
    return shape->fit.width ? resample_fit_size(size, shape->fit) : size;
}

bool input_shape_keeps(const InputShape *shape, Size size) {
    return shape->crop.width == 0 && size_equal(input_shape_size(shape, size), size);
}

static Rect area_on_subject(Rect area, const PictureSubject *subject, Size size) {
    double centre[2];
    subject_frame(subject, size, area.width, area.height, centre);
    return (Rect){(int)(centre[0] - area.width / 2.0), (int)(centre[1] - area.height / 2.0), area.width, area.height};
}

bool input_shape_apply(const InputShape *shape, const PictureSubject *subject, Frame *frame, Error *error) {
    if (shape->crop.width && !frame_narrow(frame, shape->crop, error))
        return false;
    Size size = frame_size(frame);
    if (!frame_narrow(frame, area_on_subject(shaped_area(shape, size), subject, size), error))
        return false;
    if (shape->cover.width && !resample_in_place(frame, shape->cover, RESAMPLE_SHARP, error))
        return false;
    if (shape->fit.width && !resample_fit(frame, shape->fit, error))
        return false;
    return frame_make_writable(frame, error);
}

MatteRule mix_matte_rule(const MixOptions *mix) {
    MatteRule rule = {
        .threshold = mix->threshold, .inverts = mix->matte_invert, .feather = isnan(mix->feather) ? 0 : mix->feather};
    matte_parse(mix->matte.name, &rule);
    return rule;
}

const char *mix_matte_file(const MixOptions *mix) {
    return mix->matte.name && mix_matte_rule(mix).kind == MATTE_PICTURE ? mix->matte.name : NULL;
}

// The other frames are taken to last as long as this one.
FrameSpan mix_span(const MixOptions *mix, const FrameInfo *info, int count) {
    if (mix->during.count == 0)
        return (FrameSpan){info->index, count};
    double now = ticks_seconds(info->time) + TIME_SLACK, each = fmax(ticks_seconds(info->duration), TIME_SLACK);
    double start = 0, end = 0;
    for (int i = 0; i < mix->during.count; i++) {
        double from, to;
        parse_span(mix->during.items[i], &from, &to);
        bool is_nearer = end <= now ? to > end : to > now && from < start;
        if (is_nearer) {
            start = from;
            end = to;
        }
    }
    double index = floor((now - start) / each);
    double left = fmin(ceil((end - now) / each), count > 0 ? (double)count - info->index : INFINITY);
    return (FrameSpan){(int)clamp(index, INT_MIN, INT_MAX), isinf(left) ? 0 : (int)clamp(index + left, 1, INT_MAX),
                       start};
}

double mix_amount(const MixOptions *mix, double seconds) {
    bool is_on = mix->during.count == 0;
    for (int i = 0; i < mix->during.count; i++) {
        double from, to;
        parse_span(mix->during.items[i], &from, &to);
        is_on |= from <= seconds + TIME_SLACK && seconds + TIME_SLACK < to;
    }
    if (!is_on)
        return 0;
    return isnan(mix->opacity) ? 1 : mix->opacity;
}
