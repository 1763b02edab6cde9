#include "app/image_outputs.h"

#include "app/batch/batch.h"
#include "base/maths.h"
#include "base/text.h"
#include "cli/help.h"
#include "run/feed.h"
#include "run/sequence.h"

#include <string.h>
#include <unistd.h>

static bool refuse_empty_range(const ImageRun *run, const Sequence *sequence, Error *error) {
    error_set(error, ERROR_FAILURE, "--frame-range starts at %d, but the last frame is %d", run->options.range.from,
              sequence->first_number - 1);
    if (sequence->paths.count > 0)
        error_prefix(error, "%s", source_name(sequence->paths.items[0]));
    return false;
}

// Runs a generator's items up to `end_item`, or the one sequence of a filter, into one destination.
static bool make_output(const ImageRun *run, Sequence sequence, int end_item, const char *path, const Format *format,
                        Error *error) {
    Destination destination;
    if (!destination_open(&destination, run, path, format, error))
        return false;
    bool ok = true;
    for (; ok && sequence.item < end_item; sequence.item++)
        ok = sequence_run(run, &sequence, &destination, error);
    if (ok && destination.frames == 0)
        ok = refuse_empty_range(run, &sequence, error);
    return destination_close(&destination, ok, error);
}

// NULL if the content is of no known format. *is_unreadable is also set for an empty file.
static const Format *identify_file(const char *path, bool *is_unreadable) {
    Source source;
    Error ignored;
    *is_unreadable = true;
    if (!source_open(&source, path, &ignored))
        return NULL;
    const uint8_t *bytes;
    size_t size = source_peek(&source, SIGNATURE_LONG_BYTES, &bytes);
    const Format *format = format_by_content(bytes, size);
    *is_unreadable = size == 0;
    source_close(&source);
    return format;
}

static bool has_alpha(const char *path) {
    Feed feed = {.paths = {1, &path}};
    Packet packet = {0};
    Error ignored;
    bool got = false;
    bool found = feed_read(&feed, &packet, &got, &ignored) && got && packet.info.has_alpha;
    packet_free(&packet);
    feed_close(&feed);
    return found;
}

// What a batch makes of a file; NULL to keep its format.
static const Format *batch_format(const ImageRun *run, const char *path, const Format *found) {
    if (run->format && (!found || !found->is_video || run->format->capacity == HOLDS_ANIMATION))
        return run->format;
    if (!found || !format_is_readable(found))
        return NULL;
    if (found->is_video)
        return found->written_as ? format_by_extension(found->written_as) : found;
    if (run->audio && !run->options.mute)
        return format_by_extension("mp4");
    if (!found->written_as)
        return NULL;
    const Format *stand_in = format_by_extension(found->written_as);
    return stand_in->has_alpha || !has_alpha(path) ? stand_in : format_by_extension("png");
}

static void name_output(const ImageRun *run, const char *path, const Format *found, BatchName *name) {
    const char *extension = text_extension(path);
    const Format *named = format_by_extension(extension);
    bool is_variant = named && text_lists(named->read_extensions, extension);
    const Format *format = batch_format(run, path, found);
    if (run->plan.text_extension)
        batch_name_set(name, run->plan.text_extension);
    else if (format && (format != named || is_variant))
        format_extension(format, name->extension);
    else if (found && is_variant && format_is_writable(found))
        format_extension(found, name->extension);
    name->is_stand_in = format && format != run->format && *name->extension && *extension;
}

static BatchVerdict inspect_file(void *context, const char *path, BatchName *name) {
    const ImageRun *run = context;
    bool is_unreadable;
    const Format *found = identify_file(path, &is_unreadable);
    const Format *named = format_by_extension(text_extension(path));
    name_output(run, path, found, name);
    // A file that is named like a picture and is empty is a fault to report.
    if (is_unreadable)
        found = named;
    // Raw photos and sound files can have the signatures of TIFF and of video.
    bool is_lookalike = found && named && named->is_document && (found->is_video || found->written_as);
    if (!found || found->is_document || is_lookalike)
        return BATCH_PASS_OVER;
    return found->is_video && !run->options.videos ? BATCH_PASS_OVER_VIDEO : BATCH_TAKE;
}

static bool process_file(void *context, int index, const char *input, const char *output, Error *error) {
    (void)index;
    const ImageRun *run = context;
    const Format *format = batch_format(run, input, identify_file(input, &(bool){false}));
    if (make_output(run, (Sequence){.paths = {1, &input}}, 1, output, format, error))
        return true;
    return error->kind == ERROR_USAGE && !strstr(error->text, input) && FAIL_IN(error, "%s", input);
}

static const Format *generated_format(const ImageRun *run) {
    int frames = run->options.frames == OPTION_UNSET ? run->plan.frames : run->options.frames;
    if (run->format)
        return run->format;
    if (run->audio)
        return format_by_extension("mp4");
    if (frames <= 1 && !(run->options.duration > 0))
        return image_run_default_format(run);
    const Format *gif = format_by_extension("gif");
    return format_is_installed(gif) ? gif : format_by_extension("webp");
}

static bool process_item(void *context, int index, const char *name, const char *output, Error *error) {
    if (!make_output(context, (Sequence){.item = index}, index + 1, output, generated_format(context), error))
        return FAIL_IN(error, "%s", name);
    return true;
}

static BatchVerdict inspect_subject(void *context, const char *path, BatchName *name) {
    const ImageRun *run = context;
    format_extension(generated_format(run), name->extension);
    return text_lists(run->plan.subject_extensions, text_extension(path)) ? BATCH_TAKE : BATCH_PASS_OVER;
}

static bool process_subject(void *context, int index, const char *input, const char *output, Error *error) {
    (void)index;
    ImageRun run = *(const ImageRun *)context;
    run.plan.items = (TextList){1, &input};
    return make_output(&run, (Sequence){0}, 1, output, generated_format(&run), error);
}

static bool run_generator(const ImageRun *run, Error *error) {
    const ImagePlan *plan = &run->plan;
    if (!run->common.out_dir)
        return make_output(run, (Sequence){0}, max_int(plan->items.count, 1), run->common.output, NULL, error);
    if (plan->subject_extensions) {
        BatchWork work = {.inspect = inspect_subject, .process = process_subject, .context = (void *)run};
        return batch_run_files(&run->common, run->inputs, &work, error);
    }
    char extension[FORMAT_EXTENSION_SIZE];
    format_extension(generated_format(run), extension);
    TextList names = plan->items.count > 0 ? plan->items : (TextList){1, &run->settings->command->name};
    BatchWork work = {.process = process_item, .context = (void *)run};
    return batch_run_names(&run->common, names, plan->text_extension ? plan->text_extension : extension, &work, error);
}

static bool run_filter(const ImageRun *run, Error *error) {
    static const char *const standard_input = "-";
    BatchWork work = {.inspect = inspect_file,
                      .process = process_file,
                      .context = (void *)run,
                      .backdates = image_options_keep(&run->options, KEEP_DATE)};
    if (run->common.out_dir)
        return batch_run_files(&run->common, run->inputs, &work, error);
    TextList paths = run->inputs.count > 0 ? run->inputs : (TextList){1, &standard_input};
    for (int i = 0; i < paths.count; i++)
        if (strcmp(paths.items[i], "-") == 0 && isatty(STDIN_FILENO))
            return help_refuse_terminal(run->settings->command, error);
    return make_output(run, (Sequence){.paths = paths}, 1, run->common.output, NULL, error);
}

bool image_outputs_make(ImageRun *run, Error *error) {
    if (run->has_printed)
        return true;
    if (!image_run_open_audio(run, error))
        return false;
    return run->plan.reads_input ? run_filter(run, error) : run_generator(run, error);
}
