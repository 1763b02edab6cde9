#include "run/state_slot.h"

#include "base/memory.h"

#include <string.h>

void state_slot_empty(const ImageEffect *effect, StateSlot *slot) {
    if (slot->state && effect->free_state)
        effect->free_state(slot->state);
    free(slot->state);
    slot->state = NULL;
}

static bool serves(const StateSlot *slot, const StateKey *key) {
    return slot->state && memcmp(&slot->key, key, sizeof *key) == 0;
}

bool state_slot_attach(const ImageEffect *effect, StateSlot *shared, StateSlot *own, bool runs_alone, FrameJob *job,
                       Error *error) {
    if (effect->state_size == 0)
        return true;
    StateKey key = effect->state_key ? effect->state_key(job) : (StateKey){0};
    StateSlot *slot = runs_alone || serves(shared, &key) ? shared : own;
    job->state = slot->state;
    if (serves(slot, &key))
        return true;
    state_slot_empty(effect, slot);
    *slot = (StateSlot){memory_zeroed(1, effect->state_size, error), key};
    job->state = slot->state;
    if (slot->state && (!effect->prepare || effect->prepare(job, error)))
        return true;
    state_slot_empty(effect, slot);
    return false;
}
