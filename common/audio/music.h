// What a piece of sound is doing at one moment, as signals from 0 to 1.
#pragma once

typedef enum { MUSIC_LEVEL, MUSIC_BASS, MUSIC_MID, MUSIC_TREBLE, MUSIC_BEAT, MUSIC_SIGNALS } MusicSignal;

// MUSIC_BEAT jumps to 1 at each onset, and then falls. The others follow the loudness of a band.
typedef struct {
    float signals[MUSIC_SIGNALS];
    int onsets; // that fall in this frame
} Music;
