#include "fx/pixelize/quantize.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/color/indexed.h"
#include "image/color/levels.h"

enum { BIN_BITS = 5, BINS = 1 << 3 * BIN_BITS, LLOYD_ROUNDS = 8 };

// A bin weighs its count to this power, so that a small patch of its own colour, such as lips, gets an entry.
#define COUNT_POWER 0.6f
// Oklab's a and b are stretched by this, or a few colours would all be spent on shades of brown.
#define CHROMA_STRETCH 2.2f
// Means lie inside their clusters, so they are duller than the picture. This gives the chroma back.
#define CHROMA_BOOST 1.15f

typedef struct {
    uint32_t r, g, b, count;
} ColorBin;

typedef struct {
    float at[3], weight;
    int cluster;
} ColorPoint;

typedef struct {
    double weight, sums[3], squares[3];
} ColorCluster;

typedef struct {
    ColorPoint *points;
    int point_count, count;
    ColorCluster clusters[INDEXED_MAX_COLORS];
} Clustering;

static bool gather_points(Clustering *job, const Frame *picture, Error *error) {
    ColorBin *bins = memory_zeroed(BINS, sizeof *bins, error);
    if (!bins)
        return false;
    int step = levels_sample_step(picture), drop = 8 - BIN_BITS;
    for (int y = 0; y < picture->height; y += step) {
        for (int x = 0; x < picture->width; x += step) {
            Color color = frame_get(picture, x, y);
            ColorBin *bin = &bins[(color.r >> drop << BIN_BITS | color.g >> drop) << BIN_BITS | color.b >> drop];
            if (color.a > 0)
                *bin = (ColorBin){bin->r + color.r, bin->g + color.g, bin->b + color.b, bin->count + 1};
        }
    }
    for (const ColorBin *bin = bins; bin < bins + BINS; bin++) {
        if (bin->count == 0)
            continue;
        float count = (float)bin->count;
        Oklab lab = color_to_oklab((Color){to_byte((float)bin->r / count), to_byte((float)bin->g / count),
                                           to_byte((float)bin->b / count), 255});
        job->points[job->point_count++] =
            (ColorPoint){{lab.l, lab.a * CHROMA_STRETCH, lab.b * CHROMA_STRETCH}, powf(count, COUNT_POWER)};
    }
    free(bins);
    return true;
}

static void sum_clusters(Clustering *job) {
    for (int i = 0; i < job->count; i++)
        job->clusters[i] = (ColorCluster){0};
    for (const ColorPoint *point = job->points; point < job->points + job->point_count; point++) {
        ColorCluster *cluster = &job->clusters[point->cluster];
        cluster->weight += point->weight;
        for (int axis = 0; axis < 3; axis++) {
            cluster->sums[axis] += (double)point->weight * point->at[axis];
            cluster->squares[axis] += (double)point->weight * point->at[axis] * point->at[axis];
        }
    }
}

// Cuts the cluster with the most error along one axis, at its mean. False if every cluster is one point.
static bool split_widest(Clustering *job) {
    int widest = -1, along = 0;
    double most = 1e-7;
    for (int i = 0; i < job->count; i++) {
        const ColorCluster *cluster = &job->clusters[i];
        for (int axis = 0; axis < 3 && cluster->weight > 0; axis++) {
            double spread = cluster->squares[axis] - cluster->sums[axis] * cluster->sums[axis] / cluster->weight;
            if (spread > most) {
                most = spread;
                widest = i;
                along = axis;
            }
        }
    }
    if (widest < 0)
        return false;
    double mean = job->clusters[widest].sums[along] / job->clusters[widest].weight;
    for (ColorPoint *point = job->points; point < job->points + job->point_count; point++)
        if (point->cluster == widest && point->at[along] > mean)
            point->cluster = job->count;
    job->count++;
    sum_clusters(job);
    return true;
}

// Leaves out clusters that have lost all their points. Returns how many there are.
static int find_centres(const Clustering *job, Oklab *centres) {
    int count = 0;
    for (const ColorCluster *cluster = job->clusters; cluster < job->clusters + job->count; cluster++)
        if (cluster->weight > 0)
            centres[count++] =
                (Oklab){(float)(cluster->sums[0] / cluster->weight), (float)(cluster->sums[1] / cluster->weight),
                        (float)(cluster->sums[2] / cluster->weight)};
    return count;
}

// Lloyd's step: each point joins the nearest centre.
static void regroup(Clustering *job) {
    Oklab centres[INDEXED_MAX_COLORS];
    job->count = find_centres(job, centres);
    for (ColorPoint *point = job->points; point < job->points + job->point_count; point++) {
        float least = INFINITY;
        for (int i = 0; i < job->count; i++) {
            float distance = oklab_distance_squared(centres[i], (Oklab){point->at[0], point->at[1], point->at[2]});
            if (distance < least) {
                least = distance;
                point->cluster = i;
            }
        }
    }
    sum_clusters(job);
}

static bool cluster_colors(Palette *palette, const Frame *picture, int most, Error *error) {
    Clustering job = {memory_array(BINS, sizeof(ColorPoint), error), .count = 1};
    bool ok = job.points && gather_points(&job, picture, error);
    if (ok) {
        sum_clusters(&job);
        while (job.count < most && split_widest(&job))
            continue;
        for (int round = 0; round < LLOYD_ROUNDS; round++)
            regroup(&job);
        Oklab centres[INDEXED_MAX_COLORS];
        int count = find_centres(&job, centres);
        float gain = CHROMA_BOOST / CHROMA_STRETCH;
        for (const Oklab *centre = centres; ok && centre < centres + count; centre++)
            ok = palette_add(palette, color_from_oklab((Oklab){centre->l, centre->a * gain, centre->b * gain}), "",
                             error);
    }
    free(job.points);
    return ok;
}

bool quantize_find_palette(Palette *palette, const Frame *picture, int most, Error *error) {
    IndexedFrame own;
    palette->count = 0;
    bool ok = indexed_from_frame(&own, picture, error);
    for (int i = 0; ok && own.indices && i < own.count; i++)
        if (own.colors[i].a > 0)
            ok = palette_add(palette, own.colors[i], "", error);
    if (ok && (!own.indices || palette->count > most)) {
        palette->count = 0;
        ok = cluster_colors(palette, picture, most, error);
    }
    free(own.indices);
    return ok && (palette->count > 0 || palette_add(palette, color_rgb(0), "", error));
}
