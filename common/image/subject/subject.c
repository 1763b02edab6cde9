#include "image/subject/subject.h"

#include "base/maths.h"

// A face looks best above the middle: by this share of the window.
static const double HEAD_ROOM = 0.12;

// A group that takes more than the first share of the window gives way to its main face, wholly at the second.
static const double GROUP_FITS = 0.85, GROUP_SPILLS = 1.05;

// Hair and chin reach this far from a face's middle, in its sizes.
static const double HEAD_REACH = 0.8;

PictureSubject subject_at(double x, double y) {
    float across = (float)x, down = (float)y;
    return (PictureSubject){true, {across, down, 0, 0, across, down, across, down}};
}

// All in pixels along one side.
static double centre_along(double main, double reach, double from, double to, double window, double shift) {
    double spill = smoothstep(((to - from) / window - GROUP_FITS) / (GROUP_SPILLS - GROUP_FITS));
    double room = fmax(window / 2 - lerp(fmax((to - from) / 2, reach), reach, spill), 0);
    return lerp((from + to) / 2, main, spill) + fmin(shift, room);
}

void subject_frame(const PictureSubject *subject, Size picture, double width, double height, double centre[2]) {
    Focus focus = subject->is_known ? subject->focus : subject_at(0.5, 0.5).focus;
    double across = picture.width, down = picture.height;
    double reach = HEAD_REACH * focus.faceness * focus.size * down;
    double x = centre_along(focus.x * across, reach, focus.left * across, focus.right * across, width, 0);
    double y = centre_along(focus.y * down, reach, focus.top * down, focus.bottom * down, height,
                            HEAD_ROOM * height * focus.faceness);
    centre[0] = width < across ? clamp(x, width / 2, across - width / 2) : across / 2;
    centre[1] = height < down ? clamp(y, height / 2, down - height / 2) : down / 2;
}
