#include "engine/stage_clip.h"

#include "base/array.h"
#include "base/memory.h"
#include "engine/cut_outlook.h"
#include "engine/loop.h"
#include "engine/stage_render.h"

#include <string.h>

enum { BYTES_PER_PIXEL = 4 };

// In a rough chain, a stage starts afresh after a jump of more frames than this.
enum { MOST_ROUGH_SKIP = 30 };

typedef struct {
    Clip clip;
    StageUse use;
    Music *music;
    Clip *side; // or NULL
    StateCache states;
    bool has_rendered;

    // For REMEMBERS_FIRST_FRAME and REMEMBERS_OUTPUT.
    StateHistory *history;
    Size history_size;  // of the input that it began with
    int next;           // the first frame that the history has not seen
    Request *last_step; // the latest frame that was planned in order

    // For REMEMBERS_WINDOW: the input's frames from window_first on.
    Request **window;
    int window_first, window_count;
} StageClip;

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    return !*exists || stage_render_foresee(&((StageClip *)clip)->use, info, NULL, error);
}

static Request *request_input(StageClip *self, int index, Error *error) {
    bool takes_jpeg = self->use.stage->effect->takes_jpeg;
    return clip_request(self->clip.input, index, (FrameNeeds){.pixels = !takes_jpeg, .source_jpeg = takes_jpeg}, error);
}

static bool begin_work(StageClip *self, int index, FrameNeeds needs, StageWork *work, Error *error) {
    needs.pixels = needs_picture(needs);
    *work = (StageWork){&self->use, &self->states, self->history, needs, !self->has_rendered};
    self->has_rendered = true;
    return clip_info(self->clip.input, index, &work->input_info, error);
}

// Takes over `input`, which may be NULL.
static Request *request_render(StageClip *self, const StageWork *work, Request *input, Error *error) {
    Request *request = stage_render_request(work, input, error);
    if (!request || !self->side)
        return request;
    Request *side = clip_request(self->side, work->input_info.index, (FrameNeeds){.pixels = true}, error);
    return request_add_input(request, side, error);
}

static Request *request_alone(StageClip *self, int index, FrameNeeds needs, Error *error) {
    if (!needs_picture(needs))
        return clip_request(self->clip.input, index, needs, error);
    StageWork work;
    if (!begin_work(self, index, needs, &work, error))
        return NULL;
    return request_render(self, &work, request_input(self, index, error), error);
}

static bool has_settled(const StageClip *self) {
    return self->history->settled_at >= 0;
}

static void forget_history(StageClip *self) {
    state_history_release(self->history);
    request_release(self->last_step);
    self->history = NULL;
    self->last_step = NULL;
    self->next = 0;
}

// Begins a history for frame 0, and for a frame of a new size once the old one has settled.
static bool choose_history(StageClip *self, int index, Error *error) {
    FrameInfo info;
    if (!clip_info(self->clip.input, index, &info, error))
        return false;
    bool may_settle = self->use.stage->setup.plan.memory == REMEMBERS_FIRST_FRAME;
    if (self->history && (!may_settle || size_equal(info.size, self->history_size)))
        return true;
    self->history_size = info.size;
    if (self->last_step && !request_wait(self->last_step, error))
        return false;
    if (self->history && !has_settled(self))
        return true;
    StateHistory *history = state_history_new(self->history ? self->history->state : NULL, error);
    if (!history)
        return false;
    state_history_release(self->history);
    self->history = history;
    return true;
}

// The next step holds this one only to wait for it, so the frame can be moved out.
static bool take_step_frame(Request *request, Error *error) {
    (void)error;
    request_give_frame(request, &request->inputs[0]->frame);
    return true;
}

// The input comes before the last step among the request's inputs, so it is made while that step is still running.
static Request *request_step(StageClip *self, int index, FrameNeeds needs, Error *error) {
    StageWork work;
    if (!begin_work(self, index, needs, &work, error))
        return NULL;
    work.is_first = index == 0 || (self->use.stage->context->is_rough && !self->last_step);
    Request *step = request_render(self, &work, request_input(self, index, error), error);
    if (step && self->last_step)
        step = request_add_input(step, request_ref(self->last_step), error);
    if (!step)
        return NULL;
    request_release(self->last_step);
    self->last_step = request_ref(step);
    self->next = index + 1;
    return request_add_input(request_new(&step->frame.info, take_step_frame, 0, error), step, error);
}

// Frames are passed one by one in case their size changes. Within one video file it does not come back, so there the
// ends are enough: describing a frame may cost finding its subject.
static bool pass_settled(StageClip *self, int index, Error *error) {
    FrameInfo from, to;
    if (!clip_info(self->clip.input, self->next++, &from, error))
        return false;
    if (!self->clip.can_seek || !from.subject.is_known || !from.is_timed || self->next == index)
        return true;
    if (!clip_info(self->clip.input, index, &to, error))
        return false;
    self->next = from.name == to.name && size_equal(from.size, to.size) ? index : self->next;
    return true;
}

static bool catch_up(StageClip *self, int index, Error *error) {
    while (self->next < index) {
        if (!choose_history(self, self->next, error))
            return false;
        if (has_settled(self)) {
            if (!pass_settled(self, index, error))
                return false;
            continue;
        }
        Request *passed = request_step(self, self->next, (FrameNeeds){0}, error);
        bool ok = passed && request_wait(passed, error);
        request_release(passed);
        if (!ok)
            return false;
    }
    return true;
}

static Request *request_in_order(StageClip *self, int index, FrameNeeds needs, Error *error) {
    if (index < self->next && !(has_settled(self) && index >= self->history->settled_at))
        forget_history(self);
    const Stage *stage = self->use.stage;
    if (stage->context->is_rough && stage->setup.plan.memory == REMEMBERS_OUTPUT) {
        if (index - self->next > MOST_ROUGH_SKIP)
            forget_history(self);
        self->next = index;
    }
    if (!catch_up(self, index, error) || !choose_history(self, index, error))
        return NULL;
    if (!has_settled(self))
        return request_step(self, index, needs, error);
    self->next = max_int(self->next, index + 1);
    return request_alone(self, index, needs, error);
}

static void drop_window_before(StageClip *self, int index) {
    int count = clamp_int(index - self->window_first, 0, self->window_count);
    for (int i = 0; i < count; i++)
        request_release(self->window[i]);
    self->window_count -= count;
    if (self->window_count > 0)
        memmove(self->window, self->window + count, (size_t)self->window_count * sizeof(Request *));
    self->window_first = index;
}

// Makes the window begin with the frame that showed window_seconds before this one, and reach to this one.
static bool fill_window(StageClip *self, const FrameInfo *info, Error *error) {
    double seconds = self->use.stage->setup.plan.window_seconds;
    int first = min_int(self->window_first, info->index);
    FrameInfo oldest;
    if (!clip_find_time(self->clip.input, info->time - ticks_from_seconds(seconds), &first, &oldest, error))
        return false;
    double bytes = (info->index - first) * size_area(info->size) * BYTES_PER_PIXEL;
    if (bytes > STAGE_WINDOW_MAX_BYTES) {
        error_set_cause(error, ERROR_FAILURE, CAUSE_LARGE_PICTURE,
                        "%g s of earlier frames are over the limit of %.0f MB", seconds, STAGE_WINDOW_MAX_BYTES / 1e6);
        return stage_blame(self->use.stage, self->use.stage->context, error);
    }
    if (first < self->window_first)
        drop_window_before(self, INT_MAX);
    drop_window_before(self, first);
    while (first + self->window_count <= info->index) {
        Request *input = request_input(self, first + self->window_count, error);
        Request **slot = input ? ARRAY_PUSH(self->window, self->window_count, error) : NULL;
        if (!slot) {
            request_release(input);
            return false;
        }
        *slot = input;
    }
    return true;
}

// A frame that is only passed may be in a later one's window, so it is read all the same.
static Request *request_with_window(StageClip *self, int index, FrameNeeds needs, Error *error) {
    StageWork work;
    bool had_rendered = self->has_rendered;
    if (!begin_work(self, index, needs, &work, error) || !fill_window(self, &work.input_info, error))
        return NULL;
    work.past_count = index - self->window_first;
    Request *input = request_ref(self->window[work.past_count]);
    if (!needs_picture(needs)) {
        self->has_rendered = had_rendered;
        return input;
    }
    Request *request = request_render(self, &work, input, error);
    for (int i = 0; request && i < work.past_count; i++)
        request = request_add_input(request, request_ref(self->window[i]), error);
    return request;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    StageClip *self = (StageClip *)clip;
    switch (self->use.stage->setup.plan.memory) {
    case REMEMBERS_NOTHING:
        return request_alone(self, index, needs, error);
    case REMEMBERS_WINDOW:
        return request_with_window(self, index, needs, error);
    default:
        return request_in_order(self, index, needs, error);
    }
}

static void close_stage(Clip *clip) {
    StageClip *self = (StageClip *)clip;
    forget_history(self);
    drop_window_before(self, INT_MAX);
    free(self->window);
    state_cache_free(&self->states);
    free(self->music);
    clip_release(self->side);
}

// A generator may plan all its frames before the first, so it needs to know what its followers will hear.
static bool listen_ahead(StageClip *self, Error *error) {
    const Stage *stage = self->use.stage;
    int count = self->use.own.clock.count;
    bool follows = settings_needing(&stage->instance.settings, NEED_SOUND) ||
                   settings_needing(&stage->instance.settings, NEED_BEATS);
    if (!follows || stage->setup.plan.reads_input || !self->clip.can_seek || count == 0)
        return true;
    self->use.music = self->music = memory_zeroed((size_t)count, sizeof(Music), error);
    bool exists = true;
    for (int i = 0; self->music && exists && i < count; i++) {
        FrameInfo info;
        if (!clip_describe(self->clip.input, i, &info, &exists, error))
            return false;
        if (exists)
            self->music[i] = info.music;
    }
    return self->music;
}

static bool open_side(StageClip *self, Error *error) {
    const Stage *stage = self->use.stage;
    if (!stage->setup.plan.side_file)
        return true;
    Clip *file = stage->context->open_clip(stage->context->services.context, stage->setup.plan.side_file, error);
    self->side = loop_layer_clip(clip_ref(self->clip.input), file, 0, false, error);
    return self->side;
}

Clip *stage_clip(Clip *input, const StageUse *use, Error *error) {
    static const ClipKind kind = {describe, request, .close = close_stage};
    StageClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->use = *use;
    self->states = STATE_CACHE_EMPTY;
    self->clip.needs_every_frame |= use->stage->setup.plan.memory == REMEMBERS_OUTPUT;
    if (use->stage->setup.plan.looks_for_cuts)
        self->use.cuts = cut_outlook(input);
    if (listen_ahead(self, error) && open_side(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
