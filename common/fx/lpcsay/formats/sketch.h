// As much of C and C++ as it takes to find a program's arrays of bytes. Text is blanked with spaces, so that positions
// stay.
#pragma once
#include <stdbool.h>
#include <stddef.h>

// Blanks comments, preprocessor lines, what #if 0 leaves out, and no-break spaces. Returns the start of a comment that
// is never closed, or NULL.
const char *sketch_blank_comments(char *text);

// Whether the text has more than arrays of numbers: a function, or a table of pointers.
bool sketch_is_program(const char *text);

void sketch_blank_strings(char *text);

typedef struct {
    const char *name;
    size_t name_length;
    const char *open, *close; // its braces; `close` is NULL if there is none
} SketchArray;

// Finds the next list of values of an array of bytes: the first if `array` is zeroed. A row of a table is one.
bool sketch_next_array(const char *text, SketchArray *array);

// Whether the program passes the array to Talkie's say or sayQ.
bool sketch_says(const char *text, const SketchArray *array);
