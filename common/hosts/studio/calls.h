// The table of the calls that the page can make.
#pragma once
#include "hosts/studio/studio.h"

// NULL if there is none. One that changes something takes only POST.
StudioCall *studio_find_call(const char *method, const char *name);
