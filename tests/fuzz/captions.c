// Tables of captions.
#include "fuzz.h"

#include "fx/lolcaption/roster.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *tsv = fuzz_text(data, size);
    Roster roster = {0};
    Error error;
    if (roster_parse(&roster, tsv, &(WordingRules){.escapes = true, .capitals = true, .file = "a/b.c"}, &error))
        roster_find(&roster, "in/a.jpg");
    roster_free(&roster);
    free(tsv);
    return 0;
}
