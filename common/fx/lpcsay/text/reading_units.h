// The symbols of units and currencies.
#pragma once
#include "fx/lpcsay/text/reader.h"

typedef struct {
    const char *symbol, *one, *many, *one_part, *many_parts; // parts are hundredths; NULL if there are none
} Currency;

// Moves *at past a currency's sign or code, if one is there.
const Currency *reading_currency(const char **at);

// Says the unit that follows a number, if one does: 5 km/h, 3mA, 20°C.
bool reading_unit(Reader *reader, bool is_one);
bool reading_has_unit(const char *at);
