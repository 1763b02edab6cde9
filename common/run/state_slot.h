// Keeps an effect's state from frame to frame. A sequence has one slot, which its first frame fills. Frames that run in
// parallel share that state while it serves, and otherwise keep one in their own thread's slot.
#pragma once
#include "effect/image_effect.h"

// A zeroed slot is empty.
typedef struct {
    void *state;
    StateKey key;
} StateSlot;

// Sets job->state. `runs_alone` says that no other frame of the sequence is being rendered.
bool state_slot_attach(const ImageEffect *effect, StateSlot *shared, StateSlot *own, bool runs_alone, FrameJob *job,
                       Error *error);

void state_slot_empty(const ImageEffect *effect, StateSlot *slot);
