// Looks ahead in a clip for its first cut.
#pragma once
#include "engine/clip.h"
#include "image/cuts.h"

// Only the clip's opening is read, and a pipe not at all. A jump from black is no cut. A fault is left for its frame's
// turn.
CutOutlook cut_outlook(Clip *clip);
