// Base64, as RFC 4648 has it.
#pragma once
#include "base/buffer.h"

// Appends the bytes that the text stands for. White space and padding are passed over.
bool base64_decode(const char *text, Buffer *bytes, Error *error);
