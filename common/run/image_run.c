#include "run/image_run.h"

#include "base/memory.h"
#include "cli/advice.h"
#include "codec/image_read.h"

#include <assert.h>

static void empty_picture(void *picture) {
    frame_free(picture);
}

static bool read_picture(const void *context, const InputRequest *request, const char *path, Input *input,
                         Error *error) {
    const ImageRun *run = context;
    assert(request->kind == INPUT_PICTURE);
    input->picture = memory_zeroed(1, sizeof(Frame), error);
    input->empty_value = empty_picture;
    if (input->picture && request->held)
        return image_load_memory(path, request->held, image_options_reading(&run->options), input->picture, error);
    return input->picture && image_load(path, image_options_reading(&run->options), input->picture, error);
}

static bool open_stage(ImageRun *run, Stage *stage, Error *error) {
    const ImageEffect *effect = stage->effect;
    EffectInstance *instance = &stage->instance;
    if (!instance_prepare(instance, &run->common, (InputReader){read_picture, run}, error))
        return false;
    if (instance->has_printed)
        return true;
    stage->setup = (ImageSetup){.host = &instance->host,
                                .params = instance->params,
                                .shared = memory_zeroed(1, effect->shared_size, error),
                                .has_frame_count = run->options.frames != OPTION_UNSET,
                                .plan.reads_input = !effect->is_generator};
    if (!stage->setup.shared)
        return false;
    if (!effect->open || effect->open(&stage->setup, error))
        return true;
    advice_add(error, &effect->command);
    return false;
}

// The first stage decides what is read, and the last what is written.
static void join_plans(ImageRun *run) {
    run->plan = run->stages[0].setup.plan;
    run->plan.text_extension = run->stages[run->stage_count - 1].setup.plan.text_extension;
    for (int i = 1; i < run->stage_count; i++) {
        const ImagePlan *plan = &run->stages[i].setup.plan;
        run->plan.is_sequential |= plan->is_sequential;
        run->plan.needs_length |= plan->needs_length;
    }
    run->inputs = run->plan.pictures.count > 0 ? run->plan.pictures : run->settings->operands;
}

// An effect that reads nothing else takes its second stream as the run's input, with that stream's timing.
static bool attach_second(ImageRun *run, Stage *stage, Error *error) {
    const Option *option;
    stage->second = instance_stream(&stage->instance, &option);
    if (!stage->second || run->plan.reads_input)
        return true;
    if (run->common.out_dir)
        return FAIL_USAGE(error, "--%s makes one output; name it with -o, not -d", option->name);
    run->plan.reads_input = true;
    run->inputs = (TextList){1, &stage->second->name};
    return true;
}

bool image_run_open(ImageRun *run, Error *error) {
    if (!image_options_format(&run->options, &run->format, error))
        return false;
    frame_max_pixels = run->options.max_pixels;
    for (int i = 0; i < run->stage_count; i++) {
        if (!open_stage(run, &run->stages[i], error))
            return false;
        run->has_printed = run->stages[i].instance.has_printed;
        if (run->has_printed)
            return true;
    }
    join_plans(run);
    for (int i = 0; i < run->stage_count; i++)
        if (!attach_second(run, &run->stages[i], error))
            return false;
    return true;
}

bool image_run_close(ImageRun *run, bool ok, Error *error) {
    for (int i = 0; i < run->stage_count; i++) {
        Stage *stage = &run->stages[i];
        if (stage->setup.shared && stage->effect->close)
            stage->effect->close(stage->setup.shared);
        free(stage->setup.shared);
        ok = instance_close(&stage->instance, ok, error);
    }
    return ok;
}

const Option *image_run_first_sweep(const ImageRun *run) {
    const Option *swept = settings_first_sweep(run->settings);
    for (int i = 0; !swept && i < run->stage_count; i++)
        swept = settings_first_sweep(&run->stages[i].instance.settings);
    return swept;
}

const Format *image_run_default_format(const ImageRun *run) {
    return format_by_extension(run->stages[run->stage_count - 1].effect->takes_jpeg ? "jpeg" : "png");
}
