#include "fx/particles/music/score.h"

#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"

#include <stdlib.h>

// Those of a keyboard of 49 keys.
enum { LOWEST_LIVE_PITCH = 36, HIGHEST_LIVE_PITCH = 84 };

static const double NOTE_SLACK = 1e-7; // seconds; a note on the boundary of two frames belongs to the later one

Score particles_score_make(const MidiSong *song) {
    Score score = {song, INT_MAX, 0};
    for (int i = 0; i < song->count; i++) {
        score.lowest = min_int(score.lowest, song->notes[i].pitch);
        score.highest = max_int(score.highest, song->notes[i].pitch);
        if (score.channel_places[song->notes[i].channel] == 0)
            score.channel_places[song->notes[i].channel] = ++score.channel_count;
    }
    return score;
}

// Channels are dealt out to the voices. With too few of them, the register decides.
static Strike strike_of(const Score *score, MidiNote note) {
    int key = clamp_int(note.pitch, score->lowest, score->highest);
    float pitch = ((float)(key - score->lowest) + 0.5f) / (float)(score->highest - score->lowest + 1);
    int voice = score->channel_count >= MUSIC_VOICES ? (score->channel_places[note.channel] - 1) % MUSIC_VOICES
                                                     : (int)(pitch * MUSIC_VOICES);
    return (Strike){pitch, (float)note.velocity / 127, voice};
}

double particles_score_seconds(const Score *score) {
    const MidiSong *song = score->song;
    return fmax(song->seconds, song->notes[song->count - 1].seconds + 1e-3);
}

static bool play_notes(const Score *score, const MidiNote *notes, int count, const FrameJob *job,
                       ParticleAnimation *animation, Error *error) {
    Strike *strikes = memory_array((size_t)count, sizeof *strikes, error);
    if (!strikes)
        return false;
    bool has_snare = false;
    for (int i = 0; i < count; i++) {
        strikes[i] = strike_of(score, notes[i]);
        has_snare |= midi_is_snare(notes[i]);
        LOG_VERBOSE("frame %d: note %d, velocity %d, channel %d", job->index, notes[i].pitch, notes[i].velocity,
                    notes[i].channel + 1);
    }
    animation->snares += has_snare;
    particles_animation_hear(animation, &(Chord){strikes, count});
    free(strikes);
    return true;
}

bool particles_score_play_live(const MidiNote *notes, int count, const FrameJob *job, ParticleAnimation *animation,
                               Error *error) {
    static const Score keyboard = {NULL, LOWEST_LIVE_PITCH, HIGHEST_LIVE_PITCH};
    return play_notes(&keyboard, notes, count, job, animation, error);
}

bool particles_score_play(const Score *score, const FrameJob *job, int *next_note, ParticleAnimation *animation,
                          Error *error) {
    const MidiSong *song = score->song;
    int first = *next_note;
    while (*next_note < song->count && song->notes[*next_note].seconds + NOTE_SLACK < job->start + job->seconds)
        (*next_note)++;
    return play_notes(score, song->notes + first, *next_note - first, job, animation, error);
}
