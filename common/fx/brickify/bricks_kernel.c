#include "fx/brickify/bricks_kernel.h"

#include "image/pixels.h"

void KERNEL(bricks_rows)(void *moulding, int top, int bottom) {
    const Moulding job = *(const Moulding *)moulding;
    for (int y = top; y < bottom; y++) {
        for (int column = 0; column < job.wall->size.width; column++) {
            Stud stud = *wall_stud(job.wall, column, y / job.side);
            Color color = stud.color == NO_BRICK ? (Color){0} : job.wall->palette->colors[stud.color];
            size_t row = ((size_t)stud.edges * (size_t)job.side + (size_t)(y % job.side)) * (size_t)job.side;
            for (int x = 0; x < job.side; x += LANES) {
                f32x8 gain = f32x8_load(job.gains + row + x), shine = f32x8_load(job.shines + row + x) * (float)color.a;
                Pixels p = {gain * (float)color.r + shine, gain * (float)color.g + shine, gain * (float)color.b + shine,
                            f32x8_all(color.a)};
                pixels_store(frame_pixel(&job.out, column * job.side + x, y), job.out.channels, job.side - x,
                             pixels_pack(p));
            }
        }
    }
}
