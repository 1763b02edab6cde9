#include "engine/rate.h"

typedef struct {
    Clip clip;
    Ratio rate;
    Ticks origin;
    int source;        // the input's frame that was looked at last
    Request *repeated; // that frame, while it will be shown again
} RateClip;

static void set_steady_time(const RateClip *steady, int index, FrameInfo *info) {
    info->index = index;
    info->time = ticks_of_index(index, steady->rate);
    info->duration = ticks_of_index(index + INT64_C(1), steady->rate) - info->time;
    info->has_brief_delay = false;
}

static bool describe_retimed(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    const RateClip *steady = (RateClip *)clip;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (*exists) {
        set_steady_time(steady, index, info);
        info->input_time = steady->origin + info->time;
    }
    return true;
}

static Ticks middle_of(const RateClip *steady, int64_t index) {
    return ticks_of_index(2 * index + 1, steady->rate) / 2 - TICKS_SLACK;
}

static void move_source(RateClip *steady, int step) {
    steady->source += step;
    request_release(steady->repeated);
    steady->repeated = NULL;
}

// Moves to the input's frame that frame `index` shows, and describes that.
static bool find_source(RateClip *steady, int index, FrameInfo *info, bool *exists, Error *error) {
    Clip *input = steady->clip.input;
    Ticks middle = middle_of(steady, index);
    if (!clip_describe(input, steady->source, info, exists, error))
        return false;
    while (*exists && steady->source > 0 && info->time > middle) {
        move_source(steady, -1);
        if (!clip_info(input, steady->source, info, error))
            return false;
    }
    while (*exists && info->time + info->duration <= middle) {
        FrameInfo next;
        bool has_next = false;
        if ((index > 0 || !info->is_last) && !clip_describe(input, steady->source + 1, &next, &has_next, error))
            return false;
        if (!has_next) {
            *exists = index == 0;
            return true;
        }
        move_source(steady, 1);
        *info = next;
    }
    return true;
}

static bool is_shown_again(const RateClip *steady, int index, const FrameInfo *source) {
    return source->time + source->duration > middle_of(steady, index + INT64_C(1));
}

static void show_at(const RateClip *steady, int index, FrameInfo *info) {
    Ticks clock_difference = info->input_time - info->time;
    info->is_last &= !is_shown_again(steady, index, info);
    set_steady_time(steady, index, info);
    info->input_time = info->time + clock_difference > 0 ? info->time + clock_difference : 0;
}

static bool describe_resampled(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!find_source((RateClip *)clip, index, info, exists, error))
        return false;
    if (*exists)
        show_at((RateClip *)clip, index, info);
    return true;
}

static Request *request_resampled(Clip *clip, int index, FrameNeeds needs, Error *error) {
    RateClip *steady = (RateClip *)clip;
    FrameInfo info;
    if (!find_source(steady, index, &info, &(bool){false}, error))
        return NULL;
    Request *source = steady->repeated ? steady->repeated : clip_request(clip->input, steady->source, needs, error);
    bool has_picture = steady->repeated || needs_picture(needs);
    steady->repeated = source && has_picture && is_shown_again(steady, index, &info) ? request_ref(source) : NULL;
    show_at(steady, index, &info);
    return request_relabel(source, &info, error);
}

static void close_steady(Clip *clip) {
    request_release(((RateClip *)clip)->repeated);
}

static RateClip *new_steady(const ClipKind *kind, Clip *input, Ratio rate, Error *error) {
    RateClip *steady = input ? clip_new(kind, sizeof *steady, input, error) : NULL;
    if (steady)
        steady->rate = rate;
    return steady;
}

Clip *retime_clip(Clip *input, Ratio rate, Ticks origin, Error *error) {
    static const ClipKind kind = {describe_retimed, clip_request_as_described};
    RateClip *steady = new_steady(&kind, input, rate, error);
    if (!steady)
        return NULL;
    steady->origin = origin;
    return &steady->clip;
}

Clip *resample_clip(Clip *input, Ratio rate, Error *error) {
    static const ClipKind kind = {describe_resampled, request_resampled, .close = close_steady};
    RateClip *steady = new_steady(&kind, input, rate, error);
    if (!steady)
        return NULL;
    steady->clip.count = 0;
    return &steady->clip;
}
