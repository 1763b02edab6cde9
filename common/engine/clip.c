#include "engine/clip.h"

#include "base/memory.h"

void *clip_new(const ClipKind *kind, size_t size, Clip *input, Error *error) {
    Clip *clip = memory_zeroed(1, size, error);
    if (!clip) {
        clip_release(input);
        return NULL;
    }
    *clip = input ? *input : (Clip){.can_seek = true};
    clip->kind = kind;
    clip->input = input;
    clip->users = 1;
    return clip;
}

Clip *clip_ref(Clip *clip) {
    if (clip)
        clip->users++;
    return clip;
}

void clip_release(Clip *clip) {
    if (!clip || --clip->users > 0)
        return;
    if (clip->kind->close)
        clip->kind->close(clip);
    clip_release(clip->input);
    free(clip);
}

bool clip_describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    while (!clip->kind->describe)
        clip = clip->input;
    return clip->kind->describe(clip, index, info, exists, error);
}

bool clip_info(Clip *clip, int index, FrameInfo *info, Error *error) {
    bool exists;
    if (!clip_describe(clip, index, info, &exists, error))
        return false;
    return exists || FAIL(error, "there is no frame %d", index);
}

Request *clip_request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    while (!clip->kind->request)
        clip = clip->input;
    return clip->kind->request(clip, index, needs, error);
}

Request *clip_request_as_described(Clip *clip, int index, FrameNeeds needs, Error *error) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    return request_relabel(clip_request(clip->input, index, needs, error), &info, error);
}

bool clip_get_frame(Clip *clip, int index, Frame *frame, Error *error) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return false;
    Request *request = clip_request(clip, index, (FrameNeeds){.pixels = true}, error);
    bool ok = request && request_wait(request, error);
    if (ok)
        request_take_frame(request, frame);
    request_release(request);
    return ok;
}

bool clip_find_time(Clip *clip, Ticks time, int *index, FrameInfo *info, Error *error) {
    if (!clip_info(clip, *index, info, error))
        return false;
    while (*index > 0 && info->time > time)
        if (!clip_info(clip, --*index, info, error))
            return false;
    while (info->time + info->duration <= time) {
        FrameInfo next;
        bool exists;
        if (!clip_describe(clip, *index + 1, &next, &exists, error))
            return false;
        if (!exists)
            break;
        *info = next;
        ++*index;
    }
    return true;
}

bool clip_measure(Clip *clip, int *count, Error *error) {
    FrameInfo info;
    bool exists;
    for (*count = 0; clip_describe(clip, *count, &info, &exists, error); (*count)++)
        if (!exists)
            return true;
    return false;
}

bool clip_open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    while (clip && !clip->kind->open_sound)
        clip = clip->input;
    *format = (SoundFormat){0};
    return !clip || clip->kind->open_sound(clip, use, format, error);
}

bool clip_read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    while (clip && !clip->kind->read_sound)
        clip = clip->input;
    if (clip)
        return clip->kind->read_sound(clip, span, sound, error);
    return sound_pad(sound, sound_length(sound) + span.length, error);
}

SoundSpan clip_frame_span(const FrameInfo *info, SoundUse use, int rate) {
    int64_t length = ticks_in_units(info->time + info->duration, rate) - ticks_in_units(info->time, rate);
    return (SoundSpan){use, info->time, (size_t)length};
}

void clip_rest(Clip *clip) {
    for (; clip; clip = clip->input)
        if (clip->kind->rest)
            clip->kind->rest(clip);
}
