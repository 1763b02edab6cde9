// A home video camera: an unsteady hand, automatic exposure and white balance, bloom, and edge enhancement.
#pragma once
#include "fx/ntscify/params.h"

bool camcorder_is_used(const Camcorder *camcorder);

// Films a frame in place. Its pixels need not be square: `aspect` is its width over its height as shown.
bool camcorder_film(Frame *frame, const Camcorder *camcorder, double aspect, const SignalContext *context,
                    Error *error);
