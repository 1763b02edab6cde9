// Listens for OSC and MIDI, on a thread of its own so that nothing is lost while a frame is made.
#pragma once
#include "base/error.h"
#include "param/controls.h"

typedef struct Controller Controller;

// `osc` is [ADDRESS:]PORT, and `midi` a device, a FIFO or "-". Either may be NULL.
Controller *controller_open(const char *osc, const char *midi, Error *error);

// It may be NULL.
void controller_close(Controller *controller);

// What has been said up to now. It stays as it is until the next call.
Controls *controller_take(Controller *controller);
