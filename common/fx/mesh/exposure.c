#include "fx/mesh/exposure.h"

#include "base/memory.h"
#include "base/pool.h"

// A pixel that its neighbours give fewer shares than this traces the rest itself.
enum { LEAST_SHARES = 10 };

#define OCCLUSION_REACH 0.7f // in radii
#define GROUND_REACH 0.12f   // in radii; the ground is bright, and only darkens what is close to it
#define KEY_SPREAD 0.3f      // the tangent of the key light's radius

// Two points share their light if their normals agree, and each is near the other's plane.
#define ALIKE_COSINE 0.88f
#define ALIKE_PIXELS 1.5f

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

static bool look_through(const MeshStage *stage, int x, int y, MeshPoint *point, Vector3 *lifted) {
    MeshRay ray = mesh_view_ray(&stage->view, (float)x + 0.5f, (float)y + 0.5f);
    MeshHit hit;
    if (!mesh_tracer_hit(&stage->scene->tracer, ray, &hit))
        return false;
    *point = mesh_surface_point(&stage->scene->model, ray, hit);
    *lifted = mesh_surface_lifted(&stage->scene->model, hit, point);
    return true;
}

static MeshPixel *row_of(const MeshExposureMap *map, int y) {
    return map->pixels + (size_t)y * (size_t)map->stage->view.size.width;
}

static void trace_row(void *context, int y) {
    const MeshExposureMap *map = context;
    MeshPixel *row = row_of(map, y);
    for (int x = 0; x < map->stage->view.size.width; x++) {
        MeshPoint point;
        Vector3 lifted;
        row[x] = (MeshPixel){.whole = {1, 1}};
        if (!look_through(map->stage, x, y, &point, &lifted))
            continue;
        row[x].position = point.position;
        row[x].normal = point.normal;
        if (needs_light(map->stage->params->style))
            row[x].share = trace_share(map, lifted, point.normal, mesh_share_at(x, y));
    }
}

static bool is_alike(const MeshPixel *pixel, Vector3 position, Vector3 normal, float pixel_width) {
    if (v3_dot(pixel->normal, normal) < ALIKE_COSINE)
        return false;
    Vector3 apart = v3_sub(pixel->position, position);
    return fabsf(v3_dot(apart, v3_add(normal, pixel->normal))) < 2 * ALIKE_PIXELS * pixel_width;
}

typedef struct {
    float weight, room, key;
} ShareSum;

static void gather_shares(const MeshExposureMap *map, int x, int y, ShareSum sums[MESH_SHARES]) {
    Size size = map->stage->view.size;
    const MeshPixel *middle = row_of(map, y) + x;
    float pixel_width = mesh_view_pixel_width(&map->stage->view, middle->position);
    for (int v = max_int(y - MESH_TENT_RADIUS, 0); v <= min_int(y + MESH_TENT_RADIUS, size.height - 1); v++)
        for (int u = max_int(x - MESH_TENT_RADIUS, 0); u <= min_int(x + MESH_TENT_RADIUS, size.width - 1); u++) {
            const MeshPixel *pixel = row_of(map, v) + u;
            if (!is_alike(pixel, middle->position, middle->normal, pixel_width))
                continue;
            float weight = mesh_tent_weight(u - x) * mesh_tent_weight(v - y);
            ShareSum *sum = &sums[mesh_share_at(u, v)];
            sum->weight += weight;
            sum->room += weight * pixel->share.room;
            sum->key += weight * pixel->share.key;
        }
}

static MeshExposure join_shares(const MeshExposureMap *map, int x, int y) {
    ShareSum sums[MESH_SHARES] = {0};
    gather_shares(map, x, y, sums);
    int count = 0;
    for (int i = 0; i < MESH_SHARES; i++)
        count += sums[i].weight > 0;
    MeshPoint point;
    Vector3 lifted;
    bool traces = count < LEAST_SHARES && look_through(map->stage, x, y, &point, &lifted);
    MeshExposure total = {0};
    for (int i = 0; i < MESH_SHARES; i++) {
        if (sums[i].weight > 0) {
            total.room += sums[i].room / sums[i].weight;
            total.key += sums[i].key / sums[i].weight;
        } else if (traces && count < LEAST_SHARES) {
            MeshExposure traced = trace_share(map, lifted, point.normal, i);
            total.room += traced.room;
            total.key += traced.key;
            count++;
        }
    }
    return (MeshExposure){total.room / (float)count, total.key / (float)count};
}

static void filter_row(void *context, int y) {
    const MeshExposureMap *map = context;
    MeshPixel *row = row_of(map, y);
    for (int x = 0; x < map->stage->view.size.width; x++)
        if (!v3_is_zero(row[x].normal))
            row[x].whole = join_shares(map, x, y);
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
    map->stage = stage;
    map->pixels = memory_array((size_t)size_area(stage->view.size), sizeof *map->pixels, error);
    if (!map->pixels)
        return false;
    choose_directions(map);
    pool_for(stage->view.size.height, trace_row, map);
    if (needs_light(stage->params->style))
        pool_for(stage->view.size.height, filter_row, map);
    return true;
}

MeshExposure mesh_exposure_at(const MeshExposureMap *map, int x, int y, MeshHit hit, const MeshPoint *point) {
    static const int nearest_first[9][2] = {{0, 0}, {1, 0},   {-1, 0}, {0, 1}, {0, -1},
                                            {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
    if (!needs_light(map->stage->params->style))
        return (MeshExposure){1, 1};
    float pixel_width = mesh_view_pixel_width(&map->stage->view, point->position);
    for (int i = 0; i < COUNT_OF(nearest_first); i++) {
        const MeshPixel *pixel = mesh_exposure_pixel(map, x + nearest_first[i][0], y + nearest_first[i][1]);
        if (is_alike(pixel, point->position, point->normal, pixel_width))
            return pixel->whole;
    }
    // It is too small for the middle of any pixel to show. The pixel's other samples take other shares.
    Vector3 lifted = mesh_surface_lifted(&map->stage->scene->model, hit, point);
    return trace_share(map, lifted, point->normal, (int)(hit.u * 4096) & (MESH_SHARES - 1));
}
