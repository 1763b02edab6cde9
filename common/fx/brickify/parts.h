// The bricks that a wall takes, as a table or as an order.
#pragma once
#include "base/buffer.h"
#include "fx/brickify/wall.h"

typedef enum { PIECES_PLATES, PIECES_BRICKS } PieceKind;

// Appends a row for each colour and size of brick, after a header if `frame` is 0. Colours are numbered from 1.
bool parts_write_table(const Wall *wall, int frame, char separator, Buffer *out, Error *error);

// Appends a BrickLink wanted list. `numbers` are BrickLink's for the colours of the wall's palette.
bool parts_write_wanted_list(const Wall *wall, const int *numbers, PieceKind kind, Buffer *out, Error *error);
