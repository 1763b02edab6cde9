#include "run/image_tool.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/report.h"
#include "codec/image_read.h"
#include "run/batch.h"
#include "run/sequence.h"

#include <string.h>
#include <unistd.h>

#define AT(field) OPTION_AT(ImageOptions, field)
static const Option image_options[] = {
    {"format", AT(format_name), "NAME", "output format", .choices = image_format_names, .letter = 'f'},
    {"quality", AT(quality), "N", "JPEG and WebP quality", .initial = "90", .min = 1, .max = 100, .letter = 'q'},
    {"frames", AT(frames), "N", "make N frames from a still; take the first N of a stream", .min = 1, .max = 1e8,
     .letter = 'n', .fixed = true},
    {"fps", AT(fps), "RATE", "frames a second (default: the input's, else 25)", .min = 0.01, .max = 1000,
     .fixed = true},
    {"ease", AT(ease), "KIND", "how sweeps move", .initial = "linear", OPTION_CHOICES("linear", "smooth")},
    {"frame-range", AT(range), "A:B", "write only frames A to B-1", .initial = "0:"},
    {"loop", AT(loop), "N", "how often a GIF or WebP plays; 0 is for ever", .max = 65535, .fixed = true},
    {"crop", AT(crop), "WxH+X+Y", "keep this part of the input"},
    {"fit", AT(fit), "WxH", "shrink the input to fit", .min = 1, .max = FRAME_MAX_SIDE},
    {"background", AT(background), "COLOUR", "what formats without alpha are flattened on", .initial = "white"},
    {"compression", AT(compression), "KIND", "PNG compression", .initial = "fast", OPTION_CHOICES("fast", "small")},
    {"lossless", AT(lossless), NULL, "write lossless WebP"},
    {"y4m-chroma", AT(chroma), "LAYOUT", "Y4M output's chroma layout", OPTION_CHOICES("420", "422", "444", "mono")},
    {"y4m-bt709", AT(bt709), NULL, "Y4M colours are BT.709, not BT.601"},
    {"lenient", AT(lenient), NULL, "keep what decodes of truncated input"},
    {"max-pixels", AT(max_pixels), "N", "refuse larger pictures", .initial = "300e6", .min = 1,
     .max = (double)FRAME_MAX_SIDE * FRAME_MAX_SIDE, .fixed = true},
    {0},
};

// Runs the items before `last_item` of a generator, or the one sequence of a filter, into one destination.
static bool run_to(const ImageRun *run, Sequence sequence, int last_item, const char *path, ImageFormat format,
                   Error *error) {
    Destination destination;
    if (!destination_open(&destination, run, path, format, error))
        return false;
    bool ok = true;
    for (; ok && sequence.item < last_item; sequence.item++)
        ok = sequence_run(run, &sequence, &destination, error);
    if (ok && destination.frames == 0)
        ok = FAIL(error, "%s%s--frame-range starts at %d, but the last frame is %d",
                  sequence.paths ? source_name(sequence.paths[0]) : "", sequence.paths ? ": " : "",
                  run->options.range.from, sequence.first_number - 1);
    return destination_close(&destination, ok, error);
}

static bool inspect_file(void *context, const char *path, const char **extension) {
    const ImageRun *run = context;
    Source source;
    Error ignored;
    ImageFormat named = image_format_by_extension(text_extension(path)), found = FORMAT_NONE;
    bool is_picture = named != FORMAT_NONE;
    if (source_open(&source, path, &ignored)) {
        const uint8_t *bytes;
        size_t size = source_peek(&source, SIGNATURE_BYTES, &bytes);
        found = image_format_by_content(bytes, size);
        // An empty file that is named like a picture is a fault to report.
        is_picture = found != FORMAT_NONE || image_format_explain(bytes, size, &ignored) || (is_picture && size == 0);
        source_close(&source);
    }
    ImageFormat format = run->format != FORMAT_NONE ? run->format : found;
    bool narrow_netpbm = text_same_name(text_extension(path), "pgm") || text_same_name(text_extension(path), "pbm");
    if (run->plan.text_extension)
        *extension = run->plan.text_extension;
    else if (format != FORMAT_NONE && format != named && (run->format != FORMAT_NONE || narrow_netpbm))
        *extension = image_format_extension(format);
    return is_picture;
}

static bool process_file(void *context, int index, const char *input, const char *output, Error *error) {
    (void)index;
    const ImageRun *run = context;
    return run_to(run, (Sequence){.paths = (char *[]){(char *)input}, .path_count = 1}, 1, output, run->format, error);
}

static ImageFormat generated_format(const ImageRun *run) {
    bool animated = (run->options.frames == OPTION_UNSET ? run->plan.frames : run->options.frames) > 1;
    return run->format != FORMAT_NONE ? run->format
           : !animated                ? image_run_default_format(run)
           : BENDKIT_GIF              ? FORMAT_GIF
                                      : FORMAT_WEBP;
}

static bool process_item(void *context, int index, const char *name, const char *output, Error *error) {
    return run_to(context, (Sequence){.item = index}, index + 1, output, generated_format(context), error) ||
           FAIL_IN(error, "%s", name);
}

static bool run_generator(ImageRun *run, Error *error) {
    const Plan *plan = &run->plan;
    const CommonOptions *common = &run->arguments.common;
    int count = max_int(plan->item_count, 1);
    if (run->options.crop.width || run->options.fit.width)
        return FAIL_USAGE(error, "--%s applies to input pictures, and here there are none",
                          run->options.crop.width ? "crop" : "fit");
    if (!common->out_dir)
        return run_to(run, (Sequence){0}, count, common->output, FORMAT_NONE, error);
    const char *extension = plan->text_extension ? plan->text_extension : image_format_extension(generated_format(run));
    return batch_run_names(&run->arguments, plan->items ? plan->items : &run->tool->command.name, count, extension,
                           &(BatchWork){.process = process_item, .context = run}, error);
}

static bool run_filter(ImageRun *run, Error *error) {
    const Arguments *arguments = &run->arguments;
    if (arguments->common.out_dir)
        return batch_run_files(arguments, &(BatchWork){inspect_file, process_file, run}, error);
    Sequence sequence = {.paths = arguments->operand_count ? arguments->operands : (char *[]){"-"},
                         .path_count = max_int(arguments->operand_count, 1)};
    for (int i = 0; i < sequence.path_count; i++)
        if (strcmp(sequence.paths[i], "-") == 0 && isatty(STDIN_FILENO))
            return help_refuse_terminal(arguments, error);
    return run_to(run, sequence, 1, arguments->common.output, FORMAT_NONE, error);
}

static bool run_tool(ImageRun *run, Error *error) {
    const char *format = run->options.format_name;
    run->format = format ? image_format_by_extension(format) : FORMAT_NONE;
    if (format && run->format == FORMAT_NONE)
        return FAIL_USAGE(error, "--format takes one of png, jpeg, ppm, pam, webp, gif, y4m, not '%.80s'", format);
    frame_max_pixels = run->options.max_pixels;
    run->plan.reads_input = !run->tool->is_generator;
    report_progress(0, 0, NULL);
    if (run->tool->start && !run->tool->start(&run->arguments, run->params, &run->plan, error))
        return false;
    if (run->plan.operands)
        run->arguments.operands = run->plan.operands, run->arguments.operand_count = run->plan.operand_count;
    if (run->plan.answer.size > 0)
        return sink_save(run->arguments.common.output, run->plan.answer.data, run->plan.answer.size, error);
    return run->plan.reads_input ? run_filter(run, error) : run_generator(run, error);
}

int image_tool_main(const ImageTool *tool, int argc, char **argv) {
    Error error;
    ImageRun run = {.tool = tool, .params = memory_zeroed(1, tool->params_size, &error)};
    bool ok =
        run.params &&
        arguments_parse(&run.arguments, &tool->command, run.params, image_options, &run.options, argc, argv, &error) &&
        (run.arguments.answered || run_tool(&run, &error));
    if (run.plan.shared)
        (tool->stop ? tool->stop : free)(run.plan.shared);
    buffer_free(&run.plan.answer);
    arguments_free(&run.arguments);
    free(run.params);
    return report_exit(ok, &error);
}
