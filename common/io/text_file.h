// Text files, which are UTF-8 unless the user names another encoding.
#pragma once
#include "base/buffer.h"

// Sets the encoding of all text files, by a name that iconv knows; false if it does not. Call it before any work.
bool text_file_set_encoding(const char *name);

// Loads a file as a C string in UTF-8, without its byte-order mark, into an empty buffer. The error names the file.
bool text_file_load(const char *path, size_t limit, Buffer *text, Error *error);

// The same for bytes that are loaded already. `encoding` is NULL for the user's. The error names the line alone.
bool text_file_decode(Buffer *text, const char *encoding, Error *error);
