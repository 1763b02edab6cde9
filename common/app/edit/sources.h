// All the footage of a run: the files and folders that were named, as a phone fills them.
#pragma once
#include "app/edit/footage.h"

typedef enum { ORDER_SHUFFLE, ORDER_GIVEN, ORDER_DATE } FootageOrder;

// A zeroed one is empty.
typedef struct {
    Footage *items;
    int count;
    ReadOptions reading;
} Sources;

// Goes into folders, and passes over what is hidden, what is no picture, and the files of `except`, which may be NULL.
bool sources_list(Sources *sources, TextList operands, const char *const except[2], Error *error);

// Surveys each, closely enough to choose so many shots. A bad file is reported and left out, and so is the clip of a
// Live Photo.
bool sources_survey(Sources *sources, int shots, Error *error);

void sources_sort_by_date(Sources *sources);

// Those of most of them: even, and no more than 1080p; and no more than 30 frames a second.
Size sources_usual_size(const Sources *sources);
Ratio sources_usual_rate(const Sources *sources);

void sources_free(Sources *sources);
