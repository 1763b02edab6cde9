#include "fx/tilemap/walk_kernel.h"

#include "base/maths.h"
#include "image/pixels.h"

_Static_assert((int)COLUMN_GROUP == (int)LANES, "a column is a lane");

enum { GLARE_ROWS = 8 }; // glare is worked out this far apart, and is linear between

static const float EDGE_WIDTH = 0.014f; // cells
static const float EDGE_LEVEL = 235;    // of an outline, before it is lit

// Floors are drawn towards grey, so that dark ones show the pools of light and pale ones do not drown them.
static const float FLOOR_CONTRAST = 0.62f, DUST_LEVEL = 34;
// A lit floor eases from the first level toward the second, which leaves room for what it mirrors.
static const float FLOOR_KNEE = 120, BRIGHTEST_FLOOR = 215;

SIMD_INLINE Pixels pixels_of(Color color) {
    return (Pixels){f32x8_all(color.r), f32x8_all(color.g), f32x8_all(color.b)};
}

SIMD_INLINE Pixels mix_pair(const Color *texels, i32x8 indices, f32x8 share) {
    i32x8 offsets = indices * 4, left, right;
    pixels_gather_pairs((const uint8_t *)texels, &offsets, 4, &left, &right);
    return pixels_mix(pixels_unpack(left), pixels_unpack(right), share);
}

// Crisp texels with smooth edges: the blend between two is one pixel wide. `footprint` is a pixel's share of a side.
SIMD_INLINE Pixels sample_texture(const BlockWorld *world, i32x8 texture, f32x8 u, f32x8 v, f32x8 u_step,
                                  f32x8 v_step) {
    int bits = world->texture_bits;
    f32x8 footprint = f32x8_max(u_step, v_step) * (float)(1 << bits);
    i32x8 level = i32x8_clamp(((i32x8)footprint >> 23) - 127, 0, bits);
    i32x8 side = i32x8_all(1 << bits) >> level;
    f32x8 size = f32x8_from(side), one = f32x8_all(1);
    f32x8 x = f32x8_min(f32x8_max(u * size - 0.5f, f32x8_all(0)), size - 1);
    f32x8 y = f32x8_min(f32x8_max(v * size - 0.5f, f32x8_all(0)), size - 1);
    i32x8 left = i32x8_from(x), top = i32x8_from(y);
    f32x8 across = f32x8_clamp((x - f32x8_from(left) - 0.5f) / f32x8_min(u_step * size, one) + 0.5f, 0, 1);
    f32x8 down = f32x8_clamp((y - f32x8_from(top) - 0.5f) / f32x8_min(v_step * size, one) + 0.5f, 0, 1);
    // As world_texture_start.
    i32x8 upper = 2 * (((texture + 1) << 2 * bits) - side * side) + top * side + left;
    Pixels color = mix_pair(world->texels, upper, across);
    return i32x8_any(down > 0) ? pixels_mix(color, mix_pair(world->texels, upper + side, across), down) : color;
}

SIMD_INLINE Pixels sample_light(const LightMap *map, f32x8 x, f32x8 y) {
    x = f32x8_clamp((x - (float)map->x) * (float)LIGHT_SAMPLES - 0.5f, 0, LIGHT_MAP_SIDE - 2);
    y = f32x8_clamp((y - (float)map->y) * (float)LIGHT_SAMPLES - 0.5f, 0, LIGHT_MAP_SIDE - 2);
    i32x8 left = i32x8_from(x), top = i32x8_from(y), upper = top * LIGHT_MAP_SIDE + left;
    f32x8 across = x - f32x8_from(left);
    return pixels_mix(mix_pair(map->samples, upper, across), mix_pair(map->samples, upper + LIGHT_MAP_SIDE, across),
                      y - f32x8_from(top));
}

SIMD_INLINE f32x8 haze_of(f32x8 distance) {
    distance = f32x8_min(distance, f32x8_all(SIGHT_CELLS));
    return HAZE_AT(distance);
}

// The share of a pixel that an outline covers, `place` along a face of which the pixel spans `step`.
SIMD_INLINE f32x8 edge_cover(f32x8 place, f32x8 step) {
    f32x8 from_edge = f32x8_min(place, 1 - place);
    return f32x8_min(f32x8_clamp((EDGE_WIDTH - from_edge) / step + 0.5f, 0, 1), 2 * EDGE_WIDTH / step);
}

SIMD_INLINE Pixels shade_block(const WalkFrame *frame, const ColumnGroup *group, f32x8 v, Pixels sky) {
    f32x8 depth = f32x8_load(group->depth), u = f32x8_load(group->u), u_step = f32x8_load(group->u_step);
    f32x8 v_step = depth * (1 / frame->focal);
    Pixels color = sample_texture(frame->world, i32x8_load(group->texture), u, v, u_step, v_step);
    f32x8 shining = color.a * (1 / 255.0f), edge = f32x8_all(EDGE_LEVEL);
    color = pixels_mix(color, (Pixels){edge, edge, edge}, f32x8_max(edge_cover(u, u_step), edge_cover(v, v_step)));
    // A face is brightest at the height of the lights.
    f32x8 lit = (1 - shining) * (1.05f - 1.1f * (v - 0.45f) * (v - 0.45f)), shine = shining * f32x8_load(group->shine);
    color.r *= f32x8_load(group->light[0]) * lit + shine;
    color.g *= f32x8_load(group->light[1]) * lit + shine;
    color.b *= f32x8_load(group->light[2]) * lit + shine;
    // What shines carries further through the haze.
    f32x8 haze = haze_of(depth * f32x8_load(group->stretch));
    return pixels_mix(color, sky, haze * (1 - shining * (1 - haze)));
}

// Outside the room, the floors at its edges go on. The result's alpha is how much it mirrors.
SIMD_INLINE Pixels shade_floor(const WalkFrame *frame, const ColumnGroup *group, float below_horizon, Pixels sky) {
    const BlockWorld *world = frame->world;
    float depth = EYE_HEIGHT * frame->focal / below_horizon;
    if (depth >= SIGHT_CELLS)
        return sky;
    f32x8 x = frame->x + f32x8_load(group->ray_x) * depth, y = frame->y + f32x8_load(group->ray_y) * depth;
    f32x8 left = f32x8_floor(x), top = f32x8_floor(y);
    i32x8 cell = i32x8_clamp(i32x8_from(top), 0, world->size.height - 1) * world->size.width +
                 i32x8_clamp(i32x8_from(left), 0, world->size.width - 1);
    i32x8 texture;
    EACH_LANE (i)
        texture[i] = world->cells[cell[i]].floor;
    f32x8 sideways = f32x8_all(depth / frame->focal);
    float onwards = 0.7f * depth / below_horizon;
    Pixels color =
        sample_texture(world, texture, x - left, y - top, sideways + f32x8_abs(f32x8_load(group->ray_x)) * onwards,
                       sideways + f32x8_abs(f32x8_load(group->ray_y)) * onwards);
    Pixels light = sample_light(frame->light, x, y);
    color.r = (color.r * FLOOR_CONTRAST + DUST_LEVEL) * light.r * (1.0f / LIGHT_UNIT);
    color.g = (color.g * FLOOR_CONTRAST + DUST_LEVEL) * light.g * (1.0f / LIGHT_UNIT);
    color.b = (color.b * FLOOR_CONTRAST + DUST_LEVEL) * light.b * (1.0f / LIGHT_UNIT);
    f32x8 peak = f32x8_max(f32x8_max(color.r, color.g), f32x8_max(color.b, f32x8_all(FLOOR_KNEE)));
    f32x8 over = peak - FLOOR_KNEE, spread = 1 + over * (1 / (BRIGHTEST_FLOOR - FLOOR_KNEE));
    f32x8 eased = (FLOOR_KNEE * spread + over) / (peak * spread);
    color = (Pixels){color.r * eased, color.g * eased, color.b * eased, color.a};
    return pixels_mix(color, sky, haze_of(depth * f32x8_load(group->stretch)));
}

// A column's picture above the foot of its block, upside down, is what the floor mirrors.
SIMD_INLINE Pixels add_reflection(Pixels floor, const int32_t *drawn, int row, f32x8 foot, f32x8 face_height) {
    f32x8 below = (float)row + 0.5f - foot, source = foot - below;
    i32x8 rows = i32x8_clamp(i32x8_from(f32x8_clamp(source, 0, FRAME_MAX_SIDE)), 0, row - 1);
    Pixels mirrored = pixels_unpack(i32x8_gather(drawn, (rows * LANES + LANE_INDEX) * 4));
    f32x8 gloss = floor.a * (1 / 255.0f);
    f32x8 fade = f32x8_clamp(1 - (1 - gloss) * 1.3f * below / face_height, 0, 1);
    f32x8 share = gloss * fade, kept = 1 - gloss * share;
    return (Pixels){floor.r * kept + mirrored.r * share, floor.g * kept + mirrored.g * share,
                    floor.b * kept + mirrored.b * share};
}

SIMD_INLINE Pixels glare_at(const WalkFrame *frame, f32x8 x, int row) {
    Pixels sum = {0};
    float down = (float)row + 0.5f - frame->horizon;
    for (const Glare *glare = frame->glares; glare < frame->glares + frame->glare_count; glare++) {
        float square = glare->radius * glare->radius;
        f32x8 share = square / (square + down * down + (x - glare->x) * (x - glare->x));
        share *= share;
        sum.r += share * glare->color[0];
        sum.g += share * glare->color[1];
        sum.b += share * glare->color[2];
    }
    return sum;
}

void KERNEL(walk_shade_group)(const WalkFrame *frame, int index, int32_t *scratch) {
    const ColumnGroup *group = &frame->groups[index];
    f32x8 x = f32x8_from(LANE_INDEX + index * LANES) + 0.5f;
    f32x8 face_height = frame->focal / f32x8_load(group->depth), per_row = 1 / face_height;
    f32x8 foot = frame->horizon + EYE_HEIGHT * face_height, top = foot - face_height;
    Pixels glare_above = {0}, glare_below = glare_at(frame, x, 0);
    for (int row = 0; row < frame->out->height; row++) {
        float y = (float)row + 0.5f;
        Pixels sky = pixels_of(frame->sky[row]), color = sky;
        f32x8 cover = f32x8_clamp(f32x8_min(y - top, foot - y) + 0.5f, 0, 1);
        if (y > frame->horizon && row > 0 && i32x8_any(cover < 1))
            color = add_reflection(shade_floor(frame, group, y - frame->horizon, sky), scratch, row, foot, face_height);
        if (i32x8_any(cover > 0))
            color = pixels_mix(color, shade_block(frame, group, f32x8_clamp((y - top) * per_row, 0, 1), sky), cover);
        i32x8_store(scratch + row * LANES, pixels_pack(color));
        if (row % GLARE_ROWS == 0) {
            glare_above = glare_below;
            glare_below = glare_at(frame, x, row + GLARE_ROWS);
        }
        Pixels glare = pixels_mix(glare_above, glare_below, f32x8_all((float)(row % GLARE_ROWS) / GLARE_ROWS));
        color = (Pixels){color.r + glare.r, color.g + glare.g, color.b + glare.b};
        pixels_store(frame_pixel(frame->out, index * LANES, row), 3, frame->out->width - index * LANES,
                     pixels_pack(color));
    }
}
