#include "media/sound_file.h"

#include "engine/beat_clip.h"
#include "engine/still.h"

bool sound_file_open(SoundFile *file, const char *path, bool is_lenient, Error *error) {
    file->label = source_name(path);
    file->calls = sound_track_reader(error);
    Source source;
    if (!file->calls || !source_open(&source, path, error))
        return false;
    file->track = file->calls->open(&source, is_lenient, error);
    source_close(&source);
    if (!file->track || !file->calls->measure(file->track, &file->seconds, error))
        return false;
    return file->seconds > 0 || FAIL(error, "holds no samples");
}

void sound_file_close(SoundFile *file) {
    if (file->track)
        file->calls->close(file->track);
}

typedef struct {
    Clip clip;
    const SoundFile *file;
    Ticks offset;
    TrackCursor cursors[SOUND_USES];
} SoundFileClip;

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    SoundFileClip *self = (SoundFileClip *)clip;
    const SoundFile *file = self->file;
    TrackCursor *cursor = &self->cursors[use];
    if (!cursor->track)
        *cursor =
            (TrackCursor){file->calls, file->calls->open_again(file->track, error), file->label, .can_seek = true};
    *format = track_cursor_format(cursor);
    return cursor->track || FAIL_IN(error, "%s", file->label);
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    SoundFileClip *self = (SoundFileClip *)clip;
    span.start += self->offset;
    return track_cursor_read(&self->cursors[span.use], span, sound, error);
}

static void close_clip(Clip *clip) {
    for (SoundUse use = 0; use < SOUND_USES; use++)
        track_cursor_close(&((SoundFileClip *)clip)->cursors[use]);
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
    return &((SoundFileClip *)clip)->cursors[SOUND_FOR_OUTPUT];
}
