#include "fx/particles/draw/sprite_kernel.h"

#include "base/maths.h"
#include "base/simd.h"

enum { MAX_TAPS = 12 };
static const float DOT_RADIUS = 3;    // pixels
static const float RING_HOLE = 0.72f; // of the radius
// The share of its disc that each shape covers. Out of focus, every shape melts into a disc of that opacity.
static const float RING_MEAN = 0.48f, SPARK_MEAN = 0.17f;
static const float SPARK_WIDTH = 0.5f; // of its radius, that holds most of its light
static const float LEAST_DASH = 0.4f;  // radii that a spark must be stretched each way to be drawn as a dash

typedef float f32x4 __attribute__((vector_size(16)));

typedef struct {
    int left, right, top, bottom; // the right and bottom are excluded
} Box;

SIMD_INLINE Box bounds(const Canvas *canvas, const Sprite *sprite, int top, int bottom) {
    float reach = sprite_reach(sprite, canvas->shape), across = reach + fabsf(sprite->dx),
          down = reach + fabsf(sprite->dy);
    float width = (float)canvas->light.size.width;
    return (Box){(int)clampf(sprite->x - across + 1, 0, width), (int)clampf(sprite->x + across + 1, 0, width),
                 (int)clampf(sprite->y - down + 1, (float)top, (float)bottom),
                 (int)clampf(sprite->y + down + 1, (float)top, (float)bottom)};
}

// Two pixels' worth of the sprite's colour, opaque.
SIMD_INLINE f32x8 ink_of(const Sprite *sprite) {
    uint64_t twice = (sprite->color | 0xff000000u) * 0x100000001u;
    return f32x8_from(i32x8_load_bytes((const uint8_t *)&twice)) * (1 / 255.0f);
}

// Blends two pixels. Difference leaves coverage to be blended as by over.
SIMD_INLINE void blend_pair(float *at, f32x8 ink, f32x8 alpha, LightBlend blend) {
    const i32x8 is_coverage = {0, 0, 0, -1, 0, 0, 0, -1};
    f32x8 old = f32x8_load(at);
    f32x8 change = blend == LIGHT_ADD      ? ink * ink
                   : blend == LIGHT_OVER   ? ink - old
                   : blend == LIGHT_SCREEN ? ink * (1 - old)
                                           : f32x8_select(is_coverage, ink, f32x8_abs(old - ink)) - old;
    f32x8_store(at, old + change * alpha);
}

// The light of a spark at a squared distance, in radii, from its middle; `disc` is the cover of its melted form.
SIMD_INLINE f32x8 spark_at(f32x8 square, f32x8 disc, float melt) {
    f32x8 inside = f32x8_max(1 - square, f32x8_all(0)), halo = inside * inside, core = halo * halo;
    return (0.75f * core * core + 0.25f * halo) * (1 - melt) + disc * (SPARK_MEAN * melt);
}

#define PAIR(v, a, b) __builtin_shufflevector(v, v, a, a, a, a, b, b, b, b)

SIMD_INLINE void blend_eight(float *at, f32x8 ink, f32x8 alpha, LightBlend blend) {
    blend_pair(at, ink, PAIR(alpha, 0, 1), blend);
    blend_pair(at + 8, ink, PAIR(alpha, 2, 3), blend);
    blend_pair(at + 16, ink, PAIR(alpha, 4, 5), blend);
    blend_pair(at + 24, ink, PAIR(alpha, 6, 7), blend);
}

// A shape too small to be told from a dot melts too.
SIMD_INLINE float melt_of(const Sprite *sprite) {
    float blurred = sprite->blur * sprite->blur / (sprite->radius * sprite->radius);
    return clampf(blurred, clampf((DOT_RADIUS - sprite->radius) / 2, 0, 1), 1);
}

// A moving spark of added light. Round ends would overlap those of the last step and of the next, and show as beads;
// these ends are ramps, which sum to an even line. The light of the round ends is spread along it.
SIMD_INLINE void draw_dash(const Canvas *canvas, const Sprite *sprite, Box box) {
    const float radius = sprite->radius, half = sqrtf(sprite->dx * sprite->dx + sprite->dy * sprite->dy);
    const float ahead_x = sprite->dx / half, ahead_y = sprite->dy / half, melt = melt_of(sprite);
    const float sharpness = 1 / (1 + 0.2f * sprite->blur), end = radius * (SPARK_WIDTH + (1 - SPARK_WIDTH) * melt);
    const float opacity = sprite->opacity * (1 + (float)TAU / 8 * end / half), per_end = 1 / fmaxf(end, 1);
    const float per_square = 1 / (radius * radius), slope = canvas->taper / fmaxf(half, end);
    const f32x8 ink = ink_of(sprite);
    for (int x = box.left; x < box.right; x += LANES) {
        const f32x8 u = f32x8_from(LANE_INDEX + x) - sprite->x;
        for (int y = box.top; y < box.bottom; y++) {
            float v = (float)y - sprite->y, *at = light_row(&canvas->light, y) + 4 * x;
            f32x8 along = u * ahead_x + v * ahead_y, aside = f32x8_abs(u * ahead_y - v * ahead_x);
            f32x8 alpha =
                spark_at(aside * aside * per_square, f32x8_clamp((radius - aside) * sharpness + 0.5f, 0, 1), melt);
            alpha *=
                f32x8_clamp((along + half) * per_end + 0.5f, 0, 1) - f32x8_clamp((along - half) * per_end + 0.5f, 0, 1);
            blend_eight(at, ink, alpha * opacity * f32x8_max(1 + along * slope, f32x8_all(0)), LIGHT_ADD);
        }
    }
}

SIMD_INLINE bool is_dash(const Canvas *canvas, const Sprite *sprite) {
    float least = LEAST_DASH * sprite->radius;
    return canvas->shape == SPRITE_SPARK && sprite->dx * sprite->dx + sprite->dy * sprite->dy > least * least;
}

SIMD_INLINE void draw_shape(const Canvas *canvas, const Sprite *sprite, Box box, LightBlend blend) {
    const SpriteShape shape = canvas->shape;
    const float radius = sprite->radius, dx = sprite->dx, dy = sprite->dy, per_square = 1 / (radius * radius);
    const float per_length = 1 / (dx * dx + dy * dy + 1e-9f), sharpness = 1 / (1 + 0.2f * sprite->blur);
    const float melt = melt_of(sprite), opacity = sprite->opacity;
    const f32x8 ink = ink_of(sprite);
    const Light *target = canvas_target(canvas);
    for (int x = box.left; x < box.right; x += LANES) {
        const f32x8 u = f32x8_from(LANE_INDEX + x) - sprite->x;
        for (int y = box.top; y < box.bottom; y++) {
            float v = (float)y - sprite->y, *at = light_row(target, y) + 4 * x;
            f32x8 along = f32x8_clamp((u * dx + v * dy) * per_length, -1, 1), off_x = u - along * dx,
                  off_y = v - along * dy;
            f32x8 square = off_x * off_x + off_y * off_y, distance = f32x8_sqrt(square);
            f32x8 alpha = f32x8_clamp((radius - distance) * sharpness + 0.5f, 0, 1);
            if (shape == SPRITE_RING) {
                alpha *= f32x8_clamp((distance - RING_HOLE * radius) * sharpness + 0.5f, 0, 1) * (1 - melt) +
                         RING_MEAN * melt;
            } else if (shape == SPRITE_SPARK) {
                alpha = spark_at(square * per_square, alpha, melt);
            }
            blend_eight(at, ink, alpha * opacity, blend);
        }
    }
}

SIMD_INLINE f32x4 sample(const float *texels, int side, float u, float v) {
    if (!(u > 0 && v > 0 && u < (float)(side + 1) && v < (float)(side + 1)))
        return (f32x4){0};
    const f32x4 *upper = (const f32x4 *)texels + (int)v * (side + 2) + (int)u, *lower = upper + side + 2;
    float across = u - (float)(int)u, down = v - (float)(int)v;
    return (upper[0] + (upper[1] - upper[0]) * across) * (1 - down) +
           (lower[0] + (lower[1] - lower[0]) * across) * down;
}

// Blur takes a smaller level of the texture, and motion the mean of several copies along the path.
static void draw_picture(const Canvas *canvas, const Sprite *sprite, Box box) {
    const Texture *texture = canvas->texture;
    int level = 0;
    while (level + 1 < TEXTURE_LEVELS && (float)(TEXTURE_SIDE >> level) * (1 + sprite->blur) > 3 * sprite->radius)
        level++;
    int side = TEXTURE_SIDE >> level, taps = (int)clampf(fabsf(sprite->dx) + fabsf(sprite->dy) + 1, 1, MAX_TAPS);
    float scale = (float)side / (2 * sprite->radius), middle = (float)(side + 1) / 2;
    f32x8 tint = ink_of(sprite);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) {
            f32x4 sum = {0};
            for (int tap = 0; tap < taps; tap++) {
                float along = (float)(2 * tap + 1) / (float)taps - 1;
                sum += sample(texture->levels[level], side,
                              ((float)x - sprite->x - along * sprite->dx) * scale * texture->stretch_x + middle,
                              ((float)y - sprite->y - along * sprite->dy) * scale * texture->stretch_y + middle);
            }
            if (sum[3] < 1e-4f)
                continue;
            float alpha = sum[3] / (float)taps * sprite->opacity;
            sum /= sum[3];
            blend_pair(light_row(canvas_target(canvas), y) + 4 * x, tint * (f32x8){sum[0], sum[1], sum[2], 1},
                       (f32x8){alpha, alpha, alpha, alpha}, canvas->blend);
        }
}

void KERNEL(particles_draw_sprites)(const Canvas *canvas, const Sprite *sprites, int count, int top, int bottom) {
    for (const Sprite *sprite = sprites; sprite < sprites + count; sprite++) {
        Box box = bounds(canvas, sprite, top, bottom);
        if (canvas->shape == SPRITE_PICTURE)
            draw_picture(canvas, sprite, box);
        else if (canvas->blend == LIGHT_ADD && is_dash(canvas, sprite))
            draw_dash(canvas, sprite, box);
        else if (canvas->blend == LIGHT_ADD)
            draw_shape(canvas, sprite, box, LIGHT_ADD);
        else
            draw_shape(canvas, sprite, box, canvas->blend);
    }
}

void KERNEL(particles_merge_layer)(const Canvas *canvas, int top, int bottom) {
    float *from = light_row(&canvas->layer, top) - 4 * LIGHT_MARGIN,
          *to = light_row(&canvas->light, top) - 4 * LIGHT_MARGIN;
    for (size_t i = 0; i < canvas->light.stride * (size_t)(bottom - top); i += LANES) {
        f32x8 marks = f32x8_load(from + i);
        f32x8_store(to + i, marks + f32x8_load(to + i) * (1 - PAIR(marks, 3, 7)));
        f32x8_store(from + i, f32x8_all(0));
    }
}
