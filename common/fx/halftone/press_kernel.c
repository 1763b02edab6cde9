#include "fx/halftone/press_kernel.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/halftone/spot.h"
#include "image/pixels.h"

// At full texture: how far a dot's edge strays for one deviation of the noise, in cells; the deviations past which ink
// begins to miss the paper; and the cover lost for each one more.
static const float ROUGHNESS = 0.07f, STARVED_FROM = 0.7f, STARVING = 0.22f;

// Tetrahedral interpolation, which keeps greys on the table's diagonal.
SIMD_INLINE f32x8 covers_of(const Separation *separation, const uint8_t *pixel) {
    enum { BLUE = SEPARATION_ROOM, GREEN = BLUE * SEPARATION_SIDE, RED = GREEN * SEPARATION_SIDE };
    int whole[3], part[3];
    for (int c = 0; c < 3; c++) {
        whole[c] = pixel[c] * SEPARATION_STEPS >> 8;
        part[c] = pixel[c] * SEPARATION_STEPS - whole[c] * 255;
    }
    int most = max_int(part[0], max_int(part[1], part[2])), least = min_int(part[0], min_int(part[1], part[2]));
    int middle = part[0] + part[1] + part[2] - most - least;
    int first = BLUE + (part[1] == most) * (GREEN - BLUE), last = RED + (part[1] == least) * (GREEN - RED);
    first = part[0] == most ? RED : first;
    last = part[2] == least ? BLUE : last;
    const float *near = separation->covers[whole[0]][whole[1]][whole[2]], *far = near + RED + GREEN + BLUE;
    return (f32x8_load(near) * (float)(255 - most) + f32x8_load(near + first) * (float)(most - middle) +
            f32x8_load(far - last) * (float)(middle - least) + f32x8_load(far) * (float)least) *
           (1 / 255.0f);
}

void KERNEL(press_separate_rows)(void *context, int first_row, int end_row) {
    const PrintJob *job = context;
    const int width = job->samples->width, channels = job->samples->channels, inks = job->press->inks.count;
    for (int y = first_row; y < end_row; y++) {
        float *levels = job->levels + (size_t)y * (size_t)(width * inks);
        const uint8_t *pixel = frame_row(job->samples, y);
        for (int x = 0; x < width; x++, pixel += channels) {
            float scale = channels == 4 ? (float)pixel[3] * (COVER_STEPS / 255.0f) : COVER_STEPS;
            int32_t steps[LANES];
            i32x8_store(steps, i32x8_from(f32x8_clamp(covers_of(&job->press->separation, pixel), 0, 1) * scale + 0.5f));
            for (int ink = 0; ink < inks; ink++)
                levels[ink * width + x] = job->ranking.levels[steps[ink]];
        }
    }
}

// One ink's levels at a row of the print, still at the samples' spacing.
static void levels_between_rows(const PrintJob *job, int ink, int y, float *restrict row) {
    const int width = job->samples->width, height = job->samples->height, inks = job->press->inks.count;
    float place = ((float)y + 0.5f - job->screens[ink].slip_y) * (float)height / (float)job->run.size.height - 0.5f;
    place = clampf(place, 0, (float)(height - 1));
    int top = (int)place;
    const float *above = job->levels + (size_t)(top * inks + ink) * (size_t)width;
    const float *below = top + 1 < height ? above + width * inks : above, down = place - (float)top;
    for (int x = 0; x < width; x++)
        row[x] = above[x] + (below[x] - above[x]) * down;
    for (int x = width; x <= width + LANES; x++)
        row[x] = row[width - 1];
}

// Samples are no closer than pixels, so those of eight pixels lie within one vector.
SIMD_INLINE f32x8 level_at(const float *row, f32x8 place) {
    i32x8 left = i32x8_from(place), lanes = i32x8_min(left - left[0], i32x8_all(LANES - 1));
    f32x8 before = (f32x8)i32x8_pick(i32x8_load(row + left[0]), lanes);
    f32x8 after = (f32x8)i32x8_pick(i32x8_load(row + left[0] + 1), lanes);
    return before + (after - before) * (place - f32x8_from(left));
}

SIMD_INLINE void screen_row_of(Dot dot, const PrintJob *job, int ink, int y, const float *levels, float *covers) {
    const InkScreen screen = job->screens[ink];
    const int width = job->run.size.width;
    const float cell = (float)job->run.cell, texture = (float)job->run.texture;
    const float spacing = (float)job->samples->width / (float)width, last = (float)(job->samples->width - 1);
    const float down = (float)y + 0.5f - screen.slip_y, bare = job->ranking.levels[0];
    const uint32_t *grain = job->press->grain;
    const float *specks = texture > 0 ? job->press->texture + (y + screen.texture_y) % NOISE_SIDE * NOISE_STRIDE : NULL;
    const int shift = screen.texture_x;
    for (int x = 0; x < width; x += LANES) {
        f32x8 across = f32x8_from(LANE_INDEX + x) + (0.5f - screen.slip_x);
        f32x8 level = level_at(levels, f32x8_clamp(across * spacing - 0.5f, 0, last));
        f32x8 height = spot_height(dot, grain, across * screen.cosine - down * screen.sine,
                                   across * screen.sine + down * screen.cosine);
        f32x8 inked = f32x8_all(1);
        if (specks) {
            f32x8 speck = f32x8_load(specks + ((x + shift) & (NOISE_SIDE - 1)));
            height += speck * f32x8_min(level - bare, f32x8_all(ROUGHNESS)) * texture;
            inked = f32x8_clamp(1 - (speck - STARVED_FROM) * (STARVING * texture), 0, 1);
        }
        f32x8_store(covers + x, inked * f32x8_clamp((level - height) * cell + 0.5f, 0, 1));
    }
}

static void screen_row(const PrintJob *job, int ink, int y, const float *levels, float *covers) {
    switch (job->press->spot.dot) {
    case DOT_ROUND:
        screen_row_of(DOT_ROUND, job, ink, y, levels, covers);
        break;
    case DOT_LINE:
        screen_row_of(DOT_LINE, job, ink, y, levels, covers);
        break;
    case DOT_SQUARE:
        screen_row_of(DOT_SQUARE, job, ink, y, levels, covers);
        break;
    default:
        screen_row_of(DOT_GRAIN, job, ink, y, levels, covers);
    }
}

SIMD_INLINE i32x8 encode(const Press *press, f32x8 linear) {
    return i32x8_gather(press->encoding, i32x8_from(linear * (float)ENCODING_STEPS + 0.5f)) & 255;
}

static void overprint_row(const PrintJob *job, int y, const float *covers, size_t stride) {
    const InkModel model = job->press->model;
    const int width = job->run.size.width;
    uint8_t *row = frame_row(job->proof, y);
    for (int x = 0; x < width; x += LANES) {
        f32x8 red = f32x8_all(model.paper[0]), green = f32x8_all(model.paper[1]), blue = f32x8_all(model.paper[2]);
        for (int ink = 0; ink < model.count; ink++) {
            f32x8 cover = f32x8_load(covers + (size_t)ink * stride + x);
            red *= 1 - cover * model.absorption[ink][0];
            green *= 1 - cover * model.absorption[ink][1];
            blue *= 1 - cover * model.absorption[ink][2];
        }
        pixels_store(row + 3 * x, 3, width - x,
                     encode(job->press, red) | encode(job->press, green) << 8 | encode(job->press, blue) << 16);
    }
}

static void write_plate_row(const PrintJob *job, int ink, int y, const float *covers) {
    const Size size = job->run.size;
    uint8_t *row = job->plates + ((size_t)ink * (size_t)size.height + (size_t)y) * (size_t)size.width;
    for (int x = 0; x < size.width; x++)
        row[x] = (uint8_t)(255.5f - 255 * covers[x]);
}

bool KERNEL(press_print_rows)(void *context, int first_row, int end_row, Error *error) {
    const PrintJob *job = context;
    const int inks = job->press->inks.count;
    const size_t stride = (size_t)(divide_up(max_int(job->run.size.width, job->samples->width), LANES) + 2) * LANES;
    float *levels = memory_array((size_t)inks + 1, stride * sizeof *levels, error);
    if (!levels)
        return false;
    float *covers = levels + stride;
    for (int y = first_row; y < end_row; y++) {
        for (int ink = 0; ink < inks; ink++) {
            levels_between_rows(job, ink, y, levels);
            screen_row(job, ink, y, levels, covers + (size_t)ink * stride);
            if (!job->proof)
                write_plate_row(job, ink, y, covers + (size_t)ink * stride);
        }
        if (job->proof)
            overprint_row(job, y, covers, stride);
    }
    free(levels);
    return true;
}
