#include "fx/particles/draw/sparkle.h"

#include "base/random.h"

enum { KEY_GLINTS = 3 };
static const float MOST_GLINTS = 36;                     // in a frame
static const float SHORTEST_RAY = 1.5f, LONGEST_RAY = 6; // units
static const float RAY_WIDTH = 0.03f, CORE = 0.13f;      // shares of a ray's length
static const float LEAST_RAY_WIDTH = 0.5f;               // pixels

static float ray_at(float along, float across, float width) {
    float left = fmaxf(1 - fabsf(along), 0);
    return left * left * left / (1 + across * across * across * across / (width * width * width * width));
}

static void draw_star(const Light *light, Projection at, float reach, float white) {
    float width = (float)light->size.width, height = (float)light->size.height;
    float ray_width = fmaxf(RAY_WIDTH, LEAST_RAY_WIDTH / reach);
    int right = (int)clampf(at.x + reach + 1, 0, width), bottom = (int)clampf(at.y + reach + 1, 0, height);
    for (int y = (int)clampf(at.y - reach, 0, height); y < bottom; y++)
        for (int x = (int)clampf(at.x - reach, 0, width); x < right; x++) {
            float u = ((float)x + 0.5f - at.x) / reach, v = ((float)y + 0.5f - at.y) / reach;
            float core = fmaxf(1 - (u * u + v * v) / (CORE * CORE), 0);
            float shine = white * fmaxf(core, fmaxf(ray_at(u, v, ray_width), ray_at(v, u, ray_width)));
            float *pixel = light_row(light, y) + 4 * x;
            for (int c = 0; c < 3; c++)
                pixel[c] = fmaxf(pixel[c], shine);
        }
}

void particles_sparkle(const World *world, const Camera *camera, float amount, float white, const Light *light) {
    Random random = random_stream(random_key(~world->seed, KEY_GLINTS), (uint64_t)world->steps);
    for (int left = (int)(MOST_GLINTS * amount * amount); left > 0 && world->live > 0; left--) {
        Projection at = camera_project(camera, particles_get(world, random_below(&random, world->live)).place);
        float units = (float)lerp(SHORTEST_RAY, LONGEST_RAY, pow(random_unit(&random), 3));
        if (at.scale > 0)
            draw_star(light, at, units * camera->pixels_per_unit, white);
    }
}
