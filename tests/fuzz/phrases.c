// The text of kinetext-render. Every word must be in one block, and come no sooner than the word before.
#include "fuzz.h"

#include "fx/kinetext/timing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Story story = {0};
    Error error;
    if (g_utf8_validate(text, -1, NULL) && timing_read_text(&story, text, 200, &error)) {
        int words = 0;
        for (int i = 0; i < story.block_count; i++) {
            if (story.blocks[i].first != words || story.blocks[i].count < 1 || story.blocks[i].count > BLOCK_MAX_WORDS)
                abort();
            words += story.blocks[i].count;
        }
        if (words != story.word_count)
            abort();
        for (int i = 1; i < words; i++)
            if (story.words[i].time <= story.words[i - 1].time || !g_utf8_validate(story.words[i].text, -1, NULL))
                abort();
    }
    story_free(&story);
    free(text);
    return 0;
}
