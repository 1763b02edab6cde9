// Which outputs a run makes, and from what: one of all its inputs or items, or in a batch one of each.
#pragma once
#include "app/image_run.h"

bool image_outputs_make(ImageRun *run, Error *error);
