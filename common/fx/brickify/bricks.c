#include "fx/brickify/bricks.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/brickify/bricks_kernel.h"

// Shares of the distance between studs. A real stud is 4.8 mm wide on a pitch of 8.
#define STUD_RADIUS 0.3f
#define STUD_RIM 0.06f
#define SHADOW_SHIFT 0.06f
#define JOINT 0.022f
#define BEVEL 0.05f

typedef struct {
    float gain, shine;
} Shade;

// How much of a pixel, `width` wide, lies where `distance` is positive.
static float inside(float distance, float width) {
    return clampf(distance / width + 0.5f, 0, 1);
}

// x and y run -0.5..0.5 from the stud's middle.
static Shade shade_stud(float x, float y, float pixel) {
    float radius = sqrtf(x * x + y * y), facing = radius > 0 ? -(x + y) / radius * (float)M_SQRT1_2 : 0;
    float top = inside(STUD_RADIUS - radius, pixel),
          rim = top * inside(radius - STUD_RADIUS + STUD_RIM, pixel + STUD_RIM);
    float shadow = inside(STUD_RADIUS - hypotf(x - SHADOW_SHIFT, y - SHADOW_SHIFT), pixel + 0.11f) * (1 - top),
          lit = fmaxf(facing, 0);
    return (Shade){1 - 0.42f * shadow + 0.04f * top - rim * (0.22f * fmaxf(-facing, 0) + 0.25f * lit * lit),
                   0.025f * top + rim * (0.03f + 0.42f * lit * lit)};
}

// `depth` is how far the pixel is from that side of the brick.
static void shade_edge(Shade *shade, float depth, float pixel, bool lit) {
    float joint = inside(JOINT - depth, pixel), bevel = inside(JOINT + BEVEL - depth, pixel + BEVEL) * (1 - joint);
    shade->gain *= (1 - 0.6f * joint) * (1 - (lit ? 0.04f : 0.22f) * bevel);
    shade->shine = shade->shine * (1 - joint) + (lit ? 0.14f * bevel : 0);
}

static void mould(const Moulding *job) {
    size_t square = (size_t)job->side * (size_t)job->side;
    float pixel = 1 / (float)job->side;
    for (size_t i = 0; i < square; i++) {
        size_t row = i / (size_t)job->side;
        float x = ((float)(i % (size_t)job->side) + 0.5f) * pixel, y = ((float)row + 0.5f) * pixel;
        const float depths[] = {x, y, 1 - x, 1 - y};
        Shade stud = shade_stud(x - 0.5f, y - 0.5f, pixel);
        for (size_t edges = 0; edges < EDGE_KINDS; edges++) {
            Shade shade = stud;
            for (int edge = 0; edge < 4; edge++)
                if (edges >> edge & 1 && depths[edge] < JOINT + 2 * BEVEL + pixel)
                    shade_edge(&shade, depths[edge], pixel, edge < 2);
            job->gains[edges * square + i] = shade.gain;
            job->shines[edges * square + i] = shade.shine;
        }
    }
}

bool bricks_draw(Frame *out, const Wall *wall, int side, Error *error) {
    if (!frame_shape(out, (int64_t)wall->size.width * side, (int64_t)wall->size.height * side, wall->has_gaps ? 4 : 3,
                     error))
        return false;
    size_t count = (size_t)EDGE_KINDS * (size_t)side * (size_t)side;
    Moulding job = {wall, *out, side, memory_array(count, sizeof(float), error),
                    memory_array(count, sizeof(float), error)};
    bool ok = job.gains && job.shines;
    if (ok) {
        mould(&job);
        pool_rows(out->height, out->width, DISPATCH(bricks_rows), &job);
    }
    free(job.gains);
    free(job.shines);
    return ok;
}
