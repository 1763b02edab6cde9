// The on-screen display of a camcorder or a tape deck: what it is doing, a counter, the date and a clock.
#pragma once
#include "fx/ntscify/params.h"

bool osd_is_used(const Television *television);

// The frame's pixels need not be square: `aspect` is its width over its height as shown.
void osd_draw(Frame *frame, const Television *television, double aspect, const SignalContext *context);
