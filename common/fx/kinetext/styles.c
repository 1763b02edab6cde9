#include "fx/kinetext/styles.h"

#include <stddef.h>

const char *const text_style_names[] = {"bold", "poster", "elegant", "neon", NULL};

// clang-format off
const TextStyle text_styles[] = {
    {"Bebas Neue", "Bebas Neue", "ember", .capitals = true, .plates = true,
     .gap = 0.028, .turn_chance = 0.6, .tilt = 4, .entry_seconds = 0.2, .move_seconds = 0.5, .punch = 1,
     .key_entry = ENTRY_POP, .entries = {ENTRY_RISE, ENTRY_DROP, ENTRY_SLIDE, ENTRY_POP}},
    {"Noto Sans Display Bold", "Noto Sans Display Bold Italic", "pop", .capitals = true, .plates = true,
     .changes_ground = true,
     .gap = 0.03, .turn_chance = 0.35, .tilt = 7, .entry_seconds = 0.22, .move_seconds = 0.55, .punch = 0.7,
     .key_entry = ENTRY_WIPE, .entries = {ENTRY_RISE, ENTRY_RISE, ENTRY_SLIDE, ENTRY_DROP}},
    {"Noto Serif Display Bold", "Noto Serif Display Italic", "paper",
     .gap = 0.022, .turn_chance = 0.15, .entry_seconds = 0.45, .move_seconds = 0.7,
     .key_entry = ENTRY_RISE, .entries = {ENTRY_FADE, ENTRY_FADE, ENTRY_FADE, ENTRY_FADE}},
    {"Bebas Neue Regular", "Bebas Neue Regular", "arcade", .capitals = true, .glows = true,
     .gap = 0.045, .turn_chance = 0.4, .tilt = 6, .entry_seconds = 0.3, .move_seconds = 0.55, .punch = 0.4,
     .key_entry = ENTRY_FLICKER, .entries = {ENTRY_FLICKER, ENTRY_WIPE, ENTRY_FLICKER, ENTRY_FADE}},
};
// clang-format on
