#include "app/edit/rating.h"

#include "image/resample.h"
#include "image/subject/face_tracks.h"

// In levels. A picture is black if even its brightest part is dim, and flat if neither its parts nor its pixels differ.
static const float BLACK_MEAN = 16, BLACK_BRIGHTEST = 48, FLAT_SPREAD = 3.5f, FLAT_GRAIN = 2.5f;

// Sharpness is judged as if the shorter side had this many pixels.
enum { JUDGED_SIDE = 540, SAMPLES = 96 };

static const double FACE_SEARCH_AREA = 256 * 144;

typedef struct {
    float mean, brightest, spread;
} Tones;

static Tones tones_of(const Glance *glance) {
    Tones tones = {0};
    float means[3] = {0};
    for (int i = 0; i < GLANCE_CELLS; i++) {
        Color color = glance->cells[i];
        tones.mean += color_luma(color) / GLANCE_CELLS;
        tones.brightest = fmaxf(tones.brightest, (float)max_int(color.r, max_int(color.g, color.b)));
        means[0] += (float)color.r / GLANCE_CELLS;
        means[1] += (float)color.g / GLANCE_CELLS;
        means[2] += (float)color.b / GLANCE_CELLS;
    }
    for (int i = 0; i < GLANCE_CELLS; i++) {
        Color color = glance->cells[i];
        float off = fmaxf(fabsf((float)color.r - means[0]),
                          fmaxf(fabsf((float)color.g - means[1]), fabsf((float)color.b - means[2])));
        tones.spread += off * off / GLANCE_CELLS;
    }
    tones.spread = sqrtf(tones.spread);
    return tones;
}

// The root mean square of how far green bends over `reach` pixels.
static float bend_over(const Frame *frame, int reach) {
    float sum = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int x = (2 * (i % SAMPLES) + 1) * frame->width / (2 * SAMPLES),
            y = (2 * (i / SAMPLES) + 1) * frame->height / (2 * SAMPLES);
        int bend = 4 * frame_pixel(frame, x, y)[1] - frame_pixel(frame, max_int(x - reach, 0), y)[1] -
                   frame_pixel(frame, min_int(x + reach, frame->width - 1), y)[1] -
                   frame_pixel(frame, x, max_int(y - reach, 0))[1] -
                   frame_pixel(frame, x, min_int(y + reach, frame->height - 1))[1];
        sum += (float)(bend * bend) / 16;
    }
    return sqrtf(sum / (SAMPLES * SAMPLES));
}

static int fine_reach(const Frame *frame) {
    return max_int(min_int(frame->width, frame->height) / JUDGED_SIDE, 1);
}

bool rating_is_blank(const Frame *frame, const Glance *glance) {
    Tones tones = tones_of(glance);
    if (tones.mean < BLACK_MEAN && tones.brightest < BLACK_BRIGHTEST)
        return true;
    return tones.spread < FLAT_SPREAD && bend_over(frame, 4 * fine_reach(frame)) < FLAT_GRAIN;
}

static bool count_faces(const Frame *frame, int *count, Error *error) {
    double scale = fmin(sqrt(FACE_SEARCH_AREA / size_area(frame_size(frame))), 1);
    Size size = {max_int((int)(frame->width * scale), 1), max_int((int)(frame->height * scale), 1)};
    Frame small = {0};
    FaceTracks faces = {0};
    bool ok = resample(&small, frame, size, RESAMPLE_AREA, error);
    if (ok)
        frame_flatten(&small, (Color){0, 0, 0, 255});
    ok = ok && face_tracks_search(&faces, &small, true, error);
    frame_free(&small);
    *count = faces.count;
    return ok;
}

// A blurred picture bends far less over a short reach than over a long one.
bool rating_of(const Frame *frame, const Glance *glance, float *rating, Error *error) {
    *rating = 0;
    if (rating_is_blank(frame, glance))
        return true;
    Tones tones = tones_of(glance);
    int reach = fine_reach(frame), faces;
    float sharp = smoothstep_between(0.08f, 0.36f, bend_over(frame, reach) / (bend_over(frame, 4 * reach) + 0.5f));
    float lit = smoothstep_between(5, 70, tones.mean) * smoothstep_between(255, 205, tones.mean);
    if (!count_faces(frame, &faces, error))
        return false;
    *rating = (0.15f + 0.85f * sharp) * (0.2f + 0.8f * lit) * (0.6f + 0.4f * smoothstep_between(4, 40, tones.spread));
    *rating *= faces > 0 ? 1.5f : 1;
    return true;
}
