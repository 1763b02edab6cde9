// A text as words in blocks. phrases.c finds them, timing.c gives them their times, and lockup.c their places.
#pragma once
#include "fx/kinetext/placement.h"
#include "image/text/typeset.h"

enum { BLOCK_MAX_WORDS = 7 };

typedef struct {
    char *text;       // from GLib, without its stars
    double weight;    // how large it wants to be; an ordinary word has 1
    double effort;    // how long it takes to read; an ordinary word has 1
    bool is_minor;    // "the", "of" and their like
    bool is_stressed; // by its writer
    bool is_joined;   // to the word before, in a script that has no spaces
    double pause;     // that its punctuation asks for, in ordinary words; above 0 only at the end of a clause

    double time; // when it appears, in seconds

    Typeset typeset;
    bool is_key;          // takes the accent colour
    double padding;       // ems between the letters and the edge of a plate behind them; 0 if there is none
    PlanePlacement place; // of the middle of its ink, from ems to its block's units
} StoryWord;

// A phrase, locked into a rectangle about the origin.
typedef struct {

    int first, count; // in Story.words
    double end;       // when it leaves, in seconds
    bool is_alone;    // no block follows soon, so it fades by itself
    PlaneBox box;
    PlanePlacement previous; // the block before, in this one's units
    double tilt;             // of the camera, in radians
} StoryBlock;

// Zero it first.
typedef struct {
    StoryWord *words;
    int word_count;
    StoryBlock *blocks;
    int block_count;
    double seconds;
} Story;

// In ems, about the middle of its ink.
static inline PlaneBox story_word_box(const StoryWord *word) {
    return plane_box_of_size(word->typeset.width + 2 * word->padding, word->typeset.height + 2 * word->padding);
}

// Fills a zeroed story with the words and times of one that is not yet set in type. Free it whatever the result.
bool story_copy(Story *to, const Story *from, Error *error);

void story_free(Story *story);
