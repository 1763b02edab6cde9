// libsmf merges the tracks and keeps the tempo map. Its own loader aborts on some damaged files and keeps half of
// others without a word, so the events are checked here and handed to it one by one.
#include "codec/midi_read.h"

#include "base/buffer.h"

#include <smf.h>
#include <stdlib.h>
#include <string.h>

enum { NOTE_ON = 0x90, PROGRAM = 0xc0, PRESSURE = 0xd0, SYSEX = 0xf0, ESCAPE = 0xf7, META = 0xff };
enum { META_MARKER = 0x06, META_END = 0x2f, META_TEMPO = 0x51 };
enum { MAX_TRACKS = 1000, MAX_TEMPOS = 20000, MAX_PULSES = 1 << 30, RIFF_HEADER_BYTES = 20 };

typedef struct {
    const uint8_t *at, *end;
    bool overrun;
} Cursor;

typedef struct {
    int pulses, order;
    uint32_t microseconds; // of a quarter note
} Tempo;

typedef struct {
    int pulses, track;
    uint8_t bytes[3];
} Event;

typedef struct {
    int pulses_per_quarter, track_count, last_pulse;
    bool timecode; // pulses are fixed parts of a second, whatever the tempo
    Buffer tempos, events;
} Score;

static Cursor take(Cursor *cursor, size_t size) {
    Cursor part = {cursor->at, cursor->at, false};
    if (size > (size_t)(cursor->end - cursor->at))
        cursor->overrun = true, cursor->at = cursor->end;
    else
        part.end = cursor->at += size;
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
    for (int i = 0; i < 4 && byte & 0x80; i++)
        byte = take_number(cursor, 1), number = number << 7 | (byte & 0x7f);
    cursor->overrun |= byte >= 0x80;
    return number;
}

static bool starts_with(Cursor cursor, const char tag[4]) {
    return cursor.end - cursor.at >= 4 && memcmp(cursor.at, tag, 4) == 0;
}

static bool add_tempo(Score *score, int pulses, uint32_t microseconds, Error *error) {
    Tempo tempo = {pulses, (int)(score->tempos.size / sizeof tempo), microseconds};
    if (microseconds == 0)
        return FAIL(error, "a tempo of zero");
    if (tempo.order == MAX_TEMPOS)
        return FAIL(error, "more than the limit of %d tempo changes", MAX_TEMPOS);
    return buffer_append(&score->tempos, &tempo, sizeof tempo, error);
}

static bool read_meta(Score *score, Cursor *track, int pulses, Error *error) {
    uint32_t type = take_number(track, 1);
    Cursor data = take(track, take_quantity(track));
    if (type == META_END)
        track->at = track->end;
    return type != META_TEMPO || score->timecode || track->overrun ||
           add_tempo(score, pulses, take_number(&data, 3), error);
}

static bool read_message(Score *score, Cursor *track, Event event, Error *error) {
    int kind = event.bytes[0] & 0xf0;
    event.bytes[1] = (uint8_t)take_number(track, 1);
    event.bytes[2] = kind == PROGRAM || kind == PRESSURE ? 0 : (uint8_t)take_number(track, 1);
    if (kind < 0x80 || kind == SYSEX || (event.bytes[1] | event.bytes[2]) & 0x80)
        return FAIL(error, "a damaged event at pulse %d", event.pulses);
    return kind != NOTE_ON || event.bytes[2] == 0 || buffer_append(&score->events, &event, sizeof event, error);
}

static bool read_track(Score *score, Cursor track, int index, Error *error) {
    Event event = {.track = index};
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
    for (int index = 0; index < score->track_count;) {
        bool is_track = starts_with(take(&file, 4), "MTrk");
        Cursor chunk = take(&file, take_number(&file, 4));
        if (file.overrun)
            return FAIL(error, "the file ends before the end of track %d of %d", index + 1, score->track_count);
        if (is_track && !read_track(score, chunk, index++, error))
            return FAIL_IN(error, "track %d", index);
    }
    return score->events.size > 0 || FAIL(error, "holds no notes");
}

static int compare_tempos(const void *a, const void *b) {
    const Tempo *p = a, *q = b;
    return p->pulses != q->pulses ? p->pulses - q->pulses : p->order - q->order;
}

static smf_track_t *add_track(smf_t *smf) {
    smf_track_t *track = smf_track_new();
    if (track)
        smf_add_track(smf, track);
    return track;
}

static bool add_event(smf_track_t *track, uint8_t *bytes, int size, int pulses) {
    smf_event_t *event = track ? smf_event_new_from_pointer(bytes, size) : NULL;
    if (event)
        smf_track_add_event_pulses(track, event, pulses);
    return event;
}

// Tempos go in first and in order, so that libsmf never has to work out its map again. A marker ends the song.
static bool fill_smf(smf_t *smf, Score *score) {
    Tempo *tempos = (Tempo *)score->tempos.data;
    Event *events = (Event *)score->events.data;
    size_t tempo_count = score->tempos.size / sizeof *tempos;
    smf_track_t *track = add_track(smf);
    bool ok = smf_set_ppqn(smf, score->pulses_per_quarter) == 0;
    if (tempo_count > 0)
        qsort(tempos, tempo_count, sizeof *tempos, compare_tempos);
    for (size_t i = 0; ok && i < tempo_count; i++) {
        uint32_t time = tempos[i].microseconds;
        uint8_t bytes[] = {META, META_TEMPO, 3, (uint8_t)(time >> 16), (uint8_t)(time >> 8), (uint8_t)time};
        ok = add_event(track, bytes, sizeof bytes, tempos[i].pulses);
    }
    ok = ok && add_event(track, (uint8_t[]){META, META_MARKER, 1, '.'}, 4, score->last_pulse);
    for (size_t i = 0; ok && i < score->events.size / sizeof *events; i++) {
        if (i == 0 || events[i].track != events[i - 1].track)
            track = add_track(smf);
        ok = add_event(track, events[i].bytes, sizeof events[i].bytes, events[i].pulses);
    }
    return ok;
}

static bool time_notes(MidiSong *song, Score *score, Error *error) {
    smf_t *smf = smf_new();
    song->notes = calloc(score->events.size / sizeof(Event), sizeof(MidiNote));
    bool ok = smf && song->notes && fill_smf(smf, score);
    if (ok)
        smf_rewind(smf);
    for (const smf_event_t *event; ok && (event = smf_get_next_event(smf));) {
        const uint8_t *bytes = event->midi_buffer;
        song->seconds = event->time_seconds;
        if (bytes[0] != META)
            song->notes[song->count++] = (MidiNote){event->time_seconds, bytes[0] & 0x0f, bytes[1], bytes[2]};
    }
    if (smf)
        smf_delete(smf);
    return ok || FAIL(error, "out of memory");
}

bool midi_read(MidiSong *song, const uint8_t *bytes, size_t size, Error *error) {
    Score score = {0};
    *song = (MidiSong){0};
    bool ok = (size > 0 || FAIL(error, "is empty")) && read_score(&score, (Cursor){bytes, bytes + size}, error) &&
              time_notes(song, &score, error);
    buffer_free(&score.tempos);
    buffer_free(&score.events);
    return ok;
}
