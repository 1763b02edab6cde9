// How good a frame is to show.
#pragma once
#include "image/subject/glance.h"

// Whether it is black or flat.
bool rating_is_blank(const Frame *frame, const Glance *glance);

// 0..1, and up to a half more for faces: how sharp and well lit it is.
bool rating_of(const Frame *frame, const Glance *glance, float *rating, Error *error);
