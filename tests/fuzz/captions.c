// Tables of captions.
#include "fuzz.h"

#include "fx/lolcaption/caption_table.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *tsv = fuzz_text(data, size);
    CaptionTable table = {0};
    Error error;
    if (caption_table_parse(&table, tsv, &(WordingRules){.escapes = true, .capitals = true, .file = "a/b.c"}, &error))
        caption_table_find(&table, "in/a.jpg", 1);
    caption_table_free(&table);
    free(tsv);
    return 0;
}
