#include "hosts/studio/picture.h"

#include "base/text.h"
#include "codec/image_write.h"
#include "engine/group.h"
#include "engine/still.h"
#include "hosts/studio/files.h"
#include "hosts/studio/notes.h"
#include "image/resample.h"

#include <string.h>

enum { QUICK_QUALITY = 88, VISIBLE_ALPHA = 128, EXTENT_SIDE = 800 };
static const double LEAST_SCALE = 0.001, QUICK_CACHE_BYTES = 96e6, LATEST_SECONDS = 1e7;

static const char *const preview_names[] = {"quick", "exact", "original", "thumbnail", NULL};

static json_t *numbers_now(const Setting *setting, SweepPoint point) {
    Option lone = *setting->option;
    OptionValue value;
    lone.offset = 0;
    sweep_apply(&setting->sweep, &lone, point, &value);
    json_t *numbers = json_array();
    if (lone.type == OPTION_INT)
        json_array_append_new(numbers, json_real(value.whole));
    for (int i = 0; lone.type == OPTION_NUMBERS && i < value_number_count(&lone); i++)
        json_array_append_new(numbers, json_real(value.numbers[i]));
    return numbers;
}

// What the page cannot tell from the project: the values that a preset chose, and where those that move are now.
static json_t *describe_stage(const Stage *stage, SweepPoint point, int count) {
    const Settings *settings = &stage->instance.settings;
    json_t *chosen = json_object(), *now = json_object();
    point.position = settings_position(settings, point.info->index, count);
    point.eases = stage->own.options.ease == EASE_SMOOTH;
    point.seed = stage->instance.host.seed;
    for (const Setting *setting = settings->items; setting < settings->items + settings->count; setting++) {
        const Option *option = setting->option;
        bool is_chosen = setting->layer > LAYER_DEFAULT || option == &settings->preset_option;
        if (is_chosen && !setting_is_typed(setting) && setting->text_count > 0)
            json_object_set_new(chosen, option->name, studio_json_text(setting->texts[setting->text_count - 1]));
        if (setting_moves(setting) || setting->sweep.kind == SWEEP_BY_FORMULA)
            json_object_set_new(now, option->name, numbers_now(setting, point));
    }
    return json_pack("{ss so so}", "tool", stage->effect->command.name, "chosen", chosen, "now", now);
}

// By their places in the project. Of a look that goes by its name, only the first stage is told.
static json_t *describe_stages(const Preview *preview, const FrameInfo *result) {
    const Chain *chain = &preview->run->run->chain;
    json_t *stages = json_object();
    for (int i = chain->stage_count - 1; i >= 0; i--) {
        FrameInfo info = *result;
        for (int head = 0; head < i; head++) {
            const Stage *stage = chain->stages[head];
            if (stage_is_head(stage) && head + group_size(stage) >= i)
                info.weakness =
                    1 - (1 - info.weakness) *
                            (float)settings_find(&stage->instance.settings, "strength")->sweep.keys[0].numbers[0];
        }
        char place[16];
        snprintf(place, sizeof place, "%d", preview->run->places[i]);
        SweepPoint point = {.seconds = ticks_seconds(info.time), .info = &info};
        json_object_set_new(stages, place, describe_stage(chain->stages[i], point, preview->count));
    }
    return stages;
}

static json_t *describe_picture(const Preview *preview, const Frame *frame, Ticks length) {
    const FrameInfo *info = &frame->info;
    return json_pack("{si sf sf si sf si si so}", "index", info->index, "time", ticks_seconds(info->time), "duration",
                     ticks_seconds(info->duration), "count", preview->count, "seconds", ticks_seconds(length), "width",
                     frame->width, "height", frame->height, "stages", describe_stages(preview, info));
}

static bool encode_picture(Frame *frame, Size box, bool is_lossless, Buffer *out, Error *error) {
    ImageOutput output = {0};
    Encoding encoding = {.options = {.quality = QUICK_QUALITY, .background = {0, 0, 0, 255}}};
    frame_drop_extras(frame);
    bool ok = resample_fit(frame, box, error) &&
              image_output_begin(
                  &output, format_by_extension(is_lossless || image_shows_through(frame) ? "png" : "jpeg"), error) &&
              image_output_encode(&output, frame, &encoding, error) &&
              buffer_append(out, encoding.bytes.data, encoding.bytes.size, error);
    encoding_free(&encoding);
    return ok;
}

// NULL after a failure.
static json_t *make_picture(Preview *preview, const json_t *request, PreviewRules rules, Frame *frame,
                            StudioFault *fault) {
    Ticks time = ticks_from_seconds(studio_json_number(request, "time", 0, LATEST_SECONDS)), length;
    json_t *description = NULL;
    studio_notes_gather();
    if (preview_enter(preview, json_object_get(request, "project"), rules, fault) &&
        preview_measure(preview, &length, &fault->error) && preview_render(preview, time, frame, &fault->error))
        description = describe_picture(preview, frame, length);
    preview_leave(preview);
    json_object_set_new(description, "notes", studio_notes_take());
    return description;
}

bool studio_call_picture(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    Error *error = &fault->error;
    int kind = text_find_name(preview_names, studio_json_string(request, "preview"));
    if (kind < 0)
        return FAIL_USAGE(error, "there is no such preview");
    PreviewRules rules = {.scale = kind == PREVIEW_EXACT ? 1 : studio_json_number(request, "scale", LEAST_SCALE, 1),
                          .cache_bytes = kind == PREVIEW_QUICK ? QUICK_CACHE_BYTES : 0,
                          .is_rough = kind == PREVIEW_QUICK || kind == PREVIEW_THUMBNAIL,
                          .waits_its_turn = json_is_true(json_object_get(request, "waits"))};
    if (kind == PREVIEW_QUICK)
        preview_interrupt(&studio->previews[PREVIEW_EXACT]);
    int side = (int)studio_json_number(request, "side", 1, FRAME_MAX_SIDE);
    bool is_lossless = json_is_true(json_object_get(request, "lossless"));
    Frame frame = {0};
    json_t *description = make_picture(&studio->previews[kind], request, rules, &frame, fault);
    bool ok = description && studio_json_write(description, &reply->body, error) &&
              buffer_printf(&reply->body, error, "\n") &&
              encode_picture(&frame, (Size){side, side}, is_lossless, &reply->body, error);
    frame_free(&frame);
    reply->media_type = "application/octet-stream";
    return ok;
}

void *studio_warm_up(void *context) {
    Studio *studio = context;
    pthread_mutex_lock(&studio->lock);
    json_t *project = json_deep_copy(studio->project), *files = studio_files_list();
    pthread_mutex_unlock(&studio->lock);
    const json_t *file = json_object_get(files, studio_json_string(project, "source"));
    double area = studio_json_number(file, "width", 1, INT_MAX) * studio_json_number(file, "height", 1, INT_MAX);
    json_t *request = json_pack("{ss so sf sb}", "preview", "quick", "project", project, "scale",
                                sqrt(STUDIO_QUICK_AREA / area), "waits", true);
    StudioReply reply = {0};
    studio_call_picture(studio, request, &reply, &(StudioFault){0});
    buffer_free(&reply.body);
    json_decref(request);
    json_decref(files);
    return NULL;
}

static json_t *describe_extent(const Frame *frame) {
    int left = frame->width, right = 0, top = frame->height, bottom = 0;
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            if (frame_get(frame, x, y).a < VISIBLE_ALPHA)
                continue;
            left = min_int(left, x);
            right = max_int(right, x + 1);
            top = min_int(top, y);
            bottom = y + 1;
        }
    }
    return json_pack("{sf sf}", "width", (double)max_int(right - left, 0) / frame->width, "height",
                     (double)max_int(bottom - top, 0) / frame->height);
}

bool studio_call_extent(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)studio;
    Error *error = &fault->error;
    Size size = {(int)studio_json_number(request, "width", 1, FRAME_MAX_SIDE),
                 (int)studio_json_number(request, "height", 1, FRAME_MAX_SIDE)};
    Size small = resample_fit_size(size, (Size){EXTENT_SIDE, EXTENT_SIDE});
    StudioWording wording = {FILES_BY_PATH, (double)small.width / size.width};
    Buffer line = {0};
    StudioRun *run = NULL;
    if (buffer_printf(&line, error, "pixscript --size %dx%d -e rgb(0,0,0,0) |", small.width, small.height) &&
        studio_stage_write(json_object_get(request, "stage"), 0, wording, &line, error))
        run = studio_run_load_text((const char *)line.data, (const char *const[]){"-o", "extent", NULL}, fault);
    Clip *clip = NULL;
    if (run && picture_run_open(run->run, error))
        clip = chain_clip(&run->run->chain, blank_clip(1, (Ratio){DEFAULT_FPS, 1}, 0, error), (Subject){0}, error);
    Frame frame = {0};
    bool ok = clip && clip_get_frame(clip, 0, &frame, error) &&
              studio_json_write(describe_extent(&frame), &reply->body, error);
    frame_free(&frame);
    clip_release(clip);
    studio_run_release(run);
    buffer_free(&line);
    return ok;
}
