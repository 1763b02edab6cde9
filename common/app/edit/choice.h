// From footage and a song to an edit, as beatcut's options say.
#pragma once
#include "app/edit/casting.h"
#include "app/picture_run.h"

typedef struct {
    Size size;
    double each, clip_sound, pulse;
    int every;
    int order, style; // a FootageOrder and a CutStyle, or OPTION_UNSET
    Transition transition;
    const char *title;
    double strength;
    TextList looks, changes, pipelines;
    Asset subtitles, edit;
    bool print_edit, print_beats, trust;
} BeatcutParams;

// Fills an empty edit, and sets the options of the whole that the user left to it. The song is open, if there is one.
bool choice_make_edit(Edit *edit, PictureRun *run, Error *error);

// Sets the size and the rate, if the user left them, from the files of an edit that was read.
bool choice_complete_edit(const Edit *edit, PictureRun *run, Error *error);
