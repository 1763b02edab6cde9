// Writing frames in any format.
#pragma once
#include "codec/format.h"

// Whether any pixel is less than opaque.
bool image_shows_through(const Frame *frame);

// Gives an output its format, once its sink is open.
bool image_output_begin(ImageOutput *output, const Format *format, Error *error);

// Flattens the frame if the format has no alpha, and encodes it, unless an effect has. Frames may be encoded in
// parallel.
bool image_output_encode(const ImageOutput *output, Frame *frame, Encoding *encoding, Error *error);

bool image_output_add(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error);

// Gives the file the time when its picture was taken, if the options say when that was.
void image_output_backdate(ImageOutput *output, const WriteOptions *options);

// Closes the sink, and returns whether the output was kept.
bool image_output_finish(ImageOutput *output, bool keep, Error *error);

void encoding_free(Encoding *encoding);
