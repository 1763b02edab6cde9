#include "engine/join.h"

#include "base/memory.h"

typedef struct {
    Clip *clip;
    int first;   // its frame 0, in the join
    Ticks start; // its time 0
} JoinPart;

typedef struct {
    Clip clip;
    JoinPart *parts;
    int part_count;
    int placed;     // how many parts have a `first` and a `start`
    int seen;       // how many frames the last of those is known to have
    Ticks seen_end; // and when they end, by its own clock
    int latest, before_latest;
    bool has_sound[SOUND_USES];
} JoinClip;

static Clip *use_part(JoinClip *join, int index) {
    if (index != join->latest) {
        if (index != join->before_latest && join->before_latest != join->latest)
            clip_rest(join->parts[join->before_latest].clip);
        join->before_latest = join->latest;
        join->latest = index;
    }
    return join->parts[index].clip;
}

// Its sound is opened at once, as a pipe needs.
static bool place_next_part(JoinClip *join, Error *error) {
    const JoinPart *last = &join->parts[join->placed - 1];
    JoinPart *next = &join->parts[join->placed];
    next->first = last->first + join->seen;
    next->start = last->start + join->seen_end;
    join->seen = 0;
    join->seen_end = 0;
    Clip *clip = use_part(join, join->placed++);
    for (SoundUse use = 0; use < SOUND_USES; use++)
        if (join->has_sound[use] && !clip_open_sound(clip, use, &(SoundFormat){0}, error))
            return false;
    return true;
}

// Walks on until the frame is among those seen, or there are no more.
static bool walk_to(JoinClip *join, int index, Error *error) {
    while (join->parts[join->placed - 1].first + join->seen <= index) {
        FrameInfo info;
        bool exists;
        if (!clip_describe(use_part(join, join->placed - 1), join->seen, &info, &exists, error))
            return false;
        if (exists) {
            join->seen++;
            join->seen_end = info.time + info.duration;
        } else if (join->placed == join->part_count) {
            return true;
        } else if (!place_next_part(join, error)) {
            return false;
        }
    }
    return true;
}

static int part_of_frame(const JoinClip *join, int index) {
    int part = join->latest;
    while (join->parts[part].first > index)
        part--;
    while (part + 1 < join->placed && join->parts[part + 1].first <= index)
        part++;
    return part;
}

static int part_of_time(const JoinClip *join, Ticks time) {
    int part = join->latest;
    while (part > 0 && join->parts[part].start > time)
        part--;
    while (part + 1 < join->placed && join->parts[part + 1].start <= time)
        part++;
    return part;
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    JoinClip *join = (JoinClip *)clip;
    if (!walk_to(join, index, error))
        return false;
    int number = part_of_frame(join, index);
    const JoinPart *part = &join->parts[number];
    if (!clip_describe(use_part(join, number), index - part->first, info, exists, error))
        return false;
    if (*exists) {
        info->index = index;
        info->picture += part->first;
        info->time += part->start;
        info->is_still = false;
        info->is_last &= number == join->part_count - 1;
    }
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    JoinClip *join = (JoinClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    const JoinPart *part = &join->parts[part_of_frame(join, index)];
    return request_relabel(clip_request(part->clip, index - part->first, needs, error), &info, error);
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    JoinClip *join = (JoinClip *)clip;
    if (!clip_open_sound(use_part(join, 0), use, format, error))
        return false;
    // A later part's fault is left for its turn.
    for (int i = 1; i < join->part_count; i++) {
        SoundFormat own;
        if (clip_open_sound(join->parts[i].clip, use, &own, &(Error){0}))
            *format = (SoundFormat){max_int(format->rate, own.rate), max_int(format->channels, own.channels)};
        clip_rest(join->parts[i].clip);
    }
    join->has_sound[use] = format->channels > 0;
    return true;
}

// Sound is read for frames that have been described, so the parts that it reaches have been placed.
static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    JoinClip *join = (JoinClip *)clip;
    for (int number = part_of_time(join, span.start);; number++) {
        const JoinPart *part = &join->parts[number];
        SoundSpan own = {span.use, span.start - part->start, span.length, span.tail};
        size_t room =
            number + 1 < join->placed ? (size_t)ticks_in_units(part[1].start - span.start, sound->rate) : SIZE_MAX;
        if (room < span.length)
            own = (SoundSpan){span.use, own.start, room};
        if (!clip_read_sound(use_part(join, number), own, sound, error))
            return false;
        if (room >= span.length)
            return true;
        span.start = part[1].start;
        span.length -= room;
    }
}

static void rest(Clip *clip) {
    const JoinClip *join = (JoinClip *)clip;
    clip_rest(join->parts[join->latest].clip);
    clip_rest(join->parts[join->before_latest].clip);
}

static void close_join(Clip *clip) {
    JoinClip *join = (JoinClip *)clip;
    for (int i = 0; i < join->part_count; i++)
        clip_release(join->parts[i].clip);
    free(join->parts);
}

Clip *join_clip(Clip *const *parts, int count, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, rest, close_join};
    bool ok = true;
    for (int i = 0; i < count; i++)
        ok &= parts[i] != NULL;
    JoinPart *own = ok ? memory_zeroed((size_t)count, sizeof *own, error) : NULL;
    JoinClip *join = own ? clip_new(&kind, sizeof *join, NULL, error) : NULL;
    if (!join) {
        free(own);
        for (int i = 0; i < count; i++)
            clip_release(parts[i]);
        return NULL;
    }
    *join = (JoinClip){join->clip, own, count, .placed = 1};
    for (int i = 0; i < count; i++) {
        own[i].clip = parts[i];
        join->clip.can_seek &= parts[i]->can_seek;
        join->clip.changes_sound |= parts[i]->changes_sound;
    }
    return &join->clip;
}
