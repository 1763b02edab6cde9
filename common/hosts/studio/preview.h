// A project's chain, kept open while the project changes. A change to one stage rebuilds from that stage on. One
// request uses a preview at a time, and a newer one makes those before it stale.
#pragma once
#include "hosts/studio/preview_input.h"

#include <pthread.h>

// Set `lock` in a zeroed one.
typedef struct {
    pthread_mutex_t lock;
    atomic_uint newest; // the number of the latest request
    unsigned current;   // that of the one that has the lock

    PreviewInput input;
    StudioRun *run;
    Clip *clip;  // the chain's result
    int reached; // how many frames the stages that remember their output have seen
    int count;   // of its frames; 0 until preview_measure
} Preview;

// Waits for the preview, and makes it show the project. Call preview_leave whatever the result. Stale work fails, here
// and below, with an error of the kind ERROR_SILENT.
bool preview_enter(Preview *preview, const json_t *project, PreviewRules rules, StudioFault *fault);
void preview_leave(Preview *preview);

// Stops the work that is under way, at the end of its stage.
void preview_interrupt(Preview *preview);

// Sets `count`, and gives the length.
bool preview_measure(Preview *preview, Ticks *length, Error *error);

// Makes the frame that shows at a time, once the preview has been measured.
bool preview_render(Preview *preview, Ticks time, Frame *frame, Error *error);

void preview_close(Preview *preview);
