#include "fx/attractor/develop.h"

#include "base/memory.h"
#include "fx/attractor/plot_kernel.h"
#include "image/blur.h"

enum { LEVELS = 512, HUES = 128 };

// A pixel with fewer points than about SPARSE_POINTS gives them up to a haze, which is blurred. No light is lost, and
// dense lines stay sharp.
static const float SPARSE_POINTS = 16, SPARSE_SHARE = 0.3f, HAZE_SIGMA = 1.3f;

// The level at which the ground is covered, and the one at which a tint begins to burn out.
static const double DENSITY_COVER = 0.4, TINT_COVER = 0.62, BURN_LEVEL = 0.55, MOST_BURN = 0.8, TINT_FLOOR = 0.12;

typedef struct {
    const Tally *tally;
    const Finish *finish;
    Frame *out;
    float *planes[2], *hazes[2]; // for each pixel: its points, and the sum of their tints
    float per_sparse;
    Tone tone;
    Color colors[HUES][LEVELS];
} DevelopJob;

static Color over(Color color, double cover, Color ground) {
    double alpha = cover * color.a / 255;
    color.a = 255;
    return color_mix(ground, color, alpha);
}

// Dense parts burn toward white, or toward black on a light ground.
static void mix_colors(DevelopJob *job, const Ramp *ramp) {
    Color ground = job->finish->background;
    Color burnt = color_rgb(develop_is_light(ground) ? 0x000000 : 0xffffff);
    for (int i = 0; i < LEVELS; i++) {
        double level = (double)i / (LEVELS - 1);
        if (job->tally->channels == 1) {
            double gap = 1 - fmin(level / DENSITY_COVER, 1);
            job->colors[0][i] = over(ramp_at(ramp, (float)level), 1 - gap * gap, ground);
        }
        double burn = MOST_BURN * pow(fmax(level - BURN_LEVEL, 0) / (1 - BURN_LEVEL), 1.6);
        double cover = sin(fmin(level / TINT_COVER, 1) * TAU / 4);
        for (int hue = 0; job->tally->channels == 2 && hue < HUES; hue++)
            job->colors[hue][i] =
                over(color_mix(ramp_at(ramp, (float)lerp(TINT_FLOOR, 1, (double)hue / (HUES - 1))), burnt, burn), cover,
                     ground);
    }
}

static float *row_of(const DevelopJob *job, float *plane, int y) {
    return plane + (size_t)y * (size_t)job->out->width;
}

// Room for the cells of one row of pixels.
static float *new_totals(const DevelopJob *job, Error *error) {
    return memory_array((size_t)job->tally->size.width * (size_t)(job->tally->channels * job->finish->supersample),
                        sizeof(float), error);
}

static bool gather_rows(void *context, int top, int bottom, Error *error) {
    const DevelopJob *job = context;
    int side = job->finish->supersample, channels = job->tally->channels, width = job->out->width;
    float *totals = new_totals(job, error);
    if (!totals)
        return false;
    for (int y = top * side; y < bottom * side; y++) {
        tally_row(job->tally, y, totals);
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

static float hazy_share(const DevelopJob *job, float points) {
    float ratio = points * job->per_sparse;
    return 1 / (1 + ratio * ratio);
}

static void lift_haze(void *context, int top, int bottom) {
    const DevelopJob *job = context;
    size_t width = (size_t)job->out->width;
    for (int c = 0; c < job->tally->channels; c++)
        for (size_t i = width * (size_t)top; i < width * (size_t)bottom; i++)
            job->hazes[c][i] = job->planes[c][i] * hazy_share(job, job->planes[0][i]);
}

// The tone curve comes before the cells of a pixel are averaged: after, it would turn thin lines into staircases.
static Color develop_pixel(const DevelopJob *job, const float *totals, size_t stride, size_t pixel) {
    int side = job->finish->supersample, channels = job->tally->channels;
    float points = job->planes[0][pixel], haze = job->hazes[0][pixel], level = 0;
    if (points == 0 && tone_bin(haze) == 0)
        return job->colors[0][0];
    float kept = 1 - hazy_share(job, points), cells = (float)(side * side);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            level +=
                job->tone.levels[tone_bin(totals[stride * (size_t)y + (size_t)(x * channels)] * kept * cells + haze)];
    float hue = channels == 1
                    ? 0
                    : (job->planes[1][pixel] * kept + job->hazes[1][pixel]) / ((points * kept + haze) * PLOT_TINTS);
    return job->colors[(int)(clampf(hue, 0, 1) * (HUES - 1) + 0.5f)][(int)(level / cells * (LEVELS - 1) + 0.5f)];
}

static bool develop_rows(void *context, int top, int bottom, Error *error) {
    const DevelopJob *job = context;
    int side = job->finish->supersample, channels = job->tally->channels, width = job->out->width;
    size_t stride = (size_t)job->tally->size.width * (size_t)channels;
    float *totals = new_totals(job, error);
    if (!totals)
        return false;
    for (int y = top; y < bottom; y++) {
        for (int i = 0; i < side; i++)
            tally_row(job->tally, y * side + i, totals + stride * (size_t)i);
        for (int x = 0; x < width; x++)
            frame_set(job->out, x, y,
                      develop_pixel(job, totals + x * side * channels, stride, (size_t)y * (size_t)width + (size_t)x));
    }
    free(totals);
    return true;
}

static bool develop(DevelopJob *job, const Ramp *ramp, Error *error) {
    const Finish *finish = job->finish;
    int width = job->out->width, height = job->out->height, channels = job->tally->channels;
    size_t pixels = (size_t)width * (size_t)height;
    for (int c = 0; c < channels; c++)
        if (!(job->planes[c] = memory_zeroed(pixels, sizeof(float), error)) ||
            !(job->hazes[c] = memory_array(pixels, sizeof(float), error)))
            return false;
    if (!pool_try_rows(height, width, gather_rows, job, error))
        return false;
    tone_fit(&job->tone, job->planes[0], pixels, finish->tone, finish->gamma);
    job->per_sparse = 1 / fmaxf((float)finish->smooth * fminf(SPARSE_POINTS, SPARSE_SHARE * job->tone.typical), 1e-6f);
    pool_rows(height, width, lift_haze, job);
    for (int c = 0; c < channels; c++)
        if (!blur_plane(job->hazes[c], width, height, HAZE_SIGMA * sqrt(finish->smooth), error))
            return false;
    mix_colors(job, ramp);
    return pool_try_rows(height, width, develop_rows, job, error);
}

bool develop_tally(const Tally *tally, const Finish *finish, const Ramp *ramp, Frame *out, Error *error) {
    DevelopJob *job = memory_zeroed(1, sizeof *job, error);
    if (!job)
        return false;
    job->tally = tally, job->finish = finish, job->out = out;
    bool ok = frame_shape(out, tally->size.width / finish->supersample, tally->size.height / finish->supersample,
                          finish->background.a == 255 ? 3 : 4, error) &&
              develop(job, ramp, error);
    for (int c = 0; c < 2; c++)
        free(job->planes[c]), free(job->hazes[c]);
    free(job);
    return ok;
}
