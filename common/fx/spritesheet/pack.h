// Packing a clip's frames into one picture, and describing that as Aseprite does.
#pragma once
#include "fx/spritesheet/cells.h"

// A zeroed one is empty.
typedef struct {
    Frame *frames;
    int count;
    double pixels;
    Size canvas; // that holds any of them. A smaller frame lies in its middle.
    Rect kept;   // of the canvas, once pack_draw has trimmed it
    CellGrid grid;
} Pack;

bool pack_gather(Pack *pack, Clip *clip, Error *error);

// With no `columns`, there are about as many as there are rows.
bool pack_draw(Pack *pack, Frame *sheet, int columns, int padding, bool trims, Error *error);

// `image` is the name of the sheet's file.
bool pack_write_atlas(const Pack *pack, const Frame *sheet, const char *image, Buffer *json, Error *error);

void pack_free(Pack *pack);

// The smallest part of `area` that holds all that is not clear; 0x0 if there is none.
Rect pack_visible_part(const Frame *frame, Rect area);
