#include "fx/mesh/shapes.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/mesh/srgb.h"

enum { ROD_SIDES = 6, FEW_POINTS = 5000, FINE_RINGS = 6, COARSE_RINGS = 2, DEMO_BALLS = 30, DEMO_TRIES = 12 };

// In radii of the model.
#define ROD_RADIUS 0.008f
#define LARGEST_POINT_RADIUS 0.03f

static void add_triangle(MeshModel *model, int material, MeshCorner a, MeshCorner b, MeshCorner c) {
    MeshCorner *corners = mesh_face_corners(model, model->face_count);
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    model->faces[model->face_count++] = (MeshFace){material, 3};
}

static MeshCorner moved_out(MeshCorner centre, Vector3 normal, float radius) {
    centre.position = v3_step(centre.position, normal, radius);
    centre.normal = normal;
    return centre;
}

static MeshCorner ball_corner(MeshCorner centre, float radius, int rings, int ring, int slice) {
    float down = (float)TAU / 2 * (float)ring / (float)rings;
    float around = (float)TAU / 2 * (float)(slice % (2 * rings)) / (float)rings;
    float across = ring == rings ? 0 : sinf(down);
    return moved_out(centre, (Vector3){across * sinf(around), cosf(down), across * cosf(around)}, radius);
}

static int ball_triangles(int rings) {
    return 4 * rings * (rings - 1);
}

static void add_ball(MeshModel *model, int material, MeshCorner centre, float radius, int rings) {
    for (int ring = 0; ring < rings; ring++)
        for (int slice = 0; slice < 2 * rings; slice++) {
            MeshCorner top = ball_corner(centre, radius, rings, ring, slice);
            MeshCorner bottom = ball_corner(centre, radius, rings, ring + 1, slice + 1);
            if (ring < rings - 1)
                add_triangle(model, material, top, ball_corner(centre, radius, rings, ring + 1, slice), bottom);
            if (ring > 0)
                add_triangle(model, material, top, bottom, ball_corner(centre, radius, rings, ring, slice + 1));
        }
}

static void add_rod(MeshModel *model, int material, MeshCorner from, MeshCorner to) {
    Vector3 first, second, normals[ROD_SIDES];
    v3_basis(v3_unit(v3_sub(to.position, from.position)), &first, &second);
    for (int i = 0; i < ROD_SIDES; i++) {
        float angle = (float)TAU * (float)i / ROD_SIDES;
        normals[i] = v3_step(v3_scale(first, cosf(angle)), second, sinf(angle));
    }
    for (int i = 0; i < ROD_SIDES; i++) {
        Vector3 next = normals[(i + 1) % ROD_SIDES];
        MeshCorner start = moved_out(from, normals[i], ROD_RADIUS), end = moved_out(to, next, ROD_RADIUS);
        add_triangle(model, material, start, moved_out(from, next, ROD_RADIUS), end);
        add_triangle(model, material, start, end, moved_out(to, normals[i], ROD_RADIUS));
    }
}

bool mesh_shapes_thicken(MeshModel *model, Error *error) {
    double counts[4] = {0};
    for (int i = 0; i < model->face_count; i++)
        counts[model->faces[i].corner_count]++;
    if (counts[1] + counts[2] == 0)
        return true;
    int rings = counts[1] <= FEW_POINTS ? FINE_RINGS : COARSE_RINGS;
    // Points that are spread over a surface just close it.
    float radius = fminf(LARGEST_POINT_RADIUS, 2 / sqrtf((float)counts[1] + 1));
    MeshModel thick = {0};
    bool ok =
        mesh_model_reserve(&thick, counts[1] * ball_triangles(rings) + counts[2] * 2 * ROD_SIDES + counts[3], error);
    for (int i = 0; ok && i < model->face_count; i++) {
        const MeshCorner *corners = mesh_face_corners(model, i);
        MeshFace face = model->faces[i];
        if (face.corner_count == 1)
            add_ball(&thick, face.material, corners[0], radius, rings);
        else if (face.corner_count == 2)
            add_rod(&thick, face.material, corners[0], corners[1]);
        else
            add_triangle(&thick, face.material, corners[0], corners[1], corners[2]);
    }
    free(model->corners);
    free(model->faces);
    model->corners = thick.corners;
    model->faces = thick.faces;
    model->face_count = thick.face_count;
    return ok && mesh_model_fit(model, MESH_UP_Y, error);
}

typedef struct {
    Vector3 centre;
    float radius;
} Ball;

static bool is_clear(const Ball *balls, int count, Ball ball) {
    for (int i = 0; i < count; i++)
        if (v3_length(v3_sub(ball.centre, balls[i].centre)) < 1.04f * (ball.radius + balls[i].radius))
            return false;
    return true;
}

// Rolls a ball out from the middle, in a direction near `angle`, until it touches no other.
static Ball place_ball(const Ball *balls, int count, float radius, double angle, Random *random) {
    Ball ball = {.radius = radius};
    for (int step = 0;; step++)
        for (int i = 0; i < DEMO_TRIES; i++) {
            double turn = angle + random_range(random, -0.35, 0.35), distance = 0.04 * step;
            ball.centre = (Vector3){(float)(distance * sin(turn)), radius, (float)(distance * cos(turn))};
            if (is_clear(balls, count, ball))
                return ball;
        }
}

static MeshMaterial demo_material(int index) {
    static const uint32_t milky[] = {0xff6f61, 0xfff3e2, 0x2fc4c0, 0xffc145, 0x7f8cff, 0xff9ec4, 0xfff3e2};
    static const uint32_t mirrored[] = {0xf2f4f8, 0xffd98a, 0xf2f4f8};
    MeshMaterial material = mesh_material_plain();
    bool is_mirror = index % 4 == 0;
    material.color = mesh_srgb_decode(
        color_rgb(is_mirror ? mirrored[index / 4 % COUNT_OF(mirrored)] : milky[(index - 1) % COUNT_OF(milky)]));
    material.metallic = is_mirror;
    material.milkiness = !is_mirror;
    material.roughness = 0.04f;
    return material;
}

bool mesh_shapes_demo(MeshModel *model, uint64_t seed, int rings, Error *error) {
    const double golden_angle = 2.39996;
    model->materials = memory_array(DEMO_BALLS, sizeof *model->materials, error);
    if (!model->materials || !mesh_model_reserve(model, DEMO_BALLS * ball_triangles(rings), error))
        return false;
    Random random = random_stream(seed, 0);
    Ball balls[DEMO_BALLS];
    for (int i = 0; i < DEMO_BALLS; i++) {
        float radius = i == 0 ? 1 : 0.8f * powf((float)i, -0.48f) * (float)random_range(&random, 0.85, 1.1);
        balls[i] = place_ball(balls, i, radius, golden_angle * i - 0.25, &random);
        model->materials[model->material_count++] = demo_material(i);
        add_ball(model, i, (MeshCorner){.position = balls[i].centre, .color = color_rgb(0xffffff)}, radius, rings);
    }
    return mesh_model_fit(model, MESH_UP_Y, error);
}
