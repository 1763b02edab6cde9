// Puts lines in an order that keeps a plotter's pen from travelling far between them.
#pragma once
#include <stdbool.h>

typedef struct {
    float x, y;
} PenPoint;

// A line that is drawn without lifting the pen.
typedef struct {
    PenPoint start, end;
    int first, count; // the caller's
    bool is_reversed; // `start` and `end` have changed places
} PenLine;

// The way to the first line is not counted.
void pen_order_lines(PenLine *lines, int count);
