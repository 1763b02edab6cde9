#include "fx/datamosh/motion.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "fx/datamosh/motion_kernel.h"

#include <string.h>

enum { MOST_SHRINK = 8 };

MotionGrid motion_grid(Size size, int side) {
    return (MotionGrid){size, side, divide_up(size.width, side), divide_up(size.height, side)};
}

static void extend_edges(const SearchPlane *plane) {
    for (int y = 0; y < plane->height; y++) {
        uint8_t *row = plane->origin + y * plane->stride;
        memset(row - PLANE_MARGIN, row[0], PLANE_MARGIN);
        memset(row + plane->width, row[plane->width - 1], PLANE_MARGIN);
    }
    uint8_t *top = plane->origin - PLANE_MARGIN, *bottom = top + (plane->height - 1) * plane->stride;
    for (int y = 1; y <= PLANE_MARGIN; y++) {
        memcpy(top - y * plane->stride, top, (size_t)plane->stride);
        memcpy(bottom + y * plane->stride, bottom, (size_t)plane->stride);
    }
}

static bool shrink_to_plane(SearchPlane *plane, const Frame *from, int shrink, Error *error) {
    int width = divide_up(from->width, shrink), height = divide_up(from->height, shrink);
    ptrdiff_t stride = width + 2 * PLANE_MARGIN;
    uint8_t *memory = memory_array((size_t)stride, (size_t)height + 2 * PLANE_MARGIN, error);
    if (!memory)
        return false;
    *plane = (SearchPlane){memory, memory + PLANE_MARGIN * (stride + 1), width, height, stride};
    pool_rows(height, from->width * shrink, DISPATCH(motion_shrink_rows), &(ShrinkJob){from, plane, shrink});
    extend_edges(plane);
    return true;
}

static bool make_planes(SearchPlanes *planes, const Frame *frame, int shrink, Error *error) {
    const SearchPlane *fine = &planes->fine;
    if (!shrink_to_plane(&planes->fine, frame, shrink, error))
        return false;
    Frame grey = {fine->width, fine->height, 1, fine->origin, (size_t)fine->stride};
    return shrink_to_plane(&planes->coarse, &grey, COARSE_SHRINK, error);
}

static void free_planes(SearchPlanes *planes) {
    free(planes->fine.memory);
    free(planes->coarse.memory);
    *planes = (SearchPlanes){0};
}

void motion_search_free(MotionSearch *search) {
    free(search->field);
    frame_free(&search->frame);
    free_planes(&search->later);
    *search = (MotionSearch){0};
}

static bool match_planes(MatchJob *job, Error *error) {
    const SearchPlane *coarse = &job->after->coarse;
    job->regions = (Size){divide_up(coarse->width, WINDOW), divide_up(coarse->height, WINDOW)};
    job->guesses = memory_array((size_t)size_area(job->regions), sizeof(Offset), error);
    if (!job->guesses)
        return false;
    pool_for(job->regions.height, DISPATCH(motion_guess_row), job);
    pool_for(job->grid.rows, DISPATCH(motion_match_row), job);
    free(job->guesses);
    return true;
}

bool motion_search(MotionSearch *search, MotionGrid grid, const Frame *before, const Frame *after, Error *error) {
    if (grid.side != search->grid.side || !size_equal(grid.size, search->grid.size)) {
        motion_search_free(search);
        search->field = memory_zeroed(motion_grid_count(grid), sizeof(Motion), error);
        if (!search->field)
            return false;
        search->grid = grid;
    }
    if (before->pixels == after->pixels) {
        memset(search->field, 0, motion_grid_count(grid) * sizeof(Motion));
        return true;
    }
    int shrink = clamp_int((grid.side + WINDOW / 2) / WINDOW, 1, MOST_SHRINK);
    SearchPlanes earlier = search->later;
    search->later = (SearchPlanes){0};
    if (search->frame.pixels != before->pixels)
        free_planes(&earlier);
    bool ok = earlier.coarse.memory || make_planes(&earlier, before, shrink, error);
    ok = ok && make_planes(&search->later, after, shrink, error);
    ok = ok && match_planes(&(MatchJob){&earlier, &search->later, grid, shrink, search->field}, error);
    frame_ref(&search->frame, after);
    free_planes(&earlier);
    return ok;
}
