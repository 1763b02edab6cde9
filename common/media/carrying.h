// What of a video goes into the output as it is: its further tracks, and its picture if nothing touches that.
#pragma once
#include "engine/chain.h"
#include "media/destination.h"

// For a run's only input, a video that can be read again. The tracks keep their times, so it must play as it is.
CarriedTracks carrying_choose(const char *path, const Format *format, const Chain *chain,
                              const Destination *destination);
