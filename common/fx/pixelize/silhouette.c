#include "fx/pixelize/silhouette.h"

// Levels of alpha: a block is solid from HALF on, and may be part of a line from LEAST_LINE on.
enum { HALF = 128, LEAST_LINE = 16 };

static int alpha_at(const Frame *blocks, int x, int y) {
    return x < 0 || y < 0 || x >= blocks->width || y >= blocks->height ? 0 : frame_pixel(blocks, x, y)[3];
}

// Of two blocks that share a line, only the one with more of it counts. A soft shadow has no steep sides.
static bool is_ridge(const Frame *blocks, int x, int y, int dx, int dy) {
    int here = alpha_at(blocks, x, y);
    int before = alpha_at(blocks, x - dx, y - dy), after = alpha_at(blocks, x + dx, y + dy);
    return here > before && here >= after && 2 * min_int(before, alpha_at(blocks, x - 2 * dx, y - 2 * dy)) < here &&
           2 * min_int(after, alpha_at(blocks, x + 2 * dx, y + 2 * dy)) < here;
}

// The rim of a solid part may be a ridge along itself, and is no line.
static bool is_line(const Frame *blocks, int x, int y) {
    bool is_across = is_ridge(blocks, x, y, 1, 0), is_down = is_ridge(blocks, x, y, 0, 1);
    int above = alpha_at(blocks, x, y - 1), below = alpha_at(blocks, x, y + 1);
    int left = alpha_at(blocks, x - 1, y), right = alpha_at(blocks, x + 1, y);
    return (is_across && (min_int(above, below) > 0 || max_int(above, below) < HALF)) ||
           (is_down && (min_int(left, right) > 0 || max_int(left, right) < HALF));
}

bool silhouette_cut(Frame *cut, const Frame *blocks, Error *error) {
    if (!frame_copy(cut, blocks, error))
        return false;
    for (int y = 0; y < blocks->height; y++) {
        for (int x = 0; x < blocks->width; x++) {
            int alpha = alpha_at(blocks, x, y);
            frame_pixel(cut, x, y)[3] = alpha >= HALF || (alpha >= LEAST_LINE && is_line(blocks, x, y)) ? 255 : 0;
        }
    }
    return true;
}

void silhouette_outline(Frame *picture, const Frame *cut, int side, Color color) {
    for (int row = 0; row < cut->height; row++) {
        for (int column = 0; column < cut->width; column++) {
            bool is_beside = alpha_at(cut, column - 1, row) || alpha_at(cut, column + 1, row) ||
                             alpha_at(cut, column, row - 1) || alpha_at(cut, column, row + 1);
            if (!is_beside || alpha_at(cut, column, row))
                continue;
            Rect square = frame_clip(picture, (Rect){column * side, row * side, side, side});
            for (int y = square.y; y < square.y + square.height; y++)
                for (int x = square.x; x < square.x + square.width; x++)
                    frame_set(picture, x, y, color);
        }
    }
}
