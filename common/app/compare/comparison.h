// --compare: runs the stages once for each value of one option, and puts the results on a labelled sheet.
#pragma once
#include "app/compare/variant.h"

// Makes the outputs of a run whose settings are finished, and which is not opened. `chains` is NULL unless the values
// are whole chains.
bool comparison_run(const ImageRun *run, const ChainChoice *chains, Error *error);
