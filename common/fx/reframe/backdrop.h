// What fills the bars beside a picture that is fitted whole: the picture again, blurred and dimmed.
#pragma once
#include "image/frame.h"

bool backdrop_make(Frame *backdrop, const Frame *picture, Size size, Error *error);
