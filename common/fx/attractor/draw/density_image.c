#include "fx/attractor/draw/density_image.h"

#include "base/memory.h"
#include "fx/attractor/draw/plot_kernel.h"
#include "image/blur.h"

enum { LEVELS = 256, HUES = 64 };

// A pixel with fewer points than about SPARSE_POINTS gives them up to a haze, which is blurred. No light is lost, and
// dense lines stay sharp.
static const float SPARSE_POINTS = 16, SPARSE_SHARE = 0.3f, HAZE_SIGMA = 1.3f;

// The level at which the ground is covered, and the one at which a tint begins to burn out.
static const double DENSITY_COVER = 0.4, TINT_COVER = 0.62, BURN_LEVEL = 0.55, MOST_BURN = 0.8, TINT_FLOOR = 0.12;

// On a light ground the faint parts are a thin wash, and the ground is covered only at this level.
static const double INK_COVER = 0.8;

typedef struct {
    const Histogram *histogram;
    const ToneOptions *toning;
    OutputPixels pixels;
    Size size;
    float *planes[2], *hazes[2]; // for each pixel: its points, and the sum of their tints
    float per_sparse;
    Tone tone;
    FloatColor colors[HUES + 1][LEVELS + 1];
} DensityJob;

// Dense parts burn toward white, or toward black on a light ground.
static void mix_colors(DensityJob *job, const Ramp *ramp) {
    FloatColor ground = float_color_of(job->toning->background);
    bool is_ink = density_image_has_light_ground(job->toning->background);
    FloatColor burnt = float_color_of(color_rgb(is_ink ? 0x000000 : 0xffffff));
    for (int i = 0; i <= LEVELS; i++) {
        double level = (double)i / LEVELS;
        if (job->histogram->channels == 1) {
            double gap = 1 - fmin(level / (is_ink ? INK_COVER : DENSITY_COVER), 1);
            job->colors[0][i] =
                float_color_over(float_color_on_ramp(ramp, (float)level) * (float)(1 - gap * gap), ground);
            continue;
        }
        float burn = (float)(MOST_BURN * pow(fmax(level - BURN_LEVEL, 0) / (1 - BURN_LEVEL), 1.6));
        float cover = (float)sin(fmin(level / TINT_COVER, 1) * TAU / 4);
        for (int hue = 0; hue <= HUES; hue++) {
            FloatColor tint = float_color_on_ramp(ramp, (float)lerp(TINT_FLOOR, 1, (double)hue / HUES));
            job->colors[hue][i] = float_color_over(float_color_mix(tint, burnt, burn) * cover, ground);
        }
    }
}

static FloatColor color_at(const DensityJob *job, int hue, float level) {
    int step = min_int((int)(level * LEVELS), LEVELS - 1);
    return float_color_mix(job->colors[hue][step], job->colors[hue][step + 1], level * LEVELS - (float)step);
}

static float *row_of(const DensityJob *job, float *plane, int y) {
    return plane + (size_t)y * (size_t)job->size.width;
}

// Room for the cells of one row of pixels.
static float *new_totals(const DensityJob *job, Error *error) {
    return memory_array((size_t)job->histogram->size.width *
                            (size_t)(job->histogram->channels * job->toning->supersample),
                        sizeof(float), error);
}

static bool gather_rows(void *context, int top, int bottom, Error *error) {
    const DensityJob *job = context;
    int side = job->toning->supersample, channels = job->histogram->channels, width = job->size.width;
    float *totals = new_totals(job, error);
    if (!totals)
        return false;
    for (int y = top * side; y < bottom * side; y++) {
        histogram_row(job->histogram, y, totals);
        for (int c = 0; c < channels; c++)
            for (int i = 0; i < side; i++) {
                float *sums = row_of(job, job->planes[c], y / side);
                for (int x = 0; x < width; x++)
                    sums[x] += totals[(x * side + i) * channels + c];
            }
    }
    free(totals);
    return true;
}

static float hazy_share(const DensityJob *job, float points) {
    float ratio = points * job->per_sparse;
    return 1 / (1 + ratio * ratio);
}

static void lift_haze(void *context, int top, int bottom) {
    const DensityJob *job = context;
    size_t width = (size_t)job->size.width;
    for (int c = 0; c < job->histogram->channels; c++)
        for (size_t i = width * (size_t)top; i < width * (size_t)bottom; i++)
            job->hazes[c][i] = job->planes[c][i] * hazy_share(job, job->planes[0][i]);
}

// The tone curve comes before the cells of a pixel are averaged: after, it would turn thin lines into staircases.
static FloatColor color_pixel(const DensityJob *job, const float *totals, size_t stride, size_t pixel) {
    int side = job->toning->supersample, channels = job->histogram->channels;
    float points = job->planes[0][pixel], haze = job->hazes[0][pixel], level = 0;
    if (points == 0 && tone_bin(haze) == 0)
        return job->colors[0][0];
    float kept = 1 - hazy_share(job, points), cells = (float)(side * side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            level += tone_level(&job->tone, totals[stride * (size_t)y + (size_t)(x * channels)] * kept * cells + haze);
    if (channels == 1)
        return color_at(job, 0, level / cells);
    float tint = (job->planes[1][pixel] * kept + job->hazes[1][pixel]) / ((points * kept + haze) * PLOT_TINTS);
    float place = clampf(tint, 0, 1) * HUES;
    int hue = min_int((int)place, HUES - 1);
    return float_color_mix(color_at(job, hue, level / cells), color_at(job, hue + 1, level / cells),
                           place - (float)hue);
}

static bool color_rows(void *context, int top, int bottom, Error *error) {
    const DensityJob *job = context;
    int side = job->toning->supersample, channels = job->histogram->channels, width = job->size.width;
    size_t stride = (size_t)job->histogram->size.width * (size_t)channels;
    float *totals = new_totals(job, error);
    if (!totals)
        return false;
    for (int y = top; y < bottom; y++) {
        for (int i = 0; i < side; i++)
            histogram_row(job->histogram, y * side + i, totals + stride * (size_t)i);
        size_t pixel = (size_t)y * (size_t)width;
        for (int x = 0; x < width; x++, pixel++)
            output_pixels_set(job->pixels, pixel, color_pixel(job, totals + x * side * channels, stride, pixel));
    }
    free(totals);
    return true;
}

static bool draw_density(DensityJob *job, const Ramp *ramp, Error *error) {
    const ToneOptions *toning = job->toning;
    int width = job->size.width, height = job->size.height, channels = job->histogram->channels;
    size_t pixels = (size_t)width * (size_t)height;
    for (int c = 0; c < channels; c++) {
        job->planes[c] = memory_zeroed(pixels, sizeof(float), error);
        job->hazes[c] = memory_array(pixels, sizeof(float), error);
        if (!job->planes[c] || !job->hazes[c])
            return false;
    }
    if (!pool_try_rows(height, width, gather_rows, job, error))
        return false;
    tone_fit(&job->tone, job->planes[0], pixels, toning->tone, toning->gamma);
    job->per_sparse = 1 / fmaxf((float)toning->smooth * fminf(SPARSE_POINTS, SPARSE_SHARE * job->tone.typical), 1e-6f);
    pool_rows(height, width, lift_haze, job);
    for (int c = 0; c < channels; c++)
        if (!blur_plane(job->hazes[c], width, height, HAZE_SIGMA * sqrt(toning->smooth), error))
            return false;
    mix_colors(job, ramp);
    return pool_try_rows(height, width, color_rows, job, error);
}

bool density_image_draw(const Histogram *histogram, const ToneOptions *toning, const Ramp *ramp, OutputPixels pixels,
                        Error *error) {
    DensityJob *job = memory_zeroed(1, sizeof *job, error);
    if (!job)
        return false;
    job->histogram = histogram;
    job->toning = toning;
    job->pixels = pixels;
    job->size = (Size){histogram->size.width / toning->supersample, histogram->size.height / toning->supersample};
    bool ok = output_pixels_shape(pixels, job->size, toning->background, error) && draw_density(job, ramp, error);
    for (int c = 0; c < 2; c++) {
        free(job->planes[c]);
        free(job->hazes[c]);
    }
    free(job);
    return ok;
}
