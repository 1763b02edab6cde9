#include "codec/midi/read.h"

#include "base/array.h"
#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NOTE_OFF = 0x80, NOTE_ON = 0x90, PROGRAM = 0xc0, PRESSURE = 0xd0, SYSEX = 0xf0, ESCAPE = 0xf7, META = 0xff };
enum { META_NAME = 3, META_LYRIC = 5, META_END = 0x2f, META_TEMPO = 0x51 };
enum { MAX_TRACKS = 1000, MAX_TEMPOS = 20000, MAX_PULSES = 1 << 30, RIFF_HEADER_BYTES = 20 };

enum { USUAL_QUARTER_MICROSECONDS = 500000, CHANNELS = 16, PITCHES = 128, MOST_VALUE = 127, NAME_SIZE = 64 };

typedef struct {
    const uint8_t *at, *end;
    bool overrun;
} Cursor;

typedef struct {
    int pulses, order;
    uint32_t microseconds; // of a quarter note
} Tempo;

typedef struct {
    int pulses, order;
    uint8_t bytes[3];
    bool is_voice;
    int track;
} Event;

typedef struct {
    int pulses_per_quarter, track_count, last_pulse;
    bool timecode; // pulses are fixed parts of a second, whatever the tempo
    Tempo *tempos;
    int tempo_count;
    Event *events;
    int event_count, note_count;
    bool is_voice; // the track that is being read
} Score;

static Cursor take(Cursor *cursor, size_t size) {
    Cursor part = {cursor->at, cursor->at, false};
    if (size > (size_t)(cursor->end - cursor->at)) {
        cursor->overrun = true;
        cursor->at = cursor->end;
    } else {
        cursor->at += size;
        part.end = cursor->at;
    }
    return part;
}

static uint32_t take_number(Cursor *cursor, size_t size) {
    uint32_t number = 0;
    for (Cursor part = take(cursor, size); part.at < part.end; part.at++)
        number = number << 8 | *part.at;
    return number;
}

// Seven bits from each of up to four bytes.
static uint32_t take_quantity(Cursor *cursor) {
    uint32_t number = 0, byte = 0x80;
    for (int i = 0; i < 4 && byte & 0x80; i++) {
        byte = take_number(cursor, 1);
        number = number << 7 | (byte & 0x7f);
    }
    cursor->overrun |= byte >= 0x80;
    return number;
}

static bool starts_with(Cursor cursor, const char tag[4]) {
    return cursor.end - cursor.at >= 4 && memcmp(cursor.at, tag, 4) == 0;
}

static bool add_tempo(Score *score, int pulses, uint32_t microseconds, Error *error) {
    int order = score->tempo_count;
    if (microseconds == 0)
        return FAIL(error, "a tempo of zero");
    if (order == MAX_TEMPOS)
        return FAIL(error, "more than the limit of %d tempo changes", MAX_TEMPOS);
    Tempo *tempo = ARRAY_PUSH(score->tempos, score->tempo_count, error);
    if (!tempo)
        return false;
    *tempo = (Tempo){pulses, order, microseconds};
    return true;
}

static bool names_voice(Cursor text) {
    static const char *const words[] = {"melod", "vocal", "voice", "vox"};
    char name[NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(text.end - text.at), (const char *)text.at);
    for (int i = 0; i < COUNT_OF(words); i++)
        if (strcasestr(name, words[i]))
            return !strcasestr(name, "back");
    return false;
}

static bool read_meta(Score *score, Cursor *track, int pulses, Error *error) {
    uint32_t type = take_number(track, 1);
    Cursor data = take(track, take_quantity(track));
    if (type == META_LYRIC || (type == META_NAME && data.at < data.end && names_voice(data)))
        score->is_voice = true;
    if (type == META_END)
        track->at = track->end;
    return type != META_TEMPO || score->timecode || track->overrun ||
           add_tempo(score, pulses, take_number(&data, 3), error);
}

static bool read_message(Score *score, Cursor *track, Event event, Error *error) {
    int kind = event.bytes[0] & 0xf0;
    event.bytes[1] = (uint8_t)take_number(track, 1);
    event.bytes[2] = kind == PROGRAM || kind == PRESSURE ? 0 : (uint8_t)take_number(track, 1);
    // Sequencers write values over 127, which players hold to it. Only a pitch cannot be guessed.
    event.bytes[2] = event.bytes[2] > MOST_VALUE ? MOST_VALUE : event.bytes[2];
    if (kind < 0x80 || kind == SYSEX || ((kind == NOTE_ON || kind == NOTE_OFF) && event.bytes[1] > MOST_VALUE))
        return FAIL(error, "a damaged event at pulse %d", event.pulses);
    if (kind != NOTE_ON && kind != NOTE_OFF)
        return true;
    // From here on, a velocity of 0 is a release.
    if (kind == NOTE_OFF)
        event.bytes[2] = 0;
    score->note_count += event.bytes[2] > 0;
    event.order = score->event_count;
    Event *added = ARRAY_PUSH(score->events, score->event_count, error);
    if (!added)
        return false;
    *added = event;
    return true;
}

static bool read_track(Score *score, Cursor track, int index, Error *error) {
    Event event = {.track = index};
    int first = score->event_count;
    score->is_voice = false;
    while (track.at < track.end) {
        if ((event.pulses += (int)take_quantity(&track)) > MAX_PULSES)
            return FAIL(error, "longer than the limit of %d pulses", MAX_PULSES);
        // With no status byte, the last channel message's runs on.
        uint32_t status = track.at < track.end && *track.at & 0x80 ? take_number(&track, 1) : event.bytes[0];
        if (status == SYSEX || status == ESCAPE) {
            take(&track, take_quantity(&track));
        } else if (status == META) {
            if (!read_meta(score, &track, event.pulses, error))
                return false;
        } else {
            event.bytes[0] = (uint8_t)status;
            if (!read_message(score, &track, event, error))
                return false;
        }
        if (track.overrun)
            return FAIL(error, "an event is cut short at pulse %d", event.pulses);
    }
    for (int i = first; i < score->event_count; i++)
        score->events[i].is_voice = score->is_voice;
    if (event.pulses > score->last_pulse)
        score->last_pulse = event.pulses;
    return true;
}

static bool read_header(Score *score, Cursor *file, Error *error) {
    if (starts_with(*file, "RIFF"))
        take(file, RIFF_HEADER_BYTES);
    if (!starts_with(take(file, 4), "MThd"))
        return FAIL(error, "not a Standard MIDI file");
    Cursor header = take(file, take_number(file, 4));
    uint32_t format = take_number(&header, 2);
    score->track_count = (int)take_number(&header, 2);
    int division = (int)take_number(&header, 2), rate = 256 - (division >> 8);
    if (header.overrun)
        return FAIL(error, "the MIDI header is cut short");
    if (format > 1)
        return FAIL(error, "MIDI format %u is not supported; save it as format 0 or 1", format);
    if (score->track_count > MAX_TRACKS)
        return FAIL(error, "more than the limit of %d tracks", MAX_TRACKS);
    // A time code's "quarter note" is one second of frames; its rate of 29 stands for 30000/1001.
    score->timecode = division >= 0x8000;
    score->pulses_per_quarter = score->timecode ? (rate == 29 ? 30 : rate) * (division & 0xff) : division;
    if (score->pulses_per_quarter == 0)
        return FAIL(error, "the MIDI header gives a time division of zero");
    return !score->timecode || add_tempo(score, 0, rate == 29 ? 1001000 : 1000000, error);
}

static bool read_score(Score *score, Cursor file, Error *error) {
    if (!read_header(score, &file, error))
        return false;
    // Players accept a header that promises more tracks than follow, as long as each that does is whole.
    for (int index = 0; index < score->track_count && (index == 0 || file.at < file.end);) {
        bool is_track = starts_with(take(&file, 4), "MTrk");
        Cursor chunk = take(&file, take_number(&file, 4));
        if (file.overrun)
            return FAIL(error, "the file ends before the end of track %d of %d", index + 1, score->track_count);
        index += is_track;
        if (is_track && !read_track(score, chunk, index - 1, error))
            return FAIL_IN(error, "track %d", index);
    }
    return score->note_count > 0 || FAIL(error, "holds no notes");
}

static int compare_tempos(const void *a, const void *b) {
    const Tempo *p = a, *q = b;
    return p->pulses != q->pulses ? p->pulses - q->pulses : p->order - q->order;
}

static int compare_events(const void *a, const void *b) {
    const Event *p = a, *q = b;
    return p->pulses != q->pulses ? p->pulses - q->pulses : p->order - q->order;
}

// A place in the tempo map, which only moves forward.
typedef struct {
    const Score *score;
    int next_tempo;
    Tempo tempo;
    double tempo_seconds; // when `tempo` began
} TempoClock;

static double seconds_in_tempo(const TempoClock *clock, int pulses) {
    double pulse_seconds = clock->tempo.microseconds / (clock->score->pulses_per_quarter * 1e6);
    return clock->tempo_seconds + (pulses - clock->tempo.pulses) * pulse_seconds;
}

static double seconds_at(TempoClock *clock, int pulses) {
    const Score *score = clock->score;
    while (clock->next_tempo < score->tempo_count && score->tempos[clock->next_tempo].pulses <= pulses) {
        Tempo next = score->tempos[clock->next_tempo++];
        clock->tempo_seconds = seconds_in_tempo(clock, next.pulses);
        clock->tempo = next;
    }
    return seconds_in_tempo(clock, pulses);
}

static bool time_notes(MidiSong *song, Score *score, Error *error) {
    song->notes = memory_array((size_t)score->note_count, sizeof *song->notes, error);
    if (!song->notes)
        return false;
    if (score->tempo_count > 0)
        qsort(score->tempos, (size_t)score->tempo_count, sizeof *score->tempos, compare_tempos);
    qsort(score->events, (size_t)score->event_count, sizeof *score->events, compare_events);
    TempoClock clock = {.score = score, .tempo.microseconds = USUAL_QUARTER_MICROSECONDS};
    MidiNote *held[CHANNELS][PITCHES] = {0};
    for (int i = 0; i < score->event_count; i++) {
        const Event *event = &score->events[i];
        MidiNote note = {seconds_at(&clock, event->pulses),
                         event->bytes[0] & 0x0f,
                         event->bytes[1],
                         event->bytes[2],
                         event->is_voice,
                         event->track,
                         INFINITY};
        MidiNote **earlier = &held[note.channel][note.pitch];
        // A repeated note's release is often written just after the next one's start, and is not that one's.
        if (*earlier && note.seconds > (*earlier)->seconds && (note.velocity > 0 || note.track == (*earlier)->track)) {
            (*earlier)->length = note.seconds - (*earlier)->seconds;
            *earlier = NULL;
        }
        if (note.velocity == 0)
            continue;
        if (song->count == 0)
            song->beat_seconds = (score->timecode ? USUAL_QUARTER_MICROSECONDS : clock.tempo.microseconds) / 1e6;
        *earlier = &song->notes[song->count++];
        **earlier = note;
    }
    song->seconds = seconds_at(&clock, score->last_pulse);
    song->track_count = score->track_count;
    for (int i = 0; i < song->count; i++)
        song->notes[i].length = fmin(song->notes[i].length, song->seconds - song->notes[i].seconds);
    return true;
}

bool midi_read(MidiSong *song, const uint8_t *bytes, size_t size, Error *error) {
    *song = (MidiSong){0};
    if (size == 0)
        return FAIL(error, "is empty");
    Score score = {0};
    bool ok = read_score(&score, (Cursor){bytes, bytes + size}, error) && time_notes(song, &score, error);
    free(score.tempos);
    free(score.events);
    return ok;
}
