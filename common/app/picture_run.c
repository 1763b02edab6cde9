#include "app/picture_run.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "codec/png/grey.h"
#include "codec/sound/format.h"

#include <assert.h>
#include <ctype.h>
#include <stdio.h>
#include <string.h>

static Clip *apply_chain(PictureRun *run, Clip *input, Subject subject, Error *error) {
    return chain_clip(&run->chain, input, subject, error);
}

PictureRun *picture_run_new(const Command *command, Error *error) {
    PictureRun *run = memory_zeroed(1, sizeof *run, error);
    if (!run)
        return NULL;
    run->apply = apply_chain;
    run->params = memory_zeroed(1, command->params_size, error);
    if (run->params && settings_begin(&run->settings, command, run->params, error) &&
        media_options_add(&run->settings, &run->options, error) &&
        arguments_add_common(&run->settings, &run->common, error) && chain_begin(&run->chain, error))
        return run;
    picture_run_end(run, false, error);
    return NULL;
}

bool picture_run_end(PictureRun *run, bool ok, Error *error) {
    if (!run)
        return false;
    sound_file_close(&run->audio_file);
    free(run->beats.items);
    chain_free(&run->chain);
    ok = services_close(&run->services, ok, error);
    settings_free(&run->settings);
    free(run->params);
    free(run);
    return ok;
}

bool picture_run_add_own_stage(PictureRun *run, const Effect *effect, const char *except, Error *error) {
    Stage *stage = chain_add(&run->chain, effect, error);
    if (!stage)
        return false;
    stage->instance.settings.operands = run->settings.operands;
    return settings_copy_typed(&stage->instance.settings, &run->settings, except, error);
}

bool picture_run_share_options(PictureRun *run, const char *except, Error *error) {
    run->chain.context.operands = run->settings.operands;
    return settings_copy_typed(&run->chain.settings, &run->settings, except, error);
}

static void empty_picture(void *picture) {
    frame_free(picture);
}

static bool read_picture(const void *context, const AssetRequest *request, const char *path, Asset *asset,
                         Error *error) {
    const PictureRun *run = context;
    assert(request->kind == ASSET_PICTURE);
    asset->picture = memory_zeroed(1, sizeof(Frame), error);
    asset->empty_value = empty_picture;
    if (asset->picture && request->held)
        return image_load_memory(path, request->held, run->side_files.reading, asset->picture, error);
    return asset->picture && image_load(path, run->side_files.reading, asset->picture, error);
}

static Clip *open_side_file(void *context, const char *name, Error *error) {
    const PictureRun *run = ((const Services *)context)->reader.context;
    return file_clip(name, &run->side_files, error);
}

static bool save_grey(void *context, const char *folder, const char *name, const GreyPicture *picture, Error *error) {
    const PictureRun *run = ((const Services *)context)->reader.context;
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name) >= PATH_MAX)
        return FAIL(error, "%.80s...: the name is too long", folder);
    Buffer file = {0};
    bool ok = sink_make_folders(path, error) && png_encode_grey(picture, &file, error) &&
              run->chain.context.services.save(context, path, &file, error);
    buffer_free(&file);
    return ok;
}

static Clip *open_sound_loop(void *context, const char *name, Error *error) {
    const PictureRun *run = ((const Services *)context)->reader.context;
    return sound_file_loop_clip(name, run->options.lenient, error);
}

// --format, or else the output's extension, may name a kind of text that the last stage writes.
static bool choose_format(PictureRun *run, const Effect *last, Error *error) {
    char name[PATH_MAX] = "";
    if (!run->common.out_dir)
        sink_file_name(run->common.output, name);
    const char *asked = run->options.format_name ? run->options.format_name : text_extension(name);
    if (chain_is_for_sound(&run->chain) && audio_format_by_extension(asked))
        return true;
    if (!text_lists(last->text_formats, asked))
        return media_options_format(&run->options, &run->output.format, error);
    for (size_t i = 0; asked[i] && i + 1 < sizeof run->text_format; i++)
        run->text_format[i] = (char)tolower((unsigned char)asked[i]);
    return true;
}

// A picture that is measured on paper states its resolution, so that it prints at that size.
static void choose_dpi(PictureRun *run) {
    bool uses_paper = settings_use_paper(&run->chain.settings);
    for (int i = 0; i < run->chain.stage_count; i++)
        uses_paper |= settings_use_paper(&run->chain.stages[i]->instance.settings);
    if (uses_paper && isnan(run->options.dpi))
        run->options.dpi = PAPER_USUAL_DPI;
}

static void fill_context(PictureRun *run) {
    const MediaOptions *options = &run->options;
    ChainContext *context = &run->chain.context;
    run->services = (Services){run->settings.command, run->common.output, {read_picture, run}};
    run->side_files = (FileOptions){media_options_reading(options), 1.0 / DEFAULT_FPS};
    context->services = services_for_effects(&run->services);
    context->services.save_grey = save_grey;
    context->open_clip = open_side_file;
    context->open_sound_loop = open_sound_loop;
    context->text_format = *run->text_format ? run->text_format : NULL;
    context->dpi = isnan(options->dpi) ? 0 : options->dpi;
    context->is_batch = run->common.out_dir;
    context->is_lenient = options->lenient;
    context->varies_seed = options->vary;
    context->has_frame_count = options->frames != OPTION_UNSET;
    context->beats.hints = (BeatHints){options->bpm, options->beat_offset};
    context->has_audio = options->audio.name;
    context->length = (WantedLength){options->duration > 0 ? options->duration : 0, max_int(options->frames, 0)};
    context->has_length = context->has_frame_count || options->duration > 0 || context->has_audio;
}

static bool check_run(const PictureRun *run, Error *error) {
    const Chain *chain = &run->chain;
    const Stage *first = chain->stages[0];
    bool is_mixed = mix_is_used(&chain->values.options.mix) || mix_is_used(&first->own.options.mix) || first->is_layer;
    if (*run->text_format && !chain->plan.text_extension)
        return FAIL_USAGE(error, "these options write no %s; see the manual for those that do", run->text_format);
    if (!(isnan(run->options.bpm) && isnan(run->options.beat_offset)) && !chain->needs_beats &&
        run->apply == apply_chain)
        return FAIL_USAGE(error, "--%s is for the followers pulse, bar and intensity, and nothing follows them",
                          isnan(run->options.bpm) ? "beat-offset" : "bpm");
    if (run->options.videos && !run->common.out_dir)
        return FAIL_USAGE(error, "--videos needs -d DIR");
    if (chain_is_for_sound(chain))
        return true;
    if (run->options.bit_depth == DEPTH_16 && (!first->effect->is_generator || (is_mixed && !first->ground)))
        return FAIL_USAGE(error, "--bit-depth 16 is for generators; filters work in 8 bits");
    for (int i = 1; run->options.bit_depth == DEPTH_16 && i < chain->stage_count; i++)
        if (chain->stages[i]->effect->render)
            return FAIL_USAGE(error, "--bit-depth 16 is for generators alone; the stages after one work in 8 bits");
    return true;
}

// An effect that bends JPEG has a use of its own for --quality.
static unsigned typed_format_options(const PictureRun *run) {
    unsigned typed = 0;
    for (int i = 0; format_option_names[i]; i++) {
        const Setting *setting = settings_find(&run->settings, format_option_names[i]);
        if (setting->group != GROUP_EFFECT && setting_is_typed(setting) && setting_is_given(setting))
            typed |= 1u << i;
    }
    for (int i = 0; i < run->chain.stage_count; i++)
        if (run->chain.stages[i]->effect->takes_jpeg)
            typed &= ~(unsigned)USES_QUALITY;
    return typed;
}

bool picture_run_open(PictureRun *run, Error *error) {
    Chain *chain = &run->chain;
    const Effect *last = chain->stages[chain->stage_count - 1]->effect;
    OutputRules *output = &run->output;
    *output = (OutputRules){&run->options, .still_format = format_by_extension(last->takes_jpeg ? "jpeg" : "png"),
                            .is_batch = run->common.out_dir};
    if (!choose_format(run, last, error) || !media_options_byte_limit(&run->options, &output->byte_limit, error))
        return false;
    frame_max_pixels = run->options.max_pixels;
    choose_dpi(run);
    fill_context(run);
    if (!settings_check_exclusions(&run->settings, error) || !chain_open(chain, error))
        return false;
    output->format_options = typed_format_options(run);
    const Setting *background = settings_find(&run->settings, "background");
    output->has_ground = background->group == GROUP_STAGE && setting_is_typed(background);
    output->text_extension = chain->plan.text_extension;
    output->text_is_document = chain->plan.text_is_document;
    output->text_is_named = *run->text_format;
    run->batch_extensions = chain->stages[0]->effect->batch_extensions;
    return chain->has_printed || check_run(run, error);
}

static bool open_audio_files(PictureRun *run, Error *error) {
    const MediaOptions *options = &run->options;
    const Setting *paths = settings_find(&run->settings, "audio");
    SoundFile *file = &run->audio_file;
    for (int i = 0; i < paths->text_count; i++) {
        source_note_input(paths->texts[i]);
        if (!sound_file_open(file, paths->texts[i], options->lenient, error))
            return FAIL_IN(error, "%s", source_name(paths->texts[i]));
    }
    file->start = isnan(options->audio_start) ? 0 : options->audio_start;
    if (file->start + fmax(options->start, 0) >= file->seconds)
        return FAIL(error, "%s: --%s is past its end, at %.2f s", file->label,
                    file->start > 0 ? "audio-start" : "start", file->seconds);
    file->seconds -= file->start;
    run->audio = file;
    return true;
}

bool picture_run_open_audio(PictureRun *run, Error *error) {
    if (!run->options.audio.name)
        return isnan(run->options.audio_start) || FAIL_USAGE(error, "--audio-start needs --audio FILE");
    if (!run->audio && !open_audio_files(run, error))
        return false;
    run->chain.context.length.least_seconds = run->audio->seconds - fmax(run->options.start, 0);
    return !run->chain.needs_beats || picture_run_find_beats(run, error);
}

bool picture_run_find_beats(PictureRun *run, Error *error) {
    BeatHints hints = {run->options.bpm, run->options.beat_offset};
    run->chain.context.beats = (BeatSource){&run->beats, run->audio->start + fmax(run->options.start, 0), hints};
    if (run->beats.count > 0)
        return true;
    if (!sound_file_find_beats(run->audio, hints, &run->beats, error))
        return false;
    if (run->beats.is_even)
        log_note("%s: no beat was heard, so an even one is used; --bpm gives a tempo", run->audio->label);
    return true;
}
