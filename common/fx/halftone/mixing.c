#include "fx/halftone/mixing.h"

#include "base/maths.h"

#include <string.h>

enum { MOST_ROUNDS = 12, SWEEPS = 10, MOST_HALVINGS = 4 };

// A picture reads by its lightness, so where the inks lack a colour, that is kept first.
static const float AXIS_WEIGHTS[3] = {1, 0.6f, 0.6f};

// Keeps the cube root's slope finite at black.
static const float FLARE = 0.004f;

// More than three inks can make a colour in many ways. This price on each cover's square picks one that varies
// smoothly.
static const float INK_PRICE = 2e-4f;

static const float SETTLED = 5e-4f; // a change of cover

// Oklab's two matrices.
static const float TO_CONES[3][3] = {
    {0.4122215f, 0.5363325f, 0.0514460f}, {0.2119035f, 0.6806995f, 0.1073970f}, {0.0883025f, 0.2817188f, 0.6299787f}};
static const float TO_AXES[3][3] = {{0.2104543f, 0.7936178f, -0.0040720f},
                                    {1.9779985f, -2.4285922f, 0.4505937f},
                                    {0.0259040f, 0.7827718f, -0.8086758f}};

static float dot(const float a[3], const float b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void to_linear(Color color, float linear[3]) {
    const uint8_t levels[3] = {color.r, color.g, color.b};
    for (int c = 0; c < 3; c++)
        linear[c] = color_to_linear((float)levels[c] / 255);
}

// The colour of all inks but the one called `except`.
static void mix(const InkModel *model, const float *covers, int except, float color[3]) {
    memcpy(color, model->paper, sizeof model->paper);
    for (int i = 0; i < model->count; i++)
        for (int c = 0; c < 3 && i != except; c++)
            color[c] *= 1 - covers[i] * model->absorption[i][c];
}

InkModel ink_model(const InkSet *set, Color paper) {
    InkModel model = {set->count};
    to_linear(paper, model.paper);
    for (int i = 0; i < set->count; i++) {
        to_linear(set->inks[i].color, model.absorption[i]);
        for (int c = 0; c < 3; c++)
            model.absorption[i][c] = 1 - model.absorption[i][c];
    }
    mix(&model, (const float[MOST_INKS]){1, 1, 1, 1, 1, 1}, -1, model.darkest);
    return model;
}

void ink_model_fit(const InkModel *model, const float color[3], float aim[3]) {
    for (int c = 0; c < 3; c++)
        aim[c] = model->darkest[c] + (model->paper[c] - model->darkest[c]) * color[c];
}

typedef struct {
    float roots[3]; // of the cones' responses
    float axes[3];
} Appearance;

static Appearance appearance(const float color[3]) {
    Appearance seen;
    for (int c = 0; c < 3; c++)
        seen.roots[c] = cbrtf(dot(TO_CONES[c], color) + FLARE);
    for (int c = 0; c < 3; c++)
        seen.axes[c] = AXIS_WEIGHTS[c] * dot(TO_AXES[c], seen.roots);
    return seen;
}

typedef struct {
    float covers[MOST_INKS];
    Appearance seen;
    float miss[3], cost;
} Trial;

static float price(const InkModel *model) {
    return model->count > 3 ? INK_PRICE : 0;
}

static void judge(const InkModel *model, const Appearance *aim, Trial *trial) {
    float color[3];
    mix(model, trial->covers, -1, color);
    trial->seen = appearance(color);
    for (int c = 0; c < 3; c++)
        trial->miss[c] = trial->seen.axes[c] - aim->axes[c];
    trial->cost = dot(trial->miss, trial->miss);
    for (int i = 0; i < model->count; i++)
        trial->cost += price(model) * trial->covers[i] * trial->covers[i];
}

static void slope_of_ink(const InkModel *model, const Trial *trial, int ink, float slope[3]) {
    float color[3], roots[3];
    mix(model, trial->covers, ink, color);
    for (int c = 0; c < 3; c++)
        color[c] *= -model->absorption[ink][c];
    for (int c = 0; c < 3; c++)
        roots[c] = dot(TO_CONES[c], color) / (3 * trial->seen.roots[c] * trial->seen.roots[c]);
    for (int c = 0; c < 3; c++)
        slope[c] = AXIS_WEIGHTS[c] * dot(TO_AXES[c], roots);
}

// A Gauss-Newton step that keeps covers within 0..1, found one ink at a time.
static Trial step_from(const InkModel *model, Trial trial) {
    float slopes[MOST_INKS][3], gains[MOST_INKS];
    for (int i = 0; i < model->count; i++) {
        slope_of_ink(model, &trial, i, slopes[i]);
        gains[i] = 1 / (dot(slopes[i], slopes[i]) + price(model) + 1e-9f);
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (int i = 0; i < model->count; i++) {
            float was = trial.covers[i];
            trial.covers[i] = clampf(was - (dot(slopes[i], trial.miss) + price(model) * was) * gains[i], 0, 1);
            for (int c = 0; c < 3; c++)
                trial.miss[c] += slopes[i][c] * (trial.covers[i] - was);
        }
    }
    return trial;
}

float ink_model_solve(const InkModel *model, const float aim[3], float covers[MOST_INKS]) {
    Appearance wanted = appearance(aim);
    Trial best;
    memcpy(best.covers, covers, sizeof best.covers);
    judge(model, &wanted, &best);
    float change = 1;
    for (int round = 0; round < MOST_ROUNDS && change > SETTLED; round++) {
        Trial trial = step_from(model, best);
        judge(model, &wanted, &trial);
        for (int halving = 0; halving < MOST_HALVINGS && trial.cost > best.cost; halving++) {
            for (int i = 0; i < model->count; i++)
                trial.covers[i] = (trial.covers[i] + best.covers[i]) / 2;
            judge(model, &wanted, &trial);
        }
        if (trial.cost > best.cost)
            break;
        change = 0;
        for (int i = 0; i < model->count; i++)
            change = fmaxf(change, fabsf(trial.covers[i] - best.covers[i]));
        best = trial;
    }
    memcpy(covers, best.covers, sizeof best.covers);
    return dot(best.miss, best.miss);
}
