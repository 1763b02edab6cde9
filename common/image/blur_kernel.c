#include "image/blur_kernel.h"

#include "base/simd.h"

static void box_pass(f32x8 *to, const f32x8 *from, int length, BlurBox box) {
    int radius = box.radius;
    float gain = 1 / ((float)(2 * radius + 1) + 2 * box.edge);
    f32x8 sum = {0};
    for (int i = 1; i <= 2 * radius + 1; i++)
        sum += from[i];
    for (int i = radius + 1; i < length - radius - 1; i++) {
        to[i] = (sum + (from[i - radius - 1] + from[i + radius + 1]) * box.edge) * gain;
        sum += from[i + radius + 1] - from[i - radius];
    }
}

void KERNEL(blur_lines)(float *first, int lines, int length, size_t step, size_t spacing, BlurBox box, float *scratch) {
    int margin = blur_margin(box), padded = length + 2 * margin;
    f32x8 *a = (f32x8 *)scratch, *b = a + padded;
    int adjacent = spacing == 1 && lines == LANES;
    memset(a, 0, 2 * (size_t)padded * sizeof *a);
    for (int i = 0; i < length; i++) {
        if (adjacent)
            a[margin + i] = f32x8_load(first + (size_t)i * step);
        else
            for (int line = 0; line < lines; line++)
                a[margin + i][line] = first[(size_t)i * step + (size_t)line * spacing];
    }
    box_pass(b, a, padded, box);
    box_pass(a, b, padded, box);
    box_pass(b, a, padded, box);
    for (int i = 0; i < length; i++) {
        if (adjacent)
            f32x8_store(first + (size_t)i * step, b[margin + i]);
        else
            for (int line = 0; line < lines; line++)
                first[(size_t)i * step + (size_t)line * spacing] = b[margin + i][line];
    }
}
