// The shape of a cut-out in whole blocks, and the line round it.
#pragma once
#include "image/frame.h"

// Copies blocks whose alpha is how much of each is covered, and makes each all in or all out. A thin line is in.
bool silhouette_cut(Frame *cut, const Frame *blocks, Error *error);

// Paints the clear blocks of `cut` that lie beside a solid one, as squares of `side` pixels.
void silhouette_outline(Frame *picture, const Frame *cut, int side, Color color);
