#include "param/unit.h"

const char *unit_name(Unit unit) {
    static const char *const names[] = {
        [UNIT_NONE] = "-",
        [UNIT_COUNT] = "count",
        [UNIT_SHARE] = "share",
        [UNIT_PERCENT] = "percent",
        [UNIT_FACTOR] = "factor",
        [UNIT_AMOUNT] = "amount",
        [UNIT_COORDINATE] = "coordinate",
        [UNIT_LEVELS] = "levels",
        [UNIT_STOPS] = "stops",
        [UNIT_PIXELS] = "pixels",
        [UNIT_SCENE] = "scene-units",
        [UNIT_CELLS] = "cells",
        [UNIT_DEGREES] = "degrees",
        [UNIT_SECONDS] = "seconds",
        [UNIT_MICROSECONDS] = "microseconds",
        [UNIT_FRAMES] = "frames",
        [UNIT_STEPS] = "steps",
        [UNIT_HERTZ] = "Hz",
        [UNIT_MEGAHERTZ] = "MHz",
        [UNIT_SEMITONES] = "semitones",
        [UNIT_LUFS] = "LUFS",
        [UNIT_DECIBELS] = "dB",
        [UNIT_BYTES] = "bytes",
        [UNIT_PIXELS_PER_INCH] = "pixels/inch",
        [UNIT_PIXELS_PER_FRAME] = "pixels/frame",
        [UNIT_SCENE_PER_STEP] = "scene-units/step",
        [UNIT_CELLS_PER_SECOND] = "cells/second",
        [UNIT_FRAMES_PER_SECOND] = "frames/second",
        [UNIT_BITS_PER_SECOND] = "bits/second",
        [UNIT_BEATS_PER_MINUTE] = "beats/minute",
        [UNIT_WORDS_PER_MINUTE] = "words/minute",
    };
    return names[unit];
}
