// One cell of a height map.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// A cell holds 0, or a height above its tint. Heights count in HEIGHT_MAP_STEPS of a scene unit from HEIGHT_MAP_FLOOR
// units behind the middle; anything below HEIGHT_MAP_LEAST is empty.
enum {
    HEIGHT_MAP_TINT_BITS = 8,
    HEIGHT_MAP_TINTS = 255,
    HEIGHT_MAP_STEPS = 8192,
    HEIGHT_MAP_FLOOR = 512,
    HEIGHT_MAP_LEAST = 1 << 29
};

static inline bool height_map_is_filled(uint32_t cell) {
    return cell >= HEIGHT_MAP_LEAST;
}
