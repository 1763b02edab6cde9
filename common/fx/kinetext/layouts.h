// A story set in type for each size of picture that it is drawn at. A layer learns that size only from its frames.
#pragma once
#include "fx/kinetext/params.h"
#include "fx/kinetext/story.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    struct StoryLayout *first;
} StoryLayouts;

#define STORY_LAYOUTS_EMPTY ((StoryLayouts){PTHREAD_MUTEX_INITIALIZER, NULL})

// The story for the size in `params`, which lasts as long as the layouts. Any thread may call it.
const Story *story_layouts_get(StoryLayouts *layouts, const Story *words, const KinetextParams *params, uint64_t seed,
                               Error *error);

void story_layouts_free(StoryLayouts *layouts);
