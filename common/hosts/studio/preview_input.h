// What a preview's chain is given: the run's own timeline, shrunk if need be. It is kept from one chain to the next, so
// that trying a look decodes nothing again.
#pragma once
#include "hosts/studio/project_run.h"
#include "media/timeline.h"

// It points into itself, so it must not be moved. A zeroed one is closed.
typedef struct {
    StudioRun *owner; // whose options and song it has
    Destination destination;
    Timeline timeline;
    Clip *frames; // shrunk and cached
    double scale;
    int files_version;
    Buffer key; // what the timeline was made from
} PreviewInput;

typedef struct {
    double scale;        // of the picture's sides, up to 1
    double cache_bytes;  // of frames
    bool is_rough;       // a frame may be made without those before it
    bool waits_its_turn; // it makes no earlier request stale
} PreviewRules;

// Whether it is what an open run's own would be.
bool preview_input_suits(const PreviewInput *input, const StudioRun *run, double scale);

// Opens it for an open run, unless it suits already, and gives the run its song and beats. Returns the run's input.
Clip *preview_input_for(PreviewInput *input, StudioRun *run, PreviewRules rules, Error *error);

void preview_input_close(PreviewInput *input);
