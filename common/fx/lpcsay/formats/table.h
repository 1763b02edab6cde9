// The frames table, a stored format: lpcsay(1) defines it under FRAMES TABLE, and every version must stay readable.
// It holds the chip's own indices and nothing derived from them, so its meaning cannot drift with the encoder.
#pragma once
#include "audio/speech_chip/chip.h"

enum { CAUSE_OTHER_CHIP = CAUSE_FIRST_OWN };

// Appends the table's frames, and cuts up `text`. The chip that the table names replaces speech->chip, unless
// `chip_is_fixed`, when one with other frames is an error. Errors give the line and the column's name.
bool table_read(char *text, bool chip_is_fixed, Speech *speech, Error *error);

bool table_write_head(const Chip *chip, Buffer *out, Error *error);
bool table_write_rows(const Speech *speech, Buffer *out, Error *error);
