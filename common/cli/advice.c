#include "cli/advice.h"

#include <stdio.h>
#include <string.h>

static const char *const shared_advice[CAUSE_FIRST_OWN] = {
    [CAUSE_OTHER] = "",
    [CAUSE_DAMAGED_INPUT] = " (--lenient keeps what decoded)",
    [CAUSE_PIXEL_LIMIT] = " (--max-pixels)",
    [CAUSE_LARGE_PICTURE] = "; shrink it with --fit",
    [CAUSE_LARGE_LOSSY_PICTURE] = "; try --lossless or --fit",
    [CAUSE_LONG_SOUND] = "; use flac or a lower --rate",
    [CAUSE_UNKNOWN_CONTENT] = "",
    [CAUSE_ENCODING] = "; save it as UTF-8, or name its encoding with --encoding, such as cp1252 or utf-16",
    [CAUSE_SOUND_AS_PICTURE] = "; to use its sound, give it as --audio",
    [CAUSE_SOUND_AS_TEXT] = "; wavbend changes a sound, and lpcsay --from audio says it with the speech chip",
    [CAUSE_BYTE_LIMIT] = "; raise --max-bytes, or shorten an animation with --duration",
    [CAUSE_NO_FONT] = "; try --list-fonts",
    [CAUSE_LOUDNESS] = "",
    [CAUSE_FULL_DISK] = "",
    [CAUSE_UNTRUSTED] = "; if you trust the look, give --trust",
    [CAUSE_FOLDER] = "; give -d DIR to process the files in it",
};

void advice_add(Error *error) {
    size_t length = strlen(error->text);
    if (error->cause < CAUSE_FIRST_OWN)
        snprintf(error->text + length, sizeof error->text - length, "%s", shared_advice[error->cause]);
    error->cause = CAUSE_OTHER;
}
