// What a piece of sound is doing at one moment, as signals from 0 to 1.
#pragma once

typedef enum { MUSIC_LEVEL, MUSIC_BASS, MUSIC_MID, MUSIC_TREBLE, MUSIC_BEAT, MUSIC_SIGNALS } MusicSignal;

// Where a moment lies among the beats.
typedef struct {
    int beat;        // the last one, counted so that the first of a bar is a multiple of its length
    int bar_length;  // in beats; 0 if the beats are not known
    float age;       // seconds since that beat
    float period;    // seconds from it to the next
    float intensity; // 0..1, of this part of the song
} Rhythm;

// MUSIC_BEAT jumps at each onset, by how strong that is, and falls to 0. The others follow the loudness of a band.
typedef struct {
    float signals[MUSIC_SIGNALS];
    int onsets; // that fall in this frame
    Rhythm rhythm;
} Music;
