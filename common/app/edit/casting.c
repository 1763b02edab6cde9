#include "app/edit/casting.h"

#include "base/log.h"
#include "base/random.h"

#include <stdio.h>
#include <string.h>

// A piece begins this long after a sample, which is a key frame: a seek then lands on that, and decodes little in vain.
static const double AFTER_SAMPLE = 0.55;

// A clip that is too short is slowed, but not by more than this while there is a choice; or if it would go unused,
// this.
static const double SLOWEST = 0.5, SLOWEST_UNUSED = 0.2;

// Footage is scarce if there is less than this many times what is needed. It is then used up in order, with no gaps.
static const double PLENTY = 2.5;

// What counts beside a sample's rating, which is about 1.
static const double MOTION_WEIGHT = 0.2, MATCH_WEIGHT = 0.9, CHANCE_WEIGHT = 0.3, USE_COST = 0.25, AGAIN_COST = 10;
static const double LATENESS_COST = 0.1; // for each second after the sample, which says less of it and must be decoded
static const float LIVELY_MOTION = 45;   // levels a second

// A photo zooms by this much a second, and a little more, within a limit.
static const double ZOOM_RATE = 0.035, LEAST_ZOOM = 0.04, MOST_ZOOM = 0.25;

typedef struct {
    Sources *sources;
    const CastingRules *rules;
    bool is_scarce, minds_blank;
    int last; // the source of the shot before, or -1
    uint64_t shot_seed;
    float intensity;
    double length; // that is wanted
} Casting;

typedef struct {
    int source; // -1 for none
    double start, length;
    double score;
} Piece;

static const Piece NO_PIECE = {-1, .score = -INFINITY};

static const FootageSample *sample_at(const Footage *footage, double time) {
    const FootageSample *sample = footage->samples;
    while (sample + 1 < footage->samples + footage->sample_count && sample[1].time <= time)
        sample++;
    return sample;
}

static double score_of(const Casting *casting, int source, double start) {
    const Footage *footage = &casting->sources->items[source];
    const FootageSample *sample = sample_at(footage, start + fmin(casting->length / 2, AFTER_SAMPLE));
    double lively = sample->motion / (sample->motion + LIVELY_MOTION);
    Random random = random_stream(random_key(casting->shot_seed, (uint64_t)source), (uint64_t)(start * 1000));
    return sample->rating + MOTION_WEIGHT * lively + MATCH_WEIGHT * (2 * casting->intensity - 1) * lively +
           CHANCE_WEIGHT * random_unit(&random) - LATENESS_COST * fmin(fmax(start - sample->time - AFTER_SAMPLE, 0), 4);
}

// `least` is the share of the wanted length that will do.
static void consider(const Casting *casting, int source, double start, double least, Piece *best) {
    start = start > 0 ? ceil(start * 1000 - 1e-6) / 1000 : 0;
    double length = fmin(footage_room(&casting->sources->items[source], start) + 2e-3, casting->length);
    if (length < fmax(least * casting->length, 0.01))
        return;
    double score = score_of(casting, source, start) - 4 * (1 - length / casting->length);
    if (score > best->score)
        *best = (Piece){source, start, length, score};
}

static Piece best_piece_of(const Casting *casting, int source, double least) {
    const Footage *footage = &casting->sources->items[source];
    Piece best = NO_PIECE;
    if (footage->is_photo) {
        bool is_fit = footage->span_count == 0 && (footage->samples->rating > 0 || !casting->minds_blank);
        return is_fit ? (Piece){source, 0, casting->length, score_of(casting, source, 0)} : best;
    }
    consider(casting, source, 0, least, &best);
    for (int i = 0; i < footage->span_count; i++)
        consider(casting, source, footage->spans[i].to, least, &best);
    for (int i = 0; !casting->is_scarce && i < footage->sample_count; i++)
        consider(casting, source, footage->samples[i].time + AFTER_SAMPLE, least, &best);
    return best;
}

static Piece best_piece(const Casting *casting, bool is_unused, double least) {
    const Sources *sources = casting->sources;
    Piece best = NO_PIECE;
    for (int step = 1; step <= sources->count; step++) {
        int source = (casting->last + step) % sources->count, uses = sources->items[source].uses;
        Piece piece = is_unused && uses > 0 ? NO_PIECE : best_piece_of(casting, source, least);
        if (piece.source >= 0 && casting->rules->order != ORDER_SHUFFLE)
            return piece;
        piece.score -= USE_COST * uses + (source == casting->last ? AGAIN_COST : 0);
        best = piece.score > best.score ? piece : best;
    }
    return best;
}

// Keeps the spans that are bad, or if blank frames are no longer minded, none.
static void forget_spans(Casting *casting, bool keeps_bad) {
    for (Footage *footage = casting->sources->items; footage < casting->sources->items + casting->sources->count;
         footage++) {
        int kept = 0;
        for (int i = 0; keeps_bad && i < footage->span_count; i++)
            if (!footage->spans[i].is_shown)
                footage->spans[kept++] = footage->spans[i];
        footage->span_count = kept;
    }
}

// First a source that has not been used, then fresh footage, and only then what has been shown.
static Piece propose(Casting *casting) {
    Piece piece = best_piece(casting, true, casting->rules->shows_each_once ? 0 : SLOWEST);
    if (piece.source < 0 && casting->rules->shows_each_once && casting->last >= 0)
        return piece;
    if (piece.source < 0)
        piece = best_piece(casting, true, SLOWEST_UNUSED);
    if (piece.source < 0)
        piece = best_piece(casting, false, 1);
    if (piece.source < 0)
        piece = best_piece(casting, false, SLOWEST);
    if (piece.source >= 0)
        return piece;
    forget_spans(casting, true);
    piece = best_piece(casting, false, SLOWEST);
    if (piece.source < 0)
        piece = best_piece(casting, false, 0);
    if (piece.source >= 0 || !casting->minds_blank)
        return piece;
    log_note("warning: all of the footage is black or flat, and is used as it is");
    casting->minds_blank = false;
    forget_spans(casting, false);
    return best_piece(casting, false, 0);
}

// Each piece that turns out to be bad leaves a span, so it is not proposed again.
static bool choose(Casting *casting, Piece *piece, Error *error) {
    for (;;) {
        *piece = propose(casting);
        if (piece->source < 0)
            return true;
        Footage *footage = &casting->sources->items[piece->source];
        double end = piece->start + piece->length;
        if (!footage->is_photo &&
            !footage_check(footage, casting->sources->reading, piece->start, end, casting->minds_blank, error))
            return false;
        if (!footage->is_photo && footage_room(footage, piece->start) + 3e-3 < piece->length)
            continue;
        footage->uses++;
        casting->last = piece->source;
        return footage_add_span(footage, (FootageSpan){piece->start, end, true}, error);
    }
}

static bool give_drift(Shot *shot, uint64_t seed, Error *error) {
    Random random = random_stream(seed, 0);
    double zoom = 1 + fmin(LEAST_ZOOM + ZOOM_RATE * shot->duration, MOST_ZOOM);
    char text[32];
    snprintf(text, sizeof text, random_unit(&random) < 0.65 ? "1..%.3f" : "%.3f..1", zoom);
    shot->zoom = strdup(text);
    return shot->zoom || FAIL(error, "out of memory");
}

static bool is_scarce(const Sources *sources, const Slots *slots) {
    double needed = slots->items[slots->count - 1].end, have = 0;
    for (int i = 0; i < sources->count; i++)
        have += sources->items[i].is_photo ? needed / slots->count : sources->items[i].seconds;
    return have < PLENTY * needed;
}

static void tell_unusable(const Sources *sources) {
    for (const Footage *footage = sources->items; footage < sources->items + sources->count; footage++) {
        bool is_blank = footage->uses == 0;
        for (int i = 0; i < footage->sample_count; i++)
            is_blank &= footage->samples[i].rating == 0;
        if (is_blank)
            log_note("%s: it is black or flat, and is left out", footage->path);
    }
}

bool casting_fill(Edit *edit, Sources *sources, const Slots *slots, const CastingRules *rules, Error *error) {
    Casting casting = {sources, rules, !rules->shows_each_once && is_scarce(sources, slots), true, -1};
    double rate = (double)rules->rate.numerator / rules->rate.denominator;
    for (const Slot *slot = slots->items, *end = slot + slots->count; slot < end; slot++) {
        log_progress((double)(slot - slots->items), slots->count, "shots");
        double duration = (round(slot->end * rate) - round(slot->start * rate)) / rate;
        if (duration == 0 && (edit->count > 0 || slot + 1 < end))
            continue;
        bool runs_on = slot + 1 < end && slot[1].transition == TRANSITION_DISSOLVE;
        double tail = runs_on ? edit_dissolve_seconds(slot[1].end - slot[1].start) : 0;
        Piece piece;
        duration = fmax(duration, 1 / rate);
        casting.length = duration + tail;
        casting.intensity = slot->intensity;
        casting.shot_seed = random_key(rules->seed, (uint64_t)edit->count + 1);
        if (!choose(&casting, &piece, error))
            return false;
        if (piece.source < 0)
            break;
        const Footage *footage = &sources->items[piece.source];
        Shot *shot = edit_add_shot(edit, footage->path, error);
        if (!shot)
            return false;
        *shot = (Shot){shot->file, piece.start, duration, 1, slot->transition};
        if (piece.length < casting.length && rules->shows_each_once)
            shot->duration = clamp(round(piece.length * rate), 1, duration * rate) / rate;
        else if (piece.length < casting.length)
            shot->speed = fmax(floor(piece.length / casting.length * 100) / 100, 0.01);
        if (footage->is_photo && !give_drift(shot, casting.shot_seed, error))
            return false;
    }
    log_progress_end();
    tell_unusable(sources);
    return edit->count > 0 || FAIL(error, "none of the footage can be used");
}
