#include "engine/stage_render.h"

#include "base/memory.h"
#include "image/resample.h"

// A rough figure for a frame in flight: its input, its output, the encoded form and the effect's scratch.
enum { WORK_BYTES_PER_PIXEL = 16 };

StateHistory *state_history_new(State *state, Error *error) {
    StateHistory *history = memory_array(1, sizeof *history, error);
    if (history)
        *history = (StateHistory){1, state_ref(state), -1};
    return history;
}

void state_history_release(StateHistory *history) {
    if (!history || --history->users > 0)
        return;
    state_release(history->state);
    free(history);
}

bool stage_render_foresee(const StageUse *use, FrameInfo *info, double *bytes, Error *error) {
    const Effect *effect = use->stage->effect;
    void *params = memory_array(1, effect->command.params_size, error);
    if (!params)
        return false;
    FrameJob job = stage_job(use, info, info->size, params);
    Size size = effect->output_size ? effect->output_size(&job) : info->size;
    if (bytes)
        *bytes = (effect->work_bytes ? effect->work_bytes(&job) : 0) + WORK_BYTES_PER_PIXEL * size_area(size);
    free(params);
    if (use->stage->setup.plan.moves_picture || info->size.width == 0 || !resample_same_shape(size, info->size))
        info->subject = (PictureSubject){0};
    info->size = size;
    info->picture = info->index;
    info->is_still = false;
    return true;
}

static bool fill_state(void *context, void *data, Error *error) {
    FrameJob *job = context;
    const Effect *effect = ((const StageUse *)job->stage)->stage->effect;
    job->state = data;
    return !effect->prepare || effect->prepare(job, error);
}

static State *get_state(const StageWork *work, FrameJob *job, Error *error) {
    const Effect *effect = work->use->stage->effect;
    StateRecipe recipe = {.key = effect->state_key ? effect->state_key(job) : (StateKey){0},
                          .size = job->is_layer ? job->in_size : (Size){0},
                          .bytes = effect->state_size,
                          .fill = fill_state,
                          .empty = effect->free_state,
                          .context = job};
    StateHistory *history = work->history;
    if (!history)
        return state_cache_get(work->states, &recipe, error);
    if (state_serves(history->state, &recipe))
        return state_ref(history->state);
    if (history->settled_at >= 0)
        return state_new(&recipe, error);
    state_release(history->state);
    history->state = state_new(&recipe, error);
    return state_ref(history->state);
}

static bool render_with_state(const StageWork *work, FrameJob *job, Error *error) {
    const Effect *effect = work->use->stage->effect;
    State *state = effect->state_size > 0 ? get_state(work, job, error) : NULL;
    if (effect->state_size > 0 && !state)
        return false;
    job->state = state ? state_data(state) : NULL;
    bool ok = effect->render(job, error);
    bool may_settle = work->use->stage->setup.plan.memory == REMEMBERS_FIRST_FRAME && work->history->settled_at < 0;
    if (ok && may_settle && (!effect->has_settled || effect->has_settled(job)))
        work->history->settled_at = job->index;
    state_release(state);
    return ok;
}

static bool render(Request *request, Error *error) {
    const StageWork *work = request->data;
    const Stage *stage = work->use->stage;
    FrameInfo info = work->input_info;
    info.provenance = request->frame.info.provenance;
    Frame in = {0};
    request_take_frame(request->inputs[0], &in);
    void *params = memory_array(1, stage->effect->command.params_size, error);
    const Frame **past = memory_array((size_t)work->past_count, sizeof(Frame *), error);
    bool ok = params && past && frame_add_extras(&request->frame, error);
    if (ok) {
        int side_count = stage->setup.plan.side_file ? 1 : 0;
        for (int i = 0; i < work->past_count; i++)
            past[i] = &request->inputs[1 + side_count + i]->frame;
        FrameJob job = stage_job(work->use, &info, frame_size(&in), params);
        job.first = work->is_first;
        job.needs = work->needs;
        job.in = in.width > 0 ? &in : NULL;
        job.side = side_count > 0 ? &request->inputs[1]->frame : NULL;
        job.past = past;
        job.past_count = work->past_count;
        job.out = &request->frame;
        ok = render_with_state(work, &job, error) || stage_blame(stage, stage->context, error);
    }
    frame_free(&in);
    free(params);
    free((void *)past);
    return ok;
}

static void free_work(void *data) {
    state_history_release(((StageWork *)data)->history);
}

Request *stage_render_request(const StageWork *work, Request *input, Error *error) {
    if (!input)
        return NULL;
    FrameInfo info = work->input_info;
    double bytes = 0;
    Request *request =
        stage_render_foresee(work->use, &info, &bytes, error) ? request_new(&info, render, sizeof *work, error) : NULL;
    request = request_add_input(request, input, error);
    if (!request)
        return NULL;
    *(StageWork *)request->data = *work;
    if (work->history)
        work->history->users++;
    request->free_data = free_work;
    request->bytes = fmax(request->bytes, bytes);
    return request;
}
