#include "image/color/color_matrix.h"

#include "base/pool.h"
#include "image/color/color_matrix_kernel.h"

#include <math.h>

static double channel(Color color, int c) {
    return c == 0 ? color.r : c == 1 ? color.g : color.b;
}

static ColorMatrix identity(void) {
    return (ColorMatrix){{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}};
}

ColorMatrix color_matrix_then(ColorMatrix first, ColorMatrix second) {
    ColorMatrix both = {0};
    for (int row = 0; row < 4; row++) {
        both.m[row][4] = second.m[row][4];
        for (int column = 0; column < 5; column++)
            for (int k = 0; k < 4; k++)
                both.m[row][column] += second.m[row][k] * first.m[k][column];
    }
    return both;
}

ColorMatrix color_matrix_skin(Skin skin) {
    ColorMatrix matrix = identity();
    const Color keys[] = {skin.red, skin.green, skin.blue};
    for (int c = 0; c < 3; c++) {
        matrix.m[c][4] = channel(skin.black, c);
        for (int key = 0; key < 3; key++)
            matrix.m[c][key] = (channel(keys[key], c) - channel(skin.black, c)) / 255;
    }
    return matrix;
}

ColorMatrix color_matrix_tint(Color black, Color white) {
    ColorMatrix matrix = identity();
    for (int c = 0; c < 3; c++) {
        matrix.m[c][c] = (channel(white, c) - channel(black, c)) / 255;
        matrix.m[c][4] = channel(black, c);
    }
    return matrix;
}

ColorMatrix color_matrix_luma(void) {
    return (ColorMatrix){{{LUMA_RED, LUMA_GREEN, LUMA_BLUE},
                          {LUMA_RED, LUMA_GREEN, LUMA_BLUE},
                          {LUMA_RED, LUMA_GREEN, LUMA_BLUE},
                          {0, 0, 0, 1}}};
}

bool color_matrix_apply(const ColorMatrix *matrix, Frame *frame, Error *error) {
    return color_matrix_apply_soft(matrix, (Shoulders){0}, frame, error);
}

bool color_matrix_apply_soft(const ColorMatrix *matrix, Shoulders shoulders, Frame *frame, Error *error) {
    MatrixJob job = {
        .shoulders = shoulders, .is_soft = shoulders.of[0] + shoulders.of[1] + shoulders.of[2] > 0, .frame = frame};
    bool changes = job.is_soft;
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 5; column++) {
            job.m[row][column] = (float)matrix->m[row][column];
            changes |= matrix->m[row][column] != (row == column);
        }
    }
    const double *alpha = matrix->m[3];
    double least_alpha = 255 * (fmin(alpha[0], 0) + fmin(alpha[1], 0) + fmin(alpha[2], 0) + alpha[3]) + alpha[4];
    if (least_alpha < 254.5 && !frame_add_alpha(frame, error))
        return false;
    if (changes)
        pool_rows(frame->height, frame->width, DISPATCH(color_matrix_rows), &job);
    return true;
}
