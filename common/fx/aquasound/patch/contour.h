// An envelope: a value that moves through points as time runs from 0 to 1. A number is a contour of one point.
// A contour owns its points. Functions that fill one free what it held, so it starts zeroed and may be an input too.
#pragma once
#include "base/buffer.h"

enum { CONTOUR_MAX_POINTS = 10000 };

typedef struct {
    double time, value;
    double curve; // the way here covers x^curve of the change in x of the time
} ContourPoint;

typedef struct {
    int count;
    ContourPoint *points; // in order of time; two at one time make a step
} Contour;

typedef enum {
    CONTOUR_ADD,       // a + amount b
    CONTOUR_TRANSPOSE, // a, raised by amount b semitones
    CONTOUR_MULTIPLY,  // a b^amount
    CONTOUR_FLOOR,     // the larger of a and amount b
    CONTOUR_LINEAR,    // amount of the way from a to b
    CONTOUR_GEOMETRIC, // the same on a logarithmic scale
} ContourBlend;

bool contour_set(Contour *contour, const ContourPoint *points, int count, Error *error);
bool contour_set_number(Contour *contour, double value, Error *error);
void contour_free(Contour *contour);

bool contour_equal(const Contour *a, const Contour *b);
double contour_at(const Contour *contour, double time);
double contour_lowest(const Contour *contour);
double contour_highest(const Contour *contour);
double contour_mean(const Contour *contour);

// The values at `count` times, `step` apart.
void contour_sample(const Contour *contour, double time, double step, int count, double *values);

// Each value becomes value x factor + offset.
void contour_scale(Contour *contour, double factor, double offset);

// The result has the points of both; curves become short lines unless one of the two is a number.
bool contour_blend(Contour *out, const Contour *a, const Contour *b, ContourBlend how, double amount, Error *error);

// Follows `a` up to `time`, then glides over to `b`.
bool contour_join(Contour *out, const Contour *a, const Contour *b, double time, Error *error);
