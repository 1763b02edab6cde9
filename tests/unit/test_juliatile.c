#include "unit.h"

#include "base/random.h"
#include "fx/juliatile/fold.h"

#include <complex.h>
#include <stdlib.h>

enum { WIDTH = 37, HEIGHT = 22 };

// -1 outside a source that is not tiled.
static int texel_index(double at, int count, Fill fill) {
    if (fill == FILL_TRANSPARENT || fill == FILL_EDGE)
        return fill == FILL_TRANSPARENT && (at < 0 || at >= count) ? -1 : (int)clamp(at, 0, count - 1);
    int index = (int)(at - floor(at / (2 * count)) * 2 * count);
    return index < count ? index : fill == FILL_MIRROR ? 2 * count - 1 - index : index - count;
}

static double complex landing(const Fold *fold, int x, int y) {
    double complex z = fold->center[0] + I * fold->center[1] +
                       (x + 0.5 - WIDTH / 2.0 + I * (y + 0.5 - HEIGHT / 2.0)) * 2 / (HEIGHT * fold->zoom);
    double complex c = fold->mandelbrot ? z : fold->constant[0] + I * fold->constant[1];
    for (int k = 1; k <= ceil(fold->iterations) && !(fold->bailout > 0 && cabs(z) > fold->bailout); k++)
        z += (cpow(z, fold->power) + c + k * (fold->bias[0] + I * fold->bias[1]) - z) *
             fmin(1, fold->iterations - k + 1);
    return z;
}

// The green of a bilinear sample times its alpha, 0..255.
static double reference(const Frame *source, double complex z, Fill fill) {
    double u = creal(z) * HEIGHT / 2 + WIDTH / 2.0 - 0.5, v = cimag(z) * HEIGHT / 2 + HEIGHT / 2.0 - 0.5, sum = 0;
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            int x = texel_index(floor(u) + across, WIDTH, fill), y = texel_index(floor(v) + down, HEIGHT, fill);
            if (x >= 0 && y >= 0)
                sum += frame_get(source, x, y).g * (1 - fabs(floor(u) + across - u)) * (1 - fabs(floor(v) + down - v));
        }
    }
    return sum;
}

TEST(every_fill_agrees_with_a_plain_reference) {
    Random random = random_stream(6, 0);
    Error error;
    Frame source = {0}, out = {0};
    Pyramid pyramid;
    assert_true(frame_shape(&source, WIDTH, HEIGHT, 3, &error));
    for (size_t i = 0; i < frame_bytes(&source); i++)
        source.pixels[i] = (uint8_t)random_bits(&random);
    assert_true(pyramid_build(&pyramid, &source, false, &error));
    for (int round = 0; round < 120; round++) {
        Fold fold = {.constant = {random_range(&random, -1, 0.4), random_range(&random, -0.7, 0.7)},
                     .bias = {random_range(&random, -0.05, 0.05), 0.02},
                     .center = {0.1, -0.2},
                     .iterations = random_range(&random, 0, 4),
                     .zoom = random_range(&random, 0.8, 3),
                     .bailout = round % 5 ? 0 : 1.5,
                     .power = round % 3 ? 2 : 3,
                     .supersample = 1,
                     .fill = round % 4,
                     .filter = FILTER_BILINEAR,
                     .mandelbrot = round % 7 == 0};
        assert_true(fold_render(&out, (Size){WIDTH, HEIGHT}, &pyramid, &fold, NULL, &error));
        for (int y = 0; y < HEIGHT; y++) {
            for (int x = 0; x < WIDTH; x++) {
                double complex z = landing(&fold, x, y);
                Color got = frame_get(&out, x, y);
                if (cabs(z) < 1e6)
                    assert_near(got.g * got.a / 255.0, reference(&source, z, fold.fill), 1.01);
            }
        }
    }
    free(pyramid.pixels);
    frame_free(&source);
    frame_free(&out);
}

// i lies on the Julia set of c = i, where the picture is alike at every scale. Floats would give one flat colour.
TEST(a_deep_zoom_keeps_its_detail) {
    Error error;
    Frame source = {0}, out = {0};
    Pyramid pyramid;
    assert_true(frame_shape(&source, 256, 1, 3, &error));
    for (int x = 0; x < 256; x++)
        frame_set(&source, x, 0, color_rgb(0x010101u * (unsigned)x));
    assert_true(pyramid_build(&pyramid, &source, true, &error));
    Fold fold = {.constant = {0, 1},
                 .center = {0, 1},
                 .iterations = 32,
                 .zoom = 1e12,
                 .power = 2,
                 .supersample = 1,
                 .fill = FILL_MIRROR};
    assert_true(fold_render(&out, (Size){32, 32}, &pyramid, &fold, NULL, &error));
    int changes = 0;
    for (size_t i = 3; i < frame_bytes(&out); i += 3)
        changes += out.pixels[i] != out.pixels[i - 3];
    assert_true(changes > 32);
    free(pyramid.pixels);
    frame_free(&source);
    frame_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_fill_agrees_with_a_plain_reference),
                                       cmocka_unit_test(a_deep_zoom_keeps_its_detail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
