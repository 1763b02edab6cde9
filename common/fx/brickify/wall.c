#include "fx/brickify/wall.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/table_field.h"
#include "image/resample.h"

// Largest first, as studs along and studs across.
static const Size shapes[] = {{8, 2}, {6, 2}, {4, 2}, {8, 1}, {3, 2}, {6, 1}, {2, 2}, {4, 1}, {3, 1}, {2, 1}, {1, 1}};

enum { MOST_STUDS = 1 << 24, OPAQUE_FROM = 128 };

// Of the error that dithering passes on. All of it would scatter bright bricks to chase colours that no brick has.
#define DITHER_SHARE 0.75f

static void add_error(Oklab *to, Oklab miss, float share) {
    to->l += miss.l * share, to->a += miss.a * share, to->b += miss.b * share;
}

// Floyd and Steinberg's diffusion, in Oklab. `errors` holds two rows, each with a spare at both ends.
static void choose_colors(Wall *wall, const Frame *small, bool dither, Oklab *errors) {
    int width = small->width;
    for (int y = 0; y < small->height; y++) {
        Oklab *here = errors + 1 + y % 2 * (width + 2), *below = errors + 1 + (y + 1) % 2 * (width + 2);
        for (int x = -1; x <= width; x++)
            below[x] = (Oklab){0};
        for (int x = 0; x < width; x++) {
            Color color = frame_get(small, x, y);
            Oklab wanted = color_to_oklab(color);
            add_error(&wanted, here[x], DITHER_SHARE);
            int nearest = color.a < OPAQUE_FROM ? NO_BRICK : palette_nearest(wall->palette, wanted);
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
    for (int shape = first_shape; shape < COUNT_OF(shapes); shape++)
        for (int y = 0; y < wall->size.height; y++)
            for (int x = 0; x < wall->size.width; x++)
                if (!wall_stud(wall, x, y)->shape && wall_stud(wall, x, y)->color != NO_BRICK &&
                    !lay_brick(wall, x, y, shapes[shape], shape))
                    lay_brick(wall, x, y, (Size){shapes[shape].height, shapes[shape].width}, shape);
}

bool wall_build(Wall *wall, const Frame *picture, const Palette *palette, Masonry masonry, Error *error) {
    double rows = fmax(1, round((double)masonry.studs * picture->height / picture->width));
    if (rows * masonry.studs > MOST_STUDS)
        return FAIL(error, "%d by %.0f studs is over the limit of %d", masonry.studs, rows, MOST_STUDS);
    *wall = (Wall){palette, {masonry.studs, (int)rows}};
    Frame small = {0};
    Oklab *errors = memory_zeroed(2 * ((size_t)masonry.studs + 2), sizeof *errors, error);
    bool ok = errors && resample(&small, picture, wall->size, RESAMPLE_AREA, error) &&
              (wall->studs = memory_zeroed((size_t)masonry.studs * (size_t)rows, sizeof(Stud), error));
    if (ok) {
        choose_colors(wall, &small, masonry.dither, errors);
        merge_studs(wall, masonry.singles ? COUNT_OF(shapes) - 1 : 0);
    }
    frame_free(&small);
    free(errors);
    return ok;
}

static bool write_part(const Wall *wall, int frame, int color, int shape, int count, char gap, Buffer *out,
                       Error *error) {
    char hex[COLOR_TEXT_SIZE];
    color_format(wall->palette->colors[color], hex);
    return buffer_printf(out, error, "%d%c%d%c#%s%c", frame, gap, color + 1, gap, hex, gap) &&
           table_field_write(out, wall->palette->names[color], gap, error) &&
           buffer_printf(out, error, "%c%d%c%d%c%d\n", gap, shapes[shape].height, gap, shapes[shape].width, gap, count);
}

bool wall_write_parts(const Wall *wall, int frame, bool header, char separator, Buffer *out, Error *error) {
    static const char *const columns[] = {"frame", "number", "color", "name", "width", "length", "count"};
    for (int i = 0; header && i < COUNT_OF(columns); i++)
        if (!buffer_printf(out, error, "%s%c", columns[i], i + 1 < COUNT_OF(columns) ? separator : '\n'))
            return false;
    int(*counts)[COUNT_OF(shapes)] = memory_zeroed((size_t)wall->palette->count, sizeof *counts, error);
    bool ok = counts;
    for (const Stud *stud = wall->studs; ok && stud < wall_stud(wall, 0, wall->size.height); stud++)
        if ((stud->edges & EDGE_LEFT) && (stud->edges & EDGE_TOP))
            counts[stud->color][stud->shape - 1]++;
    for (int color = 0; ok && color < wall->palette->count; color++)
        for (int shape = 0; ok && shape < COUNT_OF(shapes); shape++)
            if (counts[color][shape] > 0)
                ok = write_part(wall, frame, color, shape, counts[color][shape], separator, out, error);
    free(counts);
    return ok;
}
