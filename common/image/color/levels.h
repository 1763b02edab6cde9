// How dark and how light a picture is, for effects that stretch its tones.
#pragma once
#include "image/frame.h"

// Lumas, 0..255. Half a percent of the pixels lie beyond each end.
typedef struct {
    int black, median, white;
} Levels;

// From at most about 65,000 pixels. Clear ones do not count.
Levels levels_measure(const Frame *frame);

// The step between samples, on both axes, that takes about that many from a frame.
int levels_sample_step(const Frame *frame);

// Whether levels that were measured earlier in a stream must give way, because the stream was still fading in.
bool levels_are_outgrown(Levels held, Levels now);

// Whether no later frame can outgrow them.
bool levels_have_settled(Levels held);

// Where a luma lies once the levels are stretched to 0..1. The stretch is limited, and a flat picture gets none.
float levels_stretch(Levels levels, float luma);

// The same, with the median also brought half way to the middle.
float levels_balance(Levels levels, float luma);

// Takes each colour channel through levels_balance, in place.
void levels_apply(Levels levels, Frame *frame);
