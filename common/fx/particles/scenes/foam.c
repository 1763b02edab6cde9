#include "fx/particles/scenes/foam.h"

#include "base/random.h"
#include "image/draw.h"

static const float CALM_SPEED = 1.3f, CALM_JOLT = 0.3f; // units a step, below which no foam forms
static const float SPEED_FOAM = 0.035f, JOLT_FOAM = 0.3f, FOAM_KEEP = 0.975f, LEAST_FOAM = 0.01f;
static const float DEEP_SHARE = 0.25f; // of a jolt's foam, that forms away from the air

static const float BUBBLES_A_SQUARE_UNIT = 0.9f, MOST_BUBBLES = 24; // in full foam; and for one blob
static const float SMALLEST = 0.13f, LARGEST = 0.6f;                // radii, in units
static const float LEAST_PIXELS = 0.7f;                             // a smaller bubble is drawn this size, and fainter
static const float SPREAD = 0.9f;                                   // spacings from its blob

float particles_foam_step(float foam, float speed, float jolt, bool is_in_air) {
    float gain = JOLT_FOAM * clampf(jolt - CALM_JOLT, 0, 1) * (is_in_air ? 1 : DEEP_SHARE);
    if (is_in_air)
        gain += SPEED_FOAM * clampf(speed - CALM_SPEED, 0, 3);
    foam = clampf(foam * FOAM_KEEP + gain, 0, 1);
    return foam > LEAST_FOAM ? foam : 0;
}

// A bright rim, brighter toward the lamp, round a clear middle.
static void draw_bubble(Frame *out, float middle_x, float middle_y, float radius, float opacity) {
    float drawn = fmaxf(radius, LEAST_PIXELS), width = (float)out->width, height = (float)out->height;
    float per_radius = 1 / drawn;
    opacity *= 255 * radius * per_radius;
    int right = (int)clampf(middle_x + drawn + 1, 0, width), bottom = (int)clampf(middle_y + drawn + 1, 0, height);
    for (int y = (int)clampf(middle_y - drawn, 0, height); y < bottom; y++)
        for (int x = (int)clampf(middle_x - drawn, 0, width); x < right; x++) {
            float u = (float)x + 0.5f - middle_x, v = (float)y + 0.5f - middle_y, distance = sqrtf(u * u + v * v);
            float rim = clampf(1 - (drawn - 1 - distance) * 2 * per_radius, 0.25f, 1);
            float alpha = clampf(drawn + 0.5f - distance, 0, 1) * rim * (0.75f - 0.2f * (u + v) * per_radius);
            if (alpha > 0)
                draw_pixel_over(out, x, y, (Color){255, 255, 255, to_byte(alpha * opacity)});
        }
}

// Each bubble has its own place beside its blob, and its own amount of foam at which it fades away.
void particles_draw_bubbles(const World *world, float spacing, Frame *out) {
    float scale = (float)out->width / (2 * world->half_width);
    float most = fminf(BUBBLES_A_SQUARE_UNIT * spacing * spacing, MOST_BUBBLES);
    for (int id = 0; id < world->live; id++) {
        if (world->foam[id] == 0)
            continue;
        Random random = random_stream(~world->seed, (uint64_t)id);
        float bubbles = world->foam[id] * most - (float)random_unit(&random);
        for (int i = 0; (float)i < bubbles; i++) {
            float x = world->x[id] + world->half_width + spacing * (float)random_range(&random, -SPREAD, SPREAD);
            float y = world->y[id] + world->half_height + spacing * (float)random_range(&random, -SPREAD, SPREAD);
            float size = (float)random_unit(&random);
            float radius = SMALLEST + (LARGEST - SMALLEST) * size * size * size * size;
            draw_bubble(out, x * scale, y * scale, radius * scale, fminf(4 * (bubbles - (float)i) / most, 1));
        }
    }
}
