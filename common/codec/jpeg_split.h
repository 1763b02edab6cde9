// Finding where one JPEG ends in a stream.
#pragma once
#include "codec/reader.h"

// Reads one JPEG into packet->bytes, and refuses it as soon as a header passes a limit.
bool jpg_split(ImageStream *stream, Packet *packet, Error *error);

// Passes over the JPEGs that belong to the last one, and any padding before them.
void jpg_skip_companions(ImageStream *stream);
