#include "app/sound_tool.h"

#include "app/batch/batch.h"
#include "app/batch/stamp.h"
#include "app/services.h"
#include "app/sound_output.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/report.h"
#include "codec/file_kind.h"
#include "codec/sound/read.h"
#include "effect/instance.h"
#include "io/sink.h"

#include <assert.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int format; // an index into SoundRun.format_names
    int rate;
    int bit_depth; // 0 for 16 bits, 1 for 24
    double loudness;
    bool lenient;
} SoundOptions;

typedef struct {
    const SoundGenerator *effect;
    EffectInstance instance;
    Services services;
    CommonOptions common;
    SoundOptions options;
    SoundSetup setup;
    SoundOutput output;
    const char *format_names[AUDIO_FORMAT_MAX_ROWS + MAX_OWN_FORMATS + 2]; // the table's, the effect's own, the chart
    int audio_format_count, chart_format;
} SoundRun;

static void list_formats(SoundRun *run) {
    int count = 0;
    for (; audio_format_table[count].kind; count++)
        run->format_names[count] = audio_format_table[count].name;
    run->audio_format_count = count;
    for (int i = 0; run->effect->formats && run->effect->formats[i].name; i++) {
        assert(i < MAX_OWN_FORMATS);
        run->format_names[count++] = run->effect->formats[i].name;
    }
    run->chart_format = count;
    run->format_names[count] = "png";
}

static int own_format_of(const SoundRun *run, int format) {
    return format < run->audio_format_count || format == run->chart_format ? FORMAT_IS_AUDIO
                                                                           : format - run->audio_format_count;
}

static const char *extension_of(const SoundRun *run, int format) {
    int own = own_format_of(run, format);
    return own == FORMAT_IS_AUDIO ? run->format_names[format] : run->effect->formats[own].extension;
}

static bool choose_format(SoundRun *run, Error *error) {
    if (run->options.format != OPTION_UNSET)
        return true;
    char name[PATH_MAX] = "";
    if (!run->common.out_dir)
        sink_file_name(run->common.output, name);
    const char *extension = text_extension(name);
    const AudioFormat *named = audio_format_by_extension(extension);
    if (named && named->kind)
        run->options.format = (int)(named - audio_format_table);
    for (int i = run->audio_format_count; run->format_names[i]; i++)
        if (text_same_name(extension, run->format_names[i]) || text_same_name(extension, extension_of(run, i)))
            run->options.format = i;
    if (run->options.format != OPTION_UNSET)
        return true;
    run->options.format = 0;
    if (!named && !(run->common.output && file_kind_is_named(extension)))
        return true;
    char names[VALUE_DESCRIPTION_SIZE];
    text_join(names, sizeof names, run->format_names, ", ");
    return FAIL_USAGE(error, "%s: cannot write %s; use one of %s, or pipe into ffmpeg -i -", name, extension, names);
}

static bool write_output(const SoundRun *run, TextList names, int first_index, const char *path, Error *error) {
    Sink sink;
    if (!sink_open(&sink, path, error))
        return false;
    bool ok = sound_output_make(&run->output, (SoundTakes){names, first_index, sink.name}, &sink, error);
    return sink_close(&sink, ok, error);
}

static BatchVerdict inspect_file(void *context, const char *path, BatchName *name) {
    const SoundRun *run = context;
    const char *extensions = run->setup.plan.extensions;
    batch_name_set(name, extension_of(run, run->options.format));
    if (run->effect->name_output)
        run->effect->name_output(&run->setup, path, name->stem);
    bool is_input = extensions ? text_lists(extensions, text_extension(path)) : audio_recognise(path);
    return is_input ? BATCH_TAKE : BATCH_PASS_OVER;
}

static bool process_take(void *context, const BatchItem *item, Error *error) {
    const char *input = item->input;
    return write_output(context, (TextList){1, &input}, item->index, item->output, error);
}

static bool rehearse_take(void *context, const BatchItem *item, Error *error) {
    const char *input = item->input;
    const SoundRun *run = context;
    return sound_output_rehearse(&run->output, (SoundTakes){{1, &input}, item->index, item->output}, error);
}

static TextList take_names(const SoundRun *run) {
    static const char *const standard_input = "-";
    const SoundPlan *plan = &run->setup.plan;
    TextList operands = run->instance.settings.operands;
    if (plan->reads_files)
        return operands.count > 0 ? operands : (TextList){1, &standard_input};
    return plan->items.count > 0 ? plan->items : (TextList){1, &run->effect->command.name};
}

static bool run_takes(SoundRun *run, Error *error) {
    const SoundSetup *setup = &run->setup;
    const char *extension = extension_of(run, run->options.format);
    TextList names = take_names(run);
    BatchWork work = {.inspect = inspect_file, .process = process_take, .context = run};
    work.key = stamp_key_of_settings(0, &run->instance.settings);
    if (!setup->plan.reads_files)
        work.key = stamp_key_of_words(work.key, run->instance.settings.operands);
    if (!isnan(run->options.loudness))
        work.rehearse = rehearse_take;
    if (run->common.out_dir && setup->plan.reads_files)
        return batch_run_files(&run->common, run->instance.settings.operands, &work, error);
    if (run->common.out_dir)
        return batch_run_names(&run->common, names, extension, &work, error);
    for (int i = 0; setup->plan.reads_files && i < names.count; i++)
        if (strcmp(names.items[i], "-") == 0 && isatty(STDIN_FILENO))
            return help_refuse_terminal(&run->effect->command, error);
    bool is_audio = setup->own_format == FORMAT_IS_AUDIO;
    if ((is_audio || run->effect->formats[setup->own_format].is_binary) && sink_is_terminal(run->common.output))
        return FAIL_USAGE(error, "the output is a terminal; save it with '-o out.%s'%s", extension,
                          run->output.format ? ", or play it with '| play -' or '| aplay'" : "");
    return write_output(run, names, 0, run->common.output, error);
}

static void empty_sound(void *sound) {
    sound_free(sound);
}

static bool read_sound(const void *context, const AssetRequest *request, const char *path, Asset *input, Error *error) {
    const SoundRun *run = context;
    assert(request->kind == ASSET_SOUND);
    input->sound = memory_array(1, sizeof(Sound), error);
    if (!input->sound)
        return false;
    *input->sound = (Sound){.rate = request->rate, .channels = 1};
    input->empty_value = empty_sound;
    return audio_read(path, (AudioRules){request->max_seconds, run->options.lenient}, input->sound, error);
}

static bool open_effect(SoundRun *run, Error *error) {
    const SoundGenerator *effect = run->effect;
    int format = run->options.format;
    run->setup = (SoundSetup){.host = &run->instance.host,
                              .params = run->instance.params,
                              .shared = memory_zeroed(1, effect->shared_size, error),
                              .own_format = own_format_of(run, format),
                              .rate = run->options.rate == OPTION_UNSET ? 0 : run->options.rate,
                              .parts_takes = run->common.out_dir || format == run->chart_format};
    run->output =
        (SoundOutput){effect, &run->setup, format < run->audio_format_count ? &audio_format_table[format] : NULL,
                      run->options.loudness, run->options.bit_depth ? 24 : 16};
    if (!run->setup.shared)
        return false;
    if (!isnan(run->options.loudness) && run->setup.own_format != FORMAT_IS_AUDIO)
        return FAIL_USAGE(error, "--loudness is for sound, not for the format %s", run->format_names[format]);
    if (run->options.bit_depth && !(run->output.format && audio_format_is_lossless(run->output.format)))
        return FAIL_USAGE(error, "--bit-depth 24 is for wav, flac and aiff, not %s", run->format_names[format]);
    run->instance.host.operands = run->instance.settings.operands;
    run->instance.host.seed = run->common.seed;
    run->instance.host.is_batch = run->common.out_dir;
    return !effect->open || effect->open(&run->setup, error) || instance_advise(&effect->command, error);
}

static bool run_tool(SoundRun *run, const Option *options, int argc, char **argv, Error *error) {
    EffectInstance *instance = &run->instance;
    bool answered;
    if (!instance_begin(instance, &run->effect->command, error) ||
        !settings_add(&instance->settings, options, GROUP_PROGRAM, &run->options, error) ||
        !arguments_add_common(&instance->settings, &run->common, error) ||
        !arguments_parse(&instance->settings, &run->common, argc, argv, &answered, error))
        return false;
    if (answered)
        return true;
    const Option *swept = settings_first_sweep(&instance->settings);
    if (swept)
        return FAIL_USAGE(error, "--%s takes one value, not a sweep", swept->name);
    run->services = (Services){&run->effect->command, run->common.output, {read_sound, run}};
    if (!choose_format(run, error) || !instance_open(instance, services_for_effects(&run->services), error))
        return false;
    if (!instance->has_printed && !open_effect(run, error))
        return false;
    return instance->has_printed || run_takes(run, error);
}

int sound_tool_main(const SoundGenerator *effect, int argc, char **argv) {
    SoundRun run = {.effect = effect};
    list_formats(&run);
#define AT(field) OPTION_AT(SoundOptions, field)
    const Option options[] = {
        {"format", AT(format), "NAME", "output format", .choices = run.format_names, .letter = 'f'},
        {"rate", AT(rate), "HZ", "sample rate of the output", .min = 4000, .max = 192000, .fixed = true,
         .unit = UNIT_HERTZ},
        {"bit-depth", AT(bit_depth), "BITS", "of WAV, FLAC and AIFF", .initial = "16", OPTION_CHOICES("16", "24")},
        {"loudness", AT(loudness), "LUFS", "integrated loudness, with the true peak under -1 dB", .min = -60, .max = 0,
         .fixed = true, .unit = UNIT_LUFS},
        {"lenient", AT(lenient), NULL, "keep what decodes of a truncated recording"},
        {0},
    };
    Error error;
    bool ok = run_tool(&run, options, argc, argv, &error);
    if (run.setup.shared && effect->close)
        effect->close(run.setup.shared);
    free(run.setup.shared);
    instance_free(&run.instance);
    return report_exit(services_close(&run.services, ok, &error), &error);
}
