#include "run/audio_tool.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/report.h"
#include "codec/audio_write.h"
#include "io/sink.h"
#include "run/batch.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    int format; // an AudioFormat, or AUDIO_FORMAT_COUNT plus the index of one of the tool's own
    int rate;
} AudioOptions;

typedef struct {
    const AudioTool *tool;
    Arguments arguments;
    void *params;
    AudioOptions options;
    AudioPlan plan;
    const char *format_names[AUDIO_FORMAT_COUNT + MAX_OWN_FORMATS + 1];
} AudioRun;

static const char *extension_of(const AudioRun *run, int format) {
    return format < AUDIO_FORMAT_COUNT ? audio_format_names[format]
                                       : run->tool->formats[format - AUDIO_FORMAT_COUNT].extension;
}

static bool choose_format(AudioRun *run, Error *error) {
    static const char *const unwritten[] = {"mp3", "m4a", "aac", "opus", "wma", NULL};
    if (run->options.format != OPTION_UNSET)
        return true;
    char name[PATH_MAX] = "";
    if (!run->arguments.common.out_dir)
        sink_file_name(run->arguments.common.output, name);
    const char *extension = text_extension(name);
    run->options.format = text_same_name(extension, "aif")   ? AUDIO_AIFF
                          : text_same_name(extension, "oga") ? AUDIO_OGG
                                                             : AUDIO_WAV;
    for (int i = 0; run->format_names[i]; i++)
        if (text_same_name(extension, run->format_names[i]) || text_same_name(extension, extension_of(run, i)))
            run->options.format = i;
    return text_find_name(unwritten, extension) < 0 ||
           FAIL_USAGE(error, "%s: cannot write %s; use wav, flac, ogg or aiff, or pipe into ffmpeg -i -", name,
                      extension);
}

// Renders `count` takes, numbered from `index`, into one output.
static bool run_to(const AudioRun *run, const char *const *names, int index, int count, const char *path,
                   Error *error) {
    const AudioPlan *plan = &run->plan;
    Sink sink;
    if (!sink_open(&sink, path, error))
        return false;
    Sound sound = {.channels = 1};
    Buffer bytes = {0};
    bool ok = true;
    batch_reserve(plan->take_bytes);
    for (int i = 0; ok && i < count; i++) {
        Take take = {&run->arguments, run->params, plan, names[i], index + i, i == 0, i == count - 1, &sound, &bytes};
        ok = run->tool->render(&take, error);
        if (count > 1)
            report_progress(i + 1, count, "sounds");
    }
    if (ok && plan->own_format == FORMAT_IS_AUDIO)
        ok = audio_write(&sound, run->options.format, plan->rate ? plan->rate : sound.rate, &bytes, error) ||
             FAIL_IN(error, "%s", sink.name);
    sound_free(&sound);
    ok = ok && sink_write(&sink, bytes.data, bytes.size, error);
    buffer_free(&bytes);
    batch_release(plan->take_bytes);
    return sink_close(&sink, ok, error);
}

static bool inspect_file(void *context, const char *path, const char **extension) {
    const AudioRun *run = context;
    *extension = extension_of(run, run->options.format);
    return !run->plan.accepts || run->plan.accepts(path);
}

static bool process_take(void *context, int index, const char *input, const char *output, Error *error) {
    return run_to(context, &input, index, 1, output, error);
}

static bool run_takes(AudioRun *run, Error *error) {
    const Arguments *arguments = &run->arguments;
    const AudioPlan *plan = &run->plan;
    const char *tool = run->tool->command.name, *standard_input = "-";
    const char *const *names = !plan->reads_files         ? (plan->item_count ? plan->items : &tool)
                               : arguments->operand_count ? (const char *const *)arguments->operands
                                                          : &standard_input;
    int count = max_int(plan->reads_files ? arguments->operand_count : plan->item_count, 1);
    BatchWork work = {inspect_file, process_take, run};
    if (arguments->common.out_dir)
        return plan->reads_files
                   ? batch_run_files(arguments, &work, error)
                   : batch_run_names(arguments, names, count, extension_of(run, run->options.format), &work, error);
    for (int i = 0; plan->reads_files && i < count; i++)
        if (strcmp(names[i], "-") == 0 && isatty(STDIN_FILENO))
            return help_refuse_terminal(arguments, error);
    bool is_audio = plan->own_format == FORMAT_IS_AUDIO;
    if ((is_audio || run->tool->formats[plan->own_format].is_binary) && sink_is_terminal(arguments->common.output))
        return FAIL_USAGE(error, "the output is a terminal; save it with '-o out.%s'%s",
                          extension_of(run, run->options.format),
                          is_audio ? ", or play it with '| play -' or '| aplay'" : "");
    return run_to(run, names, 0, count, arguments->common.output, error);
}

static bool run_tool(AudioRun *run, Error *error) {
    const Option *swept = arguments_first_sweep(&run->arguments);
    if (swept)
        return FAIL_USAGE(error, "--%s takes one value, not a sweep", swept->name);
    if (!choose_format(run, error))
        return false;
    run->plan.own_format = max_int(run->options.format - AUDIO_FORMAT_COUNT, FORMAT_IS_AUDIO);
    run->plan.rate = max_int(run->options.rate, 0);
    report_progress(0, 0, NULL);
    if (run->tool->start && !run->tool->start(&run->arguments, run->params, &run->plan, error))
        return false;
    if (run->plan.answer.size > 0)
        return sink_save(run->arguments.common.output, run->plan.answer.data, run->plan.answer.size, error);
    return run_takes(run, error);
}

int audio_tool_main(const AudioTool *tool, int argc, char **argv) {
    Error error;
    AudioRun run = {.tool = tool, .params = memory_zeroed(1, tool->params_size, &error)};
    memcpy(run.format_names, audio_format_names, AUDIO_FORMAT_COUNT * sizeof(char *));
    for (int i = 0; tool->formats && tool->formats[i].name; i++) {
        assert(i < MAX_OWN_FORMATS);
        run.format_names[AUDIO_FORMAT_COUNT + i] = tool->formats[i].name;
    }
    const Option options[] = {
        {"format", OPTION_AT(AudioOptions, format), "NAME", "output format", .choices = run.format_names,
         .letter = 'f'},
        {"rate", OPTION_AT(AudioOptions, rate), "HZ", "sample rate of the output", .min = 4000, .max = 192000,
         .fixed = true},
        {0},
    };
    bool ok = run.params &&
              arguments_parse(&run.arguments, &tool->command, run.params, options, &run.options, argc, argv, &error) &&
              (run.arguments.answered || run_tool(&run, &error));
    if (run.plan.shared)
        (tool->stop ? tool->stop : free)(run.plan.shared);
    buffer_free(&run.plan.answer);
    arguments_free(&run.arguments);
    free(run.params);
    return report_exit(ok, &error);
}
