#include "fx/lolcaption/text_image.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/lolcaption/text_image_kernel.h"
#include "image/blur.h"
#include "image/resample.h"

#include <string.h>

// Cairo puts glyphs on whole pixels and has limits of size, so text outside these bounds is drawn within them and
// resized.
#define SMALLEST_DRAWN_SIZE 24.0
#define LARGEST_DRAWN_SIZE 1200.0
#define LARGEST_DRAWN_SIDE 24000.0
#define LARGEST_DRAWN_PIXELS 30e6
#define LARGEST_DRAWN_OUTLINE 200.0

enum { STAMP_LEVELS = 8 };

// An edge pixel's coverage tells how far the true edge is from its centre, so each level has a disc of its own.
static void draw_stamps(uint8_t *stamps, int stride, int reach, double radius) {
    for (int level = 0; level < STAMP_LEVELS; level++)
        for (int y = -reach; y <= reach; y++, stamps += stride)
            for (int x = -reach; x <= reach; x++)
                stamps[x + reach] = to_byte((float)(255 * (radius + (level + 1.0) / STAMP_LEVELS - hypot(x, y))));
}

static bool is_inner(const uint8_t *alpha, size_t stride) {
    return (alpha[-4] & alpha[4] & *(alpha - stride) & alpha[stride]) == 255;
}

// Stamps a disc at each pixel on the letters' edge. The sticker's margin is wider than the radius.
static bool grow_outline(uint8_t *plane, const Frame *letters, double radius, Error *error) {
    int reach = (int)ceil(radius), side = 2 * reach + 1, stride = divide_up(side, STAMP_RUN) * STAMP_RUN;
    size_t stamp_bytes = (size_t)stride * (size_t)side, width = (size_t)letters->width;
    uint8_t *stamps = memory_zeroed(STAMP_LEVELS, stamp_bytes, error);
    if (!stamps)
        return false;
    draw_stamps(stamps, stride, reach, radius);
    for (int y = reach; y < letters->height - reach; y++) {
        for (int x = reach; x < letters->width - reach; x++) {
            const uint8_t *alpha = frame_pixel(letters, x, y) + 3;
            int level = (*alpha * STAMP_LEVELS + 128) / 256 - 1;
            if (level < 0)
                continue;
            if (is_inner(alpha, frame_row_bytes(letters)))
                plane[(size_t)y * width + (size_t)x] = 255;
            else
                DISPATCH(text_image_stamp)(plane + (size_t)(y - reach) * width + (x - reach), width,
                                           stamps + (size_t)level * stamp_bytes, stride, side);
        }
    }
    free(stamps);
    return true;
}

static bool cast_shadow(float *shadow, const uint8_t *outline, const Frame *letters, const TextDecoration *decoration,
                        Error *error) {
    int right = (int)lround(decoration->shadow_offset[0]), down = (int)lround(decoration->shadow_offset[1]),
        width = letters->width;
    Rect area = frame_clip(letters, (Rect){right, down, width, letters->height});
    for (int y = area.y; y < area.y + area.height; y++) {
        for (int x = area.x; x < area.x + area.width; x++) {
            size_t from = (size_t)(y - down) * (size_t)width + (size_t)(x - right);
            shadow[(size_t)y * (size_t)width + (size_t)x] =
                (float)max_int(outline[from], letters->pixels[4 * from + 3]);
        }
    }
    return blur_plane(shadow, width, letters->height, decoration->shadow_blur, error);
}

static bool has_shadow(const TextDecoration *decoration) {
    return decoration->shadow_color.a > 0 &&
           (decoration->shadow_blur > 0 || decoration->shadow_offset[0] != 0 || decoration->shadow_offset[1] != 0);
}

static bool add_trim(Frame *letters, const TextDecoration *decoration, float opacity, Error *error) {
    size_t width = (size_t)letters->width, count = width * (size_t)letters->height;
    uint8_t *outline = memory_zeroed(count, 1, error);
    float *shadow = memory_zeroed(count, sizeof *shadow, error);
    bool ok = outline && shadow;
    if (ok && decoration->outline > 0)
        ok = grow_outline(outline, letters, decoration->outline, error);
    if (ok && has_shadow(decoration))
        ok = cast_shadow(shadow, outline, letters, decoration, error);
    for (int y = 0; ok && y < letters->height; y++)
        DISPATCH(text_image_layer_row)(frame_row(letters, y), outline + (size_t)y * width, shadow + (size_t)y * width,
                                       letters->width, decoration, opacity);
    free(shadow);
    free(outline);
    return ok;
}

bool text_image_make(Frame *text_image, const Typeset *typeset, Stroke stroke, TextDecoration decoration,
                     Error *error) {
    double extent[2], side[2];
    typeset_extent(typeset, stroke.angle, extent);
    for (int axis = 0; axis < 2; axis++)
        side[axis] =
            fmin(FRAME_MAX_SIDE,
                 ceil(extent[axis] * stroke.size +
                      2 * (decoration.outline + 2 +
                           (has_shadow(&decoration) ? 3 * decoration.shadow_blur + fabs(decoration.shadow_offset[axis])
                                                    : 0))));
    double zoom = clamp(stroke.size, SMALLEST_DRAWN_SIZE, LARGEST_DRAWN_SIZE) / stroke.size;
    zoom = fmin(fmin(zoom, LARGEST_DRAWN_OUTLINE / decoration.outline),
                fmin(LARGEST_DRAWN_SIDE / fmax(side[0], side[1]), sqrt(LARGEST_DRAWN_PIXELS / (side[0] * side[1]))));
    // Text of under a pixel needs no finer drawing than this.
    zoom = fmin(zoom, SMALLEST_DRAWN_SIZE);
    stroke.size = fmax(stroke.size * zoom, 1);
    decoration.outline *= zoom;
    decoration.shadow_blur *= zoom;
    decoration.shadow_offset[0] *= zoom;
    decoration.shadow_offset[1] *= zoom;

    Frame drawn = {0};
    bool ok = frame_shape(&drawn, max_int(1, (int)lround(side[0] * zoom)), max_int(1, (int)lround(side[1] * zoom)), 4,
                          error) &&
              typeset_draw(typeset, &stroke, &drawn, error) &&
              add_trim(&drawn, &decoration, (float)stroke.color.a / 255, error);
    if (zoom == 1)
        frame_swap(text_image, &drawn);
    else
        ok = ok && resample(text_image, &drawn, (Size){(int)side[0], (int)side[1]},
                            zoom > 1 ? RESAMPLE_AREA : RESAMPLE_SHARP, error);
    frame_free(&drawn);
    return ok;
}
