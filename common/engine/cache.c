#include "engine/cache.h"

#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_PIXEL = 4, KEPT_SOUND_SECONDS = 2 };

typedef struct {
    Request *request;
    int index;
    bool has_picture;
    double bytes;
} CacheEntry;

typedef struct {
    Clip clip;
    double most_bytes, bytes;
    int least_count;
    CacheEntry *entries; // the one used longest ago first
    int count;
    Sound samples;
    int64_t first_sample;
    bool holds_tail;
} CacheClip;

static CacheEntry take_entry(CacheClip *cache, int place) {
    CacheEntry entry = cache->entries[place];
    cache->count--;
    memmove(&cache->entries[place], &cache->entries[place + 1], (size_t)(cache->count - place) * sizeof entry);
    cache->bytes -= entry.bytes;
    return entry;
}

static bool fill_entry(const CacheClip *cache, CacheEntry *entry, FrameNeeds needs, Error *error) {
    FrameInfo info;
    request_release(entry->request);
    entry->request = NULL;
    if (!clip_info(cache->clip.input, entry->index, &info, error))
        return false;
    entry->has_picture = needs_picture(needs);
    entry->bytes = entry->has_picture ? size_area(info.size) * BYTES_PER_PIXEL : 0;
    entry->bytes += sizeof(Request);
    // What is kept must serve any reader.
    FrameNeeds for_all = {entry->has_picture, entry->has_picture, .deep = needs.deep};
    entry->request = clip_request(cache->clip.input, entry->index, for_all, error);
    return entry->request;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    CacheClip *cache = (CacheClip *)clip;
    CacheEntry entry = {.index = index};
    for (int i = cache->count - 1; i >= 0 && !entry.request; i--)
        if (cache->entries[i].index == index)
            entry = take_entry(cache, i);
    bool serves = entry.request && (entry.has_picture || !needs_picture(needs));
    if (!serves && !fill_entry(cache, &entry, needs, error))
        return NULL;
    while (cache->count >= cache->least_count && cache->bytes + entry.bytes > cache->most_bytes)
        request_release(take_entry(cache, 0).request);
    CacheEntry *slot = ARRAY_PUSH(cache->entries, cache->count, error);
    if (!slot) {
        request_release(entry.request);
        return NULL;
    }
    *slot = entry;
    cache->bytes += entry.bytes;
    return request_ref(entry.request);
}

// Makes the held samples reach from the span's start to its end, and its tail.
static bool hold_span(CacheClip *cache, SoundSpan span, const Sound *like, Error *error) {
    Sound *held = &cache->samples;
    int64_t first = ticks_in_units(span.start, like->rate);
    int64_t end = cache->first_sample + (int64_t)sound_length(held);
    if (held->channels == 0 || first < cache->first_sample || first > end) {
        sound_restart(held, like);
        cache->first_sample = end = first;
        cache->holds_tail = false;
    }
    int64_t old = first - cache->first_sample - KEPT_SOUND_SECONDS * like->rate;
    if (old > like->rate) {
        sound_drop_start(held, (size_t)old);
        cache->first_sample += old;
    }
    int64_t missing = first + (int64_t)span.length - end;
    if (missing <= 0 && (span.tail == 0 || cache->holds_tail))
        return true;
    cache->holds_tail = span.tail > 0;
    SoundSpan rest = {span.use, end == first ? span.start : ticks_of_index(end, (Ratio){like->rate, 1}),
                      missing > 0 ? (size_t)missing : 0, span.tail};
    return clip_read_sound(cache->clip.input, rest, held, error);
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    CacheClip *cache = (CacheClip *)clip;
    if (span.use != SOUND_FOR_OUTPUT)
        return clip_read_sound(clip->input, span, sound, error);
    if (!hold_span(cache, span, sound, error))
        return false;
    size_t first = (size_t)(ticks_in_units(span.start, sound->rate) - cache->first_sample);
    return sound_append_part(sound, &cache->samples, first, span.length + span.tail, error);
}

static void rest(Clip *clip) {
    CacheClip *cache = (CacheClip *)clip;
    while (cache->count > 0)
        request_release(take_entry(cache, cache->count - 1).request);
}

static void close_cache(Clip *clip) {
    CacheClip *cache = (CacheClip *)clip;
    rest(clip);
    free(cache->entries);
    sound_free(&cache->samples);
}

Clip *cache_clip(Clip *input, double bytes, Error *error) {
    static const ClipKind kind = {.request = request, .read_sound = read_sound, .rest = rest, .close = close_cache};
    CacheClip *cache = input ? clip_new(&kind, sizeof *cache, input, error) : NULL;
    if (!cache)
        return NULL;
    cache->most_bytes = bytes;
    cache->least_count = 1;
    return &cache->clip;
}

Clip *cache_frames_clip(Clip *input, int count, Error *error) {
    Clip *clip = cache_clip(input, 0, error);
    if (clip)
        ((CacheClip *)clip)->least_count = count;
    return clip;
}
