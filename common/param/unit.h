// What the numbers of an option measure.
#pragma once

typedef enum {
    UNIT_NONE, // it is no quantity: a flag, a name, a colour or a file
    UNIT_COUNT,
    UNIT_SHARE, // of a whole, which is 1
    UNIT_PERCENT,
    UNIT_FACTOR,     // 1 changes nothing
    UNIT_AMOUNT,     // on the effect's own scale
    UNIT_COORDINATE, // in the plane of a formula
    UNIT_LEVELS,     // of 255
    UNIT_STOPS,
    UNIT_PIXELS,
    UNIT_SCENE, // of which a scene's shorter side has 200
    UNIT_CELLS,
    UNIT_DEGREES,
    UNIT_SECONDS, // typed as seconds, M:SS or H:MM:SS
    UNIT_MICROSECONDS,
    UNIT_FRAMES,
    UNIT_STEPS,
    UNIT_HERTZ,
    UNIT_MEGAHERTZ,
    UNIT_SEMITONES,
    UNIT_LUFS,
    UNIT_DECIBELS,
    UNIT_BYTES,
    UNIT_PIXELS_PER_INCH,
    UNIT_PIXELS_PER_FRAME,
    UNIT_SCENE_PER_STEP,
    UNIT_CELLS_PER_SECOND,
    UNIT_FRAMES_PER_SECOND,
    UNIT_BITS_PER_SECOND,
    UNIT_BEATS_PER_MINUTE,
    UNIT_WORDS_PER_MINUTE,
} Unit;

// One word, as --list-options prints it.
const char *unit_name(Unit unit);
