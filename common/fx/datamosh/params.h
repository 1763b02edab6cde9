// What datamosh's options set.
#pragma once
#include "param/asset.h"

typedef enum { MOSH_CUT, MOSH_BLOOM, MOSH_FLUID, MOSH_SINK, MOSH_TRANSFER } MoshMode;

typedef struct {
    int mode; // a MoshMode, or unset
    double amount, heal, block, push, residual;
    Asset motion;
} MoshParams;

static inline MoshMode mosh_mode(const MoshParams *params) {
    if (params->mode >= 0)
        return (MoshMode)params->mode;
    return params->motion.name ? MOSH_TRANSFER : MOSH_CUT;
}
