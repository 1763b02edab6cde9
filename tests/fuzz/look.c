// Looks, and chains as they are typed. What is read must be written as a look that can be read again.
#include "fuzz.h"

#include "app/chain_text.h"
#include "app/look/look.h"
#include "app/picture_run.h"

static bool read_and_write(char *text, bool is_look, Buffer *written) {
    static const Command command = {"fuzz"};
    Error error;
    PictureRun *run = picture_run_new(&command, &error);
    if (!run)
        return false;
    bool ok = is_look ? look_parse(&run->chain, &run->settings, text, NULL, &error)
                      : chain_text_parse(&run->chain, &run->settings, text, &error);
    ok = ok && run->chain.stage_count > 0 && look_write(&run->chain, &run->settings, written, &error);
    picture_run_end(run, false, &error);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (int is_look = 0; is_look < 2; is_look++) {
        char *text = fuzz_text(data, size);
        Buffer first = {0}, second = {0};
        // A stage's --config would open whatever file the fuzzer names.
        if (!strstr(text, "--co") && read_and_write(text, is_look, &first) &&
            !read_and_write((char *)first.data, true, &second))
            abort();
        buffer_free(&first);
        buffer_free(&second);
        free(text);
    }
    return 0;
}
