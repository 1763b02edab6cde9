// Which outputs a run makes, and from what: one of all its inputs or items, or in a batch one of each.
#pragma once
#include "app/picture_run.h"

bool picture_outputs_make(PictureRun *run, Error *error);
