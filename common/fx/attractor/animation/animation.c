#include "fx/attractor/animation/animation.h"

#include "base/log.h"
#include "base/memory.h"
#include "fx/attractor/animation/path.h"

static AttractorParams params_at(const FrameJob *job, int frame) {
    AttractorParams params;
    job->params_at(job, frame, &params);
    return params;
}

void animation_frame(const FrameJob *job, int frame, AttractorPicture *picture, System *system) {
    const AttractorAnimation *animation = job->state;
    AttractorParams params = params_at(job, frame);
    *picture = attractor_picture(&params, job->count != 1);
    *system = animation->path ? animation->path[frame] : animation->system;
}

static void describe_frame(const void *context, int frame, AttractorPicture *picture, System *system,
                           const System **other) {
    const FrameJob *job = context;
    const AttractorAnimation *animation = job->state;
    animation_frame(job, frame, picture, system);
    *other = animation->dissolves && animation->dissolves[frame].share > 0 ? &animation->dissolves[frame].other : NULL;
}

static bool lay_sweep(const FrameJob *job, AttractorAnimation *animation, Error *error) {
    const Family *family = animation->system.family;
    for (int frame = 0; frame < job->count; frame++) {
        NumberList list = params_at(job, frame).params;
        System *system = &animation->path[frame];
        *system = animation->system;
        memcpy(system->params, list.values, (size_t)list.count * sizeof(double));
        if (family->formula == FORMULA_ICON && !system_from_params(system, family, list.values, list.count, error))
            return false;
    }
    int moved = 0;
    if (!path_bend(animation->path, job->count, job->seed, &moved, error))
        return false;
    LOG_VERBOSE("%d of %d frames leave the straight path to stay chaotic", moved, job->count);
    return true;
}

static bool lay_morph(const FrameJob *job, AttractorAnimation *animation, Error *error) {
    const AttractorParams *params = job->params;
    const Subjects *subjects = job->shared;
    int count = params->morph.count + 1;
    System keys[MAX_MORPHS + 1] = {animation->system};
    for (int i = 1; i < count; i++) {
        keys[i] = subjects->morphs[i - 1];
        if (params->stabilize && !subjects_stabilize(&keys[i], job->seed, error))
            return false;
    }
    animation->dissolves = memory_array((size_t)job->count, sizeof *animation->dissolves, error);
    return animation->dissolves && morph_plan(animation->path, animation->dissolves, job->count, keys, count,
                                              job->common.ease == EASE_SMOOTH, job->seed, error);
}

static bool lay_path(const FrameJob *job, AttractorAnimation *animation, Error *error) {
    const AttractorParams *params = job->params;
    if (job->count > PATH_MAX_FRAMES)
        return FAIL_USAGE(error, "a morph or a sweep of the parameters takes at most %d frames", PATH_MAX_FRAMES);
    animation->path = memory_array((size_t)job->count, sizeof *animation->path, error);
    if (!animation->path)
        return false;
    return params->morph.count ? lay_morph(job, animation, error) : lay_sweep(job, animation, error);
}

bool animation_plan(const FrameJob *job, Error *error) {
    AttractorAnimation *animation = job->state;
    AttractorParams params = params_at(job, 0);
    if (!subjects_find(job->shared, &params, job->seed, job->subject, &animation->system, error))
        return false;
    if (!attractor_check_depth(&params, &animation->system, error))
        return false;
    Size size = attractor_picture(&params, job->count != 1).size;
    if (!params.info && !frame_check_size(size.width, size.height, error))
        return false;
    bool changes = params.morph.count || animation_sweeps_system(job->host);
    if (changes && !lay_path(job, animation, error))
        return false;
    if (params.info || framing_plan(&animation->framings, max_int(job->count, 1), changes, describe_frame, job, error))
        return true;
    return !job->host->is_batch && subjects_blame(&animation->system, error);
}
