#include "fx/tilemap/stamp.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/draw_kernel.h"

#include <string.h>

enum { SPAN_PIXELS = 256 };

// A pixel whose centre lies exactly on an edge belongs to what is left of it, or above.
static const double EDGE_BIAS = 1e-4;

// Where a frame's pixel lies in the sprite, in pixels from the sprite's top left.
typedef struct {
    double u, v; // at the frame's 0,0
    double u_by_x, u_by_y, v_by_x, v_by_y;
    Rect reach; // of the frame
} Mapping;

static Mapping map_placement(Size size, StampPlace place, int width, int top, int bottom) {
    double sine = place.degrees == 0 ? 0 : sin(place.degrees * RADIANS_PER_DEGREE);
    double cosine = place.degrees == 0 ? 1 : cos(place.degrees * RADIANS_PER_DEGREE);
    double across = (double)size.width / place.width, down = (double)size.height / place.height;
    Mapping mapping = {
        .u_by_x = cosine * across, .u_by_y = sine * across, .v_by_x = -sine * down, .v_by_y = cosine * down};
    mapping.u = size.width / 2.0 + (0.5 - place.x) * mapping.u_by_x + (0.5 - place.y) * mapping.u_by_y;
    mapping.v = size.height / 2.0 + (0.5 - place.x) * mapping.v_by_x + (0.5 - place.y) * mapping.v_by_y;
    double reach_x = (fabs(place.width * cosine) + fabs(place.height * sine)) / 2;
    double reach_y = (fabs(place.width * sine) + fabs(place.height * cosine)) / 2;
    mapping.reach.x = (int)clamp(floor(place.x - reach_x), 0, width);
    mapping.reach.y = (int)clamp(floor(place.y - reach_y), top, bottom);
    mapping.reach.width = (int)clamp(ceil(place.x + reach_x), 0, width) - mapping.reach.x;
    mapping.reach.height = (int)clamp(ceil(place.y + reach_y), top, bottom) - mapping.reach.y;
    return mapping;
}

// The sprite's edges extend outwards, so its neighbours in a sheet never bleed in.
static Color sample(StampSource sprite, double u, double v) {
    u = clamp(u - 0.5, 0, sprite.area.width - 1);
    v = clamp(v - 0.5, 0, sprite.area.height - 1);
    int left = (int)u, top = (int)v;
    float across = (float)(u - left), down = (float)(v - top);
    const Color *upper = (const Color *)frame_pixel(sprite.picture, sprite.area.x + left, sprite.area.y + top);
    const Color *lower = down > 0 ? upper + sprite.picture->width : upper;
    Color corners[] = {upper[0], upper[across > 0], lower[0], lower[across > 0]};
    if (memcmp(corners, corners + 1, 3 * sizeof *corners) == 0)
        return corners[0];
    float weights[] = {(1 - across) * (1 - down), across * (1 - down), (1 - across) * down, across * down};
    float r = 0, g = 0, b = 0, a = 0;
    for (int i = 0; i < COUNT_OF(corners); i++) {
        float weight = weights[i] * corners[i].a;
        r += corners[i].r * weight;
        g += corners[i].g * weight;
        b += corners[i].b * weight;
        a += weight;
    }
    float gain = a > 0 ? 1 / a : 0;
    return (Color){to_byte(r * gain), to_byte(g * gain), to_byte(b * gain), to_byte(a)};
}

static void sample_span(Color *span, int count, StampSource sprite, const Mapping *mapping, int x, int y) {
    double u_bias = -EDGE_BIAS * (mapping->u_by_x + mapping->u_by_y);
    double v_bias = -EDGE_BIAS * (mapping->v_by_x + mapping->v_by_y);
    for (int i = 0; i < count; i++) {
        double u = mapping->u + (x + i) * mapping->u_by_x + y * mapping->u_by_y;
        double v = mapping->v + (x + i) * mapping->v_by_x + y * mapping->v_by_y;
        bool is_inside =
            u + u_bias >= 0 && u + u_bias < sprite.area.width && v + v_bias >= 0 && v + v_bias < sprite.area.height;
        span[i] = is_inside ? sample(sprite, u, v) : (Color){0};
    }
}

static void tint_span(Color *to, const Color *from, int count, const float tint[4]) {
    for (int i = 0; i < count; i++)
        to[i] = (Color){to_byte(from[i].r * tint[0]), to_byte(from[i].g * tint[1]), to_byte(from[i].b * tint[2]),
                        to_byte(from[i].a * tint[3])};
}

void stamp_draw(Frame *frame, int top, int bottom, StampSource sprite, StampPlace place, const float tint[4]) {
    if (place.width == 0 || place.height == 0)
        return;
    Size size = {sprite.area.width, sprite.area.height};
    bool is_only_moved = place.degrees == 0 && place.width == size.width && place.height == size.height;
    bool is_tinted = tint[0] < 1 || tint[1] < 1 || tint[2] < 1 || tint[3] < 1;
    if (is_only_moved) {
        place.x = floorf(place.x - place.width / 2 + 0.5f) + place.width / 2;
        place.y = floorf(place.y - place.height / 2 + 0.5f) + place.height / 2;
    }
    Mapping mapping = map_placement(size, place, frame->width, top, bottom);
    Rect area = mapping.reach;
    Color span[SPAN_PIXELS + MEMORY_SLACK / sizeof(Color)] = {0};
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x += SPAN_PIXELS) {
            int count = min_int(SPAN_PIXELS, area.x + area.width - x);
            const Color *colors = span;
            if (is_only_moved)
                colors = (const Color *)frame_pixel(sprite.picture, sprite.area.x + (int)(mapping.u + x),
                                                    sprite.area.y + (int)(mapping.v + y));
            else
                sample_span(span, count, sprite, &mapping, x, y);
            if (is_tinted) {
                tint_span(span, colors, count, tint);
                colors = span;
            }
            DISPATCH(draw_row_over)(frame_pixel(frame, x, y), 4, (const uint8_t *)colors, count);
        }
    }
}
