// A building plan: each brick outlined and marked with its colour's number, rulers on two sides, and a key.
#pragma once
#include "fx/brickify/wall.h"

enum { PLAN_SMALLEST_SIDE = 28 };

// Each stud takes `side` pixels, at least PLAN_SMALLEST_SIDE.
bool plan_draw(Frame *out, const Wall *wall, int side, Error *error);
