// What colour inks make together, and what cover of each comes nearest to a colour.
//
// Inks are translucent, and screens at different angles overlap as by chance. So in linear light, each channel is the
// paper's times the product of 1 - cover * absorption over the inks (Demichel's equations).
#pragma once
#include "fx/halftone/inks.h"

typedef struct {
    int count;
    float paper[3];
    float absorption[MOST_INKS][3];
    float darkest[3]; // all inks at full cover
} InkModel;

InkModel ink_model(const InkSet *set, Color paper);

// The colour to aim at for a picture's, both in linear light: white becomes the paper, and black the darkest overprint.
void ink_model_fit(const InkModel *model, const float color[3], float aim[3]);

// Improves `covers`, which come as a guess. Returns the squared distance that is left, in Oklab with less weight on hue
// and chroma.
float ink_model_solve(const InkModel *model, const float aim[3], float covers[MOST_INKS]);
