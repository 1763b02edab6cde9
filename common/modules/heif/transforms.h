// The crops, turns and mirrors that a HEIF lists for one of its items.
#pragma once
#include "codec/metadata.h"

bool transforms_exist(Bytes file, uint32_t item);

// Applies them to a frame, in the file's order.
bool transforms_apply(Bytes file, uint32_t item, Frame *frame, Error *error);
