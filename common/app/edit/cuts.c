#include "app/edit/cuts.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"

// How many seconds a shot lasts where the song is quietest and where it is most intense.
static const double paces[][2] = {[STYLE_CALM] = {7, 2.6}, [STYLE_PUNCHY] = {4.2, 0.95}, [STYLE_WILD] = {2.2, 0.45}};

// A bar whose intensity differs this much from the last one's begins a new part.
static const float NEW_PART = 0.22f;

// The first and the last shot may be this much of their usual length.
static const double SHORTEST_SHARE = 0.45;

// How often a quick shot is held for twice as long, so that the pace breathes.
static const double HELD_CHANCE = 0.2;

// The wild style makes something of a cut at least this often.
static const double WILD_EVERY_SECONDS = 6;

static double time_of(const CutRules *rules, int beat) {
    return beats_time_of(rules->beats, beat) - rules->song_start;
}

static Rhythm rhythm_of(const CutRules *rules, int beat) {
    return beats_rhythm_at(rules->beats,
                           lerp(beats_time_of(rules->beats, beat), beats_time_of(rules->beats, beat + 1), 0.75), 0);
}

static bool begins_bar(const CutRules *rules, int beat) {
    Rhythm rhythm = rhythm_of(rules, beat);
    return wrap_int(rhythm.beat, rhythm.bar_length) == 0;
}

static float change_at(const CutRules *rules, int beat) {
    return begins_bar(rules, beat) ? rhythm_of(rules, beat).intensity - rhythm_of(rules, beat - 1).intensity : 0;
}

static double wanted_seconds(const CutRules *rules, Rhythm rhythm) {
    const double *pace = paces[rules->style];
    return rules->every > 0 ? rules->every * (double)rhythm.period : pace[0] * pow(pace[1] / pace[0], rhythm.intensity);
}

// A beat, half a bar, or one, two or four bars: whichever is nearest to what is wanted.
static int shot_beats(const CutRules *rules, Rhythm rhythm, Random *random) {
    int bar = rhythm.bar_length, lengths[] = {1, bar % 2 ? bar : bar / 2, bar, 2 * bar, 4 * bar}, best = 0;
    double wanted = wanted_seconds(rules, rhythm) / rhythm.period;
    for (int i = 1; i < COUNT_OF(lengths); i++)
        best = fabs(log(lengths[i] / wanted)) < fabs(log(lengths[best] / wanted)) ? i : best;
    return lengths[best + (lengths[best] < bar && random_unit(random) < HELD_CHANCE)];
}

// A short shot ends where its length divides the bar. A long one ends with a bar, and sooner at a new part.
static int next_cut(const CutRules *rules, int beat, Random *random) {
    Rhythm rhythm = rhythm_of(rules, beat);
    if (rules->every > 0)
        return beat + rules->every - (time_of(rules, beat) <= 0 ? wrap_int(rhythm.beat, rules->every) : 0);
    int length = shot_beats(rules, rhythm, random), bar = rhythm.bar_length;
    if (length < bar)
        return beat + length - wrap_int(rhythm.beat, length);
    for (int bars = 0, next = beat + 1;; next++) {
        bars += begins_bar(rules, next);
        if (bars >= length / bar || fabsf(change_at(rules, next)) >= NEW_PART || next - beat >= length + bar)
            return next;
    }
}

static Transition big_transition(const CutRules *rules, bool rises, Random *random) {
    static const Transition rising[] = {TRANSITION_FLASH, TRANSITION_ZOOM, TRANSITION_WHIP, TRANSITION_GLITCH};
    if (rules->style == STYLE_CALM || !rises)
        return rules->style == STYLE_WILD ? TRANSITION_MOSH : TRANSITION_DISSOLVE;
    return rising[random_below(random, rules->style == STYLE_WILD ? 4 : 3)];
}

static bool add_slot(Slots *slots, Slot slot, Error *error) {
    if (slots->count == EDIT_MAX_SHOTS)
        return FAIL(error, "that makes more than %d shots", EDIT_MAX_SHOTS);
    Slot *added = ARRAY_PUSH(slots->items, slots->count, error);
    if (added)
        *added = slot;
    return added;
}

static bool cut_on_beats(Slots *slots, const CutRules *rules, Error *error) {
    Random random = random_stream(rules->seed, 0);
    int beat = beats_index_at(rules->beats, rules->song_start);
    while (time_of(rules, beat + 1) <= 0)
        beat++;
    Slot slot = {0};
    double last_big = 0;
    while (slot.start < rules->seconds) {
        Rhythm rhythm = rhythm_of(rules, beat);
        double shortest = SHORTEST_SHARE * fmin(wanted_seconds(rules, rhythm), 2);
        do
            beat = next_cut(rules, beat, &random);
        while (slot.start == 0 && time_of(rules, beat) < shortest);
        slot.intensity = rhythm_of(rules, beat - 1).intensity;
        slot.end = time_of(rules, beat) > rules->seconds - shortest ? rules->seconds : time_of(rules, beat);
        if (!add_slot(slots, slot, error))
            return false;
        slot = (Slot){slot.end, .transition = rules->transition};
        if (rules->transition != TRANSITION_AUTO)
            continue;
        float change = change_at(rules, beat);
        bool is_due =
            rules->style == STYLE_WILD && begins_bar(rules, beat) && slot.start > last_big + WILD_EVERY_SECONDS;
        bool may_be_big = slots->count == 1 || slots->items[slots->count - 1].transition == TRANSITION_CUT;
        slot.transition = may_be_big && (is_due || fabsf(change) >= NEW_PART)
                              ? big_transition(rules, change > -NEW_PART, &random)
                              : TRANSITION_CUT;
        last_big = slot.transition == TRANSITION_CUT ? last_big : slot.start;
    }
    return true;
}

// Without a beat to cut on, slides dissolve.
static bool cut_evenly(Slots *slots, const CutRules *rules, Error *error) {
    Transition transition = rules->transition == TRANSITION_AUTO ? TRANSITION_DISSOLVE : rules->transition;
    int count = (int)clamp(ceil(rules->seconds / rules->each - 0.25), 1, EDIT_MAX_SHOTS + 1);
    for (int i = 0; i < count; i++) {
        Slot slot = {i * rules->each, i + 1 < count ? (i + 1) * rules->each : rules->seconds, 0.5f,
                     i > 0 ? transition : TRANSITION_CUT};
        if (!add_slot(slots, slot, error))
            return false;
    }
    return true;
}

bool cuts_place(Slots *slots, const CutRules *rules, Error *error) {
    if (!rules->beats)
        return cut_evenly(slots, rules, error);
    if (!rules->beats->is_even)
        return cut_on_beats(slots, rules, error);
    CutRules even = *rules;
    even.each = rules->every > 0 ? rules->every * (time_of(rules, 1) - time_of(rules, 0))
                                 : ceil(sqrt(paces[rules->style][0] * paces[rules->style][1]));
    even.transition = rules->transition == TRANSITION_AUTO ? TRANSITION_CUT : rules->transition;
    return cut_evenly(slots, &even, error);
}
