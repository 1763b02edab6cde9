// SubRip files and tables of captions.
#include "fuzz.h"

#include "fx/lolcaption/roster.h"
#include "fx/lolcaption/subtitles.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *srt = fuzz_text(data, size), *tsv = fuzz_text(data, size);
    Subtitles subtitles = {0};
    Roster roster = {0};
    Buffer shown = {0};
    Error error;
    if (subtitles_parse(&subtitles, srt, &error))
        subtitles_at(&subtitles, 1.5, &shown, &error);
    if (roster_parse(&roster, tsv, &(WordingRules){.escapes = true, .capitals = true, .file = "a/b.c"}, &error))
        roster_find(&roster, "in/a.jpg");
    roster_free(&roster);
    subtitles_free(&subtitles);
    buffer_free(&shown);
    free(tsv);
    free(srt);
    return 0;
}
