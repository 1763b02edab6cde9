// The steps by which the encoder walks a frame's indices downhill.
#pragma once
#include "audio/speech_chip/chip.h"

enum { MAX_MOVES = 88 };

// A step in the energy index and in each K index.
typedef struct {
    int8_t by[1 + ORDER];
} Move;

// Moves past `count` are zero.
typedef struct {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

// Single steps, then steps in two values whose effects are alike and can offset each other.
MoveList moves_list(int order);

// Each keeps the indices within their tables, and the frame of its kind.
void moves_apply_to_energy(const Move *move, LpcFrame *frame);
void moves_apply_to_filter(const Move *move, LpcFrame *frame);
