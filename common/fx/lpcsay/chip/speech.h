// Between the frames of a stream and whole frames. A whole frame is no repeat and has all its indices, so it can be
// changed, moved or dropped by itself.
#pragma once
#include "audio/speech_chip/chip.h"

void speech_unpack(Speech *speech);

// Plays whole frames and lowers energies until nothing overflows the chip, then makes repeats where the chip already
// holds a frame's K indices.
bool speech_pack(Speech *speech, Error *error);
