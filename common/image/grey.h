// A picture of one channel, such as a printing plate.
#pragma once
#include "base/geometry.h"

#include <stdint.h>

typedef struct {
    const uint8_t *levels; // packed rows; 0 is black
    Size size;
    double dpi;
} GreyPicture;
