// The shell command that makes a picture again, for the picture to carry.
#pragma once
#include "effect/effect.h"

// Appends the command for a job's frame: each option that was set and shapes the result. The host has a whole_command.
bool recipe_write(const FrameJob *job, Buffer *command, Error *error);
