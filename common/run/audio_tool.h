// The driver of the audio tools. A tool describes itself and renders one take at a time; the driver brings --format,
// --rate, atomic output, the hint on a terminal, and batches.
//
// A run has one take for each input file, or for each of a generator's items. With -d each take is a file, and they
// run in parallel. Without, they are rendered in order into one output.
#pragma once
#include "audio/sound.h"
#include "cli/arguments.h"

// A format that the tool writes itself. Both the name and the extension select it; a batch's files get the extension.
typedef struct {
    const char *name, *extension;
    bool is_binary; // not for a terminal
} OwnFormat;

enum { FORMAT_IS_AUDIO = -1, MAX_OWN_FORMATS = 8 };

typedef struct {
    // Known when `start` is called.
    int own_format; // an index into AudioTool.formats, or FORMAT_IS_AUDIO
    int rate;       // --rate, or 0. A tool may render at this rate; at any other, the driver resamples.

    // What `start` may decide.
    bool reads_files;                  // the operands are the takes; none means standard input
    bool (*accepts)(const char *path); // which files of a folder are inputs; NULL for all
    const char *const *items;          // otherwise the takes' names, which -d gives to their files;
    int item_count;                    // with none there is one take, named after the tool
    double take_bytes;                 // about how much memory a take needs, to bound a batch's
    Buffer answer;                     // if `start` puts text here, it is the whole output
    void *shared;                      // the tool's own, for the whole run; read-only once `start` returns
} AudioPlan;

typedef struct {
    const Arguments *arguments;
    const void *params;
    const AudioPlan *plan;
    const char *name; // the input file ("-" for standard input) or the item
    int index;        // among the run's takes
    bool first, last; // in its output

    // The tool appends to one of these, after any earlier takes of the same output.
    Sound *sound;  // for FORMAT_IS_AUDIO; mono until the tool says otherwise, and the tool sets the rate
    Buffer *bytes; // for its own formats
} Take;

typedef struct {
    Command command;
    size_t params_size;
    const OwnFormat *formats; // optional; ends with a row that has no name

    // Optional. Checks the options and loads what all takes share.
    bool (*start)(const Arguments *arguments, const void *params, AudioPlan *plan, Error *error);
    // Called from several threads at once in a batch. It may use the pool. Its error names the input.
    bool (*render)(const Take *take, Error *error);
    // Optional. Frees AudioPlan.shared, if that was set, even when `start` failed. The default is free().
    void (*stop)(void *shared);
} AudioTool;

// Returns the exit status. Audio tools take no sweeps.
int audio_tool_main(const AudioTool *tool, int argc, char **argv);
