// Dates and times of day. Each reads one if it is at the reader's place, and says whether it did.
#pragma once
#include "fx/lpcsay/text/reader.h"

// 2024-03-05, 3/5/2024 (month first, unless that cannot be), 5.3.2024, 5 March, Mar. 5th, 2024
bool reading_date(Reader *reader);

// 7:05, 19:00, 7pm, 7:30 a.m., 1:02:03
bool reading_time(Reader *reader);
