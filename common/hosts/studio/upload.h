// A file that is being dropped on the page. It gets its name only once it is whole.
#pragma once
#include "hosts/studio/files.h"
#include "io/sink.h"

typedef struct {
    Sink sink;
    char name[NAME_MAX + 1], path[PATH_MAX];
    int64_t size;
    bool is_open;
} StudioUpload;

// `size` is what the browser says that it will send, or 0.
bool studio_upload_begin(StudioUpload *upload, const char *name, int64_t size, Error *error);
bool studio_upload_add(StudioUpload *upload, const void *bytes, size_t size, Error *error);

// Returns what the page is told of the file.
json_t *studio_upload_finish(StudioUpload *upload, Error *error);

// Removes it, unless it was finished.
void studio_upload_abandon(StudioUpload *upload);
