#include "fx/aquasound/patch/creatures.h"

#include "base/memory.h"
#include "base/random.h"

enum { INVENT_STREAM = 0x1A7E, MOST_TURNS = 7 };

typedef struct {
    double low, high;
} Span;

typedef enum { THROAT, WHISTLE, RING } FormantRange;

// A way of making sound. Along each of the first three spans, a large body is low and slow.
typedef struct {
    FormantRange organ;
    Span pitch, resonance, duration; // Hz, Hz, seconds
    Span octaves;                    // that the tune covers
    Span repeat, gap, scatter;
    double trill, rasp, pulsed; // chances
    bool is_struck;
} Kind;

// clang-format off
static const Kind kinds[] = {
    {THROAT,  {70, 420},     {220, 900},   {1.4, 3.6},   {0.6, 1.8}, {1, 1.7}, {0.2, 0.5},    {0.05, 0.2}, 0.3, 0.3, 0.1},   // moan
    {THROAT,  {450, 1500},   {1200, 3600}, {0.5, 1.4},   {0.5, 1.3}, {1, 3},   {0.08, 0.3},   {0.05, 0.2}, 0.3, 0.3, 0.2},   // scream
    {THROAT,  {70, 280},     {300, 1100},  {0.14, 0.4},  {0.3, 0.9}, {3, 7},   {0.07, 0.3},   {0.05, 0.2}, 0.1, 0.9, 0.2},   // bark
    {THROAT,  {18, 50},      {250, 1200},  {0.15, 0.5},  {0.2, 0.7}, {3, 7},   {0.1, 0.3},    {0.05, 0.2}, 0,   0.2, 0},     // drum
    {THROAT,  {12, 70},      {1500, 6000}, {1.2, 2.6},   {1.5, 3},   {1, 1.6}, {0.1, 0.3},    {0.05, 0.2}, 0,   0,   0},     // creak
    {WHISTLE, {2200, 8000},  {0, 0},       {0.35, 1.1},  {0.5, 1.2}, {1, 4},   {0.05, 0.2},   {0.02, 0.1}, 0.4, 0.1, 0.15},  // whistle
    {WHISTLE, {500, 2200},   {0, 0},       {1.8, 4},     {1, 2.2},   {1, 1.2}, {0.1, 0.3},    {0, 0},      1,   0,   0.1},   // trill
    {WHISTLE, {200, 2400},   {0, 0},       {0.06, 0.2},  {0.6, 1.3}, {5, 14},  {0.02, 0.12},  {0.2, 0.6},  0.1, 0,   0, true}, // blip
    {RING,    {60, 400},     {280, 1500},  {0.4, 1.2},   {0.05, 0.5}, {2, 4},  {0.03, 0.2},   {0.05, 0.3}, 0.3, 1,   0, true}, // boing
};
// clang-format on

typedef struct {
    Patch *patch;
    const Kind *kind;
    Random random;
    double smallness; // 0 to 1
    bool ok;
    Error *error;
} PatchBuilder;

static double within(Span span, double place) {
    return span.low > 0 ? span.low * pow(span.high / span.low, place) : span.high * place;
}

static double draw(PatchBuilder *builder, Span span) {
    return within(span, random_unit(&builder->random));
}

static bool chance(PatchBuilder *builder, double probability) {
    return random_unit(&builder->random) < probability;
}

static void put(PatchBuilder *builder, int section, int key, const ContourPoint *points, int count) {
    builder->patch->has[section] = true;
    builder->ok = builder->ok && contour_set(&builder->patch->controls[section][key], points, count, builder->error);
}

static void put_number(PatchBuilder *builder, int section, int key, double value) {
    put(builder, section, key, &(ContourPoint){0, value, 1}, 1);
}

static void put_drawn(PatchBuilder *builder, int section, int key, double low, double high) {
    put_number(builder, section, key, draw(builder, (Span){low, high}));
}

// A line that turns up and down about `centre`; each swoop eases out of one turn and into the next.
static void put_tune(PatchBuilder *builder, int section, int key, double centre, double octaves, int turns) {
    ContourPoint points[2 * MOST_TURNS];
    double side = chance(builder, 0.65) ? -0.5 : 0.5;
    for (int i = 0; i < turns; i++, side = -side) {
        double slip = i > 0 && i + 1 < turns ? random_range(&builder->random, -0.35, 0.35) : 0;
        double value = centre * exp2(side * octaves * random_range(&builder->random, 0.3, 1));
        ContourPoint *point = &points[2 * i];
        *point = (ContourPoint){round(100 * (i + slip) / (turns - 1)) / 100, value, i ? 0.6 : 1};
        if (i > 0)
            point[-1] = (ContourPoint){(point[-2].time + point->time) / 2, sqrt(point[-2].value * value), 1.8};
    }
    put(builder, section, key, points, 2 * turns - 1);
}

static void invent_voice(PatchBuilder *builder, double pitch) {
    const Kind *kind = builder->kind;
    double duration = within(kind->duration, lerp(1 - builder->smallness, random_unit(&builder->random), 0.5));
    int turns = 2 + random_below(&builder->random, duration < 0.3 ? 2 : MOST_TURNS - 3);
    put_number(builder, VOICE, VOICE_DURATION, duration);
    put_tune(builder, VOICE, VOICE_PITCH, pitch, draw(builder, kind->octaves), turns);
    double attack = kind->is_struck ? 0.02 : draw(builder, (Span){0.04, 0.2});
    double held = kind->is_struck ? 0.45 : draw(builder, (Span){0.6, 1});
    ContourPoint amp[] = {{0, 0, 1}, {attack, 1, 1}, {kind->is_struck ? 0.3 : 0.75, held, 1}, {1, 0, 0.8}};
    put(builder, VOICE, VOICE_AMP, amp, COUNT_OF(amp));
    put_number(builder, VOICE, VOICE_REPEAT, draw(builder, kind->repeat));
    put_number(builder, VOICE, VOICE_GAP, draw(builder, kind->gap));
    put_number(builder, VOICE, VOICE_SCATTER, draw(builder, kind->scatter));
    bool trills = chance(builder, kind->trill);
    put_drawn(builder, VOICE, VOICE_PITCH_LFO, trills ? 0.04 : 0.003, trills ? 0.13 : 0.015);
    put_tune(builder, VOICE, VOICE_LFO_FREQ, within((Span){5, 20}, builder->smallness), 1, 2);
    put_drawn(builder, VOICE, VOICE_JITTER, 0.001, kind->organ == THROAT ? 0.03 : 0.004);
    if (chance(builder, kind->pulsed))
        put_tune(builder, VOICE, VOICE_CLICKS, draw(builder, (Span){14, 50}), 1.5, 2);
    put_drawn(builder, VOICE, VOICE_WATER, 0.1, duration > 1 ? 0.5 : 0.25);
}

static void invent_formant(PatchBuilder *builder, int formant, double pitch, double resonance) {
    const Kind *kind = builder->kind;
    put_number(builder, formant, FORMANT_AMP, pow(draw(builder, (Span){0.2, 0.55}), formant - 1));
    if (kind->organ == WHISTLE) {
        put_number(builder, formant, FORMANT_HARMONIC, formant);
        put_number(builder, formant, FORMANT_WIDTH, pitch / 8);
    } else {
        bool rings = kind->organ == RING;
        put_number(builder, formant, FORMANT_TONAL, !rings);
        put_tune(builder, formant, FORMANT_FREQ, resonance, rings ? draw(builder, kind->octaves) : 0.8, 3 - rings);
        put_number(builder, formant, FORMANT_WIDTH,
                   rings ? pitch / 2 : fmax(1.3 * pitch, resonance * draw(builder, (Span){0.2, 0.5})));
        put_drawn(builder, formant, FORMANT_SKIRT, 0, 3);
    }
    if (chance(builder, kind->rasp)) {
        put_tune(builder, formant, FORMANT_FM, draw(builder, (Span){0.2, 1}), 3, 2);
        if (kind->organ == RING)
            put_drawn(builder, formant, FORMANT_FM_RATIO, 1.2, 3.5);
        else
            put_drawn(builder, formant, FORMANT_NOISE, 0.03, 0.3);
    }
}

bool creature_invent(uint64_t seed, Patch *patch, Error *error) {
    PatchBuilder builder = {patch, .random = random_stream(seed, INVENT_STREAM), .error = error};
    builder.ok = patch_reset(patch, error);
    builder.kind = &kinds[random_below(&builder.random, COUNT_OF(kinds))];
    builder.smallness = random_unit(&builder.random);
    double pitch = within(builder.kind->pitch, builder.smallness);
    double resonance = within(builder.kind->resonance, builder.smallness);
    invent_voice(&builder, pitch);
    int formants = 2 + chance(&builder, 0.35);
    for (int formant = 1; formant <= formants; formant++) {
        invent_formant(&builder, formant, pitch, resonance);
        resonance *= draw(&builder, (Span){1.6, 2.4});
    }
    if (builder.ok)
        patch_tidy(patch);
    return builder.ok;
}
