// Looks, and chains as they are typed. What is read must be written as a look that can be read again.
#include "fuzz.h"

#include "app/chain_text.h"
#include "app/look/look.h"
#include "fx/cmxskin/effect.h"
#include "fx/jpgglitch/effect.h"
#include "fx/ntscify/effect.h"

static const ImageEffect *const effects[] = {&cmxskin_effect, &jpgglitch_effect, &ntscify_effect, NULL};

static bool read_and_write(char *text, bool is_look, Buffer *written) {
    static const Option no_options[] = {{0}};
    static const Command command = {"fuzz", .options = no_options};
    static Settings settings;
    ImageRun run = {.settings = &settings};
    Error error;
    bool ok = settings_begin(&settings, &command, NULL, &error) && image_options_add(&settings, &run.options, &error) &&
              (is_look ? look_parse(&run, &settings, effects, text, NULL, &error)
                       : chain_text_parse(&run, effects, text, &error));
    for (int i = 0; ok && i < run.stage_count; i++)
        ok = settings_finish(&run.stages[i].instance.settings, &error);
    ok = ok && run.stage_count > 0 && look_write(&run, written, &error);
    image_run_close(&run, false, &error);
    free(run.stages);
    settings_free(&settings);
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
