#include "hosts/studio/upload.h"

static bool check_size(const StudioUpload *upload, int64_t size, Error *error) {
    if (size <= STUDIO_UPLOAD_MAX_BYTES)
        return true;
    return FAIL(error, "%s: over the limit of %g GB; name it on the command line instead", upload->name,
                (double)STUDIO_UPLOAD_MAX_BYTES / 1e9);
}

bool studio_upload_begin(StudioUpload *upload, const char *name, int64_t size, Error *error) {
    if (!studio_files_drop_path(name, upload->path, error))
        return false;
    snprintf(upload->name, sizeof upload->name, "%s", name);
    upload->is_open = check_size(upload, size, error) && sink_open(&upload->sink, upload->path, error);
    return upload->is_open;
}

bool studio_upload_add(StudioUpload *upload, const void *bytes, size_t size, Error *error) {
    upload->size += (int64_t)size;
    return check_size(upload, upload->size, error) && sink_write(&upload->sink, bytes, size, error);
}

json_t *studio_upload_finish(StudioUpload *upload, Error *error) {
    upload->is_open = false;
    return sink_close(&upload->sink, true, error) ? studio_files_add(upload->name, upload->path, error) : NULL;
}

void studio_upload_abandon(StudioUpload *upload) {
    if (upload->is_open)
        sink_close(&upload->sink, false, &(Error){0});
    upload->is_open = false;
}
