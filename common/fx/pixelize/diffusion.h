// Error diffusion. Inks are chosen by how they look, and the error is passed on as light, so tones are kept.
#pragma once
#include "fx/pixelize/inks.h"

typedef struct {
    const Frame *blocks;
    const Inks *inks;
    bool is_atkinson;     // else Floyd and Steinberg's weights
    float strength;       // the share of the error that is passed on
    const uint8_t *moved; // blocks with a 0 here keep the ink that `indices` has for them; NULL if none do
    uint8_t *indices;     // each block's ink
} Diffusion;

bool diffusion_run(const Diffusion *diffusion, Error *error);
