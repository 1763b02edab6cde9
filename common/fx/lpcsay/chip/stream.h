// The chips' bit stream. Bytes are consumed from bit 0 up, and each field's top bit comes first.
#pragma once
#include "audio/speech_chip/chip.h"

int stream_frame_bits(const Chip *chip, const LpcFrame *frame);

// Appends one utterance: up to its stop frame, which is supplied if the data runs out. Sets *used to the bytes read.
bool stream_read(const uint8_t *bytes, size_t size, size_t *used, Speech *speech, Error *error);

// Appends the utterance that starts at frame *at, padded to whole bytes, and moves *at past it.
bool stream_write(const Speech *speech, int *at, Buffer *bytes, Error *error);
