#include "app/image_run.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/advice.h"
#include "codec/image_read.h"
#include "run/mixer.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>
#include <unistd.h>

static void empty_picture(void *picture) {
    frame_free(picture);
}

static bool read_picture(const void *context, const AssetRequest *request, const char *path, Asset *input,
                         Error *error) {
    const ImageRun *run = context;
    assert(request->kind == ASSET_PICTURE);
    input->picture = memory_zeroed(1, sizeof(Frame), error);
    input->empty_value = empty_picture;
    if (input->picture && request->held)
        return image_load_memory(path, request->held, image_options_reading(&run->options), input->picture, error);
    return input->picture && image_load(path, image_options_reading(&run->options), input->picture, error);
}

bool stage_begin(Stage *stage, const ImageEffect *effect, Error *error) {
    static const Option own_options[] = {
        {"seed", OPTION_AT(Stage, seed), "N|random", "seed for this stage", .letter = 's'},
        {"config", OPTION_AT(Stage, config), "FILE", "read this stage's options", .unsaved = true},
        {0},
    };
    Settings *settings = &stage->instance.settings;
    stage->effect = effect;
    stage->has_options = true;
    return instance_begin(&stage->instance, &effect->command, error) &&
           stage_options_add(settings, &stage->options, error) &&
           settings_add(settings, own_options, GROUP_COMMON, stage, error);
}

bool stage_blame(const Stage *stage, Error *error) {
    advice_add(error, &stage->effect->command);
    if (stage->has_options)
        error_prefix(error, "%s", stage->effect->command.name);
    return false;
}

static bool check_stage_options(const StageOptions *options, bool has_input, Error *error) {
    if (!stage_options_check(options, has_input, error))
        return false;
    const char *matte = mixer_file(&options->mix);
    if (matte && !source_may_be_path(matte))
        return FAIL_USAGE(error, "--matte takes a file, bright, dark, ellipse or key:COLOUR, not '%.80s'", matte);
    if (matte)
        source_note_input(matte);
    return true;
}

static bool open_stage(ImageRun *run, Stage *stage, Error *error) {
    const ImageEffect *effect = stage->effect;
    EffectInstance *instance = &stage->instance;
    CommonOptions common = run->common;
    if (stage->has_options && setting_is_given(settings_find(&instance->settings, "seed")))
        common.seed = stage->seed;
    if (!instance_prepare(instance, &common, (AssetReader){read_picture, run}, error))
        return false;
    if (instance->has_printed)
        return true;
    instance->host.has_sweep |= settings_first_sweep(run->settings) != NULL;
    instance->host.has_timed_sweep |= settings_have_timed_sweep(run->settings);
    if (stage == run->stages)
        instance->host.operands = run->settings->operands;
    stage->setup = (ImageSetup){
        .host = &instance->host,
        .params = instance->params,
        .shared = memory_zeroed(1, effect->shared_size, error),
        .has_frame_count = run->options.frames != OPTION_UNSET || run->options.duration > 0 || run->options.audio.name,
        .has_audio = run->options.audio.name,
        .text_format = *run->text_format && stage == &run->stages[run->stage_count - 1] ? run->text_format : NULL,
        .plan.reads_input = !effect->is_generator};
    if (!stage->setup.shared || (effect->open && !effect->open(&stage->setup, error)))
        return false;
    if (!stage->setup.plan.reads_input && stage != run->stages)
        return FAIL_USAGE(error, "it takes no picture with these options, so it must be the first stage");
    if (stage->setup.plan.text_extension && stage != &run->stages[run->stage_count - 1])
        return FAIL_USAGE(error, "it writes text with these options, so it must be the last stage");
    return !stage->has_options || check_stage_options(&stage->options, stage->setup.plan.reads_input, error);
}

static void note_sweeps(ImageRun *run, const Settings *settings) {
    if (!run->swept)
        run->swept = settings_swept_by(settings, SWEEP_BY_FRAMES);
    if (!run->followed)
        run->followed = settings_swept_by(settings, SWEEP_BY_MUSIC);
}

// The first stage decides what is read, and the last what is written.
static void join_plans(ImageRun *run) {
    run->plan = run->stages[0].setup.plan;
    run->plan.text_extension = run->stages[run->stage_count - 1].setup.plan.text_extension;
    run->plan.text_is_document = run->stages[run->stage_count - 1].setup.plan.text_is_document;
    note_sweeps(run, run->settings);
    for (int i = 0; i < run->stage_count; i++) {
        const ImagePlan *plan = &run->stages[i].setup.plan;
        run->plan.is_sequential |= plan->is_sequential;
        run->plan.needs_length |= plan->needs_length;
        run->plan.listens |= plan->listens;
        run->plan.changes_sound |= plan->changes_sound;
        note_sweeps(run, &run->stages[i].instance.settings);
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

// --format, or else the output's extension, may name a kind of text that the last stage writes.
static bool choose_format(ImageRun *run, Error *error) {
    char name[PATH_MAX] = "";
    if (!run->common.out_dir)
        sink_file_name(run->common.output, name);
    const char *asked = run->options.format_name ? run->options.format_name : text_extension(name);
    if (!text_lists(run->stages[run->stage_count - 1].effect->text_formats, asked))
        return image_options_format(&run->options, &run->format, error);
    for (size_t i = 0; asked[i] && i + 1 < sizeof run->text_format; i++)
        run->text_format[i] = (char)tolower((unsigned char)asked[i]);
    return true;
}

static bool open_audio(ImageRun *run, const char *path, Error *error) {
    run->sound_reader = sound_track_reader(error);
    Source source;
    if (!run->sound_reader || !source_open(&source, path, error))
        return false;
    run->audio = run->sound_reader->open(&source, run->options.lenient, error);
    source_close(&source);
    if (!run->audio || !run->sound_reader->measure(run->audio, &run->audio_seconds, error))
        return false;
    if (run->audio_seconds <= 0)
        return FAIL(error, "holds no samples");
    if (run->options.start >= run->audio_seconds)
        return FAIL(error, "--start is past its end, at %.2f s", run->audio_seconds);
    return true;
}

static bool check_run(const ImageRun *run, Error *error) {
    const ImageOptions *options = &run->options;
    if (*run->text_format && !run->plan.text_extension)
        return FAIL_USAGE(error, "these options write no %s; see the manual for those that do", run->text_format);
    if (options->videos && !run->common.out_dir)
        return FAIL_USAGE(error, "--videos needs -d DIR");
    if (options->bit_depth == DEPTH_16 && (!run->stages[0].effect->is_generator || run->mixes))
        return FAIL_USAGE(error, "--bit-depth 16 is for generators; filters work in 8 bits");
    if (run->mixes && run->plan.text_extension)
        return FAIL_USAGE(error, "--opacity, --during and --matte need a picture for output, not text");
    return check_stage_options(&options->stage, run->plan.reads_input, error);
}

bool image_run_open(ImageRun *run, Error *error) {
    if (!choose_format(run, error) || !image_options_byte_limit(&run->options, &run->byte_limit, error))
        return false;
    if (run->settings != &run->stages[0].instance.settings && !settings_check_exclusions(run->settings, error))
        return false;
    frame_max_pixels = run->options.max_pixels;
    for (int i = 0; i < run->stage_count; i++) {
        if (!open_stage(run, &run->stages[i], error))
            return stage_blame(&run->stages[i], error);
        run->has_printed = run->stages[i].instance.has_printed;
        if (run->has_printed)
            return true;
    }
    join_plans(run);
    for (int i = 0; i < run->stage_count; i++)
        if (!attach_second(run, &run->stages[i], error))
            return false;
    run->mixes = mix_is_used(&run->options.stage.mix);
    return check_run(run, error);
}

bool image_run_open_audio(ImageRun *run, Error *error) {
    const char *path = run->options.audio.name;
    if (path && !open_audio(run, path, error))
        return FAIL_IN(error, "%s", source_name(path));
    return true;
}

bool image_run_close(ImageRun *run, bool ok, Error *error) {
    if (run->audio)
        run->sound_reader->close(run->audio);
    for (int i = 0; i < run->stage_count; i++) {
        Stage *stage = &run->stages[i];
        if (stage->setup.shared && stage->effect->close)
            stage->effect->close(stage->setup.shared);
        free(stage->setup.shared);
        ok = instance_close(&stage->instance, ok, error);
    }
    return ok;
}

const Format *image_run_default_format(const ImageRun *run) {
    bool makes_jpeg = run->stages[run->stage_count - 1].effect->takes_jpeg && !run->options.compare;
    return format_by_extension(makes_jpeg ? "jpeg" : "png");
}
