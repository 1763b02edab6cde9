#include "engine/trim.h"

typedef struct {
    Clip clip;
    int first, end; // the input's frames; `end` is INT_MAX until it is known
    Ticks origin, length, shortest;
} TrimClip;

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    TrimClip *trim = (TrimClip *)clip;
    *exists = index < trim->end - trim->first;
    if (*exists && !clip_describe(clip->input, trim->first + index, info, exists, error))
        return false;
    if (!*exists)
        return true;
    Ticks lost = info->time < trim->origin ? trim->origin - info->time : 0;
    info->index = index;
    info->time += lost - trim->origin;
    info->input_time += lost;
    info->duration -= lost;
    Ticks room = trim->length - info->time;
    *exists = room > TICKS_SLACK;
    if (*exists && info->duration >= room - TICKS_SLACK)
        trim->end = trim->first + index + 1; // so the input is never asked for a frame past the cut
    if (info->duration > room && info->duration > trim->shortest)
        info->duration = room > trim->shortest ? room : trim->shortest;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    return request_relabel(clip_request(clip->input, ((TrimClip *)clip)->first + index, needs, error), &info, error);
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    span.start += ((TrimClip *)clip)->origin;
    return clip_read_sound(clip->input, span, sound, error);
}

static TrimClip *new_trim(Clip *input, Error *error) {
    static const ClipKind kind = {describe, request, .read_sound = read_sound};
    TrimClip *trim = input ? clip_new(&kind, sizeof *trim, input, error) : NULL;
    if (trim) {
        trim->clip.count = 0;
        trim->end = INT_MAX;
        trim->length = TICKS_FOREVER;
    }
    return trim;
}

static bool find_start(TrimClip *trim, Ticks start, Ticks shortest, Error *error) {
    for (;; trim->first++) {
        FrameInfo info;
        bool exists;
        if (!clip_describe(trim->clip.input, trim->first, &info, &exists, error))
            return false;
        if (!exists) {
            trim->end = trim->first;
            return true;
        }
        trim->origin = info.time + info.duration;
        if (info.time >= start - TICKS_SLACK || trim->origin >= start + shortest - TICKS_SLACK) {
            trim->origin = info.time > start ? info.time : start;
            return true;
        }
    }
}

Clip *trim_start_clip(Clip *input, Ticks start, Ticks shortest, Ticks *origin, Error *error) {
    TrimClip *trim = new_trim(input, error);
    if (!trim)
        return NULL;
    if (!find_start(trim, start, shortest > 2 * TICKS_SLACK ? shortest : 2 * TICKS_SLACK, error)) {
        clip_release(&trim->clip);
        return NULL;
    }
    *origin = trim->origin;
    return &trim->clip;
}

Clip *trim_end_clip(Clip *input, Ticks length, int count, Ticks shortest, Error *error) {
    TrimClip *trim = new_trim(input, error);
    if (!trim)
        return NULL;
    trim->clip.count = count;
    trim->end = count > 0 ? count : INT_MAX;
    trim->length = length;
    trim->shortest = shortest;
    return &trim->clip;
}
