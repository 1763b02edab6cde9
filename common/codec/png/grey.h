// Writes a greyscale PNG that states its resolution.
#pragma once
#include "base/buffer.h"
#include "image/grey.h"

bool png_encode_grey(const GreyPicture *picture, Buffer *file, Error *error);
