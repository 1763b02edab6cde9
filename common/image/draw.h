// Plain drawing on a frame. Everything is clipped to the frame.
#pragma once
#include "image/frame.h"

// The cell of one character of a label, at scale 1, with its spacing.
enum { LABEL_ADVANCE = 6, LABEL_HEIGHT = 9 };

// Sets the pixels of `area`, alpha included.
void draw_fill(Frame *frame, Rect area, Color color);

// Lays `color` over one pixel, which must be inside the frame.
void draw_pixel_over(Frame *frame, int x, int y, Color color);

// Lays `picture` over the frame with its top left corner at x, y.
void draw_frame_over(Frame *frame, const Frame *picture, int x, int y);

// Writes ASCII in a 5x7 dot font, each dot `scale` pixels wide, from the top left corner x, y.
void draw_label(Frame *frame, int x, int y, int scale, const char *text, Color color);
