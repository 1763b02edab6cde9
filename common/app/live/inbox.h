// Where a live run's inputs leave what has arrived. It holds one frame, which a newer one replaces, so that neither
// delay nor memory can build up. Any thread may use it.
#pragma once
#include "audio/sound.h"
#include "engine/request.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Request *frame; // or NULL
    FrameInfo info;
    Sound sound; // all since the last frame was taken, up to a limit
    int asked;   // how often a frame has been waited for
    bool has_ended, has_failed;
    Error fault;
} Inbox;

void inbox_begin(Inbox *inbox);
void inbox_free(Inbox *inbox);

// Takes over the request, which is NULL for a frame that has been dropped already. `sound` may be NULL.
void inbox_put_frame(Inbox *inbox, Request *frame, const FrameInfo *info, const Sound *sound);
void inbox_put_sound(Inbox *inbox, const Sound *sound);

// It takes no more frames, but for the first. `fault` is NULL if all is well.
void inbox_end(Inbox *inbox, const Error *fault);

// Whether the first frame has been made and written, and the next is waited for.
bool inbox_wants_second(Inbox *inbox);

// Waits for a frame, and swaps `sound` for what has arrived. *frame is NULL at the end, or once *must_stop is set.
bool inbox_take(Inbox *inbox, const atomic_bool *must_stop, Request **frame, FrameInfo *info, Sound *sound,
                Error *error);
