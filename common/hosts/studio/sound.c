#include "hosts/studio/sound.h"

#include "audio/follower.h"

enum { LOWEST_RATE = 8000, HIGHEST_RATE = 96000, PEAK_COUNT = 1600 };
static const double LONGEST_SPAN_SECONDS = 10, LATEST_SECONDS = 1e7;

// No picture is made, so none need be shrunk.
static const PreviewRules RULES = {.scale = 1, .is_rough = true, .waits_its_turn = true};

static bool read_span(Clip *clip, const json_t *request, Buffer *out, Error *error) {
    SoundFormat format;
    if (!clip_open_sound(clip, SOUND_FOR_OUTPUT, &format, error))
        return false;
    Sound sound = {(int)studio_json_number(request, "rate", LOWEST_RATE, HIGHEST_RATE), min_int(format.channels, 2)};
    SoundSpan span = {SOUND_FOR_OUTPUT, ticks_from_seconds(studio_json_number(request, "time", 0, LATEST_SECONDS)),
                      (size_t)lround(studio_json_number(request, "seconds", 0, LONGEST_SPAN_SECONDS) * sound.rate)};
    bool ok = format.channels == 0 || clip_read_sound(clip, span, &sound, error);
    for (int side = 0; side < 2; side++)
        for (size_t n = 0; ok && n < sound_length(&sound); n++)
            ok = buffer_append(out, sound_samples(&sound) + n * (size_t)sound.channels + side % sound.channels,
                               sizeof(float), error);
    sound_free(&sound);
    return ok;
}

bool studio_call_sound(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    Preview *preview = &studio->previews[PREVIEW_SOUND];
    bool ok = preview_enter(preview, json_object_get(request, "project"), RULES, fault) &&
              read_span(preview->clip, request, &reply->body, &fault->error);
    preview_leave(preview);
    reply->media_type = "application/octet-stream";
    return ok;
}

static bool find_peaks(Clip *clip, Ticks length, json_t *peaks, Error *error) {
    Sound piece = {FOLLOWER_RATE, 1};
    int64_t total = ticks_in_units(length, piece.rate);
    bool ok = true;
    for (int i = 0; ok && i < PEAK_COUNT; i++) {
        int64_t first = total * i / PEAK_COUNT, end = total * (i + 1) / PEAK_COUNT;
        SoundSpan span = {SOUND_FOR_FOLLOWERS, ticks_of_index(first, (Ratio){piece.rate, 1}), (size_t)(end - first)};
        piece.samples.size = 0;
        ok = end == first || clip_read_sound(clip, span, &piece, error);
        float peak = 0;
        for (size_t n = 0; n < sound_length(&piece); n++)
            peak = fmaxf(peak, fabsf(sound_samples(&piece)[n]));
        json_array_append_new(peaks, json_real(round(fmin(peak, 1) * 1000) / 1000));
    }
    sound_free(&piece);
    return ok;
}

// Sound with no beat gets none: the even grid that a follower would use says nothing of it.
static void list_beats(const Beats *beats, double start, Ticks length, json_t *list) {
    for (int i = 0; !beats->is_even && i < beats->count; i++) {
        double time = beats->items[i].time - start;
        if (time >= 0 && time < ticks_seconds(length))
            json_array_append_new(list, json_pack("{sf sb}", "time", time, "beginsBar", beats->items[i].place == 1));
    }
}

static bool find_beats(const Preview *preview, Ticks length, json_t *list, Error *error) {
    PictureRun *owner = preview->input.owner->run;
    if (owner->audio) {
        if (!picture_run_find_beats(owner, error))
            return false;
        list_beats(&owner->beats, owner->chain.context.beats.song_start, length, list);
        return true;
    }
    Beats beats = {0};
    bool ok = beat_clip_hear(preview->clip, length, owner->chain.context.beats.hints, &beats, error);
    if (ok)
        list_beats(&beats, 0, length, list);
    free(beats.items);
    return ok;
}

static bool describe_sound(Preview *preview, json_t *waveform, Error *error) {
    SoundFormat format;
    Ticks length;
    if (!preview_measure(preview, &length, error) ||
        !clip_open_sound(preview->clip, SOUND_FOR_FOLLOWERS, &format, error))
        return false;
    if (format.channels == 0)
        return true;
    return find_peaks(preview->clip, length, json_object_get(waveform, "peaks"), error) &&
           find_beats(preview, length, json_object_get(waveform, "beats"), error);
}

// It has a preview of its own, so that playback need not wait for a whole song to be heard.
bool studio_call_waveform(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)studio;
    Preview preview = {PTHREAD_MUTEX_INITIALIZER};
    json_t *waveform = json_pack("{s[] s[]}", "peaks", "beats");
    bool ok = preview_enter(&preview, json_object_get(request, "project"), RULES, fault) &&
              describe_sound(&preview, waveform, &fault->error);
    preview_leave(&preview);
    preview_close(&preview);
    if (ok)
        return studio_json_write(waveform, &reply->body, &fault->error);
    json_decref(waveform);
    return false;
}
