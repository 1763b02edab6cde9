// Edit files. What is read must be written as an edit with as many shots.
#include "fuzz.h"

#include "app/edit/edit_file.h"
#include "app/picture_run.h"

// Returns the number of shots, or 0.
static int read_and_write(char *text, Buffer *written) {
    static const Command command = {"fuzz"};
    Error error;
    Edit edit = {.path = "fuzz.edit"};
    PictureRun *run = picture_run_new(&command, &error);
    bool ok = run && edit_file_parse(&edit, &run->settings, text, &error) &&
              edit_file_write(&edit, &run->settings, "fuzz.edit", written, &error);
    picture_run_end(run, false, &error);
    edit_free(&edit);
    return ok ? edit.count : 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Buffer first = {0}, second = {0};
    int count = read_and_write(text, &first);
    if (count > 0 && read_and_write((char *)first.data, &second) != count)
        abort();
    buffer_free(&first);
    buffer_free(&second);
    free(text);
    return 0;
}
