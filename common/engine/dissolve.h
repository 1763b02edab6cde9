// One frame faded into another.
#pragma once
#include "engine/request.h"

// `share` of `to` shows. It takes over both references, which may be NULL.
Request *dissolve_request(Request *from, Request *to, double share, const FrameInfo *info, Error *error);
