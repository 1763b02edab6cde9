#include "fx/particles/motion/field.h"

#include "base/maths.h"
#include "base/memory.h"
#include "fx/particles/motion/motion_kernel.h"

enum { MAX_NODES_A_SIDE = 2048 };

bool particles_field_open(World *world, float spacing, Error *error) {
    Field *field = &world->field;
    field->nodes_per_unit = fminf(1 / spacing, MAX_NODES_A_SIDE / (2 * fmaxf(world->half_width, world->half_height)));
    field->nodes = (Size){(int)(2 * world->half_width * field->nodes_per_unit) + 3,
                          (int)(2 * world->half_height * field->nodes_per_unit) + 3};
    Size extent = particles_field_extent(field);
    field->heights = memory_array((size_t)size_area(extent), sizeof(float), error);
    field->slopes = memory_array((size_t)size_area(extent), sizeof(int32_t), error);
    return field->heights && field->slopes;
}

void particles_field_derive(Field *field) {
    int stride = particles_field_extent(field).width;
    const float *first = field->heights + stride + 1;
    float steepest = 1e-6f;
    for (int row = 0; row < field->nodes.height; row++)
        for (const float *at = first + row * stride, *end = at + field->nodes.width; at < end; at++) {
            float rise = fabsf(at[1] - at[-1]) + fabsf(at[stride] - at[-stride]);
            steepest = rise > steepest ? rise : steepest;
        }
    float gain = (INT16_MAX - 1) / steepest;
    field->slope_unit = field->nodes_per_unit / 2 / gain;
    int32_t *slope = field->slopes;
    for (int row = 0; row < field->nodes.height; row++)
        for (const float *at = first + row * stride, *end = at + field->nodes.width; at < end; at++)
            *slope++ =
                (int32_t)((at[stride] - at[-stride]) * gain) * 65536 + ((int32_t)((at[1] - at[-1]) * gain) & 0xffff);
}

void particles_field_push(World *world, int from, int to) {
    DISPATCH(particles_follow_field)(world, from, to);
}
