// The shell command that makes a picture again, for the picture to carry.
#pragma once
#include "effect/image_effect.h"
#include "param/settings.h"

// Appends the command for frame `index` of `count`: each option that was set and shapes the result.
bool recipe_write(Buffer *command, const Settings *settings, const RecipeSubject *subject, int index, int count,
                  Error *error);
