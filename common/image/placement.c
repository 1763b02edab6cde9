#include "image/placement.h"

#include "base/pool.h"
#include "image/placement_kernel.h"
#include "image/resample.h"

// Bilinear samples blur a little, so a picture that is shrunk for them stays this much larger than it will show.
static const double OVERSAMPLING = 1.3;

static Rect part_on(Size ground, double left, double top, double right, double bottom) {
    int x = (int)clamp(floor(left), 0, ground.width), y = (int)clamp(floor(top), 0, ground.height);
    return (Rect){x, y, (int)clamp(ceil(right), 0, ground.width) - x, (int)clamp(ceil(bottom), 0, ground.height) - y};
}

static bool place_upright(PlacedPicture *placed, const Frame *picture, const LayerPlace *placement, Size ground,
                          Error *error) {
    double width = fmax(round(placement->width), 1), height = fmax(round(placement->height), 1);
    double left = round(placement->x - width / 2), top = round(placement->y - height / 2);
    Rect part = part_on(ground, left, top, left + width, top + height);
    *placed = (PlacedPicture){.x = part.x, .y = part.y};
    if (part.width == 0 || part.height == 0)
        return true;
    if (width == picture->width && height == picture->height) {
        *placed = (PlacedPicture){.x = (int)left, .y = (int)top};
        frame_ref(&placed->frame, picture);
        return true;
    }
    double across = picture->width / width, down = picture->height / height;
    ResampleArea area = {(part.x - left) * across, (part.y - top) * down, part.width * across, part.height * down};
    return resample_area(&placed->frame, picture, area, (Size){part.width, part.height}, error);
}

static bool warp(Frame *to, const Frame *from, const LayerPlace *placement, Rect part, Error *error) {
    double sine = sin(placement->degrees * RADIANS_PER_DEGREE), cosine = cos(placement->degrees * RADIANS_PER_DEGREE);
    double steps[2] = {from->width / placement->width, from->height / placement->height};
    Warping job = {to, from, .across = {cosine * steps[0], -sine * steps[1]},
                   .down = {sine * steps[0], cosine * steps[1]}};
    for (int axis = 0; axis < 2; axis++) {
        job.origin[axis] = (axis ? from->height : from->width) / 2.0 +
                           (part.x + 0.5 - placement->x) * job.across[axis] +
                           (part.y + 0.5 - placement->y) * job.down[axis];
        job.rim_gain[axis] = placement->fills ? 0 : (float)(1 / steps[axis]);
    }
    if (!frame_shape(to, part.width, part.height, placement->fills ? from->channels : 4, error))
        return false;
    pool_rows(part.height, part.width, DISPATCH(placement_warp_rows), &job);
    return true;
}

bool placement_draw(PlacedPicture *placed, const Frame *picture, const LayerPlace *placement, Size ground,
                    Error *error) {
    *placed = (PlacedPicture){0};
    if (placement->width < 0.01 || placement->height < 0.01)
        return true;
    if (!placement->is_moving && fmod(placement->degrees, 360) == 0)
        return place_upright(placed, picture, placement, ground, error);
    double radians = placement->degrees * RADIANS_PER_DEGREE, sine = fabs(sin(radians)), cosine = fabs(cos(radians));
    double across = (placement->width * cosine + placement->height * sine) / 2 + 1;
    double down = (placement->height * cosine + placement->width * sine) / 2 + 1;
    Rect part = part_on(ground, placement->x - across, placement->y - down, placement->x + across, placement->y + down);
    if (part.width == 0 || part.height == 0)
        return true;
    *placed = (PlacedPicture){.x = part.x, .y = part.y};
    Size shrunk = {(int)clamp(ceil(placement->width * OVERSAMPLING), 1, picture->width),
                   (int)clamp(ceil(placement->height * OVERSAMPLING), 1, picture->height)};
    Frame source = {0};
    frame_ref(&source, picture);
    bool ok = resample_in_place(&source, shrunk, RESAMPLE_SHARP, error) &&
              warp(&placed->frame, &source, placement, part, error);
    frame_free(&source);
    return ok;
}
