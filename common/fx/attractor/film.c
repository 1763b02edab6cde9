#include "fx/attractor/film.h"

#include "base/maths.h"

#include <stdlib.h>

// It glides if a frame would fill less than TINY_SHARE both ways. It then looks GLIDE_SHARE of the film each way.
static const double TINY_SHARE = 0.4, GLIDE_SHARE = 0.08;

static Span joined(Span a, Span b) {
    return (Span){fmin(a.low, b.low), fmax(a.high, b.high)};
}

static bool is_tiny(Span span, Span whole) {
    return span.high - span.low < TINY_SHARE * (whole.high - whole.low);
}

// The mean of the unions round each place still holds its span. The ends meet, for the sake of loops.
static void ease_spans(Span *spans, int count) {
    Span unions[FILM_MOST_PLACES];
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

static double place_of(const Film *film, int frame) {
    return (double)frame * (film->places - 1) / max_int(film->count - 1, 1);
}

static void fit_frame(Film *film, int frame, const Family *family, const Survey *survey, const Viewpoint *viewpoint) {
    Framing own = film->whole;
    own.x = own.y = (Span){INFINITY, -INFINITY};
    view_fit(&own, family, survey, viewpoint);
    long place = lround(place_of(film, frame));
    film->spans[0][place] = joined(film->spans[0][place], own.x);
    film->spans[1][place] = joined(film->spans[1][place], own.y);
    own.x = joined(own.x, film->whole.x);
    own.y = joined(own.y, film->whole.y);
    film->whole = own;
}

typedef struct {
    Survey *survey;
    System system;
} LastSurvey;

static bool look_at(Film *film, int frame, bool fits, const Portrait *portrait, const System *system, LastSurvey *last,
                    Error *error) {
    if (!last->survey || !system_is_same(system, &last->system)) {
        free(last->survey);
        last->survey = portrait_survey(portrait, system, error);
        last->system = *system;
    }
    if (!last->survey)
        return false;
    if (fits)
        fit_frame(film, frame, system->family, last->survey, &portrait->viewpoint);
    else
        view_hold(&film->whole, last->survey);
    return true;
}

bool film_plan(Film *film, int count, bool changes, FilmFrame *describe, const void *context, Error *error) {
    int places = min_int(count, FILM_MOST_PLACES), seen = changes ? count : places;
    LastSurvey last = {0};
    *film = (Film){.count = count, .places = places};
    view_begin(&film->whole);
    for (int i = 0; i < places; i++)
        film->spans[0][i] = film->spans[1][i] = film->whole.x;
    bool ok = true;
    for (int i = 0; ok && i < 2 * seen; i++) { // a round to hold, and a round to fit
        Portrait portrait;
        System system;
        const System *other;
        int frame = (int)llround((double)(i % seen) * (count - 1) / max_int(seen - 1, 1));
        describe(context, frame, &portrait, &system, &other);
        ok = look_at(film, frame, i >= seen, &portrait, &system, &last, error) &&
             (!other || look_at(film, frame, i >= seen, &portrait, other, &last, error));
    }
    free(last.survey);
    for (int i = 0; i < places; i++)
        film->glides |= is_tiny(film->spans[0][i], film->whole.x) && is_tiny(film->spans[1][i], film->whole.y);
    ease_spans(film->spans[0], places);
    ease_spans(film->spans[1], places);
    return ok;
}

static Span span_at(const Film *film, int axis, int frame) {
    double place = place_of(film, frame), t = place - floor(place);
    Span from = film->spans[axis][(int)place], to = film->spans[axis][min_int((int)place + 1, film->places - 1)];
    return (Span){lerp(from.low, to.low, t), lerp(from.high, to.high, t)};
}

Framing film_framing(const Film *film, int frame) {
    Framing framing = film->whole;
    if (film->glides) {
        framing.x = span_at(film, 0, frame);
        framing.y = span_at(film, 1, frame);
    }
    return framing;
}
