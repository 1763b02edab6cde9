// A tool's whole command line: the options that every tool takes, its config file, and the answers to --help and its
// kin.
#pragma once
#include "param/settings.h"

typedef struct {
    const char *output, *out_dir, *config, *encoding;
    uint64_t seed;
    int jobs, completion;
    bool recursive, update, verbose, print_config, list_options, help, version;
} CommonOptions;

// Adds the common options to settings that hold the effect's and the driver's.
bool arguments_add_common(Settings *settings, CommonOptions *common, Error *error);

// Once they are added: reads the command line and the config file, and sets up messages.
bool arguments_read(Settings *settings, int argc, char **argv, Error *error);

// Finishes the settings and sets up the thread pool. *answered says that --help or the like has been printed, and there
// is nothing more to do.
bool arguments_settle(Settings *settings, CommonOptions *common, bool *answered, Error *error);

// Both of those.
bool arguments_parse(Settings *settings, CommonOptions *common, int argc, char **argv, bool *answered, Error *error);
