// One run of a picture tool: its command line, and the chain that it stands for.
#pragma once
#include "app/services.h"
#include "cli/arguments.h"
#include "engine/chain_clip.h"
#include "media/destination.h"
#include "media/sound_file.h"

typedef struct PictureRun PictureRun;
struct PictureRun {
    Settings settings; // of the command line; they fill the next three
    void *params;      // the command's own
    MediaOptions options;
    CommonOptions common;
    Chain chain;

    // Set by picture_run_open.
    Services services;
    FileOptions side_files; // mattes and grounds
    OutputRules output;
    char text_format[FORMAT_EXTENSION_SIZE]; // see EffectSetup
    const char *batch_extensions;            // see Effect
    const SoundFile *audio;                  // once picture_run_open_audio has found one; else NULL
    SoundFile audio_file;
    Beats beats; // of that, once picture_run_find_beats has found them

    // Makes an output's clip from its input: chain_clip, unless the outputs are sheets of other runs.
    Clip *(*apply)(PictureRun *run, Clip *input, Subject subject, Error *error);
    const void *apply_context;

    // For --live: gives a new run, which has this one's command line, its stages, and finishes its settings. `first` is
    // the effect of this one's first stage.
    bool (*load_again)(PictureRun *run, const Effect *first, Error *error);
    struct LiveRun *live; // while its output is made
};

// A run with the command's options and those of every picture tool, and no stages.
PictureRun *picture_run_new(const Command *command, Error *error);

// Frees the run, opened or not. Returns whether all is still well.
bool picture_run_end(PictureRun *run, bool ok, Error *error);

// For a run whose command is the effect's own: adds the one stage that its command line stands for. `except` names
// options that are not to go with it.
bool picture_run_add_own_stage(PictureRun *run, const Effect *effect, const char *except, Error *error);

// For any other run: gives the chain as a whole what the command line says of it.
bool picture_run_share_options(PictureRun *run, const char *except, Error *error);

// Opens the chain. The run's settings are finished.
bool picture_run_open(PictureRun *run, Error *error);

// Also finds its beats, if the chain follows them. Each does its work once.
bool picture_run_open_audio(PictureRun *run, Error *error);
bool picture_run_find_beats(PictureRun *run, Error *error);
