// Makes one take's speech: says its words, or reads its recording or stream, and changes the voice.
#pragma once
#include "fx/lpcsay/params.h"

// `speech` is empty but for its chip. The caller frees its frames whatever the result.
bool take_in_speech(const SoundJob *job, Speech *speech, Error *error);
