// Paints a moving word with motion blur.
#pragma once
#include "fx/kinetext/motion.h"
#include "fx/kinetext/word_picture.h"

// A word's pose at a moment from 0, when the shutter opens, to 1.
typedef struct {
    WordPose (*pose_at)(const void *context, double moment);
    const void *context;
} WordPath;

void smear_word(Frame *frame, const WordPicture *picture, WordPath path, Color ink);
