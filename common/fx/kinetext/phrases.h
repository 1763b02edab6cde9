// Weighs words, and groups them into the phrases that become blocks.
#pragma once
#include "fx/kinetext/story.h"

// Appends the words and blocks of valid UTF-8, which may have none.
bool phrases_append(Story *story, const char *text, Error *error);
