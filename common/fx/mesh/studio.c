#include "fx/mesh/studio.h"

#include "fx/mesh/srgb.h"

// The room's light on a white surface that faces down, and on one that faces up.
static const Vector3 from_below = {0.155f, 0.15f, 0.15f}, from_above = {0.34f, 0.36f, 0.41f};

// The room in a mirror.
static const Vector3 horizon = {0.03f, 0.035f, 0.05f}, ceiling = {0.80f, 0.86f, 0.98f};

#define BOUNCE_SHARE 0.55f // of the light that a hollow's walls pass on
#define SHOULDER 0.72f     // where highlights start to roll off

static MeshLamp make_lamp(const MeshView *view, Vector3 place, float half_width, float half_height, Vector3 color,
                          float brightness) {
    Vector3 toward =
        v3_unit(v3_step(v3_step(v3_scale(view->right, place.x), view->down, -place.y), view->forward, -place.z));
    Vector3 across = v3_unit(v3_cross(toward, view->down));
    return (MeshLamp){toward, across, v3_cross(toward, across), half_width, half_height, color, brightness};
}

MeshStudio mesh_studio_make(const MeshView *view, Color background) {
    const Vector3 neutral_floor = v3_all(0.55f);
    // Places are to the right of the camera, above it, and toward it.
    MeshStudio studio = {
        .lamps = {make_lamp(view, (Vector3){-0.66f, 0.62f, 0.5f}, 0.36f, 0.28f, (Vector3){0.90f, 0.85f, 0.77f}, 11),
                  make_lamp(view, (Vector3){0.85f, 0.05f, 0.5f}, 0.14f, 0.5f, (Vector3){0.13f, 0.145f, 0.17f}, 20),
                  make_lamp(view, (Vector3){0.55f, 0.6f, -0.62f}, 0.5f, 0.16f, (Vector3){0.24f, 0.25f, 0.27f}, 14)},
        .up = {0, 1, 0},
        .floor_color = v3_mix(neutral_floor, mesh_srgb_decode(background), 0.8f * (float)background.a / 255)};
    return studio;
}

static float with_bounces(float open, float albedo) {
    return open / (1 - BOUNCE_SHARE * albedo * (1 - open));
}

Vector3 mesh_studio_diffuse(const MeshStudio *studio, Vector3 normal, Vector3 albedo, float milkiness,
                            MeshExposure exposure) {
    float wrap = 0.05f + 0.45f * milkiness;
    Vector3 soft = v3_mix(from_below, from_above, (1 + v3_dot(normal, studio->up)) / 2), key = {0};
    for (int i = 0; i < MESH_LAMP_COUNT; i++) {
        float facing = clampf((v3_dot(normal, studio->lamps[i].toward) + wrap) / (1 + wrap), 0, 1);
        if (i == MESH_LAMP_KEY)
            key = v3_scale(studio->lamps[i].color, facing * (float)lerp(exposure.key, 1, 0.3 * milkiness));
        else
            soft = v3_step(soft, studio->lamps[i].color, facing);
    }
    Vector3 open = {with_bounces(exposure.room, albedo.x), with_bounces(exposure.room, albedo.y),
                    with_bounces(exposure.room, albedo.z)};
    // Light that has travelled under the surface comes out in the shade, in a deeper colour.
    Vector3 glow = v3_scale(albedo, 0.16f * milkiness * (1 - key.y));
    return v3_mul(albedo, v3_add(v3_add(v3_mul(soft, open), key), glow));
}

// Blurring spreads a lamp's image and dims it alike.
static float lamp_image(const MeshLamp *lamp, Vector3 direction, float blur) {
    float facing = v3_dot(direction, lamp->toward);
    if (facing <= 0.05f)
        return 0;
    float width = lamp->half_width > blur ? lamp->half_width : blur;
    float height = lamp->half_height > blur ? lamp->half_height : blur;
    float x = fabsf(v3_dot(direction, lamp->across)) / facing, y = fabsf(v3_dot(direction, lamp->along)) / facing;
    if (x >= width + blur || y >= height + blur)
        return 0;
    return smoothstep_between(width + blur, width - blur, x) * smoothstep_between(height + blur, height - blur, y) *
           lamp->brightness * lamp->half_width * lamp->half_height / (width * height);
}

Vector3 mesh_studio_reflection(const MeshStudio *studio, Vector3 direction, float roughness, MeshExposure exposure) {
    float blur = 0.035f + 2.6f * roughness * roughness;
    float height = v3_dot(direction, studio->up);
    Vector3 walls = v3_mix(horizon, ceiling, smoothstep_between(-0.05f - blur, 1 + blur, height));
    Vector3 floor = v3_scale(studio->floor_color, 0.42f + 0.5f * smoothstep_between(0, -0.7f, height));
    Vector3 light = v3_scale(v3_mix(floor, walls, smoothstep_between(-blur, blur, height)), exposure.room);
    for (int i = 0; i < MESH_LAMP_COUNT; i++) {
        float reach = i == MESH_LAMP_KEY ? exposure.key : exposure.room * exposure.room;
        light = v3_step(light, studio->lamps[i].color, reach * lamp_image(&studio->lamps[i], direction, blur));
    }
    return light;
}

// After the Khronos PBR Neutral curve.
Vector3 mesh_studio_tone(Vector3 light) {
    const float room = 1 - SHOULDER, whitening = 0.2f;
    float peak = light.x > light.y ? light.x : light.y;
    peak = light.z > peak ? light.z : peak;
    if (peak <= SHOULDER)
        return light;
    float rolled = 1 - room * room / (peak + room - SHOULDER);
    return v3_mix(v3_scale(light, rolled / peak), v3_all(rolled), 1 - 1 / (whitening * (peak - rolled) + 1));
}
