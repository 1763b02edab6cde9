#include "engine/still.h"

typedef struct {
    Clip clip;
    Ratio rate;
    Ticks origin;
} BlankClip;

static bool describe_blank(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    (void)error;
    const BlankClip *blank = (BlankClip *)clip;
    Ticks time = ticks_of_index(index, blank->rate);
    *info = (FrameInfo){.index = index,
                        .time = time,
                        .duration = ticks_of_index(index + INT64_C(1), blank->rate) - time,
                        .input_time = blank->origin + time};
    *exists = index < clip->count;
    return true;
}

static Request *request_blank(Clip *clip, int index, FrameNeeds needs, Error *error) {
    (void)needs;
    FrameInfo info;
    return clip_info(clip, index, &info, error) ? request_new(&info, NULL, 0, error) : NULL;
}

Clip *blank_clip(int count, Ratio rate, Ticks origin, Error *error) {
    static const ClipKind kind = {describe_blank, request_blank};
    BlankClip *blank = clip_new(&kind, sizeof *blank, NULL, error);
    if (!blank)
        return NULL;
    blank->clip.count = count;
    blank->rate = rate;
    blank->origin = origin;
    return &blank->clip;
}

typedef enum { INPUT_UNKNOWN, INPUT_IS_ONE_FRAME, INPUT_MOVES } InputLength;

typedef struct {
    Clip clip;
    Ratio rate;
    InputLength length;
    Request *picture; // frame 0, while it may be shown again
} StillClip;

static bool find_length(StillClip *still, Error *error) {
    FrameInfo second;
    bool exists;
    if (!clip_describe(still->clip.input, 1, &second, &exists, error))
        return false;
    still->length = exists ? INPUT_MOVES : INPUT_IS_ONE_FRAME;
    if (exists) {
        request_release(still->picture);
        still->picture = NULL;
    }
    return true;
}

static bool describe_still(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    StillClip *still = (StillClip *)clip;
    if (index > 0 && still->length == INPUT_UNKNOWN && !find_length(still, error))
        return false;
    if (still->length != INPUT_IS_ONE_FRAME)
        return clip_describe(clip->input, index, info, exists, error);
    if (!clip_describe(clip->input, 0, info, exists, error))
        return false;
    info->index = index;
    info->is_still = true;
    info->is_last = false;
    if (index > 0) {
        Ticks since_first = ticks_of_index(index - 1, still->rate);
        info->time += info->duration + since_first;
        info->input_time = info->time;
        info->duration = ticks_of_index(index, still->rate) - since_first;
    }
    return true;
}

static Request *request_still(Clip *clip, int index, FrameNeeds needs, Error *error) {
    StillClip *still = (StillClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    if (still->length == INPUT_MOVES)
        return clip_request(clip->input, index, needs, error);
    if (!needs_picture(needs))
        return request_new(&info, NULL, 0, error);
    if (!still->picture)
        still->picture = clip_request(clip->input, 0, needs, error);
    return still->picture ? request_relabel(request_ref(still->picture), &info, error) : NULL;
}

static void close_still(Clip *clip) {
    request_release(((StillClip *)clip)->picture);
}

static void rest_still(Clip *clip) {
    StillClip *still = (StillClip *)clip;
    if (clip->can_seek) {
        request_release(still->picture);
        still->picture = NULL;
    }
    clip_rest(clip->input);
}

Clip *still_clip(Clip *input, Ratio rate, bool is_known, Error *error) {
    static const ClipKind kind = {describe_still, request_still, .rest = rest_still, .close = close_still};
    StillClip *still = input ? clip_new(&kind, sizeof *still, input, error) : NULL;
    if (!still)
        return NULL;
    still->clip.count = 0;
    still->rate = rate;
    still->length = is_known ? INPUT_IS_ONE_FRAME : INPUT_UNKNOWN;
    return &still->clip;
}
