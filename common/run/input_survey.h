// What can be learnt of input files by passing over them once before the work.
#pragma once
#include "run/reel.h"

#include <sys/types.h>

typedef struct {
    TextList paths; // that can be read twice
    ReadOptions options;
    double unstated_seconds;
    off_t stdin_start; // where standard input stood before anything read it
} InputSurvey;

// How many frames a reel like `like`, which has begun, gives within `length` seconds.
bool input_survey_count(const InputSurvey *survey, const Reel *like, double start, double length, int *count,
                        Error *error);

// The steady rate that best shows an animation's frames.
bool input_survey_rate(const InputSurvey *survey, double *fps, Error *error);
