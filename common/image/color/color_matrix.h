// Colour matrices: each output channel is a weighted sum of red, green, blue and alpha, plus an offset.
#pragma once
#include "image/frame.h"

// Rows are the output's r, g, b, a. Columns are the input's r, g, b, a, and an offset on the scale 0..255.
typedef struct {
    double m[4][5];
} ColorMatrix;

// The four colours that black, red, green and blue become.
typedef struct {
    Color black, red, green, blue;
} Skin;

// Applies `first`, then `second`, with no clamping between them.
ColorMatrix color_matrix_then(ColorMatrix first, ColorMatrix second);

// out = K + r(R - K) + g(G - K) + b(B - K). Alpha is kept.
ColorMatrix color_matrix_skin(Skin skin);

// Each channel runs from black's value to white's.
ColorMatrix color_matrix_tint(Color black, Color white);

// Every colour channel becomes the Rec. 601 luma.
ColorMatrix color_matrix_luma(void);

// Works in place. The frame gains alpha if the matrix can make an opaque pixel less so.
bool color_matrix_apply(const ColorMatrix *matrix, Frame *frame, Error *error);

// For the output's red, green and blue.
typedef struct {
    float of[3];
} Shoulders;

// The same, but where r + g + b, each 0..1, is over 1 by e, each row sees them divided by 1 + e times its shoulder.
// Black, the pure primaries and every blend of them are not touched.
bool color_matrix_apply_soft(const ColorMatrix *matrix, Shoulders shoulders, Frame *frame, Error *error);
