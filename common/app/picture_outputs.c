#include "app/picture_outputs.h"

#include "app/batch/batch.h"
#include "app/batch/stamp.h"
#include "app/bent_sound.h"
#include "app/live/live_run.h"
#include "base/maths.h"
#include "base/text.h"
#include "cli/help.h"
#include "engine/fit.h"
#include "io/companions.h"
#include "media/clip_writer.h"

#include <string.h>
#include <unistd.h>

// What one output is made from: a filter's files, or a generator's subjects from one up to `end_subject`.
typedef struct {
    TextList paths;
    Subject subject;
    int end_subject;
} OutputSource;

// *frame_number counts the frames of the output's clips so far.
static bool write_clip(PictureRun *run, const OutputSource *source, Destination *destination, int *frame_number,
                       Error *error) {
    const Chain *chain = &run->chain;
    Timeline timeline;
    Clip *clip = NULL;
    if (timeline_open(&timeline, chain, run->audio, source->paths, destination, error))
        clip = run->live ? live_run_clip(run->live, &timeline, source->subject, error)
                         : run->apply(run, clip_ref(timeline.clip), source->subject, error);
    if (clip && timeline.may_change_size && destination_has_one_size(destination))
        clip = fit_clip(clip, error);
    // A stage may bring sound to a clip that had none.
    bool takes_sound = clip && clip->changes_sound && destination->output.format->copied_sound && !run->options.mute;
    bool has_sound = !takes_sound || clip_open_sound(clip, SOUND_FOR_OUTPUT, &timeline.sound, error);
    if (clip && has_sound && chain_is_for_sound(chain) && run->apply_context == NULL && !run->live)
        has_sound = bent_sound_check_video(run, &timeline, source->paths, destination, error);
    const char *subject = source->subject.name;
    SweepClock clock = {&run->settings, clip ? clip->count : 0, run->common.seed, run->options.vary, subject};
    int subjects = run->common.out_dir ? 1 : max_int(chain->plan.subjects.count, 1);
    bool ok = clip && has_sound &&
              clip_write(clip, &(WriteRules){&timeline, clock, subjects}, destination, frame_number, error);
    clip_release(clip);
    timeline_close(&timeline);
    return ok;
}

static bool make_output(PictureRun *run, OutputSource source, const char *path, const Format *format, Error *error) {
    Destination destination;
    for (int i = 0; !run->common.out_dir && i < source.paths.count; i++)
        source_note_input(source.paths.items[i]);
    if (source.paths.count > 0 && bent_sound_is_wanted(run, source.paths.items[0], path))
        return run->live ? FAIL_USAGE(error, "--live is for pictures; sound in a pipe is always treated as it comes")
                         : bent_sound_make(run, source.paths, path, error);
    if (!destination_open(&destination, &run->output, path, format, error))
        return false;
    int frame_number = 0;
    bool ok = true;
    for (; ok && source.subject.index < source.end_subject; source.subject.index++)
        ok = write_clip(run, &source, &destination, &frame_number, error);
    if (ok && destination.frames == 0) {
        ok = FAIL(error, "--frame-range starts at %d, but the last frame is %d", run->options.range.from,
                  frame_number - 1);
        if (source.paths.count > 0)
            error_prefix(error, "%s", source_name(source.paths.items[0]));
    }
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

static StreamInfo read_info(const char *path) {
    static const FileOptions options = {.unstated_seconds = 1};
    Error ignored;
    FileHeader header;
    Clip *clip = file_clip(path, &options, &ignored);
    bool is_read = clip && file_clip_header(clip, &header, &ignored);
    clip_release(clip);
    return is_read ? header.info : (StreamInfo){0};
}

// What a batch makes of a file; NULL to keep its format.
static const Format *batch_format(const PictureRun *run, const char *path, const Format *found) {
    if (run->output.format && (!found || !found->is_video || run->output.format->capacity == HOLDS_ANIMATION))
        return run->output.format;
    if (!found || !format_is_readable(found))
        return NULL;
    if (found->is_video)
        return found->written_as ? format_by_extension(found->written_as) : found;
    if (run->audio && !run->options.mute)
        return format_by_extension("mp4");
    if (!found->written_as)
        return NULL;
    if (found->has_pages && read_info(path).further.pictures > 0)
        return found;
    const Format *stand_in = format_by_extension(found->written_as);
    return stand_in->has_alpha || !read_info(path).has_alpha ? stand_in : format_by_extension("png");
}

static void name_output(const PictureRun *run, const char *path, const Format *found, BatchName *name) {
    const char *extension = text_extension(path);
    const Format *named = format_by_extension(extension);
    bool is_variant = named && text_lists(named->read_extensions, extension);
    const Format *format = batch_format(run, path, found);
    if (run->chain.plan.text_extension)
        batch_name_set(name, run->chain.plan.text_extension);
    else if (format && (format != named || is_variant))
        format_extension(format, name->extension);
    else if (found && is_variant && format_is_writable(found))
        format_extension(found, name->extension);
    name->is_stand_in = format && format != run->output.format && *name->extension && *extension;
}

// The format that a file in a folder is taken for; NULL if it is to be passed over.
static const Format *taken_format(const char *path, const Format *found, bool is_unreadable) {
    const Format *named = format_by_extension(text_extension(path));
    // A file that is named like a picture and is empty is a fault to report.
    if (is_unreadable)
        found = named;
    // Raw photos and sound files can have the signatures of TIFF and of video.
    bool is_lookalike = found && named && named->is_document && (found->is_video || found->written_as);
    return !found || found->is_document || is_lookalike ? NULL : found;
}

bool picture_outputs_is_picture(const char *path) {
    bool is_unreadable;
    const Format *found = identify_file(path, &is_unreadable);
    return taken_format(path, found, is_unreadable || !found);
}

static BatchVerdict inspect_for_sound(const PictureRun *run, const char *path, const Format *found, BatchName *name) {
    bool is_video = found && found->is_video && !bent_sound_lacks_picture(path);
    if (bent_sound_is_wanted(run, path, NULL))
        bent_sound_name(run, path, name);
    else
        name_output(run, path, found, name);
    if (is_video)
        return run->options.videos ? BATCH_TAKE : BATCH_PASS_OVER_VIDEO;
    return bent_sound_recognise(path) ? BATCH_TAKE : BATCH_PASS_OVER;
}

static BatchVerdict inspect_file(void *context, const char *path, BatchName *name) {
    const PictureRun *run = context;
    bool is_unreadable;
    const Format *found = identify_file(path, &is_unreadable);
    if (chain_is_for_sound(&run->chain))
        return inspect_for_sound(run, path, found, name);
    name_output(run, path, found, name);
    found = taken_format(path, found, is_unreadable);
    if (!found)
        return BATCH_PASS_OVER;
    return found->is_video && !run->options.videos ? BATCH_PASS_OVER_VIDEO : BATCH_TAKE;
}

static bool find_variant(void *context, const char *path, int number, const char **output) {
    const PictureRun *run = context;
    const Stage *first = run->chain.stage_count > 0 ? run->chain.stages[0] : NULL;
    if (!first || !first->setup.shared || !first->effect->find_variant)
        return false;
    return first->effect->find_variant(first->setup.shared, path, number, output);
}

static bool process_file(void *context, const BatchItem *item, Error *error) {
    PictureRun *run = context;
    const char *input = item->input;
    const Format *format = batch_format(run, input, identify_file(input, &(bool){false}));
    if (item->is_named) {
        format = format_by_extension(text_extension(item->output));
        if (!format || !format_is_writable(format))
            return FAIL(error, "%s: cannot write .%s", item->output, text_extension(item->output));
    }
    OutputSource source = {{1, &input}, .subject.index = item->variant, .end_subject = item->variant + 1};
    if (make_output(run, source, item->output, format, error))
        return true;
    return error->kind == ERROR_USAGE && !strstr(error->text, input) && FAIL_IN(error, "%s", input);
}

static const Format *generated_format(const PictureRun *run) {
    int frames = run->options.frames == OPTION_UNSET ? run->chain.plan.frames : run->options.frames;
    if (run->output.format)
        return run->output.format;
    if (run->audio)
        return format_by_extension("mp4");
    if (frames <= 1 && !(run->options.duration > 0))
        return run->output.still_format;
    const Format *gif = format_by_extension("gif");
    return format_is_installed(gif) ? gif : format_by_extension("webp");
}

static bool process_item(void *context, const BatchItem *item, Error *error) {
    OutputSource source = {.subject.index = item->index, .end_subject = item->index + 1};
    return make_output(context, source, item->output, generated_format(context), error) ||
           FAIL_IN(error, "%s", item->input);
}

static BatchVerdict inspect_subject(void *context, const char *path, BatchName *name) {
    const PictureRun *run = context;
    format_extension(generated_format(run), name->extension);
    return text_lists(run->batch_extensions, text_extension(path)) ? BATCH_TAKE : BATCH_PASS_OVER;
}

static bool process_subject(void *context, const BatchItem *item, Error *error) {
    OutputSource source = {.subject.name = item->input, .end_subject = 1};
    return make_output(context, source, item->output, generated_format(context), error);
}

static uint64_t options_key(const PictureRun *run) {
    uint64_t key = stamp_key_of_settings(0, &run->settings);
    for (int i = 0; i < run->chain.stage_count; i++)
        key = stamp_key_of_settings(key, &run->chain.stages[i]->instance.settings);
    return run->options.compare ? stamp_key_of_words(key, (TextList){1, &run->options.compare}) : key;
}

static bool run_generator(PictureRun *run, Error *error) {
    const EffectPlan *plan = &run->chain.plan;
    if (!run->common.out_dir)
        return make_output(run, (OutputSource){.end_subject = max_int(plan->subjects.count, 1)}, run->common.output,
                           NULL, error);
    if (run->batch_extensions) {
        BatchWork work = {
            .inspect = inspect_subject, .process = process_subject, .context = run, .key = options_key(run)};
        return batch_run_files(&run->common, run->chain.inputs, &work, error);
    }
    char extension[FORMAT_EXTENSION_SIZE];
    format_extension(generated_format(run), extension);
    TextList names = plan->subjects.count > 0 ? plan->subjects : (TextList){1, &run->settings.command->name};
    BatchWork work = {.process = process_item, .context = run, .key = options_key(run)};
    if (plan->subjects.count == 0)
        work.key = stamp_key_of_words(work.key, run->settings.operands);
    return batch_run_names(&run->common, names, plan->text_extension ? plan->text_extension : extension, &work, error);
}

// With no operands and no ground, the inputs are those that a file lists, and a stranger's look may have named that.
static bool check_listed_inputs(const PictureRun *run, Error *error) {
    const Chain *chain = &run->chain;
    if (run->settings.operands.count > 0 || (chain->stage_count > 0 && chain->stages[0]->ground))
        return true;
    for (int i = 0; i < chain->inputs.count; i++)
        if (!companion_admit(NULL, chain->inputs.items[i], error))
            return false;
    return true;
}

static bool run_filter(PictureRun *run, Error *error) {
    static const char *const standard_input = "-";
    BatchWork work = {.inspect = inspect_file,
                      .find_variant = find_variant,
                      .process = process_file,
                      .context = run,
                      .key = options_key(run),
                      .backdates = media_options_keep(&run->options, KEEP_DATE)};
    if (!check_listed_inputs(run, error))
        return false;
    if (run->common.out_dir)
        return batch_run_files(&run->common, run->chain.inputs, &work, error);
    TextList paths = run->chain.inputs.count > 0 ? run->chain.inputs : (TextList){1, &standard_input};
    for (int i = 0; i < paths.count; i++)
        if (strcmp(paths.items[i], "-") == 0 && isatty(STDIN_FILENO))
            return help_refuse_terminal(run->settings.command, error);
    return make_output(run, (OutputSource){paths, .end_subject = 1}, run->common.output, NULL, error);
}

static bool run_chain(PictureRun *run, Error *error) {
    if (!live_run_hears_pipe(run) && !picture_run_open_audio(run, error))
        return false;
    return run->chain.plan.reads_input ? run_filter(run, error) : run_generator(run, error);
}

static bool run_from_nothing(PictureRun *run, Error *error) {
    return make_output(run, (OutputSource){.end_subject = 1}, run->common.output, NULL, error);
}

static bool make_live_or_not(PictureRun *run, bool (*make)(PictureRun *run, Error *error), Error *error) {
    Buffer opened_files = source_end_listing();
    bool ok = live_run_check(run, error);
    if (ok && run->options.live)
        ok = (run->live = live_run_open(run, &opened_files, error));
    buffer_free(&opened_files);
    ok = ok && make(run, error);
    return run->live ? live_run_close(run->live, ok, error) : ok;
}

bool picture_outputs_make(PictureRun *run, Error *error) {
    return run->chain.has_printed || make_live_or_not(run, run_chain, error);
}

bool picture_outputs_make_from_nothing(PictureRun *run, Error *error) {
    run->chain.context.makes_own_frames = true;
    return make_live_or_not(run, run_from_nothing, error);
}
