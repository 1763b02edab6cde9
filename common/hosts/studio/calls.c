#include "hosts/studio/calls.h"

#include "base/memory.h"
#include "hosts/studio/catalogue.h"
#include "hosts/studio/export.h"
#include "hosts/studio/files.h"
#include "hosts/studio/looks.h"
#include "hosts/studio/picture.h"
#include "hosts/studio/sound.h"

#include <string.h>

static bool call_session(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)request;
    pthread_mutex_lock(&studio->lock);
    json_t *session =
        json_pack("{so so sI si}", "project", json_deep_copy(studio->project), "files", studio_files_list(),
                  "uploadLimit", (json_int_t)STUDIO_UPLOAD_MAX_BYTES, "quickArea", STUDIO_QUICK_AREA);
    pthread_mutex_unlock(&studio->lock);
    return studio_json_write(session, &reply->body, &fault->error);
}

static const struct {
    const char *method, *name;
    StudioCall *call;
} calls[] = {
    {"GET", "session", call_session},
    {"GET", "catalogue", studio_call_catalogue},
    {"POST", "picture", studio_call_picture},
    {"POST", "extent", studio_call_extent},
    {"POST", "sound", studio_call_sound},
    {"POST", "waveform", studio_call_waveform},
    {"POST", "script", studio_call_script},
    {"POST", "open-look", studio_call_open_look},
    {"POST", "write-look", studio_call_write_look},
    {"POST", "command", studio_call_command},
    {"POST", "export", studio_call_export},
    {"GET", "progress", studio_call_progress},
    {"POST", "cancel", studio_call_cancel},
    {"GET", "download", studio_call_download},
};

StudioCall *studio_find_call(const char *method, const char *name) {
    for (int i = 0; i < COUNT_OF(calls); i++)
        if (strcmp(calls[i].method, method) == 0 && strcmp(calls[i].name, name) == 0)
            return calls[i].call;
    return NULL;
}
