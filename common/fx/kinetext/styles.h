// What sets one style of kinetic text apart from another.
#pragma once
#include <stdbool.h>

// How a word comes in. Each stays inside the word's own place.
typedef enum { ENTRY_POP, ENTRY_RISE, ENTRY_DROP, ENTRY_SLIDE, ENTRY_WIPE, ENTRY_FADE, ENTRY_FLICKER } WordEntry;

enum { STYLE_ENTRIES = 4 };

typedef struct {
    const char *font, *minor_font;
    const char *palette;
    bool capitals;
    bool plates;         // a stressed word is cut out of a plate
    bool glows;          // light spreads from the letters
    bool changes_ground; // each block has a background of its own
    double gap;          // between rows, as a share of the block's size
    double turn_chance;  // that the camera turns by 90 degrees between two blocks
    double tilt;         // the camera's largest, in degrees
    double entry_seconds, move_seconds;
    double punch; // how far a stressed word shakes the camera
    WordEntry key_entry, entries[STYLE_ENTRIES];
} TextStyle;

// NULL-terminated, and in the order of text_styles.
extern const char *const text_style_names[];
extern const TextStyle text_styles[];
