// What the studio keeps while it runs, and the form of the calls that the page makes; see page/api.js.
#pragma once
#include "hosts/studio/preview.h"

typedef enum {
    PREVIEW_QUICK,
    PREVIEW_EXACT,
    PREVIEW_ORIGINAL,
    PREVIEW_THUMBNAIL,
    PREVIEW_SOUND,
    PREVIEW_KINDS
} PreviewKind;

typedef struct {
    Preview previews[PREVIEW_KINDS];
    struct StudioExport *export;

    pthread_mutex_t lock; // of the next
    json_t *project;      // as the page last had it

    pthread_t warmer; // see studio_warm_up
    bool has_warmer;
    bool has_sample; // it made its own picture
} Studio;

typedef struct {
    Buffer body;
    const char *media_type; // JSON unless it is set
    int file;               // a descriptor that is sent in place of the body, or -1
} StudioReply;

// Any number may run at once.
typedef bool StudioCall(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault);
