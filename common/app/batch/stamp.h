// What -u must know of an output besides its time: the options that made it, and the companions of its input. It is
// kept in an extended attribute or, where the file system has none, in a hidden file beside the output.
#pragma once
#include "param/settings.h"

// Mixes into a key the options that shape a result.
uint64_t stamp_key_of_settings(uint64_t key, const Settings *settings);
uint64_t stamp_key_of_words(uint64_t key, TextList words);

void stamp_write(const char *output, uint64_t key, const char *input);

// Whether the output was made with these options, and no companion has changed since `written` (nanoseconds).
// One with no stamp, which something else made, passes.
bool stamp_holds(const char *output, uint64_t key, const char *input, int64_t written);
