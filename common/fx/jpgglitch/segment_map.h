// A JPEG's segments as a TSV table: offset, length, segment, zone.
#pragma once
#include "base/buffer.h"

bool segment_map_write(const Buffer *file, Buffer *out, Error *error);
