#include "image/matte.h"

#include "base/memory.h"
#include "base/pool.h"
#include "base/text.h"
#include "image/blur.h"
#include "image/key.h"
#include "image/motion_matte.h"
#include "image/resample.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

const char *const matte_names[] = {"bright", "dark", "ellipse", "face", "motion", NULL};

static const double usual_thresholds[MATTE_PICTURE + 1] = {
    [MATTE_BRIGHT] = 128.0 / 255, [MATTE_DARK] = 128.0 / 255, [MATTE_MOTION] = 0.04, [MATTE_KEY] = 0.105};

// Levels over which dark turns to bright.
static const double DUSK = 64;

// In a face's sizes: the half width and half height of its shape, which is whole within FACE_CORE of that.
static const double FACE_ACROSS = 0.72, FACE_DOWN = 0.92, FACE_CORE = 0.7;

static const char *after(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

static bool parse_area(const char *text, double area[4]) {
    char copy[128], *rest = copy;
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    for (int i = 0; i < 4; i++)
        if (!rest || !text_to_number(text_trim(strsep(&rest, ",")), &area[i]))
            return false;
    return !rest && area[2] > 0 && area[3] > 0;
}

bool matte_parse(const char *text, MatteRule *rule) {
    int named = text_find_name(matte_names, text);
    const char *key = after(text, "key:"), *ellipse = after(text, "ellipse:"), *box = after(text, "box:");
    memcpy(rule->area, (double[]){50, 50, 100, 100}, sizeof rule->area);
    rule->kind = named < 0 ? MATTE_PICTURE : (MatteKind)named;
    if (key) {
        rule->kind = MATTE_KEY;
        return color_parse(key, &rule->key);
    }
    if (!ellipse && !box)
        return true;
    rule->kind = box ? MATTE_BOX : MATTE_ELLIPSE;
    return parse_area(box ? box : ellipse, rule->area);
}

typedef struct {
    const MatteRule *rule;
    const Frame *source;
    Size size;
    uint8_t *levels;
    double threshold;
    bool is_cut_out;
} MatteJob;

// A picture with transparency is a cut-out, unless it is grey with some white: then it is a painted matte.
static bool is_cut_out(const Frame *picture) {
    bool has_clear = false, has_white = false, has_color = false;
    for (const uint8_t *pixel = picture->pixels;
         picture->channels == 4 && pixel < picture->pixels + frame_bytes(picture); pixel += 4) {
        has_clear |= pixel[3] < 255;
        has_white |= pixel[3] > 0 && pixel[1] > 240;
        has_color |= pixel[3] > 0 && abs(pixel[0] - pixel[1]) + abs(pixel[2] - pixel[1]) > 16;
    }
    return has_clear && (has_color || !has_white);
}

// The edge is one pixel soft.
static uint8_t shape_level(const MatteJob *job, int x, int y) {
    const double *area = job->rule->area;
    double half_width = area[2] * job->size.width / 200, half_height = area[3] * job->size.height / 200;
    double across = fabs(x + 0.5 - area[0] * job->size.width / 100);
    double down = fabs(y + 0.5 - area[1] * job->size.height / 100);
    if (job->rule->kind == MATTE_BOX)
        return to_byte((float)(255 * clamp(half_width - across + 0.5, 0, 1) * clamp(half_height - down + 0.5, 0, 1)));
    across /= half_width;
    down /= half_height;
    return to_byte((float)(255 * (1 - sqrt(across * across + down * down)) * fmin(half_width, half_height)));
}

static uint8_t level_at(const MatteJob *job, int x, int y) {
    if (job->rule->kind == MATTE_ELLIPSE || job->rule->kind == MATTE_BOX)
        return shape_level(job, x, y);
    Color color = frame_get(job->source, x, y);
    if (job->rule->kind == MATTE_PICTURE)
        return job->is_cut_out ? color.a : to_byte(color_luma(color) * (float)color.a / 255);
    uint8_t brightness = to_byte((float)(255 * smoothstep((color_luma(color) - 255 * job->threshold) / DUSK + 0.5)));
    return job->rule->kind == MATTE_BRIGHT ? brightness : 255 - brightness;
}

static void fill_rows(void *context, int top, int bottom) {
    const MatteJob *job = context;
    uint8_t *to = job->levels + (size_t)top * (size_t)job->size.width;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < job->size.width; x++)
            *to++ = level_at(job, x, y);
}

static void draw_face(const MatteJob *job, Face face) {
    Size size = job->size;
    double middle_x = (double)face.x * size.width, middle_y = (double)face.y * size.height;
    double across = FACE_ACROSS * face.size * size.height, down = FACE_DOWN * face.size * size.height;
    for (int y = max_int((int)(middle_y - down), 0); y < fmin(middle_y + down, size.height); y++) {
        uint8_t *row = job->levels + (size_t)y * (size_t)size.width;
        for (int x = max_int((int)(middle_x - across), 0); x < fmin(middle_x + across, size.width); x++) {
            double right = (x + 0.5 - middle_x) / across, lower = (y + 0.5 - middle_y) / down;
            double share = smoothstep((1 - sqrt(right * right + lower * lower)) / (1 - FACE_CORE));
            row[x] = (uint8_t)max_int(row[x], to_byte((float)(255 * share) * face.strength));
        }
    }
}

static bool fill_from_key(const MatteJob *job, Frame *frame, Error *error) {
    Color screen;
    if (!key_levels(job->levels, frame, (KeyRule){job->rule->key, job->threshold}, &screen, error))
        return false;
    return job->rule->inverts ||
           (frame_make_writable(frame, error) && key_unmix_edge(job->levels, frame, screen, error));
}

static bool fill_from_picture(MatteJob job, const Frame *picture, Error *error) {
    Frame scaled = {0};
    frame_ref(&scaled, picture);
    job.is_cut_out = is_cut_out(picture);
    job.source = &scaled;
    bool ok = resample_in_place(&scaled, job.size, RESAMPLE_SHARP, error);
    if (ok)
        pool_rows(job.size.height, job.size.width, fill_rows, &job);
    frame_free(&scaled);
    return ok;
}

static bool fill(MatteJob *job, const MatteSource *source, Error *error) {
    switch (job->rule->kind) {
    case MATTE_KEY:
        return fill_from_key(job, source->frame, error);
    case MATTE_PICTURE:
        return fill_from_picture(*job, source->picture, error);
    case MATTE_MOTION:
        return motion_matte_fill(job->levels, source->frame, source->earlier, MATTE_EARLIER_FRAMES,
                                 255 * job->threshold, error);
    case MATTE_FACE:
        memset(job->levels, 0, (size_t)size_area(job->size));
        for (int i = 0; i < source->subject->face_count; i++)
            draw_face(job, source->subject->faces[i]);
        return true;
    default:
        pool_rows(job->size.height, job->size.width, fill_rows, job);
        return true;
    }
}

// The blur counts what lies beyond the edges as black, so it is divided by the blur of a white plane.
static bool feather(uint8_t *levels, Size size, double sigma, Error *error) {
    size_t count = (size_t)size_area(size);
    float *blurred = memory_array(count, sizeof(float), error);
    float *white = memory_array(count, sizeof(float), error);
    bool ok = blurred && white;
    for (size_t i = 0; ok && i < count; i++) {
        blurred[i] = levels[i];
        white[i] = 1;
    }
    ok = ok && blur_plane(blurred, size.width, size.height, sigma, error) &&
         blur_plane(white, size.width, size.height, sigma, error);
    for (size_t i = 0; ok && i < count; i++)
        levels[i] = to_byte(blurred[i] / white[i]);
    free(blurred);
    free(white);
    return ok;
}

bool matte_make(Buffer *matte, const MatteRule *rule, const MatteSource *source, Error *error) {
    Size size = frame_size(source->frame);
    size_t count = (size_t)size_area(size);
    matte->size = 0;
    if (!buffer_reserve(matte, count, error))
        return false;
    MatteJob job = {rule, source->frame, size, matte->data,
                    isnan(rule->threshold) ? usual_thresholds[rule->kind] : rule->threshold};
    if (!fill(&job, source, error))
        return false;
    for (size_t i = 0; rule->inverts && i < count; i++)
        matte->data[i] ^= 255;
    return rule->feather <= 0 ||
           feather(matte->data, size, rule->feather * min_int(size.width, size.height) / 2, error);
}
