#include "engine/listener.h"

#include "audio/follower.h"
#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_OF_A_PIPE = 4096 };
static const float RESTING_LEVEL = 0.6f;

typedef struct {
    Clip clip;
    Follower follower;
    Sound samples;
    Music *heard; // of the frames from `first` on
    int first, count;
} ListenerClip;

static bool hear_next(ListenerClip *listener, Error *error) {
    Clip *input = listener->clip.input;
    FrameInfo info;
    listener->samples.samples.size = 0;
    if (!clip_info(input, listener->first + listener->count, &info, error) ||
        !clip_read_sound(input, clip_frame_span(&info, SOUND_FOR_FOLLOWERS, FOLLOWER_RATE), &listener->samples, error))
        return false;
    if (!input->can_seek && listener->count == 2 * KEPT_OF_A_PIPE) {
        memcpy(listener->heard, listener->heard + KEPT_OF_A_PIPE, KEPT_OF_A_PIPE * sizeof(Music));
        listener->first += KEPT_OF_A_PIPE;
        listener->count = KEPT_OF_A_PIPE;
    }
    Music *music = ARRAY_PUSH(listener->heard, listener->count, error);
    if (music)
        *music =
            follower_listen(&listener->follower, sound_samples(&listener->samples), sound_length(&listener->samples));
    return music;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    ListenerClip *listener = (ListenerClip *)clip;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (!*exists || info->has_music)
        return true;
    if (index < listener->first)
        return FAIL(error, "cannot go back to frame %d of a pipe", index);
    while (listener->first + listener->count <= index)
        if (!hear_next(listener, error))
            return false;
    info->has_music = true;
    info->music = listener->heard[index - listener->first];
    return true;
}

static void close_listener(Clip *clip) {
    ListenerClip *listener = (ListenerClip *)clip;
    sound_free(&listener->samples);
    free(listener->heard);
}

Clip *listener_clip(Clip *input, Error *error) {
    static const ClipKind kind = {describe, clip_request_as_described, .close = close_listener};
    ListenerClip *listener = input ? clip_new(&kind, sizeof *listener, input, error) : NULL;
    if (!listener)
        return NULL;
    listener->samples = (Sound){FOLLOWER_RATE, 1};
    follower_begin(&listener->follower);
    return &listener->clip;
}

static bool describe_at_rest(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    for (int i = 0; i < MUSIC_SIGNALS; i++)
        info->music.signals[i] = RESTING_LEVEL;
    return true;
}

Clip *listener_at_rest_clip(Clip *input, Error *error) {
    static const ClipKind kind = {describe_at_rest, clip_request_as_described};
    return input ? clip_new(&kind, sizeof(Clip), input, error) : NULL;
}
