// A sound effect as a value. It renders one take at a time, into memory; the driver brings formats, resampling,
// loudness, charts, atomic output and batches.
//
// A run has one take for each input file, or for each of a generator's items. In a batch each take is a file, and they
// run in parallel. Otherwise they are rendered in order into one output. A take may be rendered twice. Sound
// options take no sweeps.
#pragma once
#include "audio/sound.h"
#include "effect/host.h"

// A format that the effect writes itself. Both the name and the extension select it; a batch's files get the extension.
typedef struct {
    const char *name, *extension;
    bool is_binary; // not for a terminal
} OwnFormat;

enum { FORMAT_IS_AUDIO = -1, MAX_OWN_FORMATS = 8 };

// What `open` may decide about the run.
typedef struct {
    bool reads_files;       // the operands are the takes; none means standard input
    const char *extensions; // of a folder's files that are takes, parted by spaces; NULL for sound files
    TextList items;         // otherwise the takes' names; with none there is one take, named after the tool
} SoundPlan;

typedef struct {
    const EffectHost *host;
    const void *params;
    void *shared;     // shared_size zeroed bytes for the whole run; read-only once `open` returns
    int own_format;   // an index into SoundGenerator.formats, or FORMAT_IS_AUDIO
    int rate;         // that the user asked for, or 0. At any other, the driver resamples what the effect renders.
    bool parts_takes; // each take is a sound of its own: a file of a batch, or a chart on a sheet
    SoundPlan plan;
} SoundSetup;

typedef struct {
    const SoundSetup *setup;
    const char *name;  // the input file ("-" for standard input) or the item
    const char *label; // the same for messages
    int index;         // among the run's takes
    bool first, last;  // in its output

    // The effect appends to one of these, after any earlier takes of the same output.
    Sound *sound;  // for FORMAT_IS_AUDIO; mono until the effect says otherwise, and the effect sets the rate
    Buffer *bytes; // for its own formats
} SoundJob;

// All but `render` are optional.
typedef struct {
    Command command;
    const OwnFormat *formats; // ends with a row that has no name

    // `open` makes the plan and fills what all takes share. `close` frees that, even if `open` failed.
    size_t shared_size;
    bool (*open)(SoundSetup *setup, Error *error);
    void (*close)(void *shared);

    // Names a batch's output for an input file, without an extension. Left empty, the name is the input's.
    void (*name_output)(const SoundSetup *setup, const char *input, char stem[NAME_MAX + 1]);

    // Called from several threads at once in a batch. It may use the pool, and claims from the budget what
    // memory a long take needs. Its error names the input.
    bool (*render)(const SoundJob *job, Error *error);
} SoundGenerator;
