#include "fx/mesh/psx.h"

#include "base/memory.h"
#include "fx/mesh/srgb.h"
#include "fx/mesh/surface.h"

enum { CONSOLE_LINES = 240, FARTHEST_PIXEL = 1 << 24 };

// What the console added to each level before it dropped the low three bits.
static const int dither[4][4] = {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}};

typedef struct {
    float nearness; // the projection's scale; 0 where nothing is drawn
    Color color;
} ScreenPixel;

typedef struct {
    int64_t x, y;
    float nearness;
    Vector3 light;
} ScreenVertex;

static int magnification(Size picture) {
    return max_int((min_int(picture.width, picture.height) + CONSOLE_LINES / 2) / CONSOLE_LINES, 1);
}

Size mesh_psx_size(Size picture) {
    return (Size){divide_up(picture.width, magnification(picture)), divide_up(picture.height, magnification(picture))};
}

static Color to_five_bits(Color color, int x, int y) {
    uint8_t levels[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++) {
        int five = clamp_int(levels[i] + dither[y % 4][x % 4], 0, 255) >> 3;
        levels[i] = (uint8_t)(five << 3 | five >> 2);
    }
    return (Color){levels[0], levels[1], levels[2], color.a};
}

static ScreenVertex place_vertex(const MeshStage *stage, const MeshCorner *corner, const MeshMaterial *material,
                                 Vector3 facet) {
    Projection p = mesh_view_project(&stage->view, corner->position);
    Vector3 albedo =
        material->is_unpainted ? material->color : v3_mul(material->color, mesh_srgb_decode(corner->color));
    Vector3 normal = v3_scale(corner->normal, v3_dot(corner->normal, facet) < 0 ? -1 : 1);
    Vector3 light = mesh_studio_diffuse(&stage->studio, normal, albedo, 0, (MeshExposure){0.8f, 0.9f});
    return (ScreenVertex){llroundf(clampf(p.x, -FARTHEST_PIXEL, FARTHEST_PIXEL)),
                          llroundf(clampf(p.y, -FARTHEST_PIXEL, FARTHEST_PIXEL)), p.scale,
                          material->is_unlit ? albedo : light};
}

static int64_t edge_side(const ScreenVertex *a, const ScreenVertex *b, int64_t x, int64_t y) {
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static int bound(int64_t a, int64_t b, int64_t c, bool is_upper, int limit) {
    int low = min_int((int)a, min_int((int)b, (int)c)), high = max_int((int)a, max_int((int)b, (int)c));
    return is_upper ? min_int(high, limit - 1) : max_int(low, 0);
}

// `u` and `v` are measured on the screen, which is what warps the texture.
static Vector3 texel_at(const MeshModel *model, int face, const MeshMaterial *material, float u, float v) {
    MeshMap map = material->maps[MESH_MAP_COLOR];
    if (!map.image || material->is_unpainted)
        return v3_all(1);
    // The console's textures were at most 256 texels square.
    const int most_texels = 256;
    const MeshTexture *texture = &model->images[map.image - 1].texture;
    MeshTexture small = {.level_count = 1};
    for (int i = texture->level_count - 1; i >= 0; i--)
        if (max_int(texture->levels[i].width, texture->levels[i].height) <= most_texels)
            small.levels[0] = texture->levels[i];
    map.is_nearest = true;
    return mesh_texture_sample(&small, map, mesh_face_texture_point(mesh_face_corners(model, face), u, v), true).color;
}

static void draw_face(const MeshStage *stage, int face, ScreenPixel *screen) {
    const MeshModel *model = &stage->scene->model;
    const MeshCorner *corners = mesh_face_corners(model, face);
    MeshMaterial material = mesh_surface_material(stage, face);
    Vector3 facet = mesh_face_cross(corners);
    if (v3_dot(facet, v3_step(corners[0].position, stage->view.forward, stage->view.camera.focal)) > 0)
        facet = v3_scale(facet, -1);
    ScreenVertex a = place_vertex(stage, &corners[0], &material, facet);
    ScreenVertex b = place_vertex(stage, &corners[1], &material, facet);
    ScreenVertex c = place_vertex(stage, &corners[2], &material, facet);
    int64_t area = edge_side(&a, &b, c.x, c.y), sign = area < 0 ? -1 : 1;
    if (area == 0)
        return;
    Size size = stage->view.size;
    for (int y = bound(a.y, b.y, c.y, false, size.height); y <= bound(a.y, b.y, c.y, true, size.height); y++)
        for (int x = bound(a.x, b.x, c.x, false, size.width); x <= bound(a.x, b.x, c.x, true, size.width); x++) {
            int64_t of_b = edge_side(&c, &a, x, y), of_c = edge_side(&a, &b, x, y);
            if (sign * of_b < 0 || sign * of_c < 0 || sign * (area - of_b - of_c) < 0)
                continue;
            float u = (float)of_b / (float)area, v = (float)of_c / (float)area;
            float nearness = (1 - u - v) * a.nearness + u * b.nearness + v * c.nearness;
            ScreenPixel *pixel = &screen[(size_t)y * (size_t)size.width + x];
            // What is partly transparent is drawn on a share of the pixels.
            float least_alpha = ((float)dither[y % 4][x % 4] + 4.5f) / 8;
            if (nearness <= pixel->nearness || mesh_model_alpha(model, face, u, v) < least_alpha)
                continue;
            Vector3 light = v3_mul(v3_blend(a.light, b.light, c.light, u, v), texel_at(model, face, &material, u, v));
            *pixel = (ScreenPixel){nearness, to_five_bits(mesh_srgb_encode(mesh_studio_tone(light), 1), x, y)};
        }
}

// The shadow has a few dithered steps.
static Color background_at(const MeshStage *stage, int x, int y) {
    const int step = 16;
    float u = (float)x + 0.5f, v = (float)y + 0.5f;
    int alpha = to_byte(255 * mesh_stage_shadow(stage, mesh_view_ray(&stage->view, u, v), u, v));
    int stepped = (alpha + (dither[y % 4][x % 4] + 4) * step / 8) / step * step;
    return mesh_stage_over_background(stage, (Color){.a = (uint8_t)min_int(stepped, 255)});
}

bool mesh_psx_draw(const MeshStage *stage, Frame *out, Error *error) {
    Size size = stage->view.size;
    ScreenPixel *screen = memory_zeroed((size_t)size_area(size), sizeof *screen, error);
    if (!screen)
        return false;
    for (int face = 0; face < stage->scene->model.face_count; face++)
        draw_face(stage, face, screen);
    int scale = magnification(frame_size(out));
    for (int y = 0; y < out->height; y++) {
        ScreenPixel *row = screen + (size_t)(y / scale) * (size_t)size.width;
        for (int x = 0; y % scale == 0 && x < size.width; x++)
            if (row[x].nearness == 0)
                row[x].color = background_at(stage, x, y / scale);
        for (int x = 0; x < out->width; x++)
            frame_set(out, x, y, row[x / scale].color);
    }
    free(screen);
    return true;
}
