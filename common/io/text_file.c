#include "io/text_file.h"

#include "io/source.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MOST_BYTES_A_BYTE = 4 };

static char file_encoding[64] = "UTF-8";

bool text_file_set_encoding(const char *name) {
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return false;
    iconv_close(converter);
    return *name && snprintf(file_encoding, sizeof file_encoding, "%s", name) < (int)sizeof file_encoding;
}

static int line_of_end(const char *text) {
    int line = 1;
    for (; *text; text++)
        line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

bool text_file_decode(Buffer *text, const char *encoding, Error *error) {
    static const char mark[] = "\xef\xbb\xbf";
    if (!encoding)
        encoding = file_encoding;
    Buffer decoded = {0};
    size_t room = text->size * MOST_BYTES_A_BYTE;
    if (!buffer_reserve(&decoded, room + 1, error))
        return false;
    char *from = (char *)text->data;
    char *to = (char *)decoded.data;
    size_t left = text->size;
    iconv_t converter = iconv_open("UTF-8", encoding);
    iconv(converter, &from, &left, &to, &room);
    iconv_close(converter);
    *to = 0;
    decoded.size = (size_t)(to - (char *)decoded.data);
    buffer_free(text);
    *text = decoded;
    char *start = (char *)text->data;
    if (left > 0 || strlen(start) < text->size)
        return FAIL_BECAUSE(error, CAUSE_ENCODING, "line %d: not %s text", line_of_end(start), encoding);
    if (strncmp(start, mark, strlen(mark)) == 0) {
        text->size -= strlen(mark);
        memmove(start, start + strlen(mark), text->size + 1);
    }
    return true;
}

bool text_file_load(const char *path, size_t limit, Buffer *text, Error *error) {
    if (!source_load(path, limit, text, error))
        return false;
    if (!text_file_decode(text, NULL, error))
        return FAIL_IN(error, "%s", source_name(path));
    return true;
}
