#include "image/color/skins.h"

#include "base/random.h"

const char *const skin_names[] = {"ember", "ocean", "forest", "candy",  "gameboy", "vapor", "sepia",
                                  "ice",   "toxic", "royal",  "sunset", "noir",    NULL};

// Black, red, green, blue. White becomes R + G + B - 2K, which is light in each, so that photos keep their highlights.
static const uint32_t builtin_skins[][4] = {
    {0x1a0500, 0xe8431a, 0xa8a018, 0x40204a}, {0x02142b, 0x2fa7a0, 0x7a7f58, 0x1c4fb8},
    {0x0c1a0e, 0xb5752a, 0x4d9a32, 0x1d4a66}, {0x2b0f3a, 0xff5c9e, 0x4fb89a, 0x5a48d8},
    {0x0f380f, 0x8bac0f, 0x9bbc0f, 0x306230}, {0x1b0b45, 0xff3f8f, 0x1fc8b4, 0x5a2ae0},
    {0x1f1208, 0x7a5630, 0xa8875a, 0x3f3226}, {0x0a1633, 0x5c84b8, 0x8fb0b0, 0x2a4fc0},
    {0x0d0a14, 0x9a1fc0, 0x7ee81a, 0x14485a}, {0x160a30, 0xd9a520, 0x54508a, 0x4a1fa8},
    {0x2a0a3d, 0xff6438, 0x8a8a3c, 0x4a2fa0}, {0x08080a, 0xd02030, 0x50b0a8, 0x28344a},
};

Skin skin_builtin(int index) {
    const uint32_t *rgb = builtin_skins[index];
    return (Skin){color_rgb(rgb[0]), color_rgb(rgb[1]), color_rgb(rgb[2]), color_rgb(rgb[3])};
}

enum { VISIONS = 4, MOST_TRIES = 400 };

// Oklab distances at which a search stops.
#define PLAINLY_APART 0.22f
#define PLAINLY_APART_COLORBLIND 0.17f

// Normal vision, then Machado, Oliveira and Fernandes (2009) at full severity, on linear RGB.
static const float visions[VISIONS][3][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286f, 1.052583f, -0.204868f}, {0.114503f, 0.786281f, 0.099216f}, {-0.003882f, -0.048116f, 1.051998f}},
    {{0.367322f, 0.860646f, -0.227968f}, {0.280085f, 0.672501f, 0.047413f}, {-0.011820f, 0.042940f, 0.968881f}},
    {{1.255528f, -0.076749f, -0.178779f}, {-0.078411f, 0.930809f, 0.147602f}, {0.004733f, 0.691367f, 0.303900f}},
};

static Oklab as_seen(Color color, int vision) {
    float r = color_to_linear(color.r / 255.0f), g = color_to_linear(color.g / 255.0f),
          b = color_to_linear(color.b / 255.0f);
    uint8_t seen[3];
    for (int c = 0; c < 3; c++)
        seen[c] = to_byte(
            255 * color_from_linear(visions[vision][c][0] * r + visions[vision][c][1] * g + visions[vision][c][2] * b));
    return color_to_oklab((Color){seen[0], seen[1], seen[2], 255});
}

static float least_distance(const Color colors[4], int vision_count) {
    float least = INFINITY;
    for (int vision = 0; vision < vision_count; vision++) {
        Oklab labs[4];
        for (int i = 0; i < 4; i++) {
            labs[i] = as_seen(colors[i], vision);
            for (int j = 0; j < i; j++)
                least = fminf(least, oklab_distance_squared(labs[i], labs[j]));
        }
    }
    return sqrtf(least);
}

static Color draw_color(Random *random, const Palette *palette, bool dark) {
    if (palette)
        return palette->colors[random_below(random, palette->count)];
    double lightness = dark ? random_range(random, 0.16, 0.3) : random_range(random, 0.48, 0.9);
    double chroma = dark ? random_range(random, 0.02, 0.07) : random_range(random, 0.08, 0.19);
    double hue = TAU * random_unit(random);
    return color_from_oklab((Oklab){(float)lightness, (float)(chroma * cos(hue)), (float)(chroma * sin(hue))});
}

Skin skin_random(uint64_t seed, const Palette *palette, bool colorblind) {
    Random random = random_stream(seed, 0);
    Skin best = {0};
    float best_distance = -1;
    for (int attempt = 0;
         attempt < MOST_TRIES && best_distance < (colorblind ? PLAINLY_APART_COLORBLIND : PLAINLY_APART); attempt++) {
        Color colors[4];
        for (int i = 0; i < 4; i++) {
            Color drawn = draw_color(&random, palette, i == 0);
            bool darkest = i > 0 && color_luma(drawn) < color_luma(colors[0]);
            colors[i] = darkest ? colors[0] : drawn;
            if (darkest)
                colors[0] = drawn;
        }
        float distance = least_distance(colors, colorblind ? VISIONS : 1);
        if (distance > best_distance) {
            best_distance = distance;
            best = (Skin){colors[0], colors[1], colors[2], colors[3]};
        }
    }
    return best;
}

Skin skin_snap(Skin skin, const Palette *palette) {
    return (Skin){palette_snap(palette, skin.black), palette_snap(palette, skin.red), palette_snap(palette, skin.green),
                  palette_snap(palette, skin.blue)};
}
