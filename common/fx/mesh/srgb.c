#include "fx/mesh/srgb.h"

#include <pthread.h>

enum { LINEAR_STEPS = 16383 };

static float decoded[256];
static uint8_t encoded[LINEAR_STEPS + 1];

static void fill_tables(void) {
    for (int i = 0; i < 256; i++)
        decoded[i] = color_to_linear((float)i / 255);
    for (int i = 0; i <= LINEAR_STEPS; i++)
        encoded[i] = to_byte(255 * color_from_linear((float)i / LINEAR_STEPS));
}

void mesh_srgb_prepare(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
}

Vector3 mesh_srgb_decode(Color color) {
    return (Vector3){decoded[color.r], decoded[color.g], decoded[color.b]};
}

static uint8_t encode(float linear) {
    return encoded[(int)(clampf(linear, 0, 1) * LINEAR_STEPS + 0.5f)];
}

Color mesh_srgb_encode(Vector3 linear, float alpha) {
    return (Color){encode(linear.x), encode(linear.y), encode(linear.z), to_byte(255 * alpha)};
}
