#include "fx/ntscify/faults.h"

#include "base/memory.h"
#include "base/wander.h"
#include "fx/ntscify/faults_kernel.h"

#include <stdlib.h>

enum { KEY_LINE, KEY_TRACKING, KEY_WAVE, KEY_HEAD, KEY_HUE, KEY_LOSS, KEY_BURST };

#define BURST_PERIOD_SECONDS 1.7
#define LEAST_BURST_SHARE 0.08

// Shares of the picture's height.
#define TRACKING_HALF_HEIGHT 0.035
#define HEAD_SWITCH_HEIGHT 0.02

// Each copy adds its own share, and independent errors add as squares.
static double fault_scale(const Television *television) {
    return 2 * television->noise * (television->tape == TAPE_NONE ? 1 : sqrt(television->generations));
}

bool faults_any(const Television *television) {
    const Faults *f = &television->faults;
    return television->noise * (f->snow + f->luma + f->chroma + f->phase + f->head_switch + f->tracking + f->edge_wave +
                                f->dropouts + f->chroma_loss) >
           0;
}

// Each stretch of time has one burst, which fills more of it the stronger the fault is. The first begins at once, so
// that a still shows the faults that were asked for.
static bool is_in_burst(const SignalContext *context, double strength) {
    double stretch = floor(context->seconds / BURST_PERIOD_SECONDS);
    Random random = random_stream(random_key(context->seed, KEY_BURST), (uint64_t)(int64_t)stretch);
    double length = pow(lerp(LEAST_BURST_SHARE, 1, fmin(strength, 1)), random_range(&random, 0.7, 1.6));
    double start = stretch == 0 ? 0 : (1 - length) * random_unit(&random);
    double age = context->seconds / BURST_PERIOD_SECONDS - stretch - start;
    return age >= 0 && age < length;
}

Faults faults_of_frame(const Television *television, const SignalContext *context) {
    Faults faults = television->faults;
    double *const bursting[] = {&faults.dropouts, &faults.tracking, &faults.chroma_loss};
    for (int i = 0; i < COUNT_OF(bursting); i++)
        if (!is_in_burst(context, *bursting[i] * fault_scale(television)))
            *bursting[i] *= 1 - faults.bursts;
    return faults;
}

static uint64_t frame_seed(const SignalContext *context, int key) {
    return random_key(random_key(context->seed, (uint64_t)key), (uint64_t)context->frame);
}

// How deep in the tracking band a line is, 0..1. The band drifts about the lower part of the picture.
static double tracking_depth(const Television *television, const SignalContext *context, double height) {
    double strength = television->faults.tracking * fault_scale(television);
    if (strength == 0)
        return 0;
    double middle = 0.84 + 0.1 * wander(random_key(context->seed, KEY_TRACKING), context->frame / 70.0);
    return fmin(2 * strength, 1) * smoothstep(1 - fabs(height - middle) / (TRACKING_HALF_HEIGHT * (0.5 + strength)));
}

// Adds `expected` streaks on average.
static void add_streaks(LineFaults *faults, Random *random, double expected, double longest, double level) {
    for (int count = (int)(expected + random_unit(random)); count > 0 && faults->streak_count < MOST_STREAKS; count--) {
        LumaFlash *streak = &faults->streaks[faults->streak_count++];
        streak->start = (float)random_unit(random);
        streak->length = (float)(longest * pow(0.1, random_unit(random)));
        streak->level = (float)(level * random_range(random, 0.4, 1));
    }
}

void faults_of_line(LineFaults *faults, const Television *television, const SignalContext *context, int line,
                    int lines) {
    const Faults *given = &television->faults;
    Random random = random_stream(frame_seed(context, KEY_LINE), (uint64_t)line);
    double scale = fault_scale(television), height = (line + 0.5) / lines,
           band = tracking_depth(television, context, height);
    faults->noise_seed = (uint32_t)random_bits(&random) | 1;
    faults->luma_noise = (float)(60 * given->luma * scale + 50 * band);
    faults->chroma_noise = (float)(90 * given->chroma * scale);
    faults->hue_error =
        (float)(40 * given->phase * scale *
                (random_range(&random, -0.7, 0.7) + 0.5 * wander(frame_seed(context, KEY_HUE), height * 30)));
    Random loss = random_stream(frame_seed(context, KEY_LOSS), (uint64_t)(line / 3));
    faults->chroma_gain = random_unit(&loss) < 0.1 * given->chroma_loss * scale ? 0 : (float)(1 - 0.8 * band);
    faults->streak_count = 0;
    add_streaks(faults, &random, 0.06 * given->dropouts * scale, 0.15, 260);
    add_streaks(faults, &random, 5 * band * band, 0.06, 240);
    add_streaks(faults, &random, 4 * given->snow * given->snow * scale, 0.012, 220);
}

// As a share of the width.
static double slip_of_line(const Television *television, const SignalContext *context, int line, int lines) {
    const Faults *given = &television->faults;
    Random random = random_stream(frame_seed(context, KEY_WAVE), (uint64_t)line);
    uint64_t seed = random_key(context->seed, KEY_WAVE);
    double scale = fault_scale(television), height = (line + 0.5) / lines, time = context->frame;
    double wave = wander(seed, height * 9 + time * 0.23) + 0.5 * wander(~seed, height * 47 - time * 1.7) +
                  random_range(&random, -0.3, 0.3);
    double slip = 0.004 * given->edge_wave * scale * wave;
    slip += 0.025 * tracking_depth(television, context, height) * random_range(&random, -0.2, 1);
    double past_switch = (height - 1) / HEAD_SWITCH_HEIGHT + 1;
    if (past_switch > 0)
        slip += 0.06 * given->head_switch * scale * (1 + 0.3 * wander(frame_seed(context, KEY_HEAD), 0)) *
                (exp(-1.5 * past_switch) + random_range(&random, -0.1, 0.1));
    return slip;
}

void faults_slip_lines(Frame *frame, const Television *television, const SignalContext *context) {
    const Faults *given = &television->faults;
    if (television->noise * (given->edge_wave + given->tracking + given->head_switch) == 0)
        return;
    for (int y = 0; y < frame->height; y++)
        DISPATCH(faults_slip_row)(frame_row(frame, y), frame->width,
                                  slip_of_line(television, context, y, frame->height) * frame->width);
}
