// Which beats begin bars, and how intense the song is at each.
#pragma once
#include "audio/beats/beats.h"
#include "audio/beats/envelope.h"

// How much the harmony after a time differs from that before it, over `reach` seconds each way; 0..1. The
// last `gap` seconds before it are left out, since a chord often comes early.
float bars_chord_change(const Envelope *envelope, double time, double gap, double reach);

// Both fill in beats that have their times.
bool bars_count(Beats *beats, const Envelope *envelope, Error *error);
bool bars_weigh(Beats *beats, const Envelope *envelope, Error *error);
