// Changing a picture's size. Colours are weighted by alpha, so transparent edges get no fringe.
#pragma once
#include "image/frame.h"

typedef enum {
    RESAMPLE_SHARP, // Catmull-Rom, widened when shrinking: for photos
    RESAMPLE_AREA,  // the mean of what each pixel covers: enlarges pixel art into crisp blocks
} ResampleFilter;

// `to` is shaped here and must not be `from`.
bool resample(Frame *to, const Frame *from, Size size, ResampleFilter filter, Error *error);

// A part of a picture, in pixels and fractions of them.
typedef struct {
    double x, y, width, height;
} ResampleArea;

// The same for a part of `from`, with RESAMPLE_SHARP. It lies inside, but for rounding.
bool resample_area(Frame *to, const Frame *from, ResampleArea area, Size size, Error *error);

// The largest size of the same shape inside `box`, and never larger than `size`.
Size resample_fit_size(Size size, Size box);

// The same, but enlarged if there is room.
Size resample_scale_into(Size size, Size box);

// Whether one is the other scaled, but for rounding.
bool resample_same_shape(Size a, Size b);

// Gives a frame a new size in place.
bool resample_in_place(Frame *frame, Size size, ResampleFilter filter, Error *error);

// Shrinks a frame in place to fit `box`.
bool resample_fit(Frame *frame, Size box, Error *error);

// Which source samples make each output sample along one axis: `taps` weights for each, from sample first[i] on.
typedef struct {
    int taps;
    int *first;
    float *weights;
} ResampleAxis;

bool resample_axis(ResampleAxis *axis, int from, int to, ResampleFilter filter, Error *error);
void resample_axis_free(ResampleAxis *axis);
