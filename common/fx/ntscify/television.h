// The whole chain from a picture to what a television shows: source, signal, decoder, tape and screen.
#pragma once
#include "fx/ntscify/params.h"

// Of what it shows for an input of this size.
Size television_size(Size in, const Television *television);

bool television_show(Frame *out, const Frame *in, const Television *television, const SignalContext *context,
                     Error *error);
