#include "fx/tilemap/tower.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"

// Shares of the tower's radius.
static const double LEDGE_DEPTH = 0.2;
static const double SHADOW_LENGTH = 0.22;

static const double TILT = 0.22;         // rows that a point rises for each pixel that it lies further back
static const double LIGHT_ANGLE = -0.55; // radians round from the viewer
static const float AMBIENT = 0.2f, DIRECT = 0.92f, RIM = 0.3f, SHADOW_LIGHT = 0.3f, TOP_LIGHT = 1.15f;

enum { MOST_SHADOW_STEPS = 24, MOST_RAY_STEPS = 96 };

// A point on the ray through a column of the output, which is the same in every row.
typedef struct {
    int column;    // of the picture
    float rise;    // in its rows
    uint8_t level; // the relief that reaches this point
    float direct, rim;
} RayStep;

typedef struct {
    Frame *to;
    const Frame *picture, *relief;
    int scale, steps;
    float top;     // the row of the picture at the top of the output
    RayStep *rays; // `steps` for each column, from the viewer on
} TowerJob;

int tower_width(int way_round) {
    return 2 * max_int(1, (int)lround(way_round / TAU));
}

static void shade_rows(void *context, int top, int bottom) {
    Frame *relief = context;
    double length = SHADOW_LENGTH * tower_width(relief->width) / 2;
    int steps = clamp_int((int)length, 1, MOST_SHADOW_STEPS);
    for (int y = top; y < bottom; y++) {
        for (int x = 0; x < relief->width; x++) {
            uint8_t *pixel = frame_pixel(relief, x, y);
            float shadow = 0;
            for (int step = 1; step <= steps && pixel[3] < 255; step++) {
                int back = (int)(length * step / steps);
                int caster =
                    frame_pixel(relief, wrap_int(x - back / 2, relief->width), wrap_int(y - back, relief->height))[3];
                shadow = fmaxf(shadow, clampf((caster - pixel[3]) / 64.0f - 4.0f * (step - 1) / steps, 0, 1));
            }
            pixel[0] = to_byte(255 * (1 - shadow * (1 - SHADOW_LIGHT)));
        }
    }
}

void tower_shade_relief(Frame *relief) {
    pool_rows(relief->height, relief->width, shade_rows, relief);
}

// A ray that meets the wall ends on it. One that passes it by goes on through the ledges at the tower's side.
static void trace_column(RayStep *ray, int steps, double x, double turns, int way_round) {
    double wall = 1 - LEDGE_DEPTH, radius = tower_width(way_round) / 2.0;
    bool meets_wall = fabs(x) < wall;
    double near = sqrt(1 - x * x), far = meets_wall ? sqrt(wall * wall - x * x) : -near;
    for (int i = 0; i < steps; i++) {
        double z = lerp(near, far, i / (steps - 1.0)), angle = atan2(x, z);
        double level = clamp(255 * (hypot(x, z) - wall) / LEDGE_DEPTH, 1, 250);
        ray[i] = (RayStep){wrap_int((int)floor((angle / TAU + 0.5 - turns) * way_round), way_round),
                           (float)(TILT * radius * (1 - z)), meets_wall && i == steps - 1 ? 0 : (uint8_t)level,
                           (float)fmax(0, cos(angle - LIGHT_ANGLE)), (float)pow(fmax(0, sin(angle)), 8)};
    }
}

// Direct light is warm, and the rest cool.
static Color light_pixel(Color color, float direct, float rim) {
    return (Color){to_byte(color.r * (AMBIENT * 0.85f + DIRECT * direct + RIM * 0.5f * rim)),
                   to_byte(color.g * (AMBIENT * 0.95f + DIRECT * 0.96f * direct + RIM * 0.8f * rim)),
                   to_byte(color.b * (AMBIENT * 1.5f + DIRECT * 0.82f * direct + RIM * 1.4f * rim)), color.a};
}

static Color follow_ray(const TowerJob *job, const RayStep *ray, float y) {
    int height = job->picture->height, last_row = 0;
    for (int i = 0; i < job->steps; i++) {
        int row = (int)(y + ray[i].rise);
        if (row >= height)
            row %= height;
        const uint8_t *relief = frame_pixel(job->relief, ray[i].column, row);
        if (relief[3] < ray[i].level) {
            last_row = row;
            continue;
        }
        float direct = ray[i].direct * relief[0] / 255;
        bool is_face = i == 0 || relief[3] < ray[i - 1].level;
        if (!is_face) {
            bool is_top = frame_pixel(job->relief, ray[i].column, last_row)[3] < ray[i].level;
            direct = is_top ? TOP_LIGHT * (0.45f + 0.55f * ray[i].direct) * (0.6f + ray[i].level / 640.0f) : direct / 2;
        }
        return light_pixel(frame_get(job->picture, ray[i].column, row), direct, ray[i].rim);
    }
    return (Color){0};
}

static void wrap_rows(void *context, int top, int bottom) {
    const TowerJob *job = context;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < job->to->width; x++)
            frame_set(job->to, x, y, follow_ray(job, &job->rays[x * job->steps], job->top + (y + 0.5f) / job->scale));
}

// Pixels are taken whole, as a console would, so the art stays crisp.
bool tower_wrap(Frame *to, Size size, const Tower *tower, Error *error) {
    const Frame *picture = tower->picture;
    if (!frame_shape(to, size.width, size.height, 4, error))
        return false;
    double width = (double)tower_width(picture->width) * tower->scale;
    double turns = fmod(tower->right, picture->width) / picture->width;
    double down = fmod(round(tower->down * tower->scale) / tower->scale, picture->height);
    TowerJob job = {to,
                    picture,
                    tower->relief,
                    tower->scale,
                    (int)clamp(width * LEDGE_DEPTH / 2, 8, MOST_RAY_STEPS),
                    (float)(down > 0 ? picture->height - down : -down)};
    job.rays = memory_array((size_t)to->width * (size_t)job.steps, sizeof *job.rays, error);
    if (!job.rays)
        return false;
    for (int x = 0; x < to->width; x++)
        trace_column(&job.rays[x * job.steps], job.steps, (2 * x + 1) / width - 1, turns, picture->width);
    pool_rows(to->height, to->width, wrap_rows, &job);
    free(job.rays);
    return true;
}
