#include "fx/attractor/animation/framing.h"

#include "base/maths.h"

#include <stdlib.h>

// It glides if a frame would fill less than TINY_SHARE both ways. It then looks GLIDE_SHARE of the frames each way.
static const double TINY_SHARE = 0.4, GLIDE_SHARE = 0.08;

static Span joined(Span a, Span b) {
    return (Span){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static bool is_tiny(Span span, Span whole) {
    return span.high - span.low < TINY_SHARE * (whole.high - whole.low);
}

// The mean of the unions round each place still holds its span. The ends meet, for the sake of loops.
static void ease_spans(Span *spans, int count) {
    Span unions[FRAMING_MOST_PLACES];
    int reach = (int)ceil(count * GLIDE_SHARE);
    for (int i = 0; i < count; i++) {
        unions[i] = spans[i];
        for (int k = -reach; k <= reach; k++)
            unions[i] = joined(unions[i], spans[wrap_int(i + k, count)]);
    }
    for (int i = 0; i < count; i++) {
        Span sum = {0};
        for (int k = -reach; k <= reach; k++) {
            sum.low += unions[wrap_int(i + k, count)].low;
            sum.high += unions[wrap_int(i + k, count)].high;
        }
        spans[i] = (Span){sum.low / (2 * reach + 1), sum.high / (2 * reach + 1)};
    }
}

static double place_of(const FramingPlan *framings, int frame) {
    return (double)frame * (framings->places - 1) / max_int(framings->count - 1, 1);
}

static void fit_frame(FramingPlan *framings, int frame, const Family *family, const OrbitAnalysis *analysis,
                      const Viewpoint *viewpoint) {
    Framing own = framings->whole;
    own.x = own.y = (Span){INFINITY, -INFINITY};
    view_fit(&own, family, analysis, viewpoint);
    long place = lround(place_of(framings, frame));
    framings->spans[0][place] = joined(framings->spans[0][place], own.x);
    framings->spans[1][place] = joined(framings->spans[1][place], own.y);
    own.x = joined(own.x, framings->whole.x);
    own.y = joined(own.y, framings->whole.y);
    framings->whole = own;
}

typedef struct {
    OrbitAnalysis *analysis;
    System system;
} LastAnalysis;

static bool look_at(FramingPlan *framings, int frame, bool fits, const AttractorPicture *picture, const System *system,
                    LastAnalysis *last, Error *error) {
    if (!last->analysis || !system_is_same(system, &last->system)) {
        free(last->analysis);
        last->analysis = picture_analysis(picture, system, error);
        last->system = *system;
    }
    if (!last->analysis)
        return false;
    if (fits)
        fit_frame(framings, frame, system->family, last->analysis, &picture->viewpoint);
    else
        view_hold(&framings->whole, last->analysis);
    return true;
}

bool framing_plan(FramingPlan *framings, int count, bool changes, FrameDescriber *describe, const void *context,
                  Error *error) {
    int places = min_int(count, FRAMING_MOST_PLACES), seen = changes ? count : places;
    LastAnalysis last = {0};
    *framings = (FramingPlan){.count = count, .places = places};
    view_begin(&framings->whole);
    for (int i = 0; i < places; i++)
        framings->spans[0][i] = framings->spans[1][i] = framings->whole.x;
    bool ok = true;
    for (int i = 0; ok && i < 2 * seen; i++) { // a round to hold, and a round to fit
        AttractorPicture picture;
        System system;
        const System *other;
        int frame = (int)llround((double)(i % seen) * (count - 1) / max_int(seen - 1, 1));
        describe(context, frame, &picture, &system, &other);
        ok = look_at(framings, frame, i >= seen, &picture, &system, &last, error) &&
             (!other || look_at(framings, frame, i >= seen, &picture, other, &last, error));
    }
    free(last.analysis);
    for (int i = 0; i < places; i++)
        framings->glides |=
            is_tiny(framings->spans[0][i], framings->whole.x) && is_tiny(framings->spans[1][i], framings->whole.y);
    ease_spans(framings->spans[0], places);
    ease_spans(framings->spans[1], places);
    return ok;
}

static Span span_at(const FramingPlan *framings, int axis, int frame) {
    double place = place_of(framings, frame), t = place - floor(place);
    Span from = framings->spans[axis][(int)place],
         to = framings->spans[axis][min_int((int)place + 1, framings->places - 1)];
    return (Span){lerp(from.low, to.low, t), lerp(from.high, to.high, t)};
}

Framing framing_at(const FramingPlan *framings, int frame) {
    Framing framing = framings->whole;
    if (framings->glides) {
        framing.x = span_at(framings, 0, frame);
        framing.y = span_at(framings, 1, frame);
    }
    return framing;
}
