#include "media/sound_file.h"

#include "engine/beat_clip.h"
#include "engine/still.h"

static const double MIX_RECOVERY_SECONDS = 0.2;
static const float MIX_CEILING = 0.98f;

bool sound_file_open(SoundFile *file, const char *path, bool is_lenient, Error *error) {
    if (file->count == SOUND_FILE_MAX_PARTS)
        return FAIL_USAGE(error, "at most %d sounds are mixed", SOUND_FILE_MAX_PARTS);
    file->calls = sound_track_reader(error);
    Source source;
    if (!file->calls || !source_open(&source, path, error))
        return false;
    SoundTrack *track = file->calls->open(&source, is_lenient, error);
    source_close(&source);
    if (!track)
        return false;
    file->labels[file->count] = source_name(path);
    file->tracks[file->count++] = track;
    double seconds;
    if (!file->calls->measure(track, &seconds, error))
        return false;
    file->label = seconds > file->seconds ? source_name(path) : file->label;
    file->seconds = fmax(file->seconds, seconds);
    return seconds > 0 || FAIL(error, "holds no samples");
}

void sound_file_close(SoundFile *file) {
    for (int i = 0; i < file->count; i++)
        file->calls->close(file->tracks[i]);
}

static bool open_cursor(TrackCursor *cursor, const SoundFile *file, int part, Error *error) {
    if (!cursor->track)
        *cursor = (TrackCursor){file->calls, file->calls->open_again(file->tracks[part], error), file->labels[part],
                                .can_seek = true};
    return cursor->track || FAIL_IN(error, "%s", file->labels[part]);
}

typedef struct {
    Clip clip;
    const SoundFile *file;
    Ticks offset;
    TrackCursor cursors[SOUND_USES][SOUND_FILE_MAX_PARTS];
    Sound part;
    float cuts[SOUND_USES]; // the share that is taken off a mix, so that it does not clip
} SoundFileClip;

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    SoundFileClip *self = (SoundFileClip *)clip;
    *format = (SoundFormat){0};
    for (int i = 0; i < self->file->count; i++) {
        if (!open_cursor(&self->cursors[use][i], self->file, i, error))
            return false;
        SoundFormat own = track_cursor_format(&self->cursors[use][i]);
        *format = (SoundFormat){max_int(format->rate, own.rate), max_int(format->channels, own.channels)};
    }
    return true;
}

static void hold_down(float *cut, Sound *sound, size_t first) {
    float kept = (float)(1 - 1 / (MIX_RECOVERY_SECONDS * sound->rate));
    for (size_t n = first; n < sound_length(sound); n++) {
        float *samples = sound_samples(sound) + n * (size_t)sound->channels;
        *cut = *cut < 1e-6f ? 0 : *cut * kept;
        for (int c = 0; c < sound->channels; c++)
            *cut = fmaxf(*cut, 1 - MIX_CEILING / fmaxf(fabsf(samples[c]), MIX_CEILING));
        for (int c = 0; c < sound->channels; c++)
            samples[c] *= 1 - *cut;
    }
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    SoundFileClip *self = (SoundFileClip *)clip;
    size_t first = sound_length(sound), channels = (size_t)sound->channels;
    span.start += self->offset;
    if (!track_cursor_read(&self->cursors[span.use][0], span, sound, error))
        return false;
    for (int i = 1; i < self->file->count; i++) {
        sound_restart(&self->part, sound);
        if (!track_cursor_read(&self->cursors[span.use][i], span, &self->part, error) ||
            !sound_pad(sound, first + sound_length(&self->part), error))
            return false;
        for (size_t n = 0; n < sound_length(&self->part) * channels; n++)
            sound_samples(sound)[first * channels + n] += sound_samples(&self->part)[n];
    }
    if (self->file->count > 1)
        hold_down(&self->cuts[span.use], sound, first);
    return true;
}

static void close_clip(Clip *clip) {
    SoundFileClip *self = (SoundFileClip *)clip;
    for (SoundUse use = 0; use < SOUND_USES; use++)
        for (int i = 0; i < SOUND_FILE_MAX_PARTS; i++)
            track_cursor_close(&self->cursors[use][i]);
    sound_free(&self->part);
}

Clip *sound_file_clip(Clip *input, const SoundFile *file, Ticks offset, Error *error) {
    static const ClipKind kind = {.open_sound = open_sound, .read_sound = read_sound, .close = close_clip};
    SoundFileClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->file = file;
    self->offset = offset + ticks_from_seconds(file->start);
    return &self->clip;
}

bool sound_file_find_beats(const SoundFile *file, BeatHints hints, Beats *beats, Error *error) {
    Clip *clip = sound_file_clip(blank_clip(1, (Ratio){1, 1}, 0, error), file, -ticks_from_seconds(file->start), error);
    bool ok = clip && clip_open_sound(clip, SOUND_FOR_FOLLOWERS, &(SoundFormat){0}, error) &&
              beat_clip_hear(clip, ticks_from_seconds(file->start + file->seconds), hints, beats, error);
    clip_release(clip);
    return ok;
}

TrackCursor *sound_file_clip_track(Clip *clip) {
    SoundFileClip *self = (SoundFileClip *)clip;
    return self->file->count == 1 ? &self->cursors[SOUND_FOR_OUTPUT][0] : NULL;
}

typedef struct {
    Clip clip;
    SoundFile file;
    TrackCursor cursor;
    int64_t next, lap_start; // samples: that the last span ended at, and where the file last began
} LoopClip;

// A lap ends where the samples do, which need not be where the file says.
static bool read_loop(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    LoopClip *self = (LoopClip *)clip;
    int64_t first = ticks_in_units(span.start, sound->rate), end = first + (int64_t)span.length;
    if (first != self->next)
        self->lap_start = first - first % (int64_t)ceil(self->file.seconds * sound->rate);
    for (self->next = first; self->next < end;) {
        size_t before = sound_length(sound);
        Ticks time = ticks_of_index(self->next - self->lap_start, (Ratio){sound->rate, 1});
        if (!track_cursor_read(&self->cursor, (SoundSpan){span.use, time, 0, (size_t)(end - self->next)}, sound, error))
            return false;
        self->next += (int64_t)(sound_length(sound) - before);
        if (self->next == self->lap_start && self->next < end)
            return FAIL(error, "%s: holds no samples", self->file.label);
        if (self->next < end)
            self->lap_start = self->next;
    }
    return true;
}

static void close_loop(Clip *clip) {
    track_cursor_close(&((LoopClip *)clip)->cursor);
    sound_file_close(&((LoopClip *)clip)->file);
}

Clip *sound_file_loop_clip(const char *path, bool is_lenient, Error *error) {
    static const ClipKind kind = {.read_sound = read_loop, .close = close_loop};
    Clip *blank = blank_clip(1, (Ratio){1, 1}, 0, error);
    LoopClip *self = blank ? clip_new(&kind, sizeof *self, blank, error) : NULL;
    if (!self)
        return NULL;
    bool ok = sound_file_open(&self->file, path, is_lenient, error) || FAIL_IN(error, "%s", source_name(path));
    if (ok && open_cursor(&self->cursor, &self->file, 0, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
