// The stages that beatcut adds to chains of its own accord.
#pragma once
#include "app/edit/edit.h"
#include "app/picture_run.h"

enum { STAGE_TEXT_SIZE = 512 };

// Appends a tool's stage. `options` has names and their values in turn, and ends with NULL; a value may be NULL.
bool stages_add(Chain *chain, const char *tool, const char *const *options, Error *error);
#define STAGES_ADD(chain, tool, error, ...) stages_add(chain, tool, (const char *const[]){__VA_ARGS__, NULL}, error)

// One that changes nothing, so that a chain is never empty, and a generator after it is a layer.
bool stages_add_plain(Chain *chain, Error *error);

// A look, if it is not NULL, and pipelines. Those of an edit file, whose path is not NULL, may name no output, and
// find their files beside it.
bool stages_add_treatment(Chain *chain, Settings *shared, const char *look, TextList pipelines, const char *edit_path,
                          Error *error);

// Brings the picture back to this size, whatever a treatment has made of it.
bool stages_add_fit(Chain *chain, Size size, Error *error);

// The part of a transition that lies in a shot's first moments, or in its last before `end`. Some have none.
bool stages_add_entrance(Chain *chain, Transition transition, double duration, Error *error);
bool stages_add_exit(Chain *chain, Transition transition, double end, Error *error);

// Kinetic type, clear of faces and of a phone app's buttons. Either text may be NULL.
bool stages_add_words(Chain *chain, Size size, const char *title, const char *subtitles, double song_start,
                      double seconds, Error *error);
