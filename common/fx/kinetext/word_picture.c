#include "fx/kinetext/word_picture.h"

#include "base/memory.h"
#include "image/blur.h"

// In pixels. Past these, a word is drawn smaller and enlarged.
#define LARGEST_SIZE 2400.0
#define LARGEST_SIDE 16000.0
#define SMALLEST_SIZE 24.0

// A glow is a halo close to the letters and a haze far from them. Widths are in ems.
#define GLOW_SIZE 64.0
#define HALO_WIDTH 0.035
#define HAZE_WIDTH 0.2

enum { CLEAR_EDGE = 4 }; // pixels round each level, so that sampling past it gives nothing

static bool shape_level(WordLevel *level, int width, int height, double size, int planes, Error *error) {
    *level = (WordLevel){width, height, size};
    for (int i = 0; i < planes; i++)
        if (!(level->planes[i] = memory_zeroed((size_t)width, (size_t)height, error)))
            return false;
    return true;
}

// Sides are multiples of four, so that each half stays centred.
static int side_for(double pixels) {
    return 4 * (int)ceil(pixels / 4) + 2 * CLEAR_EDGE;
}

static bool add_halves(WordPicture *picture, Error *error) {
    for (WordLevel *half = &picture->levels[1]; half < picture->levels + WORD_LEVELS; half++) {
        const WordLevel *whole = half - 1;
        if (!shape_level(half, side_for(whole->width / 2.0), side_for(whole->height / 2.0), whole->size / 2,
                         picture->plane_count, error))
            return false;
        int left = (half->width - whole->width / 2) / 2, top = (half->height - whole->height / 2) / 2;
        for (int plane = 0; plane < picture->plane_count; plane++) {
            for (int y = 0; y < whole->height / 2; y++) {
                const uint8_t *above = whole->planes[plane] + (size_t)2 * y * whole->width,
                              *below = above + whole->width;
                uint8_t *to = half->planes[plane] + (size_t)(top + y) * half->width + left;
                for (size_t x = 0; x < (size_t)whole->width / 2; x++)
                    to[x] = (uint8_t)((above[2 * x] + above[2 * x + 1] + below[2 * x] + below[2 * x + 1] + 2) / 4);
            }
        }
    }
    return true;
}

static bool draw_letters(Frame *letters, const StoryWord *word, double size, double margin, Color ink, Error *error) {
    PlaneBox box = story_word_box(word);
    return frame_shape(letters, side_for(2 * (box.right + margin) * size), side_for(2 * (box.bottom + margin) * size),
                       4, error) &&
           typeset_draw(&word->typeset, &(Stroke){.size = size, .color = ink, .shown = INT_MAX}, letters, error);
}

static bool has_own_colors(const Frame *letters) {
    for (const uint8_t *pixel = letters->pixels; pixel < letters->pixels + frame_bytes(letters); pixel += 4)
        if (pixel[0] | pixel[1] | pixel[2])
            return true;
    return false;
}

static void cut_from_plate(const WordLevel *level, PlaneBox plate) {
    for (int y = 0; y < level->height; y++) {
        double down = clamp(plate.bottom * level->size - fabs(y + 0.5 - level->height / 2.0) + 0.5, 0, 1);
        uint8_t *row = level->planes[0] + (size_t)y * level->width;
        for (int x = 0; x < level->width; x++) {
            double across = clamp(plate.right * level->size - fabs(x + 0.5 - level->width / 2.0) + 0.5, 0, 1);
            row[x] = (uint8_t)((255 - row[x]) * down * across);
        }
    }
}

static bool take_letters(WordPicture *picture, const Frame *letters, double size, Error *error) {
    WordLevel *level = picture->levels;
    if (!shape_level(level, letters->width, letters->height, size, picture->plane_count, error))
        return false;
    size_t count = frame_bytes(letters) / 4;
    for (size_t i = 0; i < count; i++)
        level->planes[0][i] = letters->pixels[4 * i + 3];
    for (int plane = 1; plane < picture->plane_count; plane++)
        for (size_t i = 0; i < count; i++)
            level->planes[plane][i] = (uint8_t)(letters->pixels[4 * i + plane - 1] * level->planes[0][i] / 255);
    return true;
}

bool word_picture_draw(WordPicture *picture, const StoryWord *word, double size, Color ink, Error *error) {
    PlaneBox box = story_word_box(word);
    size = fmin(clamp(size, SMALLEST_SIZE, LARGEST_SIZE), LARGEST_SIDE / (2 * fmax(box.right, box.bottom)));
    Frame letters = {0};
    bool ok = draw_letters(&letters, word, size, 0, color_rgb(0), error);
    picture->plane_count = ok && has_own_colors(&letters) ? WORD_MAX_PLANES : 1;
    if (picture->plane_count > 1)
        ok = draw_letters(&letters, word, size, 0, ink, error);
    ok = ok && take_letters(picture, &letters, size, error);
    frame_free(&letters);
    if (ok && word->padding > 0 && picture->plane_count == 1)
        cut_from_plate(picture->levels, box);
    return ok && add_halves(picture, error);
}

static bool spread(const WordLevel *level, Error *error) {
    size_t count = (size_t)level->width * (size_t)level->height;
    float *halo = memory_array(2 * count, sizeof *halo, error);
    if (!halo)
        return false;
    float *haze = halo + count;
    for (size_t i = 0; i < count; i++)
        halo[i] = haze[i] = level->planes[0][i];
    bool ok = blur_plane(halo, level->width, level->height, HALO_WIDTH * level->size, error) &&
              blur_plane(haze, level->width, level->height, HAZE_WIDTH * level->size, error);
    for (size_t i = 0; i < count; i++)
        level->planes[0][i] = to_byte(0.9f * halo[i] + 0.75f * haze[i]);
    free(halo);
    return ok;
}

bool word_picture_glow(WordPicture *glow, const StoryWord *word, Error *error) {
    Frame letters = {0};
    glow->plane_count = 1;
    glow->softness = 3 * HALO_WIDTH;
    bool ok = draw_letters(&letters, word, GLOW_SIZE, 2.6 * HAZE_WIDTH, color_rgb(0), error) &&
              take_letters(glow, &letters, GLOW_SIZE, error) && spread(glow->levels, error) && add_halves(glow, error);
    frame_free(&letters);
    return ok;
}

void word_picture_free(WordPicture *picture) {
    for (int i = 0; i < WORD_LEVELS; i++)
        for (int plane = 0; plane < WORD_MAX_PLANES; plane++)
            free(picture->levels[i].planes[plane]);
    *picture = (WordPicture){0};
}
