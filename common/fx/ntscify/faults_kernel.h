// The inner loop of faults_slip_lines.
#pragma once
#include "base/cpu.h"

#include <stdint.h>

// Moves an RGB row right by `pixels`, which need not be whole. The end pixels fill what is left bare.
KERNEL_DECLARE(void, faults_slip_row, (uint8_t * row, int width, double pixels));
