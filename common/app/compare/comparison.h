// --compare: runs the stages once for each value of one option, and puts the results on a labelled sheet.
#pragma once
#include "app/compare/variant.h"

// Makes the outputs of a run whose settings are finished, and which has its stages but is not open.
bool comparison_run(PictureRun *run, const ChainLoader *loader, Error *error);
