#include "media/track_cursor.h"

enum { USUAL_RATE = 48000, LEAST_RATE = 4000, MOST_RATE = 192000, SURROUND_CHANNELS = 6 };

// A span that begins within this many samples of where the last one ended follows on from it.
static const double ROUNDING_SAMPLES = 2.5;

SoundFormat track_cursor_format(const TrackCursor *cursor) {
    if (!cursor->track)
        return (SoundFormat){0};
    TrackFormat format = cursor->calls->describe(cursor->track);
    return (SoundFormat){format.rate >= LEAST_RATE && format.rate <= MOST_RATE ? format.rate : USUAL_RATE,
                         format.channels == 1 || format.channels == SURROUND_CHANNELS ? format.channels : 2};
}

static bool pass_samples(TrackCursor *cursor, size_t length, const Sound *like, Error *error) {
    Sound passed = {like->rate, like->channels};
    bool ok = cursor->calls->read(cursor->track, &passed, length, error);
    cursor->given += (int64_t)length;
    sound_free(&passed);
    return ok;
}

static bool move_to(TrackCursor *cursor, double seconds, const Sound *like, Error *error) {
    double gap = (seconds - cursor->start) * like->rate - (double)cursor->given;
    if (cursor->has_begun) {
        if (fabs(gap) <= ROUNDING_SAMPLES)
            return true;
        if (!cursor->can_seek)
            return gap > 0 ? pass_samples(cursor, (size_t)llround(gap), like, error)
                           : FAIL(error, "cannot go back in the sound of a pipe");
        SoundTrack *again = cursor->calls->open_again(cursor->track, error);
        if (!again)
            return false;
        cursor->calls->close(cursor->track);
        cursor->track = again;
    }
    cursor->calls->start_at(cursor->track, seconds);
    cursor->has_begun = true;
    cursor->start = seconds;
    cursor->given = 0;
    return true;
}

bool track_cursor_read(TrackCursor *cursor, SoundSpan span, Sound *sound, Error *error) {
    size_t before = sound_length(sound);
    if (cursor->track && (!move_to(cursor, ticks_seconds(span.start), sound, error) ||
                          !cursor->calls->read(cursor->track, sound, span.length + span.tail, error)))
        return FAIL_IN(error, "%s", cursor->label);
    if (!sound_pad(sound, before + span.length, error))
        return false;
    cursor->given += (int64_t)(sound_length(sound) - before);
    return true;
}

bool track_cursor_copy(TrackCursor *cursor, double until, SoundPiece *piece, Error *error) {
    return cursor->calls->copy(cursor->track, until, piece, error) || FAIL_IN(error, "%s", cursor->label);
}

void track_cursor_close(TrackCursor *cursor) {
    if (cursor->track)
        cursor->calls->close(cursor->track);
    *cursor = (TrackCursor){0};
}
