#include "unit.h"

#include "base/random.h"
#include "fx/voronoize/diagram.h"
#include "fx/voronoize/outline.h"

#include <stdlib.h>

static double distance(Site site, int x, int y) {
    return sqrt((x + 0.5 - site.x) * (x + 0.5 - site.x) + (y + 0.5 - site.y) * (y + 0.5 - site.y));
}

enum { MOST_SITES = 3000, WIDEST = 200, TALLEST = 120 };

static Site sites[MOST_SITES];
static double found[TALLEST][WIDEST];

// Powers crowd the sites into a corner; some lie outside.
static SiteGrid scatter(Random *random, int round) {
    Size size = {1 + random_below(random, WIDEST), 1 + random_below(random, TALLEST)};
    int count = 1 + random_below(random, round % 2 ? MOST_SITES : 8);
    for (int i = 0; i < count; i++)
        sites[i] = (Site){(float)(1.2 * size.width * pow(random_unit(random), 1 + round % 3) - 5),
                          (float)(size.height * pow(random_unit(random), 1 + round % 3)), i};
    SiteGrid grid;
    Error error;
    assert_true(site_grid_open(&grid, size, sites, count, &error));
    return grid;
}

static Site nearest(const Site *among, int count, int x, int y) {
    Site best = among[0];
    for (int i = 1; i < count; i++)
        if (distance(among[i], x, y) < distance(best, x, y))
            best = among[i];
    return best;
}

static void note_distances(const void *context, const DiagramTile *given) {
    (void)context;
    Rect tile = given->area;
    for (int y = tile.y; y < tile.y + tile.height; y++)
        for (int x = tile.x; x < tile.x + tile.width; x++)
            found[y][x] = distance(nearest(given->candidates, given->count, x, y), x, y);
}

TEST(every_pixel_gets_the_site_that_brute_force_gives) {
    Random random = random_stream(13, 0);
    Error error;
    for (int round = 0; round < 18; round++) {
        SiteGrid grid = scatter(&random, round);
        Frame frame = {0};
        assert_true(frame_shape(&frame, grid.size.width, grid.size.height, 3 + round / 2 % 2, &error));
        assert_true(diagram_visit(&grid, SEARCH_CANDIDATES, 0, note_distances, NULL, &error));
        static CellSum sums[MOST_SITES];
        int64_t reds[MOST_SITES] = {0}, misplaced = 0;
        for (int y = 0; y < frame.height; y++) {
            for (int x = 0; x < frame.width; x++) {
                Site site = nearest(sites, grid.count, x, y);
                assert_near(found[y][x], distance(site, x, y), 1e-4);
                frame_set(&frame, x, y, (Color){(uint8_t)(1 + x), 0, 0, 1});
                reds[site.index] += 1 + x;
            }
        }
        assert_true(diagram_sum_colors(&grid, &frame, sums, &error));
        for (int i = 0; i < grid.count; i++)
            misplaced += reds[i] != (int64_t)sums[i].r;
        // A pixel that lies on an edge may go either way.
        assert_in_range(misplaced, 0, grid.count / 100);
        frame_free(&frame);
        site_grid_close(&grid);
    }
}

TEST(outlines_cover_the_picture_once) {
    Random random = random_stream(14, 0);
    CellOutline outline = {0};
    Error error;
    for (int round = 0; round < 12; round++) {
        SiteGrid grid = scatter(&random, round);
        double area = 0;
        for (int i = 0; i < grid.count; i++) {
            assert_true(outline_trace(&outline, &grid, sites[i], &error));
            for (int j = 0; j < outline.count; j++) {
                OutlineCorner from = outline.corners[j], to = outline.corners[(j + 1) % outline.count];
                area += (from.x * to.y - to.x * from.y) / 2;
            }
        }
        assert_near(area, size_area(grid.size), 1e-3);
        site_grid_close(&grid);
    }
    outline_free(&outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pixel_gets_the_site_that_brute_force_gives),
                                       cmocka_unit_test(outlines_cover_the_picture_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
