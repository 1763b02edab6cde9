#include "fx/mesh/exposure.h"

#include "base/memory.h"
#include "base/pool.h"

// A cell that its neighbours give fewer shares than this traces the rest itself. So does a sample that no cell is like,
// but its pixel has other samples to make up the difference.
enum { LEAST_CELL_SHARES = 10, LEAST_SAMPLE_SHARES = 2 };

// The grid has at least this many cells along the picture's shorter side, or else one for each pixel.
enum { LEAST_CELLS = 360 };

#define OCCLUSION_REACH 0.7f // in radii
#define GROUND_REACH 0.12f   // in radii; the ground is bright, and only darkens what is close to it
#define KEY_SPREAD 0.3f      // the tangent of the key light's radius

// Two points share their light if their normals agree, and each is near the other's plane.
#define ALIKE_COSINE 0.88f
#define ALIKE_CELLS 1.5f

static bool needs_light(MeshStyle style) {
    return style != MESH_STYLE_GLASS && style != MESH_STYLE_WIREFRAME && style != MESH_STYLE_CHROME;
}

// A unit normal plus an even spread of unit vectors has the cosine distribution, with no seam as the normal turns.
static MeshExposure trace_share(const MeshExposureMap *map, Vector3 origin, Vector3 normal, int share) {
    const MeshScene *scene = map->stage->scene;
    float room = 0, key = 0;
    for (int i = share; i < COUNT_OF(map->room_directions); i += MESH_SHARES) {
        MeshRay ray = {origin, v3_unit(v3_step(map->room_directions[i], normal, 1.02f))};
        if (!mesh_tracer_is_blocked(&scene->tracer, ray, OCCLUSION_REACH))
            room += origin.y + GROUND_REACH * ray.direction.y < scene->ground.level ? 0.5f : 1;
    }
    for (int i = share; i < COUNT_OF(map->key_directions); i += MESH_SHARES) {
        // Rays that would enter the surface graze it instead: the shading has already allowed for its slope.
        Vector3 direction = map->key_directions[i];
        float facing = v3_dot(direction, normal);
        if (facing < 0.1f)
            direction = v3_unit(v3_step(direction, normal, 0.1f - facing));
        key += !mesh_tracer_is_blocked(&scene->tracer, (MeshRay){origin, direction}, INFINITY);
    }
    return (MeshExposure){room / MESH_ROOM_RAYS, key / MESH_KEY_RAYS};
}

static bool look_through(const MeshExposureMap *map, int x, int y, MeshHit *hit, MeshPoint *point) {
    const MeshStage *stage = map->stage;
    MeshRay ray =
        mesh_view_ray(&stage->view, ((float)x + 0.5f) * (float)map->step, ((float)y + 0.5f) * (float)map->step);
    if (!mesh_tracer_hit(&stage->scene->tracer, ray, hit))
        return false;
    *point = mesh_surface_point(&stage->scene->model, ray, *hit);
    return true;
}

static MeshCell *row_of(const MeshExposureMap *map, int y) {
    return map->cells + (size_t)y * (size_t)map->size.width;
}

static void trace_row(void *context, int y) {
    const MeshExposureMap *map = context;
    MeshCell *row = row_of(map, y);
    for (int x = 0; x < map->size.width; x++) {
        MeshHit hit;
        MeshPoint point;
        row[x] = (MeshCell){0};
        if (!look_through(map, x, y, &hit, &point))
            continue;
        row[x] = (MeshCell){point.position, point.normal};
        if (needs_light(map->stage->params->style))
            row[x].share = trace_share(map, mesh_surface_lifted(&map->stage->scene->model, hit, &point), point.normal,
                                       mesh_share_at(x, y));
    }
}

// What a cell must be near in order to lend its light.
typedef struct {
    Vector3 position, normal;
    float tolerance;
} Likeness;

static Likeness likeness_of(const MeshExposureMap *map, Vector3 position, Vector3 normal) {
    return (Likeness){position, normal,
                      ALIKE_CELLS * (float)map->step * mesh_view_pixel_width(&map->stage->view, position)};
}

static inline bool is_alike(const MeshCell *cell, const Likeness *likeness) {
    if (v3_dot(cell->normal, likeness->normal) < ALIKE_COSINE)
        return false;
    Vector3 apart = v3_sub(cell->position, likeness->position);
    return fabsf(v3_dot(apart, v3_add(likeness->normal, cell->normal))) < 2 * likeness->tolerance;
}

typedef struct {
    float weight, room, key;
} Sum;

static void add_exposure(Sum *sum, MeshExposure exposure, float weight) {
    sum->weight += weight;
    sum->room += weight * exposure.room;
    sum->key += weight * exposure.key;
}

static MeshExposure mean_of(Sum sum) {
    return (MeshExposure){sum.room / sum.weight, sum.key / sum.weight};
}

// Returns how many of the shares the cells round x, y gave.
static int gather_shares(const MeshExposureMap *map, int x, int y, const Likeness *likeness, Sum shares[MESH_SHARES]) {
    for (int v = max_int(y - MESH_TENT_RADIUS, 0); v <= min_int(y + MESH_TENT_RADIUS, map->size.height - 1); v++)
        for (int u = max_int(x - MESH_TENT_RADIUS, 0); u <= min_int(x + MESH_TENT_RADIUS, map->size.width - 1); u++) {
            const MeshCell *cell = row_of(map, v) + u;
            if (is_alike(cell, likeness))
                add_exposure(&shares[mesh_share_at(u, v)], cell->share,
                             mesh_tent_weight(u - x) * mesh_tent_weight(v - y));
        }
    int count = 0;
    for (int i = 0; i < MESH_SHARES; i++)
        count += shares[i].weight > 0;
    return count;
}

// Traces `wanted` of the shares that are missing, from share `first` on.
static void trace_missing(const MeshExposureMap *map, MeshHit hit, const MeshPoint *point, int first, int wanted,
                          Sum shares[MESH_SHARES]) {
    const int stride = 7; // visits every share, in a scattered order
    Vector3 lifted = mesh_surface_lifted(&map->stage->scene->model, hit, point);
    for (int i = 0; i < MESH_SHARES && wanted > 0; i++) {
        int share = (first + i * stride) % MESH_SHARES;
        if (shares[share].weight > 0)
            continue;
        add_exposure(&shares[share], trace_share(map, lifted, point->normal, share), 1);
        wanted--;
    }
}

static MeshExposure join_shares(const Sum shares[MESH_SHARES]) {
    Sum total = {0};
    for (int i = 0; i < MESH_SHARES; i++)
        if (shares[i].weight > 0)
            add_exposure(&total, mean_of(shares[i]), 1);
    return mean_of(total);
}

static void filter_row(void *context, int y) {
    const MeshExposureMap *map = context;
    MeshCell *row = row_of(map, y);
    for (int x = 0; x < map->size.width; x++) {
        if (v3_is_zero(row[x].normal))
            continue;
        Likeness likeness = likeness_of(map, row[x].position, row[x].normal);
        Sum shares[MESH_SHARES] = {0};
        int count = gather_shares(map, x, y, &likeness, shares);
        MeshHit hit;
        MeshPoint point;
        if (count < LEAST_CELL_SHARES && look_through(map, x, y, &hit, &point))
            trace_missing(map, hit, &point, 0, LEAST_CELL_SHARES - count, shares);
        row[x].whole = join_shares(shares);
    }
}

static void choose_directions(MeshExposureMap *map) {
    const MeshLamp *key = &map->stage->studio.lamps[MESH_LAMP_KEY];
    const int room_count = COUNT_OF(map->room_directions), key_count = COUNT_OF(map->key_directions);
    for (int i = 0; i < room_count; i++)
        map->room_directions[i] = mesh_spiral_point(i, 1 - (2 * i + 1.0) / room_count);
    for (int i = 0; i < key_count; i++) {
        Vector3 disc = v3_scale(mesh_spiral_point(i, 0), KEY_SPREAD * sqrtf(((float)i + 0.5f) / (float)key_count));
        map->key_directions[i] = v3_unit(v3_step(v3_step(key->toward, key->across, disc.x), key->along, disc.z));
    }
}

bool mesh_exposure_map_make(MeshExposureMap *map, const MeshStage *stage, Error *error) {
    Size picture = stage->view.size;
    map->stage = stage;
    map->step = mesh_style_has_outlines(stage->params->style)
                    ? 1
                    : max_int(min_int(picture.width, picture.height) / LEAST_CELLS, 1);
    map->size = (Size){divide_up(picture.width, map->step), divide_up(picture.height, map->step)};
    map->cells = memory_array((size_t)size_area(map->size), sizeof *map->cells, error);
    if (!map->cells)
        return false;
    choose_directions(map);
    pool_for(map->size.height, trace_row, map);
    if (needs_light(stage->params->style))
        pool_for(map->size.height, filter_row, map);
    return true;
}

MeshExposure mesh_exposure_at(const MeshExposureMap *map, float x, float y, MeshHit hit, const MeshPoint *point) {
    const float least_weight = 0.001f;
    if (!needs_light(map->stage->params->style))
        return (MeshExposure){1, 1};
    Likeness likeness = likeness_of(map, point->position, point->normal);
    float u = x / (float)map->step + 0.5f, v = y / (float)map->step + 0.5f;
    int right = (int)u, below = (int)v;
    float across = u - (float)right, down = v - (float)below;
    Sum sum = {0};
    for (int i = 0; i < 4; i++) {
        const MeshCell *cell = mesh_exposure_cell(map, right - i % 2, below - i / 2);
        if (is_alike(cell, &likeness))
            add_exposure(&sum, cell->whole, least_weight + (i % 2 ? 1 - across : across) * (i / 2 ? 1 - down : down));
    }
    if (sum.weight > 0)
        return mean_of(sum);
    Sum shares[MESH_SHARES] = {0};
    int count = gather_shares(map, (int)x / map->step, (int)y / map->step, &likeness, shares);
    if (count < LEAST_SAMPLE_SHARES)
        trace_missing(map, hit, point, (int)((x - floorf(x)) * MESH_SHARES), LEAST_SAMPLE_SHARES - count, shares);
    return join_shares(shares);
}
