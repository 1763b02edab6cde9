// Failures that an option can cure; effect.c has the advice for each.
#pragma once
#include "base/error.h"

enum { CAUSE_NOT_CHAOTIC = CAUSE_FIRST_OWN, CAUSE_SEARCH_FAILED, CAUSE_NO_NEIGHBOUR };
