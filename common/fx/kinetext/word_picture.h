// A word, drawn once at its largest and then halved again and again, to be painted at any size and angle.
#pragma once
#include "fx/kinetext/story.h"

enum { WORD_LEVELS = 8, WORD_MAX_PLANES = 4 };

// The word's middle is at the middle. Plane 0 is coverage; a word with colours of its own has three more,
// premultiplied.
typedef struct {
    int width, height;
    double size; // pixels to an em
    uint8_t *planes[WORD_MAX_PLANES];
} WordLevel;

// Zero it first.
typedef struct {
    int plane_count; // 1 or 4
    double softness; // ems over which it hardly changes
    WordLevel levels[WORD_LEVELS];
} WordPicture;

// `ink` is for the plain letters of a word that has colours of its own, as emoji do.
bool word_picture_draw(WordPicture *picture, const StoryWord *word, double size, Color ink, Error *error);

// The light that spreads from a word.
bool word_picture_glow(WordPicture *glow, const StoryWord *word, Error *error);

void word_picture_free(WordPicture *picture);
