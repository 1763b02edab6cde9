// Finding where one JPEG ends in a stream.
#pragma once
#include "codec/reader.h"

// Reads one JPEG into packet->bytes, and refuses it as soon as a header passes a limit.
bool jpg_split(ImageStream *stream, Packet *packet, Error *error);

// Passes over the last image's companions, such as a gain map. True if that has uncovered a frame.
bool jpg_split_more(ImageStream *stream);
void jpg_split_close(void *state);
