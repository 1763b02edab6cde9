// A sound as a picture: its waveform, over a spectrogram with a logarithmic scale of frequency.
#pragma once
#include "audio/sound.h"
#include "image/frame.h"

bool sound_chart_draw(Frame *frame, Size size, const Sound *sound, Error *error);
