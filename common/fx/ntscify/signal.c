#include "fx/ntscify/signal.h"

#include "base/memory.h"
#include "fx/ntscify/faults.h"
#include "fx/ntscify/signal_kernel.h"

typedef struct {
    double sample_mhz;
    int samples;
    double axis_degrees, line_degrees, frame_degrees;
    double narrow_share; // of the chroma bandwidth, for the first axis
} Timing;

// NTSC has 227.5 cycles a line and PAL 283.75; 525 and 625 such lines make a frame.
static const Timing ntsc = {4 * 315.0 / 88, 753, NTSC_AXIS_DEGREES, 180, 180, 0.6 / 1.3};
static const Timing pal = {4 * 4.43361875, 922, 0, 270, 270, 1};

static const struct {
    double luma_mhz, chroma_mhz, chroma_delay_samples;
} tapes[] = {[TAPE_SP] = {2.4, 0.4, 3}, [TAPE_LP] = {1.9, 0.35, 4}, [TAPE_EP] = {1.4, 0.3, 5}};

// Ringing, for each sample: a resonance near 1.6 MHz.
static const double RING_RADIANS = 0.7107, RING_DECAY = 0.8246, RING_GAIN = 0.6;

// What copying adds: ringing each time the copies double, and a share of the tape's chroma delay with each one.
static const double COPY_RINGING = 0.3, COPY_DELAY_SHARE = 0.6;

// A second-order Butterworth filter whose gain, both ways together, is `gain` at `mhz`.
static Lowpass lowpass(double mhz, double gain, const Timing *timing) {
    double k = tan(fmin(mhz / timing->sample_mhz, 0.45) * TAU / 2) / pow(1 / gain - 1, 0.25),
           norm = 1 + M_SQRT2 * k + k * k;
    Lowpass filter = {.a1 = (float)(2 * (k * k - 1) / norm), .a2 = (float)((1 - M_SQRT2 * k + k * k) / norm)};
    filter.gain = (1 + filter.a1 + filter.a2) / 4;
    return filter;
}

// Each deck sharpens what the last one blurred, so the ripples of a later copy are stronger and wider.
static void design_ringing(Signal *signal, int copies) {
    double widening = sqrt(copies);
    double radius = pow(RING_DECAY, 1 / widening);
    double strength = signal->television->ringing + COPY_RINGING * log2(copies);
    signal->ringing = (Resonance){.gain = (float)(RING_GAIN * strength / widening),
                                  .pole_1 = (float)(2 * radius * cos(RING_RADIANS / widening)),
                                  .pole_2 = (float)(-radius * radius)};
}

// Chroma is filtered at both ends, so each end takes half of the 3 dB.
static void design_filters(Signal *signal, const Timing *timing) {
    const Television *television = signal->television;
    signal->decoder[0] = lowpass(television->luma_bandwidth, M_SQRT1_2, timing);
    for (int axis = 0; axis < 2; axis++)
        signal->encoder[axis] = signal->decoder[1 + axis] =
            lowpass(television->chroma_bandwidth * (axis ? 1 : timing->narrow_share), sqrt(M_SQRT1_2), timing);
    signal->ghost_samples = (int)lround(television->ghost_delay * timing->sample_mhz);
    double delay = television->chroma_delay * timing->sample_mhz;
    int copies = television->tape == TAPE_NONE ? 1 : television->generations;
    if (television->tape != TAPE_NONE) {
        // Blurs add as squares, so the bandwidth falls with the root of the number of copies. Chroma has less to lose.
        signal->tape[0] = lowpass(tapes[television->tape].luma_mhz / sqrt(copies), M_SQRT1_2, timing);
        signal->tape[1] = lowpass(tapes[television->tape].chroma_mhz / pow(copies, 0.25), M_SQRT1_2, timing);
        signal->tape[2] = signal->tape[1];
        delay += tapes[television->tape].chroma_delay_samples * (1 + COPY_DELAY_SHARE * (copies - 1));
    }
    design_ringing(signal, copies);
    signal->chroma_delay_samples = (float)clamp(delay, 2 - SIGNAL_MARGIN, SIGNAL_MARGIN - 2);
}

int signal_samples(Standard standard) {
    return standard == STANDARD_PAL ? pal.samples : ntsc.samples;
}

bool signal_changes_clean_input(const Television *t) {
    return faults_any(t) || t->tape != TAPE_NONE || t->sharpness != 0 || t->ringing != 0 || t->smear != 0 ||
           t->ghost != 0 || t->chroma_delay != 0 || t->luma_bandwidth < BROADCAST_LUMA_MHZ ||
           t->chroma_bandwidth < BROADCAST_CHROMA_MHZ;
}

bool signal_transmit(Frame *to, const Frame *from, int width, bool blocky, const Television *television,
                     const SignalContext *context, Error *error) {
    const Timing *timing = television->standard == STANDARD_PAL ? &pal : &ntsc;
    if (!frame_shape(to, width, from->height, 3, error))
        return false;
    Signal signal = {
        television,
        context,
        *from,
        *to,
        .samples = timing->samples,
        .fields = television->interlace && from->height > 1 ? 2 : 1,
        .axis_degrees = timing->axis_degrees,
        .line_turns = (isnan(television->line_phase) ? timing->line_degrees : television->line_phase) / 360,
        .frame_turns = timing->frame_degrees / 360,
        .blends_chroma = timing == &pal || television->tape != TAPE_NONE,
    };
    design_filters(&signal, timing);
    void *scratch = memory_zeroed(SIGNAL_BUFFERS * signal_buffer_length(&signal), SIGNAL_LANES * sizeof(float), error);
    bool ok =
        scratch &&
        resample_axis(&signal.into, from->width, signal.samples, blocky ? RESAMPLE_AREA : RESAMPLE_SHARP, error) &&
        resample_axis(&signal.out_of, signal.samples, width, RESAMPLE_SHARP, error);
    for (int field = 0; ok && field < signal.fields; field++)
        DISPATCH(signal_field)(&signal, field, scratch);
    resample_axis_free(&signal.into);
    resample_axis_free(&signal.out_of);
    free(scratch);
    return ok;
}
