// LRC lyrics. Their cues must be in order, and each must last.
#include "fuzz.h"

#include "codec/lrc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Subtitles subtitles = {0};
    Error error;
    bool ok = lrc_is_lyrics(text) && lrc_parse(text, &subtitles, &error);
    for (int i = 0; ok && i < subtitles.count; i++)
        if (!(subtitles.cues[i].end > subtitles.cues[i].start) ||
            (i > 0 && subtitles.cues[i].start < subtitles.cues[i - 1].start))
            abort();
    subtitles_free(&subtitles);
    free(text);
    return 0;
}
