#include "fx/particles/draw/streak_kernel.h"

#include "base/simd.h"

// A streak is a row of dots, at most this many parts of a pixel apart along either axis.
enum { DOT_GAP = 20 };
static const float LONGEST = (INT16_MAX - 1.0f) / STREAK_SUBPIXELS;

// A streak runs ahead of its particle, along the move that it is about to make, so successive ones join.
void KERNEL(particles_make_streaks)(const World *world, Size size, int chunk, const uint32_t *colors, Streak *streaks,
                                    BandSpan *spans) {
    float width = (float)size.width, height = (float)size.height, scale = width / (2 * world->half_width);
    float stretch = scale * (float)world->settings->motion_blur;
    for (int at = 0, count = particles_in_chunk(world, chunk), i = chunk * PARTICLE_CHUNK; at < count;
         at += LANES, i += LANES) {
        f32x8 x = f32x8_load(world->x + i) * scale + (width - 1) / 2,
              y = f32x8_load(world->y + i) * scale + (height - 1) / 2;
        f32x8 dx = f32x8_load(world->vx + i) * stretch, dy = f32x8_load(world->vy + i) * stretch;
        f32x8 shrink =
            STREAK_SUBPIXELS * LONGEST / f32x8_max(f32x8_max(f32x8_abs(dx), f32x8_abs(dy)), f32x8_all(LONGEST));
        i32x8 across = i32x8_from(dx * shrink), down = i32x8_from(dy * shrink);
        dx = f32x8_from(across) / (float)STREAK_SUBPIXELS;
        dy = f32x8_from(down) / (float)STREAK_SUBPIXELS;
        f32x8 top = f32x8_min(y, y + dy), bottom = f32x8_max(y, y + dy) + 1;
        i32x8 seen = (bottom > 0) & (top < height) & (f32x8_max(x, x + dx) > -1) & (f32x8_min(x, x + dx) < width);
        seen &= (i32x8)((u32x8)i32x8_load(colors + at) >> 24) != 0;
        i32x8 first = i32x8_from(f32x8_clamp(top, 0, height - 1)) >> CANVAS_BAND_SHIFT;
        i32x8 last = i32x8_from(f32x8_clamp(bottom, 0, height - 1)) >> CANVAS_BAND_SHIFT;
        i32x8_store(spans + at, i32x8_select(seen, first | last << 16, i32x8_all(1)));
#pragma GCC unroll 8
        EACH_LANE (lane)
            streaks[at + lane] =
                (Streak){x[lane], y[lane], (int16_t)across[lane], (int16_t)down[lane], colors[at + lane]};
    }
}

// Eight streaks, with x counted from the column before the picture and y from the row above the band.
typedef struct {
    f32x8 x, y, step_x, step_y;
    i32x8 from, to;      // the dots that may fall in the band
    f32x8 colors[LANES]; // the light of one dot, twice over
} Group;

SIMD_INLINE void load_group(Group *group, const Streak *streaks, int count, float unit, int top, int rows) {
    i32x8 at = i32x8_min(LANE_INDEX, i32x8_all(count - 1)) * (int)sizeof(Streak);
    i32x8 moves = i32x8_gather(&streaks->dx, at), colors = i32x8_gather(&streaks->color, at);
    f32x8 dx = f32x8_from((i32x8)((u32x8)moves << 16) >> 16), dy = f32x8_from(moves >> 16);
    f32x8 dots = f32x8_from(i32x8_from(f32x8_max(f32x8_abs(dx), f32x8_abs(dy)) * (1.0f / DOT_GAP))) + 1,
          share = 1 / dots;
    group->x = (f32x8)i32x8_gather(&streaks->x, at) + 1;
    group->y = (f32x8)i32x8_gather(&streaks->y, at) + (float)(1 - top);
    group->step_x = dx * share * (1.0f / STREAK_SUBPIXELS);
    group->step_y = dy * share * (1.0f / STREAK_SUBPIXELS);
    f32x8 per_row = 1 / (group->step_y + 1e-9f), enter = -group->y * per_row,
          leave = ((float)(rows + 1) - group->y) * per_row;
    group->from = i32x8_from(f32x8_min(f32x8_max(f32x8_min(enter, leave), f32x8_all(0)), dots));
    group->to =
        i32x8_from(f32x8_max(f32x8_min(f32x8_max(enter, leave) + 1.5f, dots), f32x8_all(0))) & (LANE_INDEX < count);
    f32x8 weight = f32x8_from((i32x8)((u32x8)colors >> 24)) * share * unit;
    EACH_LANE (lane) {
        uint64_t twice = ((uint32_t)colors[lane] | 0xff000000u) * 0x100000001u;
        f32x8 color = f32x8_from(i32x8_load_bytes((const uint8_t *)&twice));
        group->colors[lane] = color * color * weight[lane];
    }
}

// Each dot is shared among four pixels, two to a vector. The streaks take turns, because a dot that overlapped the
// last one would have to wait for its store. What misses the band goes to the margin of one of its rows.
SIMD_INLINE void draw_group(const Group *group, float *origin, int stride, int width, int rows) {
    const f32x8 left_one = {1, 1, 1, 1, 0, 0, 0, 0}, rightward = {-1, -1, -1, -1, 1, 1, 1, 1};
    const i32x8 margin = i32x8_min(LANE_INDEX, i32x8_all(rows - 1)) * stride - 4 * (LIGHT_MARGIN - 1);
    for (i32x8 dot = group->from; i32x8_any(dot < group->to); dot += 1) {
        f32x8 x = group->x + group->step_x * f32x8_from(dot), y = group->y + group->step_y * f32x8_from(dot);
        i32x8 column = i32x8_from(x), row = i32x8_from(y), at = i32x8_clamp(row, 0, rows) * stride + 4 * column;
        i32x8 inside = (dot < group->to) & (x >= 0) & (y >= 0) & (column <= width) & (row <= rows);
        int32_t above[LANES], below[LANES];
        float across[LANES], down[LANES];
        i32x8_store(above, i32x8_select(inside & (row > 0), at - stride, margin));
        i32x8_store(below, i32x8_select(inside & (row < rows), at, margin + LANES));
        f32x8_store(across, x - f32x8_from(column));
        f32x8_store(down, y - f32x8_from(row));
        EACH_LANE (lane) {
            f32x8 pair = group->colors[lane] * (left_one + rightward * across[lane]), lower = pair * down[lane];
            f32x8_store(origin + above[lane], f32x8_load(origin + above[lane]) + (pair - lower));
            f32x8_store(origin + below[lane], f32x8_load(origin + below[lane]) + lower);
        }
    }
}

void KERNEL(particles_draw_streaks)(const Canvas *canvas, const Streak *streaks, int count, int top, int bottom) {
    const Light *light = &canvas->light;
    for (int i = 0; i < count; i += LANES) {
        Group group;
        load_group(&group, streaks + i, count - i, canvas->streak_light / (255.0f * 255 * 255), top, bottom - top);
        draw_group(&group, light_row(light, top) - 4, (int)light->stride, light->size.width, bottom - top);
    }
}
