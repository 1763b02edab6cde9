// Finding where one JPEG ends in a stream. Segments are walked by their lengths, since an EXIF thumbnail holds an end
// marker of its own.
#pragma once
#include "codec/image_read.h"

// Reads one JPEG into packet->bytes, and refuses it as soon as a header passes a limit.
bool jpeg_split(ImageStream *stream, Packet *packet, Error *error);

// Passes over the next JPEG and any padding before it.
void jpeg_skip_companion(Source *source);
