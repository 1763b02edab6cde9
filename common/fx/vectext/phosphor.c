#include "fx/vectext/phosphor.h"

#include "base/pool.h"
#include "base/random.h"

#define BEAM_LIGHT 4.5f
#define THINNEST_DEVIATION 0.5f

enum { BAND_ROWS = 8 * LIGHT_CELL };

typedef struct {
    const Light *light;
    const BeamList *beams;
    const Camera *camera;
    const Phosphor *phosphor;
    uint64_t seed;
} BeamPass;

// Light falls off smoothly past each end, by as much as the next stroke's rises, so joins neither gap nor bulge.
static void draw_trace(const Light *light, const BeamTrace *trace, int top, int bottom) {
    float reach = BEAM_REACH * trace->deviation, dx = trace->to.x - trace->from.x, dy = trace->to.y - trace->from.y;
    float length = fmaxf(hypotf(dx, dy), 1e-3f), along_x = dx / length, along_y = dy / length;
    int first = (int)clampf(fminf(trace->from.y, trace->to.y) - 2 * reach, (float)top, (float)bottom);
    int last = (int)clampf(fmaxf(trace->from.y, trace->to.y) + 2 * reach + 1, (float)top, (float)bottom);
    for (int y = first; y < last; y++) {
        float down = (float)y + 0.5f - trace->from.y, left = fminf(0, dx) - 2 * reach, right = fmaxf(0, dx) + 2 * reach;
        if (fabsf(along_y) > 1e-3f) {
            float middle = down * along_x / along_y, half = reach / fabsf(along_y);
            left = fmaxf(left, middle - half);
            right = fminf(right, middle + half);
        }
        int end = (int)clampf(trace->from.x + right + 1, 0, (float)light->size.width);
        for (int x = (int)clampf(trace->from.x + left, 0, (float)light->size.width); x < end; x++) {
            float across = (float)x + 0.5f - trace->from.x, along = across * along_x + down * along_y,
                  aside = (down * along_x - across * along_y) / reach;
            float share = phosphor_profile(aside * aside) *
                          (float)(smoothstep(along / reach + 0.6) - smoothstep((along - length) / reach + 0.4));
            for (int c = 0; c < 3; c++)
                light_row(light, y)[4 * x + c] += trace->light[c] * share;
        }
    }
}

bool phosphor_aim(BeamTrace *trace, const Beam *beam, const Camera *camera, const Phosphor *phosphor, uint64_t seed) {
    trace->from = camera_project(camera, beam->ends[0]);
    trace->to = camera_project(camera, beam->ends[1]);
    float deviation = (float)phosphor->thickness / 2.4f * camera->pixels_per_unit *
                      fminf((trace->from.scale + trace->to.scale) / 2, 2);
    trace->deviation = fmaxf(deviation, THINNEST_DEVIATION);
    Random random = random_stream(seed, (uint64_t)beam->key);
    Color color = phosphor->colors[random_below(&random, 2)];
    double gain = BEAM_LIGHT * beam->brightness * deviation / trace->deviation *
                  (1 - phosphor->flicker * random_unit(&random)) * (1 - 0.6 * phosphor->trail);
    if (phosphor->dims_far_side)
        gain *= lerp(1, 0.05, smoothstep((trace->from.depth + trace->to.depth) / 120 + 0.55));
    const uint8_t levels[] = {color.r, color.g, color.b};
    for (int c = 0; c < 3; c++)
        trace->light[c] = (float)(gain * levels[c] * levels[c] * color.a / (255.0 * 255 * 255));
    return trace->from.scale > 0 && trace->to.scale > 0;
}

static void excite_band(void *context, int band) {
    const BeamPass *pass = context;
    int top = band * BAND_ROWS, bottom = min_int(top + BAND_ROWS, pass->light->size.height);
    light_fade(pass->light, top, bottom, (float)pass->phosphor->trail);
    for (int i = 0; i < pass->beams->count; i++) {
        BeamTrace trace;
        if (phosphor_aim(&trace, &pass->beams->items[i], pass->camera, pass->phosphor, pass->seed))
            draw_trace(pass->light, &trace, top, bottom);
    }
    light_measure(pass->light, top, bottom);
}

void phosphor_excite(const Light *light, const BeamList *beams, const Camera *camera, const Phosphor *phosphor,
                     uint64_t seed) {
    pool_for(divide_up(light->size.height, BAND_ROWS), excite_band, &(BeamPass){light, beams, camera, phosphor, seed});
}
