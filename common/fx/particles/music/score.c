#include "fx/particles/music/score.h"

#include "base/array.h"
#include "base/log.h"
#include "base/maths.h"

#include <stdlib.h>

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
    float pitch = ((float)(note.pitch - score->lowest) + 0.5f) / (float)(score->highest - score->lowest + 1);
    int voice = score->channel_count >= MUSIC_VOICES ? (score->channel_places[note.channel] - 1) % MUSIC_VOICES
                                                     : (int)(pitch * MUSIC_VOICES);
    return (Strike){pitch, (float)note.velocity / 127, voice};
}

double particles_score_seconds(const Score *score) {
    const MidiSong *song = score->song;
    return fmax(song->seconds, song->notes[song->count - 1].seconds + 1e-3);
}

bool particles_score_play(const Score *score, const FrameJob *job, int *next_note, ParticleAnimation *animation,
                          Error *error) {
    Strike *strikes = NULL;
    int count = 0;
    bool has_snare = false;
    for (; *next_note < score->song->count; (*next_note)++) {
        MidiNote note = score->song->notes[*next_note];
        if (note.seconds + NOTE_SLACK >= job->start + job->seconds)
            break;
        Strike *strike = ARRAY_PUSH(strikes, count, error);
        if (!strike) {
            free(strikes);
            return false;
        }
        *strike = strike_of(score, note);
        has_snare |= midi_is_snare(note);
        LOG_VERBOSE("frame %d: note %d, velocity %d, channel %d", job->index, note.pitch, note.velocity,
                    note.channel + 1);
    }
    animation->snares += has_snare;
    particles_animation_hear(animation, &(Chord){strikes, count});
    free(strikes);
    return true;
}
