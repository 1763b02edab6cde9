// What frames share while a key stays the same, such as an effect's state or a matte. States are counted.
#pragma once
#include "effect/effect.h"

#include <pthread.h>

typedef struct State State;

// How to make one.
typedef struct {
    StateKey key;
    Size size; // counts as part of the key
    size_t bytes;
    bool (*fill)(void *context, void *data, Error *error); // gets `bytes` zeroed bytes
    void (*empty)(void *data);                             // optional; called even if `fill` failed
    void *context;
} StateRecipe;

State *state_new(const StateRecipe *recipe, Error *error);
void *state_data(State *state);

// Whether it was made for the same key. It may be NULL, here and below.
bool state_serves(const State *state, const StateRecipe *recipe);
State *state_ref(State *state);
void state_release(State *state);

// The state that was made last. Any thread may use it.
typedef struct {
    pthread_mutex_t lock;
    State *latest;
} StateCache;

#define STATE_CACHE_EMPTY ((StateCache){PTHREAD_MUTEX_INITIALIZER, NULL})

// A reference to the latest state if that serves, once it is filled; else to a new one, which becomes the latest.
State *state_cache_get(StateCache *cache, const StateRecipe *recipe, Error *error);
void state_cache_free(StateCache *cache);
