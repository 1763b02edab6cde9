// The warnings that a tool would print, gathered for the page.
#pragma once
#include "hosts/studio/json.h"

// From now on, only the calling thread's notes go to standard error. Any other's are gathered, or dropped.
void studio_notes_divert(void);

// Gathers the calling thread's notes until studio_notes_take, which returns them as a list.
void studio_notes_gather(void);
json_t *studio_notes_take(void);
