#include "fx/ntscify/nes.h"

#include "base/memory.h"
#include "fx/ntscify/colorspace.h"
#include "fx/ntscify/nes_kernel.h"
#include "image/palette.h"

#include <string.h>

enum { CYCLE = 12, PIXEL_TICKS = 8, PHASE_TICKS = 4, SAMPLES = 2 * NES_SPAN };

#define BLACK_VOLTS 0.312
#define WHITE_VOLTS 1.100

// Measured on the console (NESdev wiki): [emphasized][high][row].
static const double volts[2][2][4] = {{{0.228, 0.312, 0.552, 0.880}, {0.616, 0.840, 1.100, 1.100}},
                                      {{0.192, 0.256, 0.448, 0.712}, {0.500, 0.676, 0.896, 0.896}}};

static bool is_high(int hue, int tick) {
    return (hue + tick) % CYCLE < CYCLE / 2;
}

// On the scale 0..255 from black to white.
static float square_wave(int color, unsigned emphasis, int tick) {
    int row = color >> 4, hue = color & 15;
    bool dimmed =
        (emphasis & 1 && is_high(12, tick)) || (emphasis & 2 && is_high(4, tick)) || (emphasis & 4 && is_high(8, tick));
    double level = hue > 13 ? BLACK_VOLTS : volts[dimmed][hue == 0 || (hue < 13 && is_high(hue, tick))][row];
    return (float)(255 * (level - BLACK_VOLTS) / (WHITE_VOLTS - BLACK_VOLTS));
}

// Each sums to 1 over any set of ticks a cycle apart, so a filter made of them has no gain at the carrier or its
// harmonics.
static double triangle(double ticks) {
    return fmax(0, 1 - fabs(ticks) / CYCLE);
}
static double trapezoid(double ticks) {
    return clamp(1.5 - fabs(ticks) / CYCLE, 0, 1) / 2;
}

// A plain window of 8 would let the carrier through, so what it takes of each part of the cycle is evened out.
static double luma_weight(double ticks, int window) {
    double box = fabs(ticks) < window / 2.0 ? 1.0 / window : 0,
           folded = fabs(remainder(ticks, CYCLE)) < window / 2.0 ? 1.0 / window : 0;
    return box - trapezoid(ticks) * (folded - 1.0 / CYCLE);
}

// What one level of signal at one tick gives in Y, U and V, at each of the samples that its pixel affects.
typedef struct {
    float luma[PIXEL_TICKS][SAMPLES], chroma[PIXEL_TICKS][SAMPLES];
    float carrier[CYCLE][2]; // hue h lies 30 (h - 2) degrees from U
    ChannelMatrix to_rgb;
    float artifacts, fringing;
} Windows;

static void design_windows(Windows *windows, const Television *television) {
    for (int tick = 0; tick < PIXEL_TICKS; tick++) {
        for (int sample = 0; sample < SAMPLES; sample++) {
            double apart = tick + 0.5 - (sample - 2 * NES_REACH + 0.5) * PIXEL_TICKS / 2;
            windows->luma[tick][sample] = (float)luma_weight(apart, television->window);
            windows->chroma[tick][sample] = (float)(triangle(apart) / CYCLE);
        }
    }
    for (int tick = 0; tick < CYCLE; tick++)
        windows->carrier[tick][0] = (float)cos(TAU * (tick - 0.5) / CYCLE),
        windows->carrier[tick][1] = (float)-sin(TAU * (tick - 0.5) / CYCLE);
    windows->to_rgb = colorspace_to_rgb(0, &television->controls);
    windows->artifacts = (float)television->artifacts, windows->fringing = (float)television->fringing;
}

// Adds `weight` times the response to one pixel of a wave. A perfect decoder would see the wave's means at every tick.
static void add_response(NesResponse *response, const Windows *windows, const float wave[CYCLE], int phase,
                         float weight) {
    float mean[3] = {0}, yuv[3][SAMPLES] = {0};
    for (int tick = 0; tick < CYCLE; tick++) {
        mean[0] += wave[tick] / CYCLE;
        for (int axis = 0; axis < 2; axis++)
            mean[1 + axis] += 2 * wave[tick] * windows->carrier[tick][axis] / CYCLE;
    }
    for (int tick = 0; tick < PIXEL_TICKS; tick++) {
        int at = (phase * PHASE_TICKS + tick) % CYCLE;
        for (int c = 0; c < 3; c++) {
            float seen = c == 0 ? wave[at] : 2 * wave[at] * windows->carrier[at][c - 1];
            float level = weight * (mean[c] + (seen - mean[c]) * (c == 0 ? windows->fringing : windows->artifacts));
            for (int sample = 0; sample < SAMPLES; sample++)
                yuv[c][sample] += level * (c == 0 ? windows->luma : windows->chroma)[tick][sample];
        }
    }
    for (int sample = 0; sample < SAMPLES; sample++)
        for (int c = 0; c < 3; c++)
            response->levels[sample / 2][sample % 2 * 4 + c] += windows->to_rgb.m[c][0] * yuv[0][sample] +
                                                                windows->to_rgb.m[c][1] * yuv[1][sample] +
                                                                windows->to_rgb.m[c][2] * yuv[2][sample];
}

// Frames alternate between two phases; merging shows both at once.
static void design_color(NesDecoder *decoder, const Windows *windows, const Television *television, int color) {
    ChannelMatrix from_rgb = colorspace_from_rgb(0);
    float wave[CYCLE];
    for (int tick = 0; tick < CYCLE; tick++)
        wave[tick] = !decoder->rgb ? square_wave(color, television->emphasis, tick)
                                   : from_rgb.m[0][color] + from_rgb.m[1][color] * windows->carrier[tick][0] +
                                         from_rgb.m[2][color] * windows->carrier[tick][1];
    int fields = television->merge_fields ? 2 : 1;
    memset(decoder->responses[color], 0, sizeof decoder->responses[color]);
    for (int phase = 0; phase < NES_PHASES; phase++)
        for (int field = 0; field < fields; field++)
            add_response(&decoder->responses[color][phase], windows, wave, phase + field, 1 / (float)fields);
}

static uint8_t widen(int five_bits) {
    return (uint8_t)(five_bits << 3 | five_bits >> 2);
}

static uint8_t learn_color(NesMatches *matches, Palette *palette, int cell) {
    if (palette->count == 0)
        palette_builtin(palette, "nes");
    Color color = {widen(cell >> 10), widen(cell >> 5 & 31), widen(cell & 31), 255};
    uint8_t match = (uint8_t)palette_nearest(palette, color_to_oklab(color));
    // The first black in the table is the one below black level, which games avoid.
    match = match == 0x0d ? 0x0f : match;
    atomic_store_explicit(&matches->nearest[cell], match + 1, memory_order_relaxed);
    return match;
}

typedef struct {
    NesDecoder decoder;
    Windows windows;
    Palette palette;   // loaded when first needed
    uint64_t designed; // a bit for each colour
    int32_t cells[];   // of one line
} Console;

// A colour's response is worked out when it first appears: a game's frame has few.
static void read_line(Console *console, uint8_t *colors, const uint8_t *row, const Television *television,
                      const SignalContext *context) {
    int width = console->decoder.width, size = console->decoder.rgb ? 3 : 1;
    uint8_t *visible = colors + NES_REACH * size;
    if (console->decoder.rgb)
        memcpy(visible, row, 3 * (size_t)width);
    else
        DISPATCH(nes_find_cells)(console->cells, row, width);
    NesMatches *matches = context->matches;
    uint64_t seen = 0;
    for (int x = 0; size == 1 && x < width; x++) {
        int cell = console->cells[x], match = atomic_load_explicit(&matches->nearest[cell], memory_order_relaxed) - 1;
        if (match < 0)
            match = learn_color(matches, &console->palette, cell);
        visible[x] = (uint8_t)match;
        seen |= (uint64_t)1 << match;
    }
    for (uint64_t fresh = seen & ~console->designed; fresh; fresh &= fresh - 1)
        design_color(&console->decoder, &console->windows, television, __builtin_ctzll(fresh));
    console->designed |= seen;
    for (int i = 0; i < NES_REACH; i++) {
        memcpy(colors + i * size, visible, (size_t)size);
        memcpy(visible + (width + i) * size, visible + (width - 1) * size, (size_t)size);
    }
}

bool nes_transmit(Frame *to, const Frame *from, int width, const Television *television, const SignalContext *context,
                  Error *error) {
    Console *console = memory_array(1, sizeof *console + ((size_t)from->width + 8) * sizeof(int32_t), error);
    NesStretch *plan = memory_array((size_t)divide_up(width, 8), sizeof *plan, error);
    uint8_t *colors = memory_array((size_t)from->width + NES_SPAN, 3, error);
    uint32_t *samples = memory_array((size_t)from->width, 2 * sizeof *samples, error);
    bool ok = console && plan && colors && samples && frame_shape(to, width, from->height, 3, error);
    if (ok) {
        console->decoder.rgb = television->nes_rgb, console->decoder.offset = colorspace_offset(&television->controls),
        console->decoder.width = from->width;
        console->palette.count = 0;
        console->designed = 0;
        DISPATCH(nes_plan_stretch)(plan, width, 2 * from->width);
        design_windows(&console->windows, television);
        for (int channel = 0; television->nes_rgb && channel < 3; channel++)
            design_color(&console->decoder, &console->windows, television, channel);
    }
    // A line of 341 pixels moves the phase on by 4 ticks.
    for (int y = 0; ok && y < from->height; y++) {
        read_line(console, colors, frame_row(from, y), television, context);
        DISPATCH(nes_decode_line)(&console->decoder, colors,
                                  (y + (television->merge_fields ? 0 : context->frame % 2)) % NES_PHASES, samples);
        DISPATCH(nes_stretch_line)(frame_row(to, y), width, samples, 2 * from->width, plan);
    }
    free(samples);
    free(colors);
    free(plan);
    free(console);
    return ok;
}
