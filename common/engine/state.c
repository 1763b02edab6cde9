#include "engine/state.h"

#include "base/memory.h"
#include "base/pool.h"

#include <string.h>

enum { FILLING, FILLED, BROKEN };

struct State {
    atomic_int users, status;
    StateKey key;
    Size size;
    void (*empty)(void *data);
    void *data;
};

static State *allocate(const StateRecipe *recipe, Error *error) {
    State *state = memory_array(1, sizeof *state, error);
    void *data = state ? memory_zeroed(1, recipe->bytes, error) : NULL;
    if (!data) {
        free(state);
        return NULL;
    }
    *state = (State){1, FILLING, recipe->key, recipe->size, recipe->empty, data};
    return state;
}

// Releases the state if it fails.
static State *fill(State *state, const StateRecipe *recipe, Error *error) {
    bool ok = recipe->fill(recipe->context, state->data, error);
    state->status = ok ? FILLED : BROKEN;
    pool_wake();
    if (ok)
        return state;
    state_release(state);
    return NULL;
}

State *state_new(const StateRecipe *recipe, Error *error) {
    State *state = allocate(recipe, error);
    return state ? fill(state, recipe, error) : NULL;
}

void *state_data(State *state) {
    return state->data;
}

bool state_serves(const State *state, const StateRecipe *recipe) {
    return state && state->status != BROKEN && size_equal(state->size, recipe->size) &&
           memcmp(&state->key, &recipe->key, sizeof state->key) == 0;
}

State *state_ref(State *state) {
    if (state)
        state->users++;
    return state;
}

void state_release(State *state) {
    if (!state || --state->users > 0)
        return;
    if (state->empty)
        state->empty(state->data);
    free(state->data);
    free(state);
}

static bool is_ready(void *context) {
    const State *state = context;
    return state->status != FILLING;
}

State *state_cache_get(StateCache *cache, const StateRecipe *recipe, Error *error) {
    pthread_mutex_lock(&cache->lock);
    State *old = cache->latest;
    bool serves = state_serves(old, recipe);
    if (!serves)
        cache->latest = allocate(recipe, error);
    State *state = state_ref(cache->latest);
    pthread_mutex_unlock(&cache->lock);
    if (!serves) {
        state_release(old);
        return state ? fill(state, recipe, error) : NULL;
    }
    if (!is_ready(state))
        pool_wait(is_ready, state);
    if (state->status == FILLED)
        return state;
    state_release(state);
    return state_new(recipe, error); // to fail in its own words
}

void state_cache_free(StateCache *cache) {
    state_release(cache->latest);
    pthread_mutex_destroy(&cache->lock);
}
