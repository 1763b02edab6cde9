#include "codec/subtitle_read.h"

#include "codec/lrc.h"
#include "io/module.h"
#include "io/source.h"
#include "io/text_file.h"

#include <string.h>

// Subtitle editors save UTF-16, and say so with a byte-order mark.
static bool parse_bytes(Buffer *text, const char *name, Subtitles *subtitles, Error *error) {
    bool is_utf16 =
        text->size >= 2 && (memcmp(text->data, "\xff\xfe", 2) == 0 || memcmp(text->data, "\xfe\xff", 2) == 0);
    if (!text_file_decode(text, is_utf16 ? "UTF-16" : NULL, error))
        return false;
    if (lrc_is_lyrics((const char *)text->data))
        return lrc_parse((char *)text->data, subtitles, error);
    const SubtitleParser *parser = module_find(&module_av, "subtitle_parser", error);
    return parser && parser->parse(text, name, subtitles, error);
}

bool subtitles_load(const char *path, Subtitles *subtitles, Error *error) {
    Buffer text = {0};
    bool ok = source_load(path, SUBTITLES_MAX_BYTES, &text, error);
    if (ok && !parse_bytes(&text, source_name(path), subtitles, error))
        ok = FAIL_IN(error, "%s", source_name(path));
    buffer_free(&text);
    return ok;
}
