// Cuts plain text into words, and notes where its writer paused and what they starred.
#pragma once
#include "fx/kinetext/story.h"

// Appends the words of valid UTF-8, with their `text`, `pause`, `is_joined` and, for stars, `is_stressed`.
bool tokens_append(Story *story, const char *text, Error *error);

// How wide it is in letters, where a Chinese character counts as two.
int tokens_columns(const char *text);
