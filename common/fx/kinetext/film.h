// Draws a story: one moment of it, or all its blocks as one still.
#pragma once
#include "fx/kinetext/inks.h"
#include "fx/kinetext/motion.h"
#include "fx/kinetext/word_picture.h"

typedef struct {
    Choreography plan;
    const Palette *palette;
    const Color *ground, *plain, *accent; // in place of the palette's; each may be NULL
} TextFilm;

// The words of a block and of the one before. Zero it first.
typedef struct {
    int block, first_word;
    WordPicture letters[2 * BLOCK_MAX_WORDS], glows[2 * BLOCK_MAX_WORDS];
} FilmWords;

bool film_prepare_words(FilmWords *words, const TextFilm *film, int block, Error *error);
void film_free_words(FilmWords *words);

// The shutter is open for `exposure` seconds about `time`, at which the camera is on the words' block.
bool film_draw_moment(Frame *frame, const TextFilm *film, const FilmWords *words, double time, double exposure,
                      double pulse, Error *error);

bool film_draw_still(Frame *frame, const TextFilm *film, Error *error);
