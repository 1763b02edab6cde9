#include "hosts/studio/notes.h"

#include "base/log.h"
#include "hosts/studio/files.h"

enum { MOST_NOTES = 8 };

static _Thread_local json_t *gathered;
static _Thread_local void (*print_note)(const char *text);

static void gather_note(const char *note) {
    char text[sizeof(Error)];
    if (print_note)
        print_note(note);
    if (!gathered || json_array_size(gathered) == MOST_NOTES)
        return;
    snprintf(text, sizeof text, "%s", note);
    studio_files_hide_folder(text);
    json_array_append_new(gathered, studio_json_text(text));
}

void studio_notes_divert(void) {
    print_note = log_handler.note;
    log_handler.note = gather_note;
}

void studio_notes_gather(void) {
    json_decref(gathered);
    gathered = json_array();
}

json_t *studio_notes_take(void) {
    json_t *notes = gathered;
    gathered = NULL;
    return notes;
}
