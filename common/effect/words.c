#include "effect/words.h"

#include <string.h>

bool words_read(const EffectHost *host, char separator, size_t max_bytes, Asset *words, Error *error) {
    TextList operands = host->operands;
    *words = (Asset){.label = "command line"};
    if (operands.count == 0 || (operands.count == 1 && strcmp(operands.items[0], "-") == 0)) {
        if (operands.count == 0 && host->has_picture_below)
            return FAIL_USAGE(error, "there are no words; write them after the tool's name, inside the quotes");
        AssetRequest request = {.kind = ASSET_TEXT,
                                .name = "-",
                                .max_bytes = max_bytes,
                                .terminal = operands.count == 0 ? TERMINAL_REFUSE : TERMINAL_READ};
        return host->read(host, request, words, error);
    }
    for (int i = 0; i < operands.count; i++)
        if (!buffer_printf(&words->bytes, error, "%s%c", operands.items[i], separator))
            return false;
    return true;
}
