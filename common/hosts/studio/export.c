#include "hosts/studio/export.h"

#include "app/picture_outputs.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "hosts/studio/files.h"
#include "hosts/studio/notes.h"
#include "hosts/studio/sample.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_STEM_BYTES = 200, RANGE_SIZE = 32 };

typedef enum { EXPORT_NONE, EXPORT_RUNNING, EXPORT_DONE, EXPORT_FAILED } ExportState;

struct StudioExport {
    pthread_mutex_t lock; // held by each call
    pthread_t thread;
    bool has_thread;
    char path[PATH_MAX];
    StudioRun *run;
    atomic_bool is_cancelled;
    _Atomic ExportState state; // the thread has the next two until it leaves EXPORT_RUNNING
    StudioFault fault;
    json_t *notes;
};

// Only an export reports progress.
static _Atomic double frames_done, frames_in_all;

static void note_progress(double done, double total, const char *unit) {
    (void)unit;
    frames_done = done;
    frames_in_all = total;
}

StudioExport *studio_export_new(Error *error) {
    StudioExport *export = memory_zeroed(1, sizeof *export, error);
    if (export)
        pthread_mutex_init(&export->lock, NULL);
    log_handler.progress = note_progress;
    log_handler.progress_end = NULL;
    return export;
}

static void stop(StudioExport *export) {
    export->is_cancelled = true;
    if (export->has_thread)
        pthread_join(export->thread, NULL);
    if (*export->path)
        unlink(export->path);
    json_decref(export->notes);
    export->notes = NULL;
    export->has_thread = false;
    export->is_cancelled = false;
    export->state = EXPORT_NONE;
}

void studio_export_free(StudioExport *export) {
    if (export)
        stop(export);
    free(export);
}

typedef struct {
    char extension[FORMAT_EXTENSION_SIZE];
    char name[NAME_MAX + 1];
    char range[RANGE_SIZE]; // of one frame, or ""
} ExportedFile;

// A percent sign could ask for numbered files.
static void name_after(const char *source, ExportedFile *file) {
    const char *stem = text_base_name(source);
    stem += strspn(stem, "-.");
    int length = min_int((int)text_stem_length(stem), LONGEST_STEM_BYTES);
    while (length > 0 && (stem[length] & 0xc0) == 0x80)
        length--;
    snprintf(file->name, sizeof file->name, "%.*s-bent.%s", length, length > 0 ? stem : "", file->extension);
    for (char *percent; (percent = strchr(file->name, '%'));)
        *percent = '_';
}

static bool read_output(const json_t *request, ExportedFile *file, Error *error) {
    const json_t *output = json_object_get(request, "output");
    const Format *format = format_by_extension(studio_json_string(output, "format"));
    if (!format || !format_is_writable(format))
        return FAIL_USAGE(error, "'%.20s' cannot be written", studio_json_string(output, "format"));
    *file = (ExportedFile){0};
    format_extension(format, file->extension);
    name_after(studio_json_string(json_object_get(request, "project"), "source"), file);
    int frame = (int)studio_json_number(output, "frame", -1, INT_MAX - 2);
    if (frame >= 0)
        snprintf(file->range, sizeof file->range, "%d:%d", frame, frame + 1);
    return true;
}

static bool write_command(const Studio *studio, const json_t *project, const ExportedFile *file, Buffer *line,
                          StudioFault *fault) {
    Error *error = &fault->error;
    StudioCommand command = {0};
    bool ok = studio_command_make(&command, project, (StudioWording){FILES_BY_NAME, 1}, NULL, fault);
    if (ok && studio->has_sample && strcmp(studio_json_string(project, "source"), STUDIO_SAMPLE_NAME) == 0)
        ok = buffer_printf(line, error, STUDIO_SAMPLE_COMMAND " &&");
    ok = ok && studio_command_write(&command, line, error);
    if (ok && *file->range)
        ok = buffer_printf(line, error, " --frame-range %s", file->range);
    studio_command_free(&command);
    return ok && buffer_printf(line, error, " -o") && studio_quote_for_shell(line, file->name, error);
}

bool studio_call_command(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    const json_t *project = json_object_get(request, "project");
    ExportedFile file;
    Buffer line = {0};
    bool ok = read_output(request, &file, &fault->error) && write_command(studio, project, &file, &line, fault) &&
              studio_json_write(json_pack("{so ss}", "command", studio_json_text((char *)line.data), "name", file.name),
                                &reply->body, &fault->error);
    buffer_free(&line);
    if (!ok)
        return false;
    pthread_mutex_lock(&studio->lock);
    json_decref(studio->project);
    studio->project = json_deep_copy(project);
    pthread_mutex_unlock(&studio->lock);
    return true;
}

typedef struct {
    Clip clip;
    const StudioExport *export;
} CancellingClip;

static bool describe_unless_cancelled(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (((CancellingClip *)clip)->export->is_cancelled)
        return FAIL(error, "cancelled");
    return clip_describe(clip->input, index, info, exists, error);
}

static Clip *cancelling_clip(Clip *input, const StudioExport *export, Error *error) {
    static const ClipKind kind = {describe_unless_cancelled};
    CancellingClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (self)
        self->export = export;
    return self ? &self->clip : NULL;
}

static _Thread_local const StudioExport *own_export;

// A stage that keeps its frames asks for no more of its input, so the result is watched too.
static Clip *apply_until_cancelled(PictureRun *run, Clip *input, Subject subject, Error *error) {
    Clip *result = chain_clip(&run->chain, cancelling_clip(input, own_export, error), subject, error);
    return cancelling_clip(result, own_export, error);
}

static void *run_export(void *context) {
    StudioExport *export = context;
    own_export = export;
    studio_notes_gather();
    bool ok = studio_run_open(export->run, &export->fault);
    export->run->run->apply = apply_until_cancelled;
    ok = ok && picture_outputs_make(export->run->run, &export->fault.error);
    studio_run_release(export->run);
    export->notes = studio_notes_take();
    export->state = ok ? EXPORT_DONE : EXPORT_FAILED;
    return NULL;
}

static bool start(StudioExport *export, const json_t *request, StudioFault *fault) {
    const json_t *project = json_object_get(request, "project");
    ExportedFile file;
    stop(export);
    if (!read_output(request, &file, &fault->error))
        return false;
    studio_files_result_path(file.name, export->path);
    const char *const more[] = {"-o", export->path, *file.range ? "--frame-range" : NULL, file.range, NULL};
    export->run = studio_run_load(project, (StudioWording){FILES_BY_PATH, 1}, NULL, more, fault);
    if (!export->run)
        return false;
    note_progress(0, 0, NULL);
    export->fault.stage = -1;
    export->state = EXPORT_RUNNING;
    export->has_thread = pthread_create(&export->thread, NULL, run_export, export) == 0;
    if (export->has_thread)
        return true;
    export->state = EXPORT_NONE;
    studio_run_release(export->run);
    return FAIL(&fault->error, "cannot start a thread");
}

bool studio_call_export(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    pthread_mutex_lock(&studio->export->lock);
    bool ok = start(studio->export, request, fault);
    pthread_mutex_unlock(&studio->export->lock);
    return ok && studio_call_progress(studio, request, reply, fault);
}

bool studio_call_progress(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)request;
    static const char *const names[] = {"none", "running", "done"};
    StudioExport *export = studio->export;
    json_t *progress = NULL;
    pthread_mutex_lock(&export->lock);
    ExportState state = export->state;
    if (state == EXPORT_FAILED)
        *fault = export->fault;
    else
        progress =
            json_pack("{ss so sf sf so}", "state", names[state], "name", studio_json_text(text_base_name(export->path)),
                      "done", frames_done, "total", frames_in_all, "notes",
                      state == EXPORT_DONE ? json_deep_copy(export->notes) : json_array());
    pthread_mutex_unlock(&export->lock);
    return state != EXPORT_FAILED && studio_json_write(progress, &reply->body, &fault->error);
}

bool studio_call_cancel(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    pthread_mutex_lock(&studio->export->lock);
    stop(studio->export);
    pthread_mutex_unlock(&studio->export->lock);
    return studio_call_progress(studio, request, reply, fault);
}

bool studio_call_download(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)request;
    StudioExport *export = studio->export;
    pthread_mutex_lock(&export->lock);
    reply->file = export->state == EXPORT_DONE ? open(export->path, O_RDONLY | O_CLOEXEC) : -1;
    pthread_mutex_unlock(&export->lock);
    reply->media_type = "application/octet-stream";
    return reply->file >= 0 || FAIL(&fault->error, "nothing has been exported");
}
