#include "app/edit/sources.h"

#include "app/batch/plan.h"
#include "app/picture_outputs.h"
#include "base/array.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/text.h"
#include "image/resample.h"
#include "io/source.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Clips get about this many samples for each shot, and no more than one in so many seconds.
static const double SAMPLES_FOR_A_SHOT = 2, LEAST_SPACING = 1.5, MOST_SPACING = 20;

static const double LONGEST_LIVE_PHOTO = 4.5;
static const Size MOST_SIZE = {1920, 1080};
static const double MOST_RATE = 30.5;

typedef struct {
    const char *folder;
    const char *const *except;
} Listing;

static BatchVerdict inspect(void *context, const char *path, BatchName *name) {
    (void)name;
    const Listing *listing = context;
    const char *below = path + strlen(listing->folder);
    if (*below == '.' || strstr(below, "/."))
        return BATCH_PASS_OVER;
    for (int i = 0; i < 2; i++)
        if (listing->except[i] && source_is_file(path, listing->except[i]))
            return BATCH_PASS_OVER;
    return picture_outputs_is_picture(path) ? BATCH_TAKE : BATCH_PASS_OVER;
}

bool sources_list(Sources *sources, TextList operands, const char *const except[2], Error *error) {
    Listing listing = {.except = except};
    BatchPlan plan = {&(CommonOptions){.out_dir = "", .recursive = true}, &(BatchWork){inspect, .context = &listing}};
    bool ok = true;
    for (int i = 0; ok && i < operands.count; i++) {
        listing.folder = operands.items[i];
        ok = strcmp(listing.folder, "-") == 0 ? FAIL_USAGE(error, "footage is files and folders, not standard input")
                                              : batch_plan_add_operand(&plan, listing.folder, error);
    }
    for (BatchItem *item = plan.items; ok && item < plan.items + plan.count; item++) {
        Footage *footage = ARRAY_PUSH(sources->items, sources->count, error);
        ok = footage;
        if (!ok)
            break;
        *footage = (Footage){item->input, item->modified / 1000000000};
        item->input = NULL;
    }
    batch_plan_free(&plan);
    return ok;
}

typedef struct {
    Sources *sources;
    double spacing;
    char **faults; // for each, to be told in order
    atomic_int done;
} SurveyJob;

static void probe_one(void *context, int index) {
    Sources *sources = context;
    const Format *named = format_by_extension(text_extension(sources->items[index].path));
    if (!named || named->is_video)
        footage_probe(&sources->items[index], sources->reading);
}

static void survey_one(void *context, int index) {
    SurveyJob *job = context;
    Error error;
    if (!footage_survey(&job->sources->items[index], job->sources->reading, job->spacing, &error))
        job->faults[index] = strdup(error.text);
    log_progress(++job->done, job->sources->count, "files");
}

static bool is_live_photos_clip(const Sources *sources, const Footage *clip) {
    size_t stem = text_stem_length(clip->path);
    for (int i = 0; clip->is_video && clip->seconds <= LONGEST_LIVE_PHOTO && i < sources->count; i++) {
        const Footage *photo = &sources->items[i];
        if (photo->is_read && photo->is_photo && text_stem_length(photo->path) == stem &&
            strncasecmp(photo->path, clip->path, stem) == 0)
            return true;
    }
    return false;
}

bool sources_survey(Sources *sources, int shots, Error *error) {
    SurveyJob job = {sources, .faults = calloc((size_t)sources->count + 1, sizeof(char *))};
    if (!job.faults)
        return FAIL(error, "out of memory");
    pool_for(sources->count, probe_one, sources);
    double seconds = 0;
    for (int i = 0; i < sources->count; i++)
        seconds += sources->items[i].seconds;
    job.spacing = clamp(seconds / (SAMPLES_FOR_A_SHOT * shots), LEAST_SPACING, MOST_SPACING);
    log_progress(0, sources->count, "files");
    pool_for(sources->count, survey_one, &job);
    log_progress_end();
    for (int i = 0; i < sources->count; i++) {
        if (job.faults[i])
            log_note("warning: %s; it is left out", job.faults[i]);
        free(job.faults[i]);
        sources->items[i].is_read &= !is_live_photos_clip(sources, &sources->items[i]);
    }
    free((void *)job.faults);
    int kept = 0;
    for (int i = 0; i < sources->count; i++) {
        if (sources->items[i].is_read)
            sources->items[kept++] = sources->items[i];
        else
            footage_free(&sources->items[i]);
    }
    sources->count = kept;
    return kept > 0 || FAIL(error, "there is no photo or clip to use");
}

static int by_date(const void *a, const void *b) {
    const Footage *first = a, *second = b;
    return first->moment != second->moment ? (first->moment > second->moment ? 1 : -1)
                                           : strcmp(first->path, second->path);
}

void sources_sort_by_date(Sources *sources) {
    qsort(sources->items, (size_t)sources->count, sizeof *sources->items, by_date);
}

static Size capped_size(Size size) {
    size = resample_fit_size(size, size.width >= size.height ? MOST_SIZE : (Size){MOST_SIZE.height, MOST_SIZE.width});
    return (Size){max_int(size.width & ~1, 2), max_int(size.height & ~1, 2)};
}

// Between sizes that are as common, the commoner shape wins, then a clip's, and then the larger.
Size sources_usual_size(const Sources *sources) {
    Size best = {0};
    double most = 0;
    for (const Footage *one = sources->items; one < sources->items + sources->count; one++) {
        Size size = capped_size(one->size);
        double score = size_area(size) * 1e-13 + (one->is_photo ? 0 : 1e-6);
        for (const Footage *other = sources->items; other < sources->items + sources->count; other++)
            score += size_equal(capped_size(other->size), size) + 1e-4 * resample_same_shape(other->size, size);
        best = score > most ? size : best;
        most = fmax(most, score);
    }
    return best;
}

// A phone's uneven rate is the nearest usual one, and a fast one is halved.
static Ratio usual_rate(Ratio own) {
    static const Ratio usual[] = {{30, 1}, {30000, 1001}, {25, 1}, {24, 1}, {24000, 1001}};
    double rate = own.numerator > 0 ? (double)own.numerator / own.denominator : 30;
    while (rate > MOST_RATE * 1.5)
        rate /= 2;
    Ratio best = usual[0];
    for (int i = 0; rate > 23 && i < COUNT_OF(usual); i++)
        if (fabs((double)usual[i].numerator / usual[i].denominator - rate) <
            fabs((double)best.numerator / best.denominator - rate))
            best = usual[i];
    return best;
}

Ratio sources_usual_rate(const Sources *sources) {
    Ratio best = usual_rate((Ratio){0});
    int most = 0;
    for (const Footage *one = sources->items; one < sources->items + sources->count; one++) {
        Ratio rate = usual_rate(one->rate);
        int count = 0;
        for (const Footage *other = sources->items; one->is_video && other < sources->items + sources->count; other++)
            count += other->is_video && usual_rate(other->rate).numerator == rate.numerator;
        best = count > most ? rate : best;
        most = max_int(most, count);
    }
    return best;
}

void sources_free(Sources *sources) {
    for (int i = 0; i < sources->count; i++)
        footage_free(&sources->items[i]);
    free(sources->items);
}
