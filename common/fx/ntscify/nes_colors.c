#include "fx/ntscify/nes_colors.h"

#include "fx/ntscify/colorspace.h"

// The table's first black is below black level, and games avoid it.
enum { BELOW_BLACK = 0x0d, BLACK = 0x0f };

// What each kind of miss costs, beside the same miss in luma.
static const float SATURATION_COST = 1.5f, HUE_COST = 12;
// What the contrast between a tile's two colours costs, beside a miss of that kind. Stripes show most in luma.
static const float GRAIN_COSTS[3] = {0.8f, 0.2f, 0.1f};

// A colour this pale is mixed of greys alone. Any other takes no grey but black and white, and no hue this far from its
// own: each would show as hairlines. The console has no dull colours, so it is matched as if it were this much
// stronger.
static const float GREY_CHROMA = 11, LEAST_WHITE = 250, LEAST_HUE_COSINE = 0.6f, CHROMA_LIFT = 14;

#define BLACK_VOLTS 0.312
#define WHITE_VOLTS 1.100

// Measured on the console (NESdev wiki): [emphasized][high][row].
static const double volts[2][2][4] = {{{0.228, 0.312, 0.552, 0.880}, {0.616, 0.840, 1.100, 1.100}},
                                      {{0.192, 0.256, 0.448, 0.712}, {0.500, 0.676, 0.896, 0.896}}};

static bool is_high(int hue, int tick) {
    return (hue + tick) % NES_CYCLE < NES_CYCLE / 2;
}

float nes_colors_level(int color, unsigned emphasis, int tick) {
    int row = color >> 4, hue = color & 15;
    bool dimmed =
        (emphasis & 1 && is_high(12, tick)) || (emphasis & 2 && is_high(4, tick)) || (emphasis & 4 && is_high(8, tick));
    double level = hue > 13 ? BLACK_VOLTS : volts[dimmed][hue == 0 || (hue < 13 && is_high(hue, tick))][row];
    return (float)(255 * (level - BLACK_VOLTS) / (WHITE_VOLTS - BLACK_VOLTS));
}

// Hue h lies 30 (h - 2) degrees from U.
float nes_colors_carrier(int tick, int axis) {
    double angle = TAU * (tick - 0.5) / NES_CYCLE;
    return (float)(axis == 0 ? cos(angle) : -sin(angle));
}

bool nes_colors_is_photo(const Frame *frame) {
    enum { STEP = 5, CELLS = 1 << 15 };
    uint64_t seen[CELLS / 64] = {0};
    int count = 0;
    for (int y = 0; y < frame->height; y += STEP) {
        for (int x = 0; x < frame->width; x += STEP) {
            const uint8_t *pixel = frame_pixel(frame, x, y);
            int cell = pixel[0] >> 3 << 10 | pixel[1] >> 3 << 5 | pixel[2] >> 3;
            count += !(seen[cell / 64] >> cell % 64 & 1);
            seen[cell / 64] |= (uint64_t)1 << cell % 64;
        }
        if (count > NES_PALETTE_SIZE)
            return true;
    }
    return false;
}

static void transform(float to[3], const ChannelMatrix *matrix, const float from[3]) {
    for (int c = 0; c < 3; c++)
        to[c] = matrix->m[c][0] * from[0] + matrix->m[c][1] * from[1] + matrix->m[c][2] * from[2];
}

static void fill_colors(NesColors *colors) {
    palette_builtin(&colors->palette, "nes");
    ChannelMatrix to_rgb = colorspace_to_rgb(0, &(PictureControls){.saturation = 1, .contrast = 1});
    ChannelMatrix from_rgb = colorspace_from_rgb(0);
    for (int color = 0; color < NES_PALETTE_SIZE; color++) {
        float yuv[3] = {0}, rgb[3];
        for (int tick = 0; tick < NES_CYCLE; tick++) {
            float level = nes_colors_level(color, 0, tick) / NES_CYCLE;
            yuv[0] += level;
            yuv[1] += 2 * level * nes_colors_carrier(tick, 0);
            yuv[2] += 2 * level * nes_colors_carrier(tick, 1);
        }
        transform(rgb, &to_rgb, yuv);
        for (int c = 0; c < 3; c++)
            rgb[c] = clampf(rgb[c], 0, 255);
        transform(colors->shown[color], &from_rgb, rgb);
    }
}

// The colours that games use and that suit it, as misses from `color` in luma, saturation and hue, each scaled by the
// root of its cost.
static int list_misses(const NesColors *colors, Color color, int numbers[NES_PALETTE_SIZE],
                       float misses[NES_PALETTE_SIZE][3]) {
    ChannelMatrix from_rgb = colorspace_from_rgb(0);
    float wanted[3];
    transform(wanted, &from_rgb, (float[]){color.r, color.g, color.b});
    float hue = atan2f(wanted[2], wanted[1]), along_u = cosf(hue), along_v = sinf(hue);
    float own_chroma = hypotf(wanted[1], wanted[2]);
    bool is_grey = own_chroma < GREY_CHROMA;
    if (!is_grey) {
        wanted[1] = along_u * (own_chroma + CHROMA_LIFT);
        wanted[2] = along_v * (own_chroma + CHROMA_LIFT);
    }
    int count = 0;
    for (int number = 0; number < NES_PALETTE_SIZE; number++) {
        if (number == BELOW_BLACK || (number % 16 > BELOW_BLACK && number != BLACK))
            continue;
        const float *shown = colors->shown[number];
        float chroma = hypotf(shown[1], shown[2]);
        bool is_of_its_hue = !is_grey && shown[1] * along_u + shown[2] * along_v >= LEAST_HUE_COSINE * chroma;
        if (chroma > 1 ? !is_of_its_hue : !is_grey && number != BLACK && shown[0] < LEAST_WHITE)
            continue;
        float u = shown[1] - wanted[1], v = shown[2] - wanted[2];
        misses[count][0] = shown[0] - wanted[0];
        misses[count][1] = (u * along_u + v * along_v) * sqrtf(SATURATION_COST);
        misses[count][2] = (v * along_u - u * along_v) * sqrtf(HUE_COST);
        numbers[count++] = number;
    }
    return count;
}

// The two colours, which may be one, whose mean comes nearest.
static uint32_t mix_tile(const NesColors *colors, Color color) {
    int numbers[NES_PALETTE_SIZE];
    float misses[NES_PALETTE_SIZE][3];
    int count = list_misses(colors, color, numbers, misses);
    int first = BLACK, second = BLACK;
    float least = INFINITY;
    for (int a = 0; a < count; a++) {
        for (int b = 0; b <= a; b++) {
            float alone = 0, toward = 0, apart = 0, grain = 0;
            for (int c = 0; c < 3; c++) {
                float step = misses[b][c] - misses[a][c];
                alone += misses[a][c] * misses[a][c];
                toward += misses[a][c] * step;
                apart += step * step;
                grain += step * step * GRAIN_COSTS[c];
            }
            float cost = alone + toward + (apart + grain) / 4;
            if (cost < least) {
                least = cost;
                first = numbers[a];
                second = numbers[b];
            }
        }
    }
    return (uint32_t)(first << 8 | second);
}

static uint8_t widen(int five_bits) {
    return (uint8_t)(five_bits << 3 | five_bits >> 2);
}

uint32_t nes_colors_match(NesColors *colors, int cell, bool dithers) {
    if (colors->palette.count == 0)
        fill_colors(colors);
    Color color = {widen(cell >> 10), widen(cell >> 5 & 31), widen(cell & 31), 255};
    if (dithers)
        return mix_tile(colors, color) | NES_MATCH_KNOWN;
    uint32_t nearest = (uint32_t)palette_nearest(&colors->palette, color_to_oklab(color));
    return (nearest == BELOW_BLACK ? BLACK : nearest) * 0x0101u | NES_MATCH_KNOWN;
}
