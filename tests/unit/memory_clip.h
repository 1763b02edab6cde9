// A clip that needs no file, for tests of the engine. Frame n is filled with the level `base + n`, and sample n of its
// sound is `base + n / SAMPLE_RATE`: its own time, plus the base.
#pragma once
#include "unit.h"

#include "engine/clip.h"

#include <string.h>

enum { SAMPLE_RATE = 8000, FRAME_RATE = 10, SAMPLES_A_FRAME = SAMPLE_RATE / FRAME_RATE };

static Error error;

typedef struct {
    Clip clip;
    int frames, base;
    Size size;
    int farthest; // that has been described
    atomic_int made;
} MemoryClip;

static bool memory_describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *fault) {
    MemoryClip *self = (MemoryClip *)clip;
    (void)fault;
    Ticks each = TICKS_PER_SECOND / FRAME_RATE;
    *info = (FrameInfo){index, index, index * each, each, index * each, self->size, .is_timed = true};
    info->is_last = index == self->frames - 1;
    *exists = index < self->frames;
    self->farthest = max_int(self->farthest, index);
    return true;
}

static bool memory_fill(Request *request, Error *fault) {
    MemoryClip *self = *(MemoryClip **)request->data;
    Frame *frame = &request->frame;
    self->made++;
    if (!frame_shape(frame, self->size.width, self->size.height, 3, fault))
        return false;
    for (size_t i = 0; i < frame_bytes(frame); i++)
        frame->pixels[i] = (uint8_t)(self->base + frame->info.index + (self->size.width > 4 ? i * i / 97 % 120 : 0));
    return true;
}

// One that cannot seek refuses what a pipe would have lost.
static Request *memory_request(Clip *clip, int index, FrameNeeds needs, Error *fault) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, fault))
        return NULL;
    if (!clip->can_seek && index < ((MemoryClip *)clip)->farthest - 1) {
        error_set(fault, ERROR_FAILURE, "cannot go back");
        return NULL;
    }
    Request *request = request_new(&info, needs_picture(needs) ? memory_fill : NULL, sizeof(Clip *), fault);
    if (request)
        *(Clip **)request->data = clip;
    return request;
}

static bool memory_open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *fault) {
    (void)clip, (void)use, (void)fault;
    *format = (SoundFormat){SAMPLE_RATE, 1};
    return true;
}

static bool memory_read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *fault) {
    float *samples = sound_extend(sound, span.length, fault);
    int64_t first = ticks_in_units(span.start, sound->rate);
    for (size_t i = 0; samples && i < span.length; i++)
        samples[i] = (float)(((MemoryClip *)clip)->base + (double)(first + (int64_t)i) / sound->rate);
    return samples;
}

// A clip wider than four pixels has a pattern added to its level.
static inline Clip *memory_clip(int frames, int base, Size size) {
    static const ClipKind kind = {memory_describe, memory_request, memory_open_sound, memory_read_sound};
    MemoryClip *self = clip_new(&kind, sizeof *self, NULL, &error);
    assert_non_null(self);
    self->frames = frames;
    self->base = base;
    self->size = size;
    return &self->clip;
}

static inline Clip *counting_clip(int frames, int base) {
    return memory_clip(frames, base, (Size){4, 2});
}

static inline int level_of(Clip *clip, int index) {
    Frame frame = {0};
    if (!clip_get_frame(clip, index, &frame, &error))
        fail_msg("frame %d: %s", index, error.text);
    assert_int_equal(frame.info.index, index);
    int level = frame.pixels[0];
    frame_free(&frame);
    return level;
}

static inline double seconds_of(Clip *clip, int index) {
    FrameInfo info;
    assert_true(clip_info(clip, index, &info, &error));
    return ticks_seconds(info.time);
}

static inline int count_of(Clip *clip) {
    int count;
    assert_true(clip_measure(clip, &count, &error));
    return count;
}

// Appends the sound that goes with a frame.
static inline void read_frame_sound(Clip *clip, int index, size_t tail, Sound *sound) {
    FrameInfo info;
    assert_true(clip_info(clip, index, &info, &error));
    SoundSpan span = clip_frame_span(&info, SOUND_FOR_OUTPUT, sound->rate);
    span.tail = tail;
    assert_true(clip_read_sound(clip, span, sound, &error));
}
