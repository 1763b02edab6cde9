// Writes one take's speech: as the chip's sound, or in one of lpcsay's own formats.
#pragma once
#include "fx/lpcsay/params.h"

bool take_out_speech(const SoundJob *job, const Speech *speech, Error *error);
