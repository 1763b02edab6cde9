#include "app/batch/batch.h"

#include "app/batch/stamp.h"
#include "base/log.h"
#include "base/pool.h"
#include "cli/report.h"
#include "io/sink.h"
#include "io/source.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool is_up_to_date(const BatchPlan *plan, const BatchItem *item) {
    struct stat output;
    if (stat(item->output, &output) != 0)
        return false;
    int64_t written = source_nanoseconds(plan->work->backdates ? output.st_ctim : output.st_mtim);
    return written >= item->modified && written >= plan->shared_modified &&
           stamp_holds(item->output, plan->work->key, item->input, written);
}

typedef struct {
    const BatchPlan *plan;
    atomic_int done, failures;
    atomic_bool has_stopped;
} Progress;

// After a fault that every other file would meet too, the batch stops.
static void note_failure(Progress *progress, Error *error) {
    bool stops = error->cause == CAUSE_FULL_DISK || access(progress->plan->options->out_dir, W_OK) != 0;
    progress->failures++;
    if (!stops || !atomic_exchange(&progress->has_stopped, true))
        report_error(error);
}

static void run_item(void *context, int index) {
    Progress *progress = context;
    const BatchPlan *plan = progress->plan;
    const BatchItem *item = &plan->items[index];
    Error error;
    if (progress->has_stopped)
        return;
    if (plan->options->update && is_up_to_date(plan, item)) {
        LOG_VERBOSE("%s is up to date", item->output);
    } else if (sink_make_folders(item->output, &error) && plan->work->process(plan->work->context, item, &error)) {
        stamp_write(item->output, plan->work->key, item->input);
        LOG_VERBOSE("%s -> %s", item->input, item->output);
    } else {
        note_failure(progress, &error);
    }
    log_progress(++progress->done, plan->count, "files");
}

static bool rehearse_item(void *context, int index, Error *error) {
    const BatchPlan *plan = context;
    const BatchItem *item = &plan->items[index];
    return (plan->options->update && is_up_to_date(plan, item)) ||
           plan->work->rehearse(plan->work->context, item, error);
}

static bool run_plan(BatchPlan *plan, Error *error) {
    if (!batch_plan_check(plan, error) || (plan->work->rehearse && !pool_try(plan->count, rehearse_item, plan, error)))
        return false;
    Progress progress = {.plan = plan, .failures = plan->failures};
    log_progress(0, 0, NULL);
    pool_for(plan->count, run_item, &progress);
    if (progress.failures > 0)
        error_set(error, ERROR_SILENT, "some files failed");
    return progress.failures == 0;
}

bool batch_run_files(const CommonOptions *options, TextList operands, const BatchWork *work, Error *error) {
    if (operands.count == 0)
        return FAIL_USAGE(error, "-d needs files or folders to work on");
    BatchPlan plan = {.options = options, .work = work, .shared_modified = source_newest_input()};
    bool ok = false;
    for (int i = 0; i < operands.count; i++)
        if (!batch_plan_add_operand(&plan, operands.items[i], error))
            goto done;
    if (!batch_plan_part_stand_ins(&plan, error))
        goto done;
    if (plan.videos > 0)
        log_note("passed over %d video%s; --videos converts them too", plan.videos, plan.videos > 1 ? "s" : "");
    else if (plan.count == 0 && plan.failures == 0)
        log_note("found no files to work on%s", options->recursive ? "" : "; -r looks in subfolders");
    ok = run_plan(&plan, error);
done:
    batch_plan_free(&plan);
    return ok;
}

bool batch_run_names(const CommonOptions *options, TextList names, const char *extension, const BatchWork *work,
                     Error *error) {
    BatchPlan plan = {.options = options, .work = work, .shared_modified = source_newest_input()};
    bool ok = false;
    for (int i = 0; i < names.count; i++)
        if (!batch_plan_add_name(&plan, names.items[i], extension, error))
            goto done;
    ok = run_plan(&plan, error);
done:
    batch_plan_free(&plan);
    return ok;
}
