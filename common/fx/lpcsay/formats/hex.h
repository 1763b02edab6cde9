// Streams as text: hex bytes and C arrays.
#pragma once
#include "audio/speech_chip/chip.h"

// Appends the speech in pasted bytes, and blanks the comments in `text`. If there are braces, each pair holds one
// utterance and all else is passed over. If not, a new utterance starts on the line after a stop frame.
// Of a whole program, only the arrays that hold speech are read. Errors give the line and column.
bool hex_read(char *text, Speech *speech, Error *error);

// Whether the text is a header that we wrote for Talkie.
bool hex_is_for_talkie(const char *text);

// One line for each utterance.
bool hex_write(const Speech *speech, Buffer *out, Error *error);

// One array for each utterance: `name`, then name_part2 and so on.
bool hex_write_c(const Speech *speech, const char *name, Buffer *out, Error *error);

// Makes a header of what hex_write_c wrote: puts its total size and what it needs before it.
bool hex_finish_c(const Chip *chip, Buffer *arrays, Error *error);
