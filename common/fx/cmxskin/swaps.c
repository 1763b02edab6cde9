#include "fx/cmxskin/swaps.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { NO_SWAP = -1, CACHE_BITS = 10, LONGEST_SWAP = 80, GAMUT_STEPS = 24 };

// Oklab chroma under which a colour is a grey.
#define GREY_CHROMA 0.02f
// Greys beyond these lightnesses are outlines and glints, not shades of another grey.
#define DARKEST_GREY_SHADE 0.22f
#define LIGHTEST_GREY_SHADE 0.97f
// Artists turn a shade's hue as it gets darker or lighter. Degrees, and degrees for each unit of lightness.
#define HUE_LEEWAY 8.0f
#define HUE_TURN 150.0f
#define MOST_HUE_LEEWAY 31.0f
// How many times more, or less, chroma a shade may have than mixing in black or white would leave.
#define CHROMA_LEEWAY 2.2f
// Degrees: the Oklab hue that parts warm colours from cool ones, and how near to it a highlight may turn.
#define YELLOW_HUE 115.0
#define YELLOW_WIDTH 15.0
// An Oklab distance; a colour that sRGB holds comes back within this.
#define GAMUT_TOLERANCE 0.006f

typedef struct {
    uint32_t key; // a colour and a set bit above it; 0 for a free slot
    int swap;
    Color result;
} SwapMemo;

static bool parse_swap(ColorSwap *swap, const char *text) {
    char copy[LONGEST_SWAP];
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return false;
    char *equals = strchr(copy, '=');
    if (!equals)
        return false;
    *equals = 0;
    if (!color_parse(text_trim(copy), &swap->from) || !color_parse(text_trim(equals + 1), &swap->to))
        return false;
    swap->from_lab = color_to_oklab(swap->from);
    swap->to_lab = color_to_oklab(swap->to);
    return true;
}

bool swaps_parse(ColorSwaps *swaps, TextList texts, Error *error) {
    if (texts.count > SWAPS_MAX)
        return FAIL_USAGE(error, "over the limit of %d swaps", SWAPS_MAX);
    swaps->count = texts.count;
    for (int i = 0; i < texts.count; i++) {
        ColorSwap *swap = &swaps->items[i];
        if (!parse_swap(swap, texts.items[i]))
            return FAIL_USAGE(error, "expected two colours as FROM=TO, not '%.80s'", texts.items[i]);
        if (swap->from.a < 255)
            return FAIL_USAGE(error, "the first colour of '%s' must be opaque", texts.items[i]);
        for (int j = 0; j < i; j++)
            if (color_to_rgb(swaps->items[j].from) == color_to_rgb(swap->from))
                return FAIL_USAGE(error, "'%s' and '%s' change the same colour", texts.items[j], texts.items[i]);
    }
    return true;
}

static float chroma_of(Oklab lab) {
    return hypotf(lab.a, lab.b);
}

// Radians from one hue to another, the short way round.
static float hue_turn(Oklab from, Oklab to) {
    return atan2f(from.a * to.b - from.b * to.a, from.a * to.a + from.b * to.b);
}

static bool is_shade(Oklab lab, Oklab base) {
    float chroma = chroma_of(lab);
    if (chroma_of(base) < GREY_CHROMA)
        return chroma < GREY_CHROMA && lab.l > DARKEST_GREY_SHADE && lab.l < LIGHTEST_GREY_SHADE;
    float leeway = fminf(HUE_LEEWAY + HUE_TURN * fabsf(lab.l - base.l), MOST_HUE_LEEWAY);
    float mixed = chroma_of(base) * (lab.l < base.l ? lab.l / base.l : (1 - lab.l) / (1 - base.l));
    return chroma >= GREY_CHROMA && fabsf(hue_turn(base, lab)) <= leeway * RADIANS_PER_DEGREE &&
           chroma * CHROMA_LEEWAY >= mixed && chroma <= fmaxf(mixed, chroma_of(base)) * CHROMA_LEEWAY;
}

// Artists turn light shades toward yellow and dark ones away from it. All are radians.
static float shade_hue(float base, float turn, bool is_lighter) {
    float yellow = (float)(YELLOW_HUE * RADIANS_PER_DEGREE), offset = remainderf(base - yellow, (float)TAU);
    float apart = fabsf(offset), nearest = fminf(apart, (float)(YELLOW_WIDTH * RADIANS_PER_DEGREE));
    return yellow + copysignf(is_lighter ? fmaxf(apart - turn, nearest) : fminf(apart + turn, (float)TAU / 2), offset);
}

// The shade goes as far toward black or white from the new colour as it did from the old, and turns its hue as far.
static Color move_shade(const ColorSwap *swap, Oklab lab) {
    Oklab from = swap->from_lab, to = swap->to_lab;
    float lightness = lab.l < from.l ? to.l * lab.l / from.l : 1 - (1 - to.l) * (1 - lab.l) / fmaxf(1 - from.l, 1e-3f);
    bool was_grey = chroma_of(from) < GREY_CHROMA;
    float hue = shade_hue(atan2f(to.b, to.a), was_grey ? 0 : fabsf(hue_turn(from, lab)), lab.l > from.l);
    float chroma = chroma_of(to) * (was_grey ? 1 : chroma_of(lab) / chroma_of(from));
    Color color = {0};
    for (int step = GAMUT_STEPS; step >= 0; step--) {
        float kept = chroma * (float)step / GAMUT_STEPS;
        Oklab wanted = {lightness, kept * cosf(hue), kept * sinf(hue)};
        color = color_from_oklab(wanted);
        if (oklab_distance_squared(color_to_oklab(color), wanted) < GAMUT_TOLERANCE * GAMUT_TOLERANCE)
            break;
    }
    color.a = swap->to.a;
    return color;
}

static void decide(SwapMemo *memo, const ColorSwaps *swaps, bool with_shades, Color color) {
    for (memo->swap = 0; memo->swap < swaps->count; memo->swap++) {
        memo->result = swaps->items[memo->swap].to;
        if (color_to_rgb(swaps->items[memo->swap].from) == color_to_rgb(color))
            return;
    }
    memo->swap = NO_SWAP;
    if (!with_shades)
        return;
    Oklab lab = color_to_oklab(color);
    float least = INFINITY;
    for (int i = 0; i < swaps->count; i++) {
        float distance = oklab_distance_squared(lab, swaps->items[i].from_lab);
        if (distance < least && is_shade(lab, swaps->items[i].from_lab)) {
            least = distance;
            memo->swap = i;
        }
    }
    if (memo->swap == NO_SWAP)
        return;
    const ColorSwap *swap = &swaps->items[memo->swap];
    memo->result = memcmp(&swap->from, &swap->to, sizeof(Color)) == 0 ? color : move_shade(swap, lab);
}

bool swaps_apply(const ColorSwaps *swaps, bool with_shades, Frame *frame, atomic_bool *matched, Error *error) {
    for (int i = 0; i < swaps->count; i++)
        if (swaps->items[i].to.a < 255 && !frame_add_alpha(frame, error))
            return false;
    SwapMemo memos[1 << CACHE_BITS] = {0};
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            Color color = frame_get(frame, x, y);
            if (color.a == 0)
                continue;
            uint32_t key = color_to_rgb(color) | 1 << 24;
            SwapMemo *memo = &memos[key * 0x9e3779b1u >> (32 - CACHE_BITS)];
            if (memo->key != key) {
                memo->key = key;
                decide(memo, swaps, with_shades, (Color){color.r, color.g, color.b, 255});
            }
            if (memo->swap == NO_SWAP)
                continue;
            Color result = memo->result;
            result.a = (uint8_t)((result.a * color.a + 127) / 255);
            frame_set(frame, x, y, result);
            if (!matched[memo->swap])
                matched[memo->swap] = true;
        }
    }
    return true;
}
