// Composite video at four samples to a cycle of the subcarrier: encoded, degraded, decoded and taped.
#pragma once
#include "fx/ntscify/params.h"

// Each row of `from`, which is RGB, is one line, and spans the line's whole visible time. `to` gets as many rows,
// `width` pixels wide. With `blocky` the source's pixels are held, as a console does, instead of being smoothly joined.
bool signal_transmit(Frame *to, const Frame *from, int width, bool blocky, const Television *television,
                     const SignalContext *context, Error *error);

// The visible samples in a line.
int signal_samples(Standard standard);

// Whether anything but the standard's own encoding and decoding is asked for.
bool signal_changes_clean_input(const Television *television);

// The defaults of --luma-bandwidth and --chroma-bandwidth.
#define BROADCAST_LUMA_MHZ 4.2
#define BROADCAST_CHROMA_MHZ 1.3
