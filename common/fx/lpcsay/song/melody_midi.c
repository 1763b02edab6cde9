#include "fx/lpcsay/song/melody_midi.h"

#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"

#define CHORD_SECONDS 0.03 // notes that start this close are played together
#define SHORTEST_REST_SECONDS 0.12
#define SHORTEST_NOTE_SECONDS 0.1
#define OVERLAP_SHARE 0.5 // a lower note is accompaniment if the one above holds for more than this share of it
#define VOICE_PITCH 70.0  // the middle of where tunes lie
#define VOICE_SPREAD 12.0 // semitones
#define MARKED_VOICE_BONUS 100
enum { CHANNELS = 16, A4_PITCH = 69 };

typedef struct {
    int notes, onsets;
    double pitch_sum, sounding_seconds, last_start, last_end;
    bool is_voice;
} Part;

static int part_of(const MidiNote *note) {
    return note->track * CHANNELS + note->channel;
}

static void add_to_part(Part *part, const MidiNote *note) {
    double end = note->seconds + note->length;
    part->onsets += part->notes == 0 || note->seconds - part->last_start > CHORD_SECONDS;
    part->notes++;
    part->pitch_sum += note->pitch;
    part->sounding_seconds += fmax(end - fmax(part->last_end, note->seconds), 0);
    part->last_start = note->seconds;
    part->last_end = fmax(part->last_end, end);
    part->is_voice |= note->is_voice;
}

// A tune has one note at a time, lies above the bass, and goes on for much of the song.
static double voice_likeness(const Part *part) {
    if (part->notes == 0)
        return 0;
    double distance = (part->pitch_sum / part->notes - VOICE_PITCH) / VOICE_SPREAD;
    double single_share = (double)part->onsets / part->notes;
    double amount = pow(part->onsets * (part->sounding_seconds + 1), 0.25);
    return (part->is_voice ? MARKED_VOICE_BONUS : 1) * single_share * single_share * amount * exp(-distance * distance);
}

static bool choose_part(const MidiSong *song, int track, int *chosen, Error *error) {
    int count = song->track_count * CHANNELS;
    Part *parts = memory_zeroed((size_t)count, sizeof *parts, error);
    if (!parts)
        return false;
    for (const MidiNote *note = song->notes; note < song->notes + song->count; note++)
        if (note->channel != MIDI_DRUM_CHANNEL && (track == 0 || note->track + 1 == track))
            add_to_part(&parts[part_of(note)], note);
    *chosen = 0;
    for (int i = 1; i < count; i++)
        if (voice_likeness(&parts[i]) > voice_likeness(&parts[*chosen]))
            *chosen = i;
    bool has_notes = parts[*chosen].notes > 0;
    free(parts);
    if (!has_notes && track > 0)
        return FAIL(error, "track %d of %d has no tune", track, song->track_count);
    if (!has_notes)
        return FAIL(error, "has no tune, only drums");
    return true;
}

// `next_start` is when the next note starts, or INFINITY.
static bool add_note(const MidiSong *song, const MidiNote *note, double next_start, Melody *melody, Error *error) {
    double room = next_start - note->seconds;
    double length = fmax(note->length, SHORTEST_NOTE_SECONDS);
    if (room - length < SHORTEST_REST_SECONDS)
        length = room;
    Note sung = {A4_HERTZ * exp2((note->pitch - A4_PITCH) / 12.0), length / song->beat_seconds};
    if (!melody_add(melody, sung, error))
        return false;
    if (length == room || isinf(room))
        return true;
    return melody_add(melody, (Note){0, (room - length) / song->beat_seconds}, error);
}

bool melody_from_song(const MidiSong *song, int track, Melody *melody, Error *error) {
    int part;
    if (!choose_part(song, track, &part, error))
        return false;
    LOG_VERBOSE("the tune is track %d of %d, channel %d", part / CHANNELS + 1, song->track_count, part % CHANNELS + 1);
    const MidiNote *top = NULL;
    for (const MidiNote *note = song->notes; note < song->notes + song->count; note++) {
        if (part_of(note) != part)
            continue;
        if (top && note->seconds - top->seconds <= CHORD_SECONDS) {
            top = note->pitch > top->pitch ? note : top;
            continue;
        }
        if (top && note->pitch < top->pitch &&
            top->seconds + top->length > note->seconds + note->length * OVERLAP_SHARE)
            continue;
        if (top && !add_note(song, top, note->seconds, melody, error))
            return false;
        top = note;
    }
    return !top || add_note(song, top, INFINITY, melody, error);
}
