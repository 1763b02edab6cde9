#include "run/batch.h"

#include "base/pool.h"
#include "cli/report.h"
#include "run/batch_plan.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t released = PTHREAD_COND_INITIALIZER;
static double reserved_bytes;

void batch_reserve(double bytes) {
    pthread_mutex_lock(&lock);
    while (reserved_bytes > 0 && reserved_bytes + bytes > WORK_BUDGET_BYTES)
        pthread_cond_wait(&released, &lock);
    reserved_bytes += bytes;
    pthread_mutex_unlock(&lock);
}

void batch_release(double bytes) {
    pthread_mutex_lock(&lock);
    reserved_bytes -= bytes;
    pthread_cond_broadcast(&released);
    pthread_mutex_unlock(&lock);
}

static bool make_folders_for(const char *file, Error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file);
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            return FAIL(error, "%s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

static bool is_up_to_date(const BatchItem *item) {
    struct stat output;
    return stat(item->output, &output) == 0 &&
           (output.st_mtim.tv_sec != item->modified.tv_sec ? output.st_mtim.tv_sec > item->modified.tv_sec
                                                           : output.st_mtim.tv_nsec >= item->modified.tv_nsec);
}

typedef struct {
    const BatchPlan *plan;
    atomic_int done, failures;
} Progress;

static void run_item(void *context, int index) {
    Progress *progress = context;
    const BatchPlan *plan = progress->plan;
    const BatchItem *item = &batch_plan_items(plan)[index];
    Error error;
    if (plan->options->update && is_up_to_date(item)) {
        REPORT_VERBOSE("%s is up to date", item->output);
    } else if (make_folders_for(item->output, &error) &&
               plan->work->process(plan->work->context, index, item->input, item->output, &error)) {
        REPORT_VERBOSE("%s -> %s", item->input, item->output);
    } else {
        report("%s", error.text);
        progress->failures++;
    }
    report_progress(++progress->done, batch_plan_count(plan), "files");
}

// Frees the plan, and runs it first if it was made whole.
static bool run_plan(BatchPlan *plan, bool planned, Error *error) {
    Progress progress = {.plan = plan, .failures = plan->failures};
    bool ok = planned && batch_plan_check(plan, error);
    if (ok) {
        report_progress(0, 0, NULL);
        pool_for(batch_plan_count(plan), run_item, &progress);
        ok = progress.failures == 0;
        error->kind = ERROR_SILENT;
    }
    batch_plan_free(plan);
    return ok;
}

bool batch_run_files(const Arguments *arguments, const BatchWork *work, Error *error) {
    BatchPlan plan = {.options = &arguments->common, .work = work};
    bool ok = arguments->operand_count > 0 || FAIL_USAGE(error, "-d needs files or folders to work on");
    for (int i = 0; ok && i < arguments->operand_count; i++)
        ok = batch_plan_add_operand(&plan, arguments->operands[i], error);
    if (ok && batch_plan_count(&plan) == 0 && plan.failures == 0)
        report("found no files to work on%s", arguments->common.recursive ? "" : "; -r looks in subfolders");
    return run_plan(&plan, ok, error);
}

bool batch_run_names(const Arguments *arguments, const char *const *names, int count, const char *extension,
                     const BatchWork *work, Error *error) {
    BatchPlan plan = {.options = &arguments->common, .work = work};
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = batch_plan_add_name(&plan, names[i], extension, error);
    return run_plan(&plan, ok, error);
}
