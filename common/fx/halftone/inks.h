// Inks, and lists of them as users write them.
#pragma once
#include "base/error.h"
#include "image/color/color.h"

enum { MOST_INKS = 6, INK_NAME_SIZE = 32 };

typedef struct {
    char name[INK_NAME_SIZE]; // fit for a file's name
    Color color;              // at full cover on white
} Ink;

typedef struct {
    int count;
    bool is_auto; // the inks are yet to be chosen
    Ink inks[MOST_INKS];
} InkSet;

extern const Ink risograph_inks[];
extern const int risograph_ink_count;

// Reads names or colours parted by commas, cmyk, or auto:N.
bool ink_set_parse(const char *text, InkSet *set, Error *error);

// The screen angle of each ink, in degrees. The darkest takes 45.
void ink_set_angles(const InkSet *set, double angles[MOST_INKS]);
