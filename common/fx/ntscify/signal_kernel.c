// A field is cut into eight bands, one for each lane, and goes through a line at a time.
#include "fx/ntscify/signal_kernel.h"
#include "fx/ntscify/faults.h"
#include "fx/ntscify/lines.h"

// Lines in flight: the one being decoded and its two neighbours, for the comb filters.
enum { RING = 3, NOTCH_REACH = 6 };

typedef struct {
    f32x8 *composite, *chroma; // chroma alone, as S-Video would carry it
    f32x8 carrier[2][4];       // for each axis, at each of the four samples of a cycle
    LineFaults faults[LANES];
    i32x8 rows; // of the frame; may lie outside it
} EncodedLine;

typedef struct {
    Signal signal;
    Television television;
    int field, band_lines;
    Lines pixels, work;
    f32x8 *last_chroma[2];
    EncodedLine ring[RING];
} Transmitter;

static void set_carrier(const Transmitter *t, EncodedLine *encoded, i32x8 lines) {
    const Signal *signal = &t->signal;
    EACH_LANE (lane) {
        // The second field starts an odd number of lines after the first.
        int line = lines[lane] + t->field;
        double angle = TAU * (line * signal->line_turns + signal->context->frame % 4 * signal->frame_turns);
        float flip = t->television.standard == STANDARD_PAL && (line + signal->context->frame) & 1 ? -1 : 1;
        float s = (float)sin(angle), c = (float)cos(angle), sines[] = {s, c, -s, -c};
        for (int k = 0; k < 4; k++) {
            encoded->carrier[0][k][lane] = sines[k];
            encoded->carrier[1][k][lane] = flip * sines[(k + 1) % 4];
        }
    }
}

static void encode(Transmitter *t, EncodedLine *encoded, int step) {
    const Signal *signal = &t->signal;
    const uint8_t *rows[LANES];
    i32x8 lines = LANE_INDEX * t->band_lines + step;
    encoded->rows = lines * signal->fields + t->field;
    EACH_LANE (lane) {
        rows[lane] = frame_row(&signal->from, clamp_int(encoded->rows[lane], 0, signal->from.height - 1));
        faults_of_line(&encoded->faults[lane], &t->television, signal->context, encoded->rows[lane],
                       signal->from.height);
    }
    set_carrier(t, encoded, lines);
    lines_load(t->pixels, rows, signal->from.width, colorspace_from_rgb(signal->axis_degrees));

    Lines work = t->work, pixels = t->pixels;
    ResampleAxis into = signal->into;
    int samples = signal->samples;
    for (int x = 0; x < samples; x++) {
        LineSample s = resample_at(pixels, &into, x);
        work.c[0][x] = s.c[0];
        work.c[1][x] = s.c[1];
        work.c[2][x] = s.c[2];
    }
    lines_lowpass(work.c + 1, signal->encoder, 2, 0, samples);
    for (int c = 0; c < 3; c++)
        line_extend(work.c[c], samples);
    f32x8 *composite = encoded->composite, *chroma = encoded->chroma;
    for (int x = -SIGNAL_MARGIN; x < samples + SIGNAL_MARGIN; x++) {
        chroma[x] = work.c[1][x] * encoded->carrier[0][x & 3] + work.c[2][x] * encoded->carrier[1][x & 3];
        composite[x] = work.c[0][x] + chroma[x];
    }
}

// A late echo of the luma. It fades into the picture, so that flat colour stays as it is.
static void add_ghost(const Transmitter *t, const EncodedLine *encoded) {
    const f32x8 *luma = t->work.c[0];
    float share = (float)(t->television.ghost / 2);
    for (int x = 0; share > 0 && x < t->signal.samples + SIGNAL_MARGIN; x++)
        encoded->composite[x] += (luma[max_int(x - t->signal.ghost_samples, 0)] - luma[x]) * share;
}

static void add_streaks(const Transmitter *t, const EncodedLine *encoded) {
    int samples = t->signal.samples;
    EACH_LANE (lane) {
        for (int i = 0; i < encoded->faults[lane].streak_count; i++) {
            LumaFlash streak = encoded->faults[lane].streaks[i];
            int start = (int)(streak.start * (float)samples), length = 2 + (int)(streak.length * (float)samples);
            for (int x = start; x < min_int(start + length, samples); x++)
                encoded->composite[x][lane] += streak.level * (1 - (float)(x - start) / (float)length);
        }
    }
}

// Band-passes with a gain of exactly 1 at the subcarrier and 0 for flat luma: sin^2 is wide, sin^6 narrow.
SIMD_INLINE f32x8 wide_band(const f32x8 *x) {
    return x[0] * 0.5f - (x[-2] + x[2]) * 0.25f;
}
SIMD_INLINE f32x8 narrow_band(const f32x8 *x) {
    return x[0] * (20 / 64.0f) - (x[-2] + x[2]) * (15 / 64.0f) + (x[-4] + x[4]) * (6 / 64.0f) -
           (x[-6] + x[6]) * (1 / 64.0f);
}

// Parts luma from chroma, and demodulates. --artifacts and --fringing mix the decoder's mistakes into a perfect
// parting.
SIMD_INLINE void separate(const Transmitter *t, const EncodedLine *above, const EncodedLine *encoded,
                          const EncodedLine *below, Decoder decoder) {
    const f32x8 *composite = encoded->composite, *chroma = encoded->chroma;
    float artifacts = (float)t->television.artifacts, fringing = (float)t->television.fringing;
    Lines work = t->work;
    f32x8 luma_noise, chroma_noise;
    u32x8 state;
    EACH_LANE (lane) {
        luma_noise[lane] = encoded->faults[lane].luma_noise;
        chroma_noise[lane] = encoded->faults[lane].chroma_noise;
        state[lane] = encoded->faults[lane].noise_seed;
    }
    for (int x = NOTCH_REACH - SIGNAL_MARGIN, end = t->signal.samples + SIGNAL_MARGIN - NOTCH_REACH; x < end; x++) {
        f32x8 found = wide_band(composite + x);
        if (decoder == DECODER_COMB)
            found = (found - wide_band(above->composite + x)) * 0.5f;
        if (decoder == DECODER_COMB3)
            found = found * 0.5f - (wide_band(above->composite + x) + wide_band(below->composite + x)) * 0.25f;
        f32x8 removed = decoder == DECODER_NOTCH ? narrow_band(composite + x) : found;
        f32x8 doubled = (chroma[x] + (found - chroma[x]) * artifacts) * 2;
        work.c[0][x] = composite[x] - chroma[x] - (removed - chroma[x]) * fringing + next_noise(&state) * luma_noise;
        work.c[1][x] = doubled * encoded->carrier[0][x & 3] + other_noise(state, 11) * chroma_noise;
        work.c[2][x] = doubled * encoded->carrier[1][x & 3] + other_noise(state, 22) * chroma_noise;
    }
}

// Smear is a slow tail, ringing a resonance that edges set off, and sharpness a symmetric peaking.
static void shape_luma(const Transmitter *t, f32x8 *to, const f32x8 *from) {
    const float tail_rate = 0.09f;
    Resonance ringing = t->signal.ringing;
    float sharpness = (float)(t->television.sharpness * (t->television.sharpness < 0 ? 0.25 : 0.6));
    float smear = (float)(0.5 * t->television.smear);
    int reach = t->television.tape == TAPE_NONE ? 2 : 3;
    f32x8 tail = from[0], ring_1 = {0}, ring_2 = {0};
    for (int x = 0, samples = t->signal.samples; x < samples; x++) {
        f32x8 ring = from[x] - from[x - 1] + 1e-12f + ring_2 * ringing.pole_2 + ring_1 * ringing.pole_1;
        tail = tail * (1 - tail_rate) + from[x] * tail_rate;
        to[x] = from[x] + (from[x] * 2 - from[x - reach] - from[x + reach]) * sharpness + ring_1 * ringing.gain +
                (tail - from[x]) * smear;
        ring_2 = ring_1;
        ring_1 = ring;
    }
}

static void delay_chroma(const Transmitter *t, f32x8 *to, const f32x8 *from, f32x8 *last) {
    int whole = (int)floorf(t->signal.chroma_delay_samples);
    float part = t->signal.chroma_delay_samples - (float)whole, blend = t->signal.blends_chroma ? 0.5f : 0;
    for (int x = 0, samples = t->signal.samples; x < samples; x++) {
        f32x8 now = from[x - whole] + (from[x - whole - 1] - from[x - whole]) * part;
        to[x] = now + (last[x] - now) * blend;
        last[x] = now;
    }
}

static void show(const Transmitter *t, const EncodedLine *encoded) {
    const Signal *signal = &t->signal;
    uint8_t *rows[LANES];
    LineSample matrices[3];
    EACH_LANE (lane) {
        PictureControls controls = t->television.controls;
        controls.saturation *= encoded->faults[lane].chroma_gain;
        // PAL's alternation turns an error of phase into a loss of saturation.
        if (t->television.standard == STANDARD_PAL)
            controls.saturation *= cos(encoded->faults[lane].hue_error * RADIANS_PER_DEGREE);
        else
            controls.hue += encoded->faults[lane].hue_error;
        ChannelMatrix matrix = colorspace_to_rgb(signal->axis_degrees, &controls);
        for (int i = 0; i < 9; i++)
            matrices[i / 3].c[i % 3][lane] = matrix.m[i / 3][i % 3];
        rows[lane] = encoded->rows[lane] < signal->to.height ? frame_row(&signal->to, encoded->rows[lane]) : NULL;
    }
    lines_store(rows, signal->to.width, t->pixels, signal->out_of, matrices,
                colorspace_offset(&t->television.controls));
}

// Leaves the line in t->pixels, which encoding has finished with.
static void decode(Transmitter *t, const EncodedLine *above, const EncodedLine *encoded, const EncodedLine *below) {
    const Signal *signal = &t->signal;
    int first = NOTCH_REACH - SIGNAL_MARGIN, end = signal->samples - first;
    if (t->television.decoder == DECODER_NOTCH)
        separate(t, above, encoded, below, DECODER_NOTCH);
    else if (t->television.decoder == DECODER_COMB)
        separate(t, above, encoded, below, DECODER_COMB);
    else
        separate(t, above, encoded, below, DECODER_COMB3);
    // Demodulated chroma alternates about its value, so the filters start from the mean of a pair.
    for (int c = 1; c < 3; c++)
        t->work.c[c][first] = (t->work.c[c][first] + t->work.c[c][first + 1]) * 0.5f;
    lines_lowpass(t->work.c, signal->decoder, 3, first, end);
    if (t->television.tape != TAPE_NONE)
        lines_lowpass(t->work.c, signal->tape, 3, 0, signal->samples);
    for (int c = 0; c < 3; c++)
        line_extend(t->work.c[c], signal->samples);
    shape_luma(t, t->pixels.c[0], t->work.c[0]);
    for (int axis = 0; axis < 2; axis++)
        delay_chroma(t, t->pixels.c[1 + axis], t->work.c[1 + axis], t->last_chroma[axis]);
}

void KERNEL(signal_field)(const Signal *signal, int field, void *scratch) {
    Transmitter t = {*signal, *signal->television, field,
                     divide_up(divide_up(signal->from.height, signal->fields), LANES)};
    f32x8 *buffers = (f32x8 *)scratch + SIGNAL_MARGIN;
    size_t length = signal_buffer_length(signal);
    for (size_t i = 0; i < 3; i++) {
        t.pixels.c[i] = buffers + i * length;
        t.work.c[i] = buffers + (3 + i) * length;
        t.ring[i].composite = buffers + (6 + i) * length;
        t.ring[i].chroma = buffers + (9 + i) * length;
    }
    t.last_chroma[0] = buffers + 12 * length;
    t.last_chroma[1] = buffers + 13 * length;

    // Each band starts two lines early and ends one late, to give its first and last lines their neighbours.
    for (int step = -2; step <= t.band_lines; step++) {
        EncodedLine *newest = &t.ring[(step + 2) % RING], *middle = &t.ring[(step + 4) % RING],
                    *oldest = &t.ring[(step + 3) % RING];
        encode(&t, newest, step);
        add_ghost(&t, newest);
        add_streaks(&t, newest);
        if (step >= 0)
            decode(&t, oldest, middle, newest);
        if (step >= 1)
            show(&t, middle);
    }
}
