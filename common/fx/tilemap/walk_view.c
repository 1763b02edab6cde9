#include "fx/tilemap/walk_view.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/pool.h"
#include "base/random.h"
#include "fx/tilemap/walk_kernel.h"
#include "image/draw.h"

enum { GROUPS_PER_TASK = 8, STAR_COUNT = 900 };

// Cells.
static const double NEAREST_FACE = 0.01, BEYOND_SIGHT = 1e4, LIGHT_BEFORE_FACE = 0.3;
static const double GLARE_RADIUS = 1.15, SPRITE_SIDE = 0.7, SPRITE_GONE = 0.35, SPRITE_WHOLE = 0.75;

static const double HORIZON_SHARE = 0.46; // of the height, from the top
static const double DUSK_SLOPE = 0.16;    // the sky is half way to the zenith's colour at this tangent
static const double GLARE_LEVEL = 135;

// A sprite or a light, as the camera sees it.
typedef struct {
    int cell;
    double depth, distance; // cells
    double x;               // pixels
} Sighting;

typedef struct {
    WalkFrame frame;
    Pose pose;
    Sighting *sightings; // from far to near
    int sighting_count;
} WalkJob;

static float depth_at(const WalkFrame *frame, int column) {
    return frame->groups[column / COLUMN_GROUP].depth[column % COLUMN_GROUP];
}

static float shine_of(const WalkFrame *frame, const WorldCell *cell) {
    return 0.7f + 0.42f * lighting_strength(&frame->world->lights[cell->light], frame->x, frame->y);
}

// Steps from cell to cell (Amanatides and Woo). Gives the block that is met, or NULL.
static const WorldCell *cast_ray(const BlockWorld *world, Pose pose, double ray_x, double ray_y, double *depth,
                                 bool *faces_x) {
    int x = (int)floor(pose.x), y = (int)floor(pose.y);
    double per_x = 1 / fmax(fabs(ray_x), 1e-9), per_y = 1 / fmax(fabs(ray_y), 1e-9);
    double next_x = (ray_x < 0 ? pose.x - x : x + 1 - pose.x) * per_x;
    double next_y = (ray_y < 0 ? pose.y - y : y + 1 - pose.y) * per_y;
    while ((*depth = fmin(next_x, next_y)) < SIGHT_CELLS) {
        *faces_x = next_x < next_y;
        if (*faces_x) {
            x += ray_x < 0 ? -1 : 1;
            next_x += per_x;
        } else {
            y += ray_y < 0 ? -1 : 1;
            next_y += per_y;
        }
        if (world_is_block(world, x, y))
            return world_cell(world, x, y);
    }
    return NULL;
}

static void cast_column(WalkFrame *frame, Pose pose, int column) {
    ColumnGroup *group = &frame->groups[column / COLUMN_GROUP];
    int lane = column % COLUMN_GROUP;
    double sideways = (column + 0.5 - frame->out->width / 2.0) / frame->focal, depth;
    double ray_x = sin(pose.heading) + sideways * cos(pose.heading);
    double ray_y = sideways * sin(pose.heading) - cos(pose.heading);
    bool faces_x = false;
    const WorldCell *cell = cast_ray(frame->world, pose, ray_x, ray_y, &depth, &faces_x);
    group->ray_x[lane] = (float)ray_x;
    group->ray_y[lane] = (float)ray_y;
    group->stretch[lane] = (float)hypot(1, sideways);
    group->depth[lane] = (float)(cell ? fmax(depth, NEAREST_FACE) : BEYOND_SIGHT);
    group->u_step[lane] = 1;
    if (!cell)
        return;
    double x = pose.x + ray_x * depth, y = pose.y + ray_y * depth, inwards = faces_x ? ray_x : ray_y;
    double place = faces_x ? y - floor(y) : x - floor(x), back = copysign(LIGHT_BEFORE_FACE, inwards);
    group->u[lane] = (float)(faces_x == (inwards > 0) ? place : 1 - place);
    group->u_step[lane] = (float)(group->depth[lane] / frame->focal / fmax(fabs(inwards), 1e-3));
    group->texture[lane] = cell->block;
    group->shine[lane] = cell->light == WORLD_NONE ? 0 : shine_of(frame, cell);
    float light[3];
    lighting_at(frame->light, faces_x ? x - back : x, faces_x ? y : y - back, light);
    for (int c = 0; c < 3; c++)
        group->light[c][lane] = light[c] * (faces_x ? 0.78f : 0.95f);
}

static int compare_sightings(const void *first, const void *second) {
    const Sighting *a = first, *b = second;
    return a->depth != b->depth ? (a->depth < b->depth ? 1 : -1) : a->cell - b->cell;
}

static bool list_sightings(WalkJob *job, Error *error) {
    const WalkFrame *frame = &job->frame;
    const BlockWorld *world = frame->world;
    double sine = sin(job->pose.heading), cosine = cos(job->pose.heading);
    for (int y = (int)job->pose.y - SIGHT_CELLS; y <= (int)job->pose.y + SIGHT_CELLS; y++) {
        for (int x = (int)job->pose.x - SIGHT_CELLS; x <= (int)job->pose.x + SIGHT_CELLS; x++) {
            const WorldCell *cell = world_holds(world, x, y) ? world_cell(world, x, y) : NULL;
            if (!cell || (cell->sprite == WORLD_NONE && cell->light == WORLD_NONE))
                continue;
            double east = x + 0.5 - job->pose.x, south = y + 0.5 - job->pose.y;
            double depth = east * sine - south * cosine, distance = hypot(east, south);
            if (depth < SPRITE_GONE || distance >= SIGHT_CELLS)
                continue;
            Sighting *sighting = ARRAY_PUSH(job->sightings, job->sighting_count, error);
            if (!sighting)
                return false;
            *sighting = (Sighting){y * world->size.width + x, depth, distance,
                                   frame->out->width / 2.0 + (east * cosine + south * sine) / depth * frame->focal};
        }
    }
    if (job->sightings)
        qsort(job->sightings, (size_t)job->sighting_count, sizeof *job->sightings, compare_sightings);
    return true;
}

// A light glares by the share of it that can be seen, so the glare comes and goes smoothly.
static void add_glare(WalkFrame *frame, const Sighting *sighting) {
    const WorldCell *cell = &frame->world->cells[sighting->cell];
    const WorldLight *light = &frame->world->lights[cell->light];
    bool is_bulb = cell->block != WORLD_NONE;
    double cell_pixels = frame->focal / sighting->depth, half = (is_bulb ? 0.7 : 0.2) * cell_pixels;
    int seen = 0, end = (int)clamp(sighting->x + half, 0, frame->out->width);
    for (int column = (int)clamp(sighting->x - half, 0, frame->out->width); column < end; column++) {
        const ColumnGroup *group = &frame->groups[column / COLUMN_GROUP];
        double behind = depth_at(frame, column) - sighting->depth;
        seen += is_bulb ? group->shine[column % COLUMN_GROUP] > 0 && fabs(behind) < 0.75 : behind > 0;
    }
    if (seen == 0)
        return;
    double level = GLARE_LEVEL * fmin(1, seen / (1.4 * half)) * lighting_strength(light, frame->x, frame->y) *
                   (1 - HAZE_AT(sighting->distance)) * smoothstep((sighting->depth - SPRITE_GONE) / 2);
    Glare *glare = &frame->glares[frame->glare_count++];
    *glare = (Glare){(float)sighting->x, (float)(GLARE_RADIUS * cell_pixels * (is_bulb ? 1 : 0.6))};
    for (int c = 0; c < 3; c++)
        glare->color[c] = (float)level * light->color[c];
}

static void paint_sky(const WalkFrame *frame) {
    for (int row = 0; row < frame->out->height; row++) {
        double slope = fmax(0, (frame->horizon - row - 0.5) / frame->focal) / DUSK_SLOPE;
        frame->sky[row] = color_mix(frame->world->horizon, frame->world->zenith, 1 - exp2(-slope * sqrt(slope)));
    }
}

static bool shade_groups(void *context, int task, Error *error) {
    const WalkFrame *frame = context;
    int32_t *scratch = memory_array((size_t)frame->out->height, COLUMN_GROUP * sizeof *scratch, error);
    int end = min_int((task + 1) * GROUPS_PER_TASK, divide_up(frame->out->width, COLUMN_GROUP));
    for (int group = task * GROUPS_PER_TASK; scratch && group < end; group++)
        DISPATCH(walk_shade_group)(frame, group, scratch);
    bool ok = scratch != NULL;
    free(scratch);
    return ok;
}

// Each is a soft square that may lie between pixels, so that it moves smoothly.
static void draw_stars(const WalkFrame *frame, Pose pose) {
    Random random = random_stream(0, 0);
    double half = fmax(0.9, frame->focal / 700);
    for (int i = 0; i < STAR_COUNT; i++) {
        double angle = TAU * random_unit(&random) - pose.heading, slope = random_range(&random, 0.04, 1.1);
        double opacity = 255 * pow(random_unit(&random), 2.5) * smoothstep(slope / (2 * DUSK_SLOPE));
        if (cos(angle) < 0.05)
            continue;
        double x = frame->out->width / 2.0 + tan(angle) * frame->focal;
        double y = frame->horizon - slope / cos(angle) * frame->focal;
        Rect area = frame_clip(
            frame->out, (Rect){(int)floor(x - half), (int)floor(y - half), (int)(2 * half) + 2, (int)(2 * half) + 2});
        for (int row = area.y; row < area.y + area.height; row++) {
            for (int column = area.x; column < area.x + area.width; column++) {
                double cover =
                    clamp(half + 0.25 - fabs(column + 0.5 - x), 0, 1) * clamp(half + 0.25 - fabs(row + 0.5 - y), 0, 1);
                if (row + 1 < frame->horizon - (1 - EYE_HEIGHT) * frame->focal / depth_at(frame, column))
                    draw_pixel_over(frame->out, column, row, (Color){235, 230, 255, to_byte((float)(opacity * cover))});
            }
        }
    }
}

// A sprite that the camera walks through fades away first.
static void draw_sprite(const WalkFrame *frame, const Sighting *sighting, int top, int bottom) {
    const BlockWorld *world = frame->world;
    const WorldCell *cell = &world->cells[sighting->cell];
    double cell_pixels = frame->focal / sighting->depth, size = SPRITE_SIDE * cell_pixels;
    double left = sighting->x - size / 2, upper = frame->horizon + EYE_HEIGHT * cell_pixels - size;
    int level = clamp_int((int)ceil(world->texture_bits - log2(size)), 0, world->texture_bits);
    int side = 1 << (world->texture_bits - level), cell_y = sighting->cell / world->size.width;
    const Color *texels = world->texels + world_texture_start(world, cell->sprite, level);
    float light[3], haze = (float)HAZE_AT(sighting->distance);
    float opacity = (float)smoothstep((sighting->depth - SPRITE_GONE) / (SPRITE_WHOLE - SPRITE_GONE));
    lighting_at(frame->light, sighting->cell % world->size.width + 0.15, cell_y + 0.15, light);
    for (int c = 0; c < 3; c++)
        light[c] = (1 - haze) * (cell->light == WORLD_NONE ? 0.25f + 0.75f * light[c] : shine_of(frame, cell));
    int first = (int)clamp(left + 0.5, 0, frame->out->width), end = (int)clamp(left + size + 0.5, 0, frame->out->width);
    double per_pixel = side / size;
    bottom = (int)clamp(upper + size + 0.5, top, bottom);
    for (int y = (int)clamp(upper + 0.5, top, bottom); y < bottom; y++) {
        const Color *row = texels + side * clamp_int((int)((y + 0.5 - upper) * per_pixel), 0, side - 1);
        Color sky = frame->sky[y], color = {0};
        for (int x = first, shaded = -1; x < end; x++) {
            int column = clamp_int((int)((x + 0.5 - left) * per_pixel), 0, side - 1);
            if (column != shaded)
                color = (Color){to_byte(row[column].r * light[0] + sky.r * haze),
                                to_byte(row[column].g * light[1] + sky.g * haze),
                                to_byte(row[column].b * light[2] + sky.b * haze), to_byte(row[column].a * opacity)};
            shaded = column;
            if (color.a > 0 && depth_at(frame, x) > sighting->depth)
                draw_pixel_over(frame->out, x, y, color);
        }
    }
}

static void draw_sprites(void *context, int top, int bottom) {
    const WalkJob *job = context;
    for (int i = 0; i < job->sighting_count; i++)
        if (job->frame.world->cells[job->sightings[i].cell].sprite != WORLD_NONE)
            draw_sprite(&job->frame, &job->sightings[i], top, bottom);
}

static bool draw_frame(WalkJob *job, Error *error) {
    WalkFrame *frame = &job->frame;
    int groups = divide_up(frame->out->width, COLUMN_GROUP);
    for (int column = 0; column < groups * COLUMN_GROUP; column++)
        cast_column(frame, job->pose, column);
    paint_sky(frame);
    if (!list_sightings(job, error))
        return false;
    for (int i = job->sighting_count - 1; i >= 0 && frame->glare_count < MOST_GLARES; i--)
        if (frame->world->cells[job->sightings[i].cell].light != WORLD_NONE)
            add_glare(frame, &job->sightings[i]);
    if (!pool_try(divide_up(groups, GROUPS_PER_TASK), shade_groups, frame, error))
        return false;
    draw_stars(frame, job->pose);
    pool_rows(frame->out->height, frame->out->width, draw_sprites, job);
    return true;
}

bool walk_view_draw(Frame *out, Size size, const BlockWorld *world, const Lighting *lighting, Pose pose, double fov,
                    Error *error) {
    if (!frame_shape(out, size.width, size.height, 3, error))
        return false;
    LightMap *light = lighting_map(lighting, world, pose.x, pose.y, error);
    WalkJob job = {{out, world, light, (float)pose.x, (float)pose.y,
                    (float)(max_int(size.width, size.height) / 2.0 / tan(fov * RADIANS_PER_DEGREE / 2)),
                    (float)round(size.height * HORIZON_SHARE),
                    memory_zeroed((size_t)divide_up(size.width, COLUMN_GROUP), sizeof(ColumnGroup), error),
                    memory_array((size_t)size.height, sizeof(Color), error)},
                   pose};
    bool ok = light && job.frame.groups && job.frame.sky && draw_frame(&job, error);
    free(light);
    free(job.frame.groups);
    free(job.frame.sky);
    free(job.sightings);
    return ok;
}
