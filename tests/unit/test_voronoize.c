#include "unit.h"

#include "base/random.h"
#include "fx/voronoize/diagram.h"

#include <stdlib.h>

static double distance(Site site, int x, int y) {
    return hypot(x + 0.5 - site.x, y + 0.5 - site.y);
}

TEST(every_pixel_gets_the_site_that_brute_force_gives) {
    static Site sites[3000];
    Random random = random_stream(13, 0);
    Error error;
    for (int round = 0; round < 30; round++) {
        Size size = {1 + random_below(&random, 200), 1 + random_below(&random, 120)};
        int count = 1 + random_below(&random, round % 2 ? 3000 : 8);
        // Powers crowd the sites into a corner; some lie outside.
        for (int i = 0; i < count; i++)
            sites[i] = (Site){(float)(1.2 * size.width * pow(random_unit(&random), 1 + round % 3) - 5),
                              (float)(size.height * pow(random_unit(&random), 1 + round % 3)), i};
        int32_t *labels = diagram_label(size, sites, count, &error);
        assert_non_null(labels);
        for (int y = 0; y < size.height; y++) {
            for (int x = y % 3; x < size.width; x += 3) {
                double least = INFINITY;
                for (int i = 0; i < count; i++)
                    least = fmin(least, distance(sites[i], x, y));
                assert_near(distance(sites[labels[y * size.width + x]], x, y), least, 1e-4);
            }
        }
        free(labels);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_pixel_gets_the_site_that_brute_force_gives)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
