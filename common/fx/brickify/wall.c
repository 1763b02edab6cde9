#include "fx/brickify/wall.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/resample.h"

const BrickShape wall_shapes[WALL_SHAPES] = {
    {{8, 2}, 3034, 3007}, {{6, 2}, 3795, 2456}, {{4, 2}, 3020, 3001}, {{8, 1}, 3460, 3008},
    {{3, 2}, 3021, 3002}, {{6, 1}, 3666, 3009}, {{2, 2}, 3022, 3003}, {{4, 1}, 3710, 3010},
    {{3, 1}, 3623, 3622}, {{2, 1}, 3023, 3004}, {{1, 1}, 3024, 3005},
};

enum { MOST_STUDS = 1 << 24 };

// Of the error that dithering passes on. All of it would scatter bright bricks to chase colours that no brick has.
#define DITHER_SHARE 0.75f

static void add_error(Oklab *to, Oklab miss, float share) {
    to->l += miss.l * share;
    to->a += miss.a * share;
    to->b += miss.b * share;
}

// Floyd and Steinberg's diffusion, in Oklab. `errors` holds two rows, each with a spare at both ends.
static void choose_colors(Wall *wall, const BrickStock *stock, const StockChoice *choice, const Frame *small,
                          bool dither, Oklab *errors) {
    int width = small->width;
    for (int y = 0; y < small->height; y++) {
        Oklab *here = errors + 1 + y % 2 * (width + 2), *below = errors + 1 + (y + 1) % 2 * (width + 2);
        for (int x = -1; x <= width; x++)
            below[x] = (Oklab){0};
        for (int x = 0; x < width; x++) {
            Color color = frame_get(small, x, y);
            Oklab own = color_to_oklab(color), wanted = own;
            add_error(&wanted, here[x], DITHER_SHARE);
            int nearest = color.a < STOCK_OPAQUE_FROM ? NO_BRICK : stock_nearest(stock, choice, wanted, own);
            wall_stud(wall, x, y)->color = (int16_t)nearest;
            wall->has_gaps |= nearest == NO_BRICK;
            if (!dither || nearest == NO_BRICK)
                continue;
            add_error(&wanted, wall->palette->labs[nearest], -1);
            add_error(&here[x + 1], wanted, 7 / 16.0f);
            add_error(&below[x - 1], wanted, 3 / 16.0f);
            add_error(&below[x], wanted, 5 / 16.0f);
            add_error(&below[x + 1], wanted, 1 / 16.0f);
        }
    }
}

static bool lay_brick(Wall *wall, int left, int top, Size size, int shape) {
    int color = wall_stud(wall, left, top)->color, right = left + size.width - 1, bottom = top + size.height - 1;
    if (right >= wall->size.width || bottom >= wall->size.height)
        return false;
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            if (wall_stud(wall, x, y)->shape || wall_stud(wall, x, y)->color != color)
                return false;
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            *wall_stud(wall, x, y) = (Stud){(int16_t)color,
                                            (uint8_t)((x == left) * EDGE_LEFT | (y == top) * EDGE_TOP |
                                                      (x == right) * EDGE_RIGHT | (y == bottom) * EDGE_BOTTOM),
                                            (uint8_t)(shape + 1)};
    return true;
}

// Each size takes all the room that it can before the next has its turn.
static void merge_studs(Wall *wall, int first_shape) {
    for (int shape = first_shape; shape < WALL_SHAPES; shape++)
        for (int y = 0; y < wall->size.height; y++)
            for (int x = 0; x < wall->size.width; x++)
                if (!wall_stud(wall, x, y)->shape && wall_stud(wall, x, y)->color != NO_BRICK &&
                    !lay_brick(wall, x, y, wall_shapes[shape].size, shape))
                    lay_brick(wall, x, y, (Size){wall_shapes[shape].size.height, wall_shapes[shape].size.width}, shape);
}

bool wall_build(Wall *wall, const Frame *picture, const BrickStock *stock, StockChoice choice, Masonry masonry,
                Error *error) {
    double rows = fmax(1, round((double)masonry.studs * picture->height / picture->width));
    if (rows * masonry.studs > MOST_STUDS)
        return FAIL(error, "%d by %.0f studs is over the limit of %d", masonry.studs, rows, MOST_STUDS);
    *wall = (Wall){&stock->palette, {masonry.studs, (int)rows}};
    Frame small = {0};
    Oklab *errors = memory_zeroed(2 * ((size_t)masonry.studs + 2), sizeof *errors, error);
    bool ok = errors && resample(&small, picture, wall->size, RESAMPLE_AREA, error) &&
              (wall->studs = memory_zeroed((size_t)masonry.studs * (size_t)rows, sizeof(Stud), error));
    if (ok) {
        if (masonry.colors < choice.count)
            stock_narrow(stock, &choice, &small, masonry.colors);
        choose_colors(wall, stock, &choice, &small, masonry.dither, errors);
        merge_studs(wall, masonry.singles ? WALL_SHAPES - 1 : 0);
    }
    frame_free(&small);
    free(errors);
    return ok;
}
