#include "fx/mesh/view.h"

#include "base/memory.h"

enum { OUTLINE_GRID = 128 };

// Shares of the picture.
#define FILL 0.82
#define LIFT 0.015f // leaves more room below, for the shadow
#define EDGE_FADE 0.14f

// In radii: the least that is framed, and how far before the model's centre rays start when the eye is further off.
#define LEAST_EXTENT 0.01
#define RAY_START 4.0f

static int grid_cell(float coordinate, float extent) {
    return (int)clampf((coordinate / extent + 1) / 2 * OUTLINE_GRID, 0, OUTLINE_GRID - 1);
}

// The lowest and the highest vertex over each cell of a grid.
bool mesh_outline_make(MeshOutline *outline, const MeshModel *model, Error *error) {
    const int slots = 2 * OUTLINE_GRID * OUTLINE_GRID;
    Vector3 *points = memory_array(slots, sizeof *points, error);
    *outline = (MeshOutline){points, 0, model->low.y};
    if (!points)
        return false;
    for (int i = 0; i < slots; i++)
        points[i] = v3_all(i % 2 ? -INFINITY : INFINITY);
    for (int i = 0; i < 3 * model->face_count; i++) {
        Vector3 p = model->corners[i].position;
        Vector3 *pair = points + 2 * (grid_cell(p.z, model->high.z) * OUTLINE_GRID + grid_cell(p.x, model->high.x));
        if (p.y < pair[0].y)
            pair[0] = p;
        if (p.y > pair[1].y)
            pair[1] = p;
    }
    for (int i = 0; i < slots; i++)
        if (isfinite(points[i].y))
            points[outline->count++] = points[i];
    return true;
}

// The shared camera's y runs down and its z away.
static Vector3 flip_axes(Vector3 p) {
    return (Vector3){p.x, -p.y, -p.z};
}

static Camera make_camera(const CameraOptions *options) {
    static const double three_quarters[] = {-35, 22};
    bool is_given = options->rotate.count > 0;
    return camera_make(is_given ? options->rotate.values : three_quarters, is_given ? options->rotate.count : 2,
                       options->focal / MESH_UNITS_PER_RADIUS, (Size){0}, 1);
}

MeshFraming mesh_framing_empty(void) {
    return (MeshFraming){INFINITY, INFINITY, -INFINITY, -INFINITY};
}

static void add_point(MeshFraming *framing, const Camera *camera, Vector3 point) {
    Projection p = camera_project(camera, flip_axes(point));
    framing->left = p.x < framing->left ? p.x : framing->left;
    framing->right = p.x > framing->right ? p.x : framing->right;
    framing->top = p.y < framing->top ? p.y : framing->top;
    framing->bottom = p.y > framing->bottom ? p.y : framing->bottom;
}

void mesh_framing_add(MeshFraming *framing, const MeshOutline *outline, const CameraOptions *options) {
    Camera camera = make_camera(options);
    for (int i = 0; i < outline->count; i++) {
        Vector3 point = outline->points[i];
        add_point(framing, &camera, point);
        add_point(framing, &camera, (Vector3){point.x, outline->ground_level, point.z});
    }
}

static Vector3 camera_axis(const Camera *camera, int row) {
    return flip_axes((Vector3){camera->turn[row][0], camera->turn[row][1], camera->turn[row][2]});
}

MeshView mesh_view_make(const CameraOptions *options, Eye eye, MeshFraming framing, Size size, double zoom) {
    Camera camera = camera_for_eye(make_camera(options), eye, options->eye_distance / MESH_UNITS_PER_RADIUS);
    double width = fmax(framing.right - framing.left, LEAST_EXTENT);
    double height = fmax(framing.bottom - framing.top, LEAST_EXTENT);
    float scale = (float)(FILL * zoom * fmin(size.width / width, size.height / height));
    camera.pixels_per_unit = scale;
    camera.centre_x = ((float)size.width - scale * (framing.left + framing.right)) / 2;
    camera.centre_y = ((float)size.height - scale * (framing.top + framing.bottom)) / 2 - LIFT * (float)size.height;
    return (MeshView){camera, camera_axis(&camera, 0), camera_axis(&camera, 1), camera_axis(&camera, 2), size};
}

MeshRay mesh_view_ray(const MeshView *view, float x, float y) {
    const Camera *camera = &view->camera;
    Vector3 target = v3_step(v3_scale(view->right, (x - camera->centre_x) / camera->pixels_per_unit), view->down,
                             (y - camera->centre_y) / camera->pixels_per_unit);
    Vector3 from_eye = v3_step(v3_step(target, view->forward, camera->focal), view->right, -camera->eye);
    float back = camera->focal > RAY_START ? RAY_START / camera->focal : 1;
    return (MeshRay){v3_step(target, from_eye, -back), v3_unit(from_eye)};
}

Projection mesh_view_project(const MeshView *view, Vector3 point) {
    return camera_project(&view->camera, flip_axes(point));
}

float mesh_view_edge_fade(const MeshView *view, float x, float y) {
    float width = (float)view->size.width, height = (float)view->size.height;
    float band = EDGE_FADE * (width < height ? width : height);
    return smoothstep_between(0.5f, band + 1, width / 2 - fabsf(x - width / 2)) *
           smoothstep_between(0.5f, band + 1, height / 2 - fabsf(y - height / 2));
}
