// The NES's picture as a television decodes it. Each pixel is 8 ticks of a square wave whose cycle takes 12.
#pragma once
#include "fx/ntscify/params.h"

// Each row of `from`, which is RGB, is one line. `to` gets as many rows, `width` pixels wide.
bool nes_transmit(Frame *to, const Frame *from, int width, const Television *television, const SignalContext *context,
                  Error *error);
