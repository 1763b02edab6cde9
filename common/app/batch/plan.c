#include "app/batch/plan.h"

#include "base/array.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "codec/file_kind.h"
#include "io/source.h"
#include "io/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *separator_after(const char *folder) {
    return !*folder || folder[strlen(folder) - 1] == '/' ? "" : "/";
}

void batch_name_set(BatchName *name, const char *extension) {
    snprintf(name->extension, sizeof name->extension, "%s", extension);
}

// The output is DIR, then `stem_length` bytes of `name`, then the extension if there is one.
static BatchItem *add_item(BatchPlan *plan, const char *input, const char *name, size_t stem_length,
                           const char *extension, Error *error) {
    const char *folder = plan->options->out_dir;
    BatchItem *item = ARRAY_PUSH(plan->items, plan->count, error);
    if (!item)
        return NULL;
    item->index = plan->count - 1;
    item->input = strdup(input);
    if (asprintf(&item->output, "%s%s%.*s%s%s", folder, separator_after(folder), (int)stem_length, name,
                 *extension ? "." : "", extension) < 0)
        item->output = NULL;
    if (item->input && item->output)
        return item;
    error_set(error, ERROR_FAILURE, "out of memory");
    return NULL;
}

bool batch_plan_add_name(BatchPlan *plan, const char *name, const char *extension, Error *error) {
    BatchItem *item = add_item(plan, name, name, strlen(name), extension, error);
    if (!item)
        return false;
    for (char *at = item->output + strlen(item->output) - strlen(extension) - 1 - strlen(name); (at = strchr(at, '/'));)
        *at = '_';
    return true;
}

// The batch goes on, and fails in the end.
static bool note_failure(BatchPlan *plan, const char *path, const char *cause) {
    log_note("%s: %s", path, cause);
    plan->failures++;
    return true;
}

// A variant with no name of its own has its file's, with -2, -3 and so on after the first.
static BatchItem *add_variant(BatchPlan *plan, const char *path, const char *relative, const BatchName *name,
                              int number, const char *own_name, Error *error) {
    const char *extension = *name->extension ? name->extension : text_extension(relative);
    if (own_name)
        return add_item(plan, path, own_name, strlen(own_name),
                        file_kind_is_named(text_extension(own_name)) ? "" : extension, error);
    if (number == 0 && !*name->extension)
        return add_item(plan, path, relative, strlen(relative), "", error);
    char stem[PATH_MAX + 16];
    int length = snprintf(stem, PATH_MAX, "%.*s", (int)text_stem_length(relative), relative);
    if (number > 0 && length < PATH_MAX)
        snprintf(stem + length, sizeof stem - (size_t)length, "-%d", number + 1);
    return add_item(plan, path, stem, strlen(stem), extension, error);
}

// `relative` is the end of `path` that the output keeps.
static bool add_file(BatchPlan *plan, const char *path, const char *relative, const struct stat *status, bool named,
                     Error *error) {
    BatchName name = {0};
    if (access(path, R_OK) != 0)
        return note_failure(plan, path, strerror(errno));
    BatchVerdict verdict = plan->work->inspect(plan->work->context, path, &name);
    if (verdict != BATCH_TAKE && !named) {
        plan->videos += verdict == BATCH_PASS_OVER_VIDEO;
        return true;
    }
    char renamed[PATH_MAX + sizeof name.stem + sizeof name.extension];
    if (*name.stem) {
        snprintf(renamed, sizeof renamed, "%.*s%s.%s", (int)(text_base_name(relative) - relative), relative, name.stem,
                 name.extension);
        relative = renamed;
    }
    const BatchWork *work = plan->work;
    for (int number = 0;; number++) {
        const char *own_name = NULL;
        bool exists = work->find_variant && work->find_variant(work->context, path, number, &own_name);
        if (!exists && number > 0)
            return true;
        BatchItem *item = add_variant(plan, path, relative, &name, number, own_name, error);
        if (!item)
            return false;
        item->variant = number;
        item->is_named = own_name;
        item->device = status->st_dev;
        item->inode = status->st_ino;
        item->modified = source_nanoseconds(status->st_mtim);
        if (name.is_stand_in && !own_name)
            item->stem_end = text_stem_length(item->output);
    }
}

static bool is_output_folder(const BatchPlan *plan, const struct stat *status) {
    struct stat output;
    return stat(plan->options->out_dir, &output) == 0 && output.st_dev == status->st_dev &&
           output.st_ino == status->st_ino;
}

static int is_child(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

static bool add_folder(BatchPlan *plan, const char *folder, size_t root_length, Error *error);

// Links to files count; links to folders are not followed, as they can form a loop.
static bool add_entry(BatchPlan *plan, const char *path, size_t root_length, Error *error) {
    struct stat status;
    if (temporary_is_ours(path))
        return true;
    if (stat(path, &status) != 0)
        return note_failure(plan, path, errno == ENOENT ? "a link to a file that is not there" : strerror(errno));
    if (S_ISREG(status.st_mode))
        return add_file(plan, path, path + root_length, &status, false, error);
    if (plan->options->recursive && lstat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
        !is_output_folder(plan, &status))
        return add_folder(plan, path, root_length, error);
    return true;
}

static bool add_folder(BatchPlan *plan, const char *folder, size_t root_length, Error *error) {
    struct dirent **entries;
    int count = scandir(folder, &entries, is_child, alphasort);
    if (count < 0)
        return note_failure(plan, folder, strerror(errno));
    Buffer path = {0};
    bool ok = true;
    for (int i = 0; ok && i < count; i++) {
        path.size = 0;
        ok = buffer_printf(&path, error, "%s%s%s", folder, separator_after(folder), entries[i]->d_name) &&
             add_entry(plan, (const char *)path.data, root_length, error);
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free(entries);
    buffer_free(&path);
    return ok;
}

bool batch_plan_add_operand(BatchPlan *plan, const char *path, Error *error) {
    struct stat status;
    if (strcmp(path, "-") == 0)
        return FAIL_USAGE(error, "-d takes files and folders, not standard input");
    if (stat(path, &status) != 0)
        return note_failure(plan, path, strerror(errno));
    if (S_ISDIR(status.st_mode))
        return add_folder(plan, path, strlen(path) + strlen(separator_after(path)), error);
    if (!S_ISREG(status.st_mode))
        return note_failure(plan, path, "-d takes only files and folders");
    return add_file(plan, path, text_base_name(path), &status, true, error);
}

static int by_output(const void *a, const void *b) {
    return strcmp(((const BatchItem *)a)->output, ((const BatchItem *)b)->output);
}

static int by_folded_output(const void *a, const void *b) {
    return strcasecmp((*(BatchItem *const *)a)->output, (*(BatchItem *const *)b)->output);
}

static bool keep_both_extensions(BatchItem *item, Error *error) {
    char *output;
    if (asprintf(&output, "%.*s.%s%s", (int)item->stem_end, item->output, text_extension(item->input),
                 item->output + item->stem_end) < 0)
        return FAIL(error, "out of memory");
    free(item->output);
    item->output = output;
    return true;
}

// Names that differ only in case count as one, since they do on phones' cards.
bool batch_plan_part_stand_ins(BatchPlan *plan, Error *error) {
    if (plan->count == 0)
        return true;
    BatchItem **sorted = memory_array((size_t)plan->count, sizeof(BatchItem *), error);
    if (!sorted)
        return false;
    for (int i = 0; i < plan->count; i++)
        sorted[i] = &plan->items[i];
    qsort(sorted, (size_t)plan->count, sizeof(BatchItem *), by_folded_output);
    bool ok = true;
    bool shares_with_last = false;
    for (int i = 0; ok && i < plan->count; i++) {
        bool shares_with_next = i + 1 < plan->count && by_folded_output(&sorted[i], &sorted[i + 1]) == 0;
        if (sorted[i]->stem_end > 0 && (shares_with_last || shares_with_next))
            ok = keep_both_extensions(sorted[i], error);
        shares_with_last = shares_with_next;
    }
    free(sorted);
    return ok;
}

static int by_identity(const void *a, const void *b) {
    const BatchItem *p = a, *q = b;
    return p->device != q->device ? (p->device < q->device ? -1 : 1) : (p->inode > q->inode) - (p->inode < q->inode);
}

static bool check_sorted(BatchItem *items, size_t count, Error *error) {
    qsort(items, count, sizeof *items, by_output);
    for (size_t i = 1; i < count; i++)
        if (by_output(&items[i - 1], &items[i]) == 0)
            return FAIL(error, "%s and %s would both be written to %s", items[i - 1].input, items[i].input,
                        items[i].output);
    qsort(items, count, sizeof *items, by_identity);
    for (size_t i = 0; i < count; i++) {
        struct stat status;
        if (stat(items[i].output, &status) != 0)
            continue;
        const BatchItem *input = bsearch(&(BatchItem){.device = status.st_dev, .inode = status.st_ino}, items, count,
                                         sizeof *items, by_identity);
        if (input)
            return FAIL(error, "%s would overwrite the input %s; choose another folder", items[i].output, input->input);
    }
    return true;
}

bool batch_plan_check(const BatchPlan *plan, Error *error) {
    if (plan->count == 0)
        return true;
    BatchItem *copy = memory_array((size_t)plan->count, sizeof *copy, error);
    if (!copy)
        return false;
    memcpy(copy, plan->items, (size_t)plan->count * sizeof *copy);
    bool ok = check_sorted(copy, (size_t)plan->count, error);
    free(copy);
    return ok;
}

void batch_plan_free(BatchPlan *plan) {
    for (int i = 0; i < plan->count; i++) {
        free(plan->items[i].input);
        free(plan->items[i].output);
    }
    free(plan->items);
}
