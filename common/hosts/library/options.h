// The option rows, as the library shows them.
#pragma once
#include "engine/stage.h"

// Whether a host can list and set it.
bool library_offers(const Stage *stage, const Setting *setting);
