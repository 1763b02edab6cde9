#include "fx/attractor/storyline.h"

#include "base/log.h"
#include "base/memory.h"
#include "fx/attractor/path.h"

static AttractorParams params_at(const FrameJob *job, int frame) {
    AttractorParams params;
    job->params_at(job, frame, &params);
    return params;
}

void storyline_frame(const FrameJob *job, int frame, Portrait *portrait, System *system) {
    const Storyline *storyline = job->state;
    AttractorParams params = params_at(job, frame);
    *portrait = attractor_portrait(&params, job->dpi, job->count > 1);
    *system = storyline->path ? storyline->path[frame] : storyline->system;
}

static void describe_frame(const void *context, int frame, Portrait *portrait, System *system, const System **other) {
    const FrameJob *job = context;
    const Storyline *storyline = job->state;
    storyline_frame(job, frame, portrait, system);
    *other = storyline->dissolves && storyline->dissolves[frame].share > 0 ? &storyline->dissolves[frame].other : NULL;
}

static bool lay_sweep(const FrameJob *job, Storyline *storyline, Error *error) {
    const Family *family = storyline->system.family;
    for (int frame = 0; frame < job->count; frame++) {
        NumberList list = params_at(job, frame).params;
        System *system = &storyline->path[frame];
        *system = storyline->system;
        memcpy(system->params, list.values, (size_t)list.count * sizeof(double));
        if (family->formula == FORMULA_ICON && !system_from_params(system, family, list.values, list.count, error))
            return false;
    }
    int moved = 0;
    if (!path_bend(storyline->path, job->count, job->seed, &moved, error))
        return false;
    LOG_VERBOSE("%d of %d frames leave the straight path to stay chaotic", moved, job->count);
    return true;
}

static bool lay_morph(const FrameJob *job, Storyline *storyline, Error *error) {
    const AttractorParams *params = job->params;
    const Subjects *subjects = job->shared;
    int count = params->morph.count + 1;
    System keys[MAX_MORPHS + 1] = {storyline->system};
    for (int i = 1; i < count; i++) {
        keys[i] = subjects->morphs[i - 1];
        if (params->stabilize && !subjects_stabilize(&keys[i], job->seed, error))
            return false;
    }
    storyline->dissolves = memory_array((size_t)job->count, sizeof *storyline->dissolves, error);
    return storyline->dissolves &&
           pace_morph(storyline->path, storyline->dissolves, job->count, keys, count, job->eases, job->seed, error);
}

static bool lay_path(const FrameJob *job, Storyline *storyline, Error *error) {
    const AttractorParams *params = job->params;
    if (job->count > PATH_MAX_FRAMES)
        return FAIL_USAGE(error, "a morph or a sweep of the parameters takes at most %d frames", PATH_MAX_FRAMES);
    storyline->path = memory_array((size_t)job->count, sizeof *storyline->path, error);
    if (!storyline->path)
        return false;
    return params->morph.count ? lay_morph(job, storyline, error) : lay_sweep(job, storyline, error);
}

bool storyline_plan(const FrameJob *job, Error *error) {
    Storyline *storyline = job->state;
    AttractorParams params = params_at(job, 0);
    if (!subjects_find(job->shared, &params, job->seed, job->item, &storyline->system, error))
        return false;
    if (!attractor_check_depth(&params, &storyline->system, error))
        return false;
    Size size = attractor_portrait(&params, job->dpi, job->count > 1).size;
    if (!params.info && !frame_check_size(size.width, size.height, error))
        return false;
    bool changes = params.morph.count || storyline_sweeps_system(job->host);
    if (changes && !lay_path(job, storyline, error))
        return false;
    if (params.info || film_plan(&storyline->film, job->count, changes, describe_frame, job, error))
        return true;
    return !job->host->is_batch && subjects_blame(&storyline->system, error);
}
