#include "image/camera.h"

#include "base/maths.h"
#include "base/pool.h"

// Turns the rows `from` and `to` of the matrix, carrying the first axis toward the second.
static void turn_rows(double m[3][3], int from, int to, double degrees) {
    double cosine = cos(degrees * RADIANS_PER_DEGREE), sine = sin(degrees * RADIANS_PER_DEGREE);
    for (int column = 0; column < 3; column++) {
        double a = m[from][column], b = m[to][column];
        m[from][column] = a * cosine - b * sine;
        m[to][column] = a * sine + b * cosine;
    }
}

Camera camera_make(const double *degrees, int count, double focal, Size picture, double pixels_per_unit) {
    static const int planes[3][2] = {{0, 2}, {1, 2}, {0, 1}};
    double m[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int i = 0; i < min_int(count, 3); i++)
        turn_rows(m, planes[i][0], planes[i][1], degrees[i]);
    Camera camera = {.focal = (float)focal,
                     .pixels_per_unit = (float)pixels_per_unit,
                     .centre_x = (float)picture.width / 2,
                     .centre_y = (float)picture.height / 2};
    for (int i = 0; i < 9; i++)
        camera.turn[i / 3][i % 3] = (float)m[i / 3][i % 3];
    return camera;
}

typedef struct {
    Frame *left;
    const Frame *right;
} Views;

static void join_rows(void *context, int top, int bottom) {
    const Views *views = context;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < views->left->width; x++) {
            Color left = frame_get(views->left, x, y), right = frame_get(views->right, x, y);
            int alpha = max_int(max_int(left.a, right.a), 1);
            float left_share = (float)left.a / alpha, right_share = (float)right.a / alpha / 2,
                  luma = color_luma(right);
            frame_set(views->left, x, y,
                      (Color){to_byte(color_luma(left) * left_share), to_byte((right.g + luma) * right_share),
                              to_byte((right.b + luma) * right_share), (uint8_t)max_int(left.a, right.a)});
        }
}

void camera_anaglyph(Frame *left, const Frame *right) {
    pool_rows(left->height, left->width, join_rows, &(Views){left, right});
}
