// Numbers, with their signs, currencies and units.
#pragma once
#include "fx/lpcsay/text/reader.h"

// Reads one if it is at the reader's place, and says whether it did. It always does at a digit.
bool reading_amount(Reader *reader);
