// One output of a sound tool: its takes as a sound file, as a chart, or in one of the effect's formats.
#pragma once
#include "codec/sound/format.h"
#include "effect/sound_generator.h"
#include "io/sink.h"

typedef struct {
    const SoundGenerator *effect;
    const SoundSetup *setup;
    const AudioFormat *format; // NULL for a chart, or a format of the effect's own
    double loudness;           // LUFS, or NAN
    int bits;
} SoundOutput;

// The takes of one output, numbered from `first_index`.
typedef struct {
    TextList names;
    int first_index;
    const char *output_name; // for messages
} SoundTakes;

bool sound_output_make(const SoundOutput *output, SoundTakes takes, Sink *sink, Error *error);

// Fails if the takes cannot reach the loudness. Any other failure is left for sound_output_make to report.
bool sound_output_rehearse(const SoundOutput *output, SoundTakes takes, Error *error);
