// The pixels of the commonest kind of PNG, several times as fast as libpng gives them: ISA-L inflates one band of rows
// while another thread undoes the filters of the band before.
#pragma once
#include "codec/metadata.h"
#include "image/frame.h"

// `file` is a whole PNG of 8-bit RGB or RGBA without interlace, and `frame` has its shape. Returns false for any fault,
// and if metadata follows the pixels; libpng must then read the file, and will name the fault.
bool png_unpack_pixels(Bytes file, Frame *frame);
