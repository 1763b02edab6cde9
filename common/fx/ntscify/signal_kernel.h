// The inner loops of signal_transmit. Each vector lane is a different line, so filters run along all eight at once.
#pragma once
#include "base/cpu.h"
#include "fx/ntscify/colorspace.h"
#include "fx/ntscify/line_filter.h"
#include "image/resample.h"

enum { SIGNAL_LANES = 8, SIGNAL_BUFFERS = 14 };

typedef struct {
    const Television *television;
    const SignalContext *context;
    Frame from, to;
    ResampleAxis into, out_of;
    int samples; // visible ones in a line
    int fields;  // 2 if interlaced
    double axis_degrees, line_turns, frame_turns;
    Lowpass encoder[2], decoder[3], tape[3]; // the last two of each are for chroma
    Resonance ringing;
    int ghost_samples;
    float chroma_delay_samples;
    bool blends_chroma; // with the line before, as PAL's delay line and a tape deck do
} Signal;

// Vectors in each scratch buffer: room for a line as samples or as pixels, with margins.
static inline size_t signal_buffer_length(const Signal *signal) {
    return (size_t)max_int(signal->samples, max_int(signal->from.width, signal->to.width)) + 2 * (size_t)SIGNAL_MARGIN +
           16;
}

// Transmits one field. `scratch` holds SIGNAL_BUFFERS buffers.
KERNEL_DECLARE_AVX512(void, signal_field, (const Signal *signal, int field, void *scratch));
