#include "fx/aquasound/synth/call.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/aquasound/synth/grain_kernel.h"

#include <string.h>

enum {
    MAX_OVERLAP = 16,    // periods that a grain may last, which bounds the work
    MAX_GRAINS = 256,    // that outlast a block
    NOISE_OVERLAP = 4,   // grains of noise that sound at once, with skirt 0
    JITTER_HZ = 90,      // the fastest that jitter changes
    FADING_HZ = 24000,   // a formant that is pushed above this fades,
    SILENT_HZ = 26000,   // and is gone by this
    MAX_SWING_HZ = 40000 // how far FM may spread a formant
};
#define EDGE_SECONDS 0.004 // the fade at each end
#define REACH_WIDTHS 4.5   // from a formant's centre to -60 dB, at any skirt
#define REACH_CLICKS 20.0  // the same, in click rates

typedef double Knots[BLOCK_KNOTS];

typedef struct {
    int count;
    Grain grains[MAX_GRAINS];
} Ringing;

// What launches grains: the voice's pitch, or a formant's own pulse rate.
typedef struct {
    Knots rate; // turns a sample
    double phase;
    int mark_count;
    double marks[GRAIN_BLOCK_LENGTH]; // where in the block each period starts
} Pulses;

typedef struct {
    const Contour *controls;
    Pulses *pulses; // the voice's, or `own_pulses`
    Pulses own_pulses;
    double harmonic;
    bool is_tonal, has_noise, has_fm;
    double carrier_phase, fm_phase, next_noise;
    Random random;
    Ringing voiced, noisy;
} Operator;

// A formant's controls over one block.
typedef struct {
    Knots freq, width, skirt, amp;
} Shape;

typedef struct {
    const Contour *controls;
    const Call *call;
    size_t done;
    double edge, lead; // samples
    double lfo_phase, click_phase;
    double jitter_phase, jitter_from, jitter_to;
    Random random;

    Knots lfo, level;
    Pulses pitch;

    int operator_count;
    Operator operators[PATCH_FORMANTS];
} CallState;

#define EACH_KNOT(i) for (int i = 0; i < BLOCK_KNOTS; i++) // NOLINT(bugprone-macro-parentheses)

static bool is_zero(const Contour *contour) {
    return contour->count == 1 && contour->points[0].value == 0;
}

static void follow_ahead(const CallState *synth, const Contour *contour, double lead, Knots out) {
    double length = (double)synth->call->length;
    contour_sample(contour, ((double)synth->done + lead) / length, TICK_SAMPLES / length, BLOCK_KNOTS, out);
}

static void follow(const CallState *synth, const Contour *contour, Knots out) {
    follow_ahead(synth, contour, 0, out);
}

// Moves a control by shares of itself.
static void wobble(const CallState *synth, const Contour *depth, Knots values) {
    Knots shares;
    if (is_zero(depth))
        return;
    follow(synth, depth, shares);
    EACH_KNOT(i)
    values[i] *= 1 + shares[i] * synth->lfo[i];
}

// From Hz to turns a sample, transposed and within the key's range.
static void tune(const CallState *synth, double lowest, double highest, Knots values) {
    double transpose = synth->call->transpose, period = 1.0 / synth->call->rate;
    EACH_KNOT(i)
    values[i] = clamp(values[i] * transpose, lowest, highest) * period;
}

static double between(const Knots knots, double sample) {
    int tick = min_int((int)sample / TICK_SAMPLES, BLOCK_TICKS - 1);
    return lerp(knots[tick], knots[tick + 1], sample / TICK_SAMPLES - tick);
}

static void run_lfo(CallState *synth) {
    Knots freq;
    follow(synth, &synth->controls[VOICE_LFO_FREQ], freq);
    follow(synth, &synth->controls[VOICE_LFO_WEIGHT], synth->lfo);
    double half_tick = TICK_SAMPLES / 2.0 / synth->call->rate;
    EACH_KNOT(i) {
        synth->lfo[i] *= sinf((float)(TAU * synth->lfo_phase));
        if (i < BLOCK_TICKS)
            synth->lfo_phase += (freq[i] + freq[i + 1]) * half_tick;
    }
    synth->lfo_phase -= floor(synth->lfo_phase);
}

// The pitch glides to a new random offset each period, or JITTER_HZ times a second.
static void add_jitter(CallState *synth) {
    Knots depth;
    follow(synth, &synth->controls[VOICE_JITTER], depth);
    EACH_KNOT(i) {
        double offset = lerp(synth->jitter_from, synth->jitter_to, smoothstep(synth->jitter_phase));
        if (i < BLOCK_TICKS)
            synth->jitter_phase += clamp(synth->pitch.rate[i], 0, JITTER_HZ) * TICK_SAMPLES / synth->call->rate;
        synth->pitch.rate[i] *= 1 + depth[i] * offset;
        if (synth->jitter_phase >= 1) {
            synth->jitter_phase -= 1;
            synth->jitter_from = synth->jitter_to;
            synth->jitter_to = random_range(&synth->random, -1, 1);
        }
    }
}

// Within a tick the phase is a parabola, which is solved for each whole turn.
static void mark_periods(const CallState *synth, Pulses *pulses) {
    // A period starts just as the fade ends, so that a slow train keeps its first click.
    if (synth->done == 0)
        pulses->phase = pulses->rate[0] > 0 ? 1 - fmod(pulses->rate[0] * synth->edge, 1) : 0;
    pulses->mark_count = 0;
    for (int tick = 0; tick < BLOCK_TICKS; tick++) {
        double first = pulses->rate[tick], slope = (pulses->rate[tick + 1] - first) / TICK_SAMPLES;
        double end = pulses->phase + (first + pulses->rate[tick + 1]) * TICK_SAMPLES / 2;
        for (int turn = 1; turn <= end; turn++) {
            double left = turn - pulses->phase;
            pulses->marks[pulses->mark_count++] =
                tick * TICK_SAMPLES + 2 * left / (first + sqrt(fmax(first * first + 2 * slope * left, 0)));
        }
        pulses->phase = end - (int)end;
    }
}

static void follow_voice(CallState *synth) {
    const PatchKey *key = &patch_voice_keys[VOICE_PITCH];
    run_lfo(synth);
    follow_ahead(synth, &synth->controls[VOICE_PITCH], synth->lead, synth->pitch.rate);
    wobble(synth, &synth->controls[VOICE_PITCH_LFO], synth->pitch.rate);
    if (!is_zero(&synth->controls[VOICE_JITTER]))
        add_jitter(synth);
    tune(synth, key->min, key->max, synth->pitch.rate);
    mark_periods(synth, &synth->pitch);

    follow(synth, &synth->controls[VOICE_AMP], synth->level);
    double last_tick = (double)(synth->call->length - synth->call->length % TICK_SAMPLES);
    EACH_KNOT(i) {
        double at = (double)synth->done + i * TICK_SAMPLES, inside = at < last_tick - at ? at : last_tick - at;
        synth->level[i] *= synth->call->level * (inside < synth->edge ? smoothstep(inside / synth->edge) : 1);
    }
}

static void follow_formant(const CallState *synth, const Operator *op, Shape *shape) {
    const PatchKey *keys = patch_formant_keys;
    double rate = synth->call->rate;
    follow(synth, &op->controls[FORMANT_FREQ], shape->freq);
    for (int i = 0; op->harmonic > 0 && i < BLOCK_KNOTS; i++)
        shape->freq[i] = op->harmonic * synth->pitch.rate[i] * rate / synth->call->transpose;
    wobble(synth, &op->controls[FORMANT_FREQ_LFO], shape->freq);
    tune(synth, 0, SILENT_HZ, shape->freq);

    follow(synth, &op->controls[FORMANT_WIDTH], shape->width);
    wobble(synth, &op->controls[FORMANT_WIDTH_LFO], shape->width);
    tune(synth, keys[FORMANT_WIDTH].min, keys[FORMANT_WIDTH].max, shape->width);

    Knots steps;
    follow(synth, &op->controls[FORMANT_SKIRT], shape->skirt);
    follow(synth, &op->controls[FORMANT_SKIRT_LFO], steps);
    follow(synth, &op->controls[FORMANT_AMP], shape->amp);
    wobble(synth, &op->controls[FORMANT_AMP_LFO], shape->amp);
    EACH_KNOT(i) {
        shape->skirt[i] += steps[i] * synth->lfo[i];
        shape->amp[i] *=
            synth->level[i] * clamp((SILENT_HZ - shape->freq[i] * rate) * (1.0 / (SILENT_HZ - FADING_HZ)), 0, 1);
    }
}

static Grain grain_at(const Operator *op, const Shape *shape, double start) {
    double skirt = clamp(between(shape->skirt, start), 0, patch_formant_keys[FORMANT_SKIRT].max);
    double length = clamp(2 / between(shape->width, start), 0, MAX_OVERLAP / between(op->pulses->rate, start));
    return (Grain){start, length, .power = skirt > 0 ? 2 * exp2f((float)skirt / 2) : 2};
}

static void sound_grain(Ringing *ringing, Grain grain, const float *shift, float *out) {
    DISPATCH(grain_add)(out, &grain, shift);
    grain.start -= GRAIN_BLOCK_LENGTH;
    if (grain.start + grain.length > 0 && ringing->count < MAX_GRAINS)
        ringing->grains[ringing->count++] = grain;
}

static void ring_on(Ringing *ringing, const float *shift, float *out) {
    int count = ringing->count;
    ringing->count = 0;
    for (int i = 0; i < count; i++)
        sound_grain(ringing, ringing->grains[i], shift, out);
}

static void add_fm(const CallState *synth, Operator *op, float *shift) {
    Knots freq, depth;
    float modulator[GRAIN_BLOCK_LENGTH];
    double most = (double)MAX_SWING_HZ / synth->call->rate;
    follow(synth, &op->controls[FORMANT_FM_RATIO], freq);
    follow(synth, &op->controls[FORMANT_FM], depth);
    EACH_KNOT(i) {
        freq[i] = clamp(freq[i] * synth->pitch.rate[i], 0, most);
        depth[i] = clamp(most / freq[i] - 1, 0, depth[i]) / TAU;
    }
    DISPATCH(grain_phases)(modulator, freq, &op->fm_phase);
    DISPATCH(grain_sines)(modulator);
    DISPATCH(grain_mix)(shift, modulator, depth);
}

// Grains at random phases have the formant's spectrum and no pitch. They get about the power of the voiced ones.
static void add_noise(const CallState *synth, Operator *op, Shape *shape, const float *carrier, float *out) {
    float noise[GRAIN_BLOCK_LENGTH] = {0};
    ring_on(&op->noisy, carrier, noise);
    while (op->next_noise < GRAIN_BLOCK_LENGTH) {
        Grain grain = grain_at(op, shape, op->next_noise);
        double overlap = grain.length * between(op->pulses->rate, grain.start), density = sqrtf(grain.power / 2);
        grain.phase = random_unit(&op->random);
        grain.gain = (float)sqrt(fmin(overlap, 2) / (NOISE_OVERLAP * density));
        sound_grain(&op->noisy, grain, carrier, noise);
        op->next_noise += grain.length / (NOISE_OVERLAP * density) * random_range(&op->random, 0.5, 1.5);
    }
    op->next_noise -= GRAIN_BLOCK_LENGTH;
    Knots gain;
    follow(synth, &op->controls[FORMANT_NOISE], gain);
    EACH_KNOT(i) {
        gain[i] *= shape->amp[i];
        shape->amp[i] -= gain[i];
    }
    DISPATCH(grain_mix)(out, noise, gain);
}

// A tonal grain has a sine of its own; atonal and noisy ones are windows on a carrier that never restarts.
static void add_formant(const CallState *synth, Operator *op, float *out) {
    Shape shape;
    float carrier[GRAIN_BLOCK_LENGTH], voiced[GRAIN_BLOCK_LENGTH] = {0};
    follow_formant(synth, op, &shape);
    if (op->pulses == &op->own_pulses) {
        follow(synth, &op->controls[FORMANT_PULSE_RATE], op->pulses->rate);
        tune(synth, 0, patch_formant_keys[FORMANT_PULSE_RATE].max, op->pulses->rate);
        mark_periods(synth, op->pulses);
    }
    if (!op->is_tonal || op->has_noise)
        DISPATCH(grain_phases)(carrier, shape.freq, &op->carrier_phase);
    if (op->has_noise)
        add_noise(synth, op, &shape, carrier, out);
    if (op->has_fm && op->is_tonal)
        memset(carrier, 0, sizeof carrier);
    if (op->has_fm)
        add_fm(synth, op, carrier);
    const float *shift = op->has_fm || !op->is_tonal ? carrier : NULL;
    ring_on(&op->voiced, shift, voiced);
    for (int i = 0; i < op->pulses->mark_count; i++) {
        Grain grain = grain_at(op, &shape, op->pulses->marks[i]);
        grain.freq = op->is_tonal ? between(shape.freq, grain.start) : 0;
        // A sine that glides with the pitch crosses zero where the pitch was read, or the glide would count twice.
        grain.phase = op->harmonic > 0 ? -grain.freq * synth->lead : 0;
        // Past two, overlapping grains would only pile up.
        grain.gain = (float)clamp(2 / (grain.length * between(op->pulses->rate, grain.start)), 0, 1);
        sound_grain(&op->voiced, grain, shift, voiced);
    }
    DISPATCH(grain_mix)(out, voiced, shape.amp);
}

static void chop_into_clicks(CallState *synth, float *out) {
    Knots freq, depth;
    float phases[GRAIN_BLOCK_LENGTH];
    follow(synth, &synth->controls[VOICE_CLICKS], freq);
    EACH_KNOT(i) {
        depth[i] = clamp(freq[i], 0, 1);
        freq[i] /= synth->call->rate;
    }
    DISPATCH(grain_phases)(phases, freq, &synth->click_phase);
    DISPATCH(grain_chop)(out, phases, depth);
}

// A grain is loudest half its length after its launch, so the pitch is read that far ahead for the strongest formant.
static double lead_seconds(const CallState *synth) {
    double strongest = 0, width = INFINITY;
    for (const Operator *op = synth->operators; op < synth->operators + synth->operator_count; op++) {
        double amp = contour_highest(&op->controls[FORMANT_AMP]);
        if (amp > strongest && op->pulses == &synth->pitch) {
            strongest = amp;
            width = contour_mean(&op->controls[FORMANT_WIDTH]);
        }
    }
    return fmin(1 / width, MAX_OVERLAP / 2.0 / contour_mean(&synth->controls[VOICE_PITCH])) / synth->call->transpose;
}

static void set_up(CallState *synth, const Patch *patch, const Call *call) {
    synth->controls = patch->controls[VOICE];
    synth->call = call;
    synth->edge = fmin(EDGE_SECONDS * call->rate, (double)call->length / 4);
    synth->random = random_stream(call->seed, VOICE);
    synth->jitter_to = random_range(&synth->random, -1, 1);
    for (int formant = 1; formant <= PATCH_FORMANTS; formant++) {
        if (!patch_sounds(patch, formant))
            continue;
        Operator *op = &synth->operators[synth->operator_count++];
        op->controls = patch->controls[formant];
        op->pulses = patch_pulses(patch, formant) ? &op->own_pulses : &synth->pitch;
        op->harmonic = patch_number(patch, formant, FORMANT_HARMONIC);
        op->is_tonal = patch_number(patch, formant, FORMANT_TONAL) != 0;
        op->has_noise = contour_highest(&op->controls[FORMANT_NOISE]) > 0;
        op->has_fm = contour_highest(&op->controls[FORMANT_FM]) > 0;
        op->random = random_stream(call->seed, (uint64_t)formant);
    }
    synth->lead = lead_seconds(synth) * call->rate;
}

bool call_render(const Patch *patch, const Call *call, Resampler *out, Error *error) {
    CallState *synth = memory_zeroed(1, sizeof *synth, error);
    if (!synth)
        return false;
    set_up(synth, patch, call);
    bool ok = true;
    for (; ok && synth->done < call->length; synth->done += GRAIN_BLOCK_LENGTH) {
        float block[GRAIN_BLOCK_LENGTH] = {0};
        follow_voice(synth);
        for (int i = 0; i < synth->operator_count; i++)
            add_formant(synth, &synth->operators[i], block);
        if (!is_zero(&synth->controls[VOICE_CLICKS]))
            chop_into_clicks(synth, block);
        size_t left = call->length - synth->done;
        ok = resampler_feed(out, block, left < GRAIN_BLOCK_LENGTH ? left : GRAIN_BLOCK_LENGTH, error);
    }
    free(synth);
    return ok;
}

static double swollen(double value, const Contour *depth) {
    return value * (1 + fmax(contour_highest(depth), -contour_lowest(depth)));
}

double call_bandwidth(const Patch *patch, double transpose) {
    const Contour *voice = patch->controls[VOICE];
    double pitch = swollen(contour_highest(&voice[VOICE_PITCH]) * transpose, &voice[VOICE_PITCH_LFO]), highest = 0;
    pitch = swollen(pitch, &voice[VOICE_JITTER]);
    for (int formant = 1; formant <= PATCH_FORMANTS; formant++) {
        const Contour *own = patch->controls[formant];
        double harmonic = patch_number(patch, formant, FORMANT_HARMONIC), fm = contour_highest(&own[FORMANT_FM]);
        double freq = harmonic > 0 ? harmonic * pitch : contour_highest(&own[FORMANT_FREQ]) * transpose;
        double width = swollen(contour_highest(&own[FORMANT_WIDTH]) * transpose, &own[FORMANT_WIDTH_LFO]);
        double sidebands = fm > 0 ? 1.3 * fm + 4 : 0; // the order at which Bessel's J(fm) is under 0.001
        if (patch_sounds(patch, formant))
            highest = fmax(highest, swollen(freq, &own[FORMANT_FREQ_LFO]) +
                                        REACH_WIDTHS * fmax(width, 2 * pitch / MAX_OVERLAP) +
                                        sidebands * contour_highest(&own[FORMANT_FM_RATIO]) * pitch);
    }
    return highest + REACH_CLICKS * contour_highest(&voice[VOICE_CLICKS]);
}
