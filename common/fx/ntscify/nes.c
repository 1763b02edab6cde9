#include "fx/ntscify/nes.h"

#include "base/memory.h"
#include "fx/ntscify/colorspace.h"
#include "fx/ntscify/nes_colors.h"
#include "fx/ntscify/nes_kernel.h"

#include <string.h>

enum { PIXEL_TICKS = 8, PHASE_TICKS = 4, SAMPLES = 2 * NES_SPAN };

// Each sums to 1 over any set of ticks a cycle apart, so a filter made of them has no gain at the carrier or its
// harmonics.
static double triangle(double ticks) {
    return fmax(0, 1 - fabs(ticks) / NES_CYCLE);
}
static double trapezoid(double ticks) {
    return clamp(1.5 - fabs(ticks) / NES_CYCLE, 0, 1) / 2;
}

// A plain window of 8 would let the carrier through, so what it takes of each part of the cycle is evened out.
static double luma_weight(double ticks, int window) {
    double box = fabs(ticks) < window / 2.0 ? 1.0 / window : 0,
           folded = fabs(remainder(ticks, NES_CYCLE)) < window / 2.0 ? 1.0 / window : 0;
    return box - trapezoid(ticks) * (folded - 1.0 / NES_CYCLE);
}

// What one level of signal at one tick gives in Y, U and V, at each of the samples that its pixel affects.
typedef struct {
    float luma[PIXEL_TICKS][SAMPLES], chroma[PIXEL_TICKS][SAMPLES];
    float carrier[NES_CYCLE][2];
    ChannelMatrix to_rgb;
    float artifacts, fringing;
} Windows;

static void design_windows(Windows *windows, const Television *television) {
    for (int tick = 0; tick < PIXEL_TICKS; tick++) {
        for (int sample = 0; sample < SAMPLES; sample++) {
            double apart = tick + 0.5 - (sample - 2 * NES_REACH + 0.5) * PIXEL_TICKS / 2;
            windows->luma[tick][sample] = (float)luma_weight(apart, television->window);
            windows->chroma[tick][sample] = (float)(triangle(apart) / NES_CYCLE);
        }
    }
    for (int tick = 0; tick < NES_CYCLE; tick++)
        for (int axis = 0; axis < 2; axis++)
            windows->carrier[tick][axis] = nes_colors_carrier(tick, axis);
    windows->to_rgb = colorspace_to_rgb(0, &television->controls);
    windows->artifacts = (float)television->artifacts;
    windows->fringing = (float)television->fringing;
}

// Adds `weight` times the response to one pixel of a wave. A perfect decoder would see the wave's means at every tick.
static void add_response(NesResponse *response, const Windows *windows, const float wave[NES_CYCLE], int phase,
                         float weight) {
    float mean[3] = {0}, yuv[3][SAMPLES] = {0};
    for (int tick = 0; tick < NES_CYCLE; tick++) {
        mean[0] += wave[tick] / NES_CYCLE;
        for (int axis = 0; axis < 2; axis++)
            mean[1 + axis] += 2 * wave[tick] * windows->carrier[tick][axis] / NES_CYCLE;
    }
    for (int tick = 0; tick < PIXEL_TICKS; tick++) {
        int at = (phase * PHASE_TICKS + tick) % NES_CYCLE;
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
    float wave[NES_CYCLE];
    for (int tick = 0; tick < NES_CYCLE; tick++)
        wave[tick] = !decoder->rgb ? nes_colors_level(color, television->emphasis, tick)
                                   : from_rgb.m[0][color] + from_rgb.m[1][color] * windows->carrier[tick][0] +
                                         from_rgb.m[2][color] * windows->carrier[tick][1];
    int fields = television->merge_fields ? 2 : 1;
    memset(decoder->responses[color], 0, sizeof decoder->responses[color]);
    for (int phase = 0; phase < NES_PHASES; phase++)
        for (int field = 0; field < fields; field++)
            add_response(&decoder->responses[color][phase], windows, wave, phase + field, 1 / (float)fields);
}

typedef struct {
    NesDecoder decoder;
    Windows windows;
    NesColors colors;
    bool dithers;
    uint64_t designed; // a bit for each colour
    int32_t cells[];   // of one line
} Console;

// A colour's response is worked out when it first appears: a game's frame has few.
static void read_line(Console *console, uint8_t *colors, const uint8_t *row, int y, const Television *television,
                      const SignalContext *context) {
    int width = console->decoder.width, size = console->decoder.rgb ? 3 : 1;
    uint8_t *visible = colors + NES_REACH * size;
    if (console->decoder.rgb)
        memcpy(visible, row, 3 * (size_t)width);
    else
        DISPATCH(nes_find_cells)(console->cells, row, width);
    _Atomic uint32_t *tiles = context->matches->tiles[console->dithers];
    uint64_t seen = 0;
    for (int x = 0; size == 1 && x < width; x++) {
        int cell = console->cells[x];
        uint32_t tile = atomic_load_explicit(&tiles[cell], memory_order_relaxed);
        if (!tile) {
            tile = nes_colors_match(&console->colors, cell, console->dithers);
            atomic_store_explicit(&tiles[cell], tile, memory_order_relaxed);
        }
        uint32_t match = tile >> (y % 2 * 8) & (NES_PALETTE_SIZE - 1);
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
        console->decoder.rgb = television->nes_rgb;
        console->decoder.offset = colorspace_offset(&television->controls);
        console->decoder.width = from->width;
        console->colors.palette.count = 0;
        console->dithers =
            television->dither == NES_DITHER_AUTO ? nes_colors_is_photo(from) : television->dither == NES_DITHER_ALWAYS;
        console->designed = 0;
        DISPATCH(nes_plan_stretch)(plan, width, 2 * from->width);
        design_windows(&console->windows, television);
        for (int channel = 0; television->nes_rgb && channel < 3; channel++)
            design_color(&console->decoder, &console->windows, television, channel);
    }
    // A line of 341 pixels moves the phase on by 4 ticks.
    for (int y = 0; ok && y < from->height; y++) {
        read_line(console, colors, frame_row(from, y), y, television, context);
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
