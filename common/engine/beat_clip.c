#include "engine/beat_clip.h"

#include "audio/follower.h"

#include <stdlib.h>

_Static_assert((int)FOLLOWER_RATE == (int)ENVELOPE_SOUND_RATE, "one reader of the sound serves both");

static const double ASSUMED_BPM = 120;

typedef struct {
    Clip clip;
    BeatSource source;
    Beats own;
} BeatClip;

bool beat_clip_hear(Clip *clip, Ticks length, BeatHints hints, Beats *beats, Error *error) {
    EnvelopeMaker *maker = envelope_begin(error);
    Sound piece = {ENVELOPE_SOUND_RATE, 1};
    bool ok = maker;
    for (Ticks at = 0; ok && at < length; at += TICKS_PER_SECOND) {
        Ticks left = length - at < TICKS_PER_SECOND ? length - at : TICKS_PER_SECOND;
        piece.samples.size = 0;
        SoundSpan span = {SOUND_FOR_FOLLOWERS, at, (size_t)ticks_in_units(left, piece.rate)};
        ok = clip_read_sound(clip, span, &piece, error) &&
             envelope_add(maker, sound_samples(&piece), sound_length(&piece), error);
    }
    sound_free(&piece);
    Envelope envelope = {0};
    ok = envelope_finish(maker, ok, &envelope, error) && beats_find(beats, &envelope, hints, error);
    envelope_free(&envelope);
    return ok;
}

// A beat belongs to the frame that begins nearest to it.
static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    const BeatClip *self = (BeatClip *)clip;
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    if (*exists)
        info->music.rhythm = beats_rhythm_at(self->source.song, self->source.song_start + ticks_seconds(info->time),
                                             ticks_seconds(info->duration) / 2);
    return true;
}

static bool find_own_beats(BeatClip *self, Error *error) {
    Clip *input = self->clip.input;
    BeatHints hints = self->source.hints;
    SoundFormat format = {0};
    FrameInfo last = {0};
    int count;
    if (input->can_seek && !clip_open_sound(input, SOUND_FOR_FOLLOWERS, &format, error))
        return false;
    SoundFormat piped = {0};
    if (self->source.may_assume && !input->can_seek && !clip_open_sound(input, SOUND_FOR_FOLLOWERS, &piped, error))
        return false;
    if (self->source.may_assume && format.channels == 0 && piped.channels == 0 && isnan(hints.bpm))
        hints.bpm = ASSUMED_BPM;
    if (format.channels == 0 && isnan(hints.bpm))
        return FAIL_USAGE(error, "pulse, bar and intensity read the song ahead, and %s; give --audio FILE or --bpm",
                          input->can_seek ? "there is no sound" : "a pipe cannot be");
    if (format.channels == 0)
        hints.offset = isnan(hints.offset) ? 0 : hints.offset;
    else if (!clip_measure(input, &count, error) || !clip_info(input, count - 1, &last, error))
        return false;
    self->source = (BeatSource){&self->own};
    return beat_clip_hear(input, last.time + last.duration, hints, &self->own, error);
}

static void close_beats(Clip *clip) {
    free(((BeatClip *)clip)->own.items);
}

Clip *beat_clip(Clip *input, const BeatSource *source, Error *error) {
    static const ClipKind kind = {describe, clip_request_as_described, .close = close_beats};
    BeatClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->source = *source;
    if (source->song || find_own_beats(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
