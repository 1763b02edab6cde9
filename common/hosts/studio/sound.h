// The calls that give the page its sound.
#pragma once
#include "hosts/studio/studio.h"

// A span of the chain's sound: floats at the rate that is asked for, all the left and then all the right. Empty if it
// has none.
StudioCall studio_call_sound;

// Its peaks and its beats, for the scrubber; see Waveform in types.js.
StudioCall studio_call_waveform;
