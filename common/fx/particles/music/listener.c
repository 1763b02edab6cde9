#include "fx/particles/music/listener.h"

static const double BASS_MEMORY_SECONDS = 0.35;
static const double STRIDE = 0.382;                          // across the stage, from one onset to the next
static const float MID_WEIGHT = 0.6f, TREBLE_WEIGHT = 0.25f; // in an onset's strength, against the bass's 1
static const float NOTE_RISE = 0.2f;                         // a band that rises this far in a frame has played a note

// The voices are the onsets, and then the bands.
static int find_strikes(Listener *listener, const Music *music, float strength) {
    static const MusicSignal bands[MUSIC_VOICES - 1] = {MUSIC_BASS, MUSIC_MID, MUSIC_TREBLE};
    int count = 0;
    if (music->onsets > 0)
        listener->strikes[count++] = (Strike){(float)fmod(0.5 + STRIDE * listener->onsets++, 1), strength, 0};
    for (int i = 0; i < MUSIC_VOICES - 1; i++)
        if (music->signals[bands[i]] > listener->last.signals[bands[i]] + NOTE_RISE)
            listener->strikes[count++] =
                (Strike){((float)i + 1) / MUSIC_VOICES, music->signals[bands[i]], i + 1, .is_echo = true};
    return count;
}

// The push is the change in the bass's swell. It sums to nothing, so a long song does not blow the particles away.
Chord particles_listen(Listener *listener, const Music *music, double seconds) {
    const float *signals = music->signals;
    float bass = signals[MUSIC_BASS];
    float strength = fmaxf(bass, fmaxf(MID_WEIGHT * signals[MUSIC_MID], TREBLE_WEIGHT * signals[MUSIC_TREBLE]));
    listener->usual_bass += (bass - listener->usual_bass) * (float)(1 - exp(-seconds / BASS_MEMORY_SECONDS));
    float swell = bass - listener->usual_bass;
    Chord chord = {listener->strikes, find_strikes(listener, music, strength), .push = swell - listener->swell,
                   .flash = signals[MUSIC_BEAT] * strength, .sparkle = signals[MUSIC_TREBLE]};
    listener->swell = swell;
    listener->last = *music;
    return chord;
}
