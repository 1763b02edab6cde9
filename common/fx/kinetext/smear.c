#include "fx/kinetext/smear.h"

#include "base/pool.h"
#include "fx/kinetext/smear_kernel.h"

#define TAP_SPACING 2.0 // pixels

typedef struct {
    Smear smear;
    Frame *frame;
} Painting;

static PlaneBox box_of(const WordLevel *level) {
    return plane_box_of_size(level->width / level->size, level->height / level->size);
}

// The farthest that any part of it goes, in pixels.
static double travel(PlaneBox box, WordPose from, WordPose to) {
    double farthest = 0;
    for (int corner = 0; corner < 4; corner++) {
        PlanePoint a = placement_apply(from.place, plane_box_corner(box, corner));
        PlanePoint b = placement_apply(to.place, plane_box_corner(box, corner));
        farthest = fmax(farthest, hypot(a.x - b.x, a.y - b.y));
    }
    double wiped = fabs(fmin(from.shown.right, box.right) - fmin(to.shown.right, box.right));
    return fmax(farthest, wiped * to.place.scale);
}

static SmearTap tap_of(const WordLevel *level, WordPose pose, double weight) {
    PlanePlacement to_level = {{level->width / 2.0 - 0.5, level->height / 2.0 - 0.5}, level->size};
    PlanePlacement map = placement_compose(to_level, placement_invert(pose.place));
    PlanePoint origin = placement_apply(map, (PlanePoint){0.5, 0.5});
    return (SmearTap){(float)origin.x,
                      (float)origin.y,
                      (float)(map.scale * cos(map.angle)),
                      (float)(map.scale * sin(map.angle)),
                      (float)fmax(to_level.at.x + pose.shown.left * level->size, 0),
                      (float)fmax(to_level.at.y + pose.shown.top * level->size, 0),
                      (float)fmin(to_level.at.x + pose.shown.right * level->size, level->width - 2),
                      (float)fmin(to_level.at.y + pose.shown.bottom * level->size, level->height - 2),
                      (float)(pose.opacity * weight)};
}

static void paint_band(void *context, int top, int bottom) {
    const Painting *painting = context;
    for (int y = top; y < bottom; y++)
        DISPATCH(smear_paint_row)(&painting->smear, painting->frame, painting->smear.area.y + y);
}

static Rect pixels_under(const Frame *frame, PlaneBox box) {
    int left = (int)clamp(box.left, 0, frame->width), top = (int)clamp(box.top, 0, frame->height);
    return (Rect){left, top, (int)clamp(ceil(box.right), 0, frame->width) - left,
                  (int)clamp(ceil(box.bottom), 0, frame->height) - top};
}

// Where the taps lie far apart, a smaller level hides the steps between them.
void smear_word(Frame *frame, const WordPicture *picture, WordPath path, Color ink) {
    const WordLevel *level = picture->levels;
    WordPose opening = path.pose_at(path.context, 0), closing = path.pose_at(path.context, 1);
    double size = fmax(opening.place.scale, closing.place.scale);
    double distance = travel(box_of(level), opening, closing);
    double spacing = fmax(TAP_SPACING, picture->softness * size);
    int taps = (int)clamp(ceil(distance / spacing), 1, SMEAR_MAX_TAPS);
    double wanted_size = size / fmax(1, distance / taps / spacing);
    while (level + 1 < picture->levels + WORD_LEVELS && level[1].size >= 0.85 * wanted_size)
        level++;

    Painting painting = {{.plane_count = picture->plane_count, level->width, level->height, ink}, frame};
    Smear *smear = &painting.smear;
    for (int i = 0; i < picture->plane_count; i++)
        smear->planes[i] = level->planes[i];
    PlaneBox bounds = PLANE_BOX_EMPTY;
    for (int i = 0; i < taps; i++) {
        WordPose pose = path.pose_at(path.context, (i + 0.5) / taps);
        if (pose.opacity <= 0)
            continue;
        smear->taps[smear->tap_count++] = tap_of(level, pose, ink.a / 255.0 / taps);
        bounds = plane_box_join(bounds, placement_bounds(pose.place, box_of(level)));
    }
    smear->area = pixels_under(frame, bounds);
    if (smear->area.width > 0 && smear->area.height > 0)
        pool_rows(smear->area.height, smear->area.width, paint_band, &painting);
}
