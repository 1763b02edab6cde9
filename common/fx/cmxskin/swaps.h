// Exchanges exact colours, and if asked their lighter and darker shades.
#pragma once
#include "image/frame.h"
#include "param/option.h"

enum { SWAPS_MAX = 256 };

typedef struct {
    Color from, to;
    Oklab from_lab, to_lab;
} ColorSwap;

typedef struct {
    int count;
    ColorSwap items[SWAPS_MAX];
} ColorSwaps;

// Reads texts of the form FROM=TO.
bool swaps_parse(ColorSwaps *swaps, TextList texts, Error *error);

// Works in place; all swaps see the original colours. Sets matched[i] if swap i found a pixel, and clears none.
bool swaps_apply(const ColorSwaps *swaps, bool with_shades, Frame *frame, atomic_bool *matched, Error *error);
