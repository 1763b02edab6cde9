#include "hosts/studio/preview_input.h"

#include "base/memory.h"
#include "engine/cache.h"
#include "engine/listener.h"
#include "engine/shape.h"
#include "hosts/studio/files.h"
#include "hosts/studio/glance_clip.h"

#include <string.h>

// A lone picture is shown as it would be written to a PNG, and anything else as it would be to a video.
static bool moves(const PictureRun *run) {
    const Format *format = NULL;
    FileHeader header;
    Clip *clip = file_clip(run->chain.inputs.items[0], &run->side_files, &(Error){0});
    if (clip && file_clip_header(clip, &header, &(Error){0}))
        format = header.format;
    clip_release(clip);
    return format && (format->is_video || header.info.animated);
}

// All that timeline_open asks of a run.
static bool write_key(const StudioRun *run, Buffer *key, Error *error) {
    const Chain *chain = &run->run->chain;
    const ClipPlan *setter = chain->length_setter ? &chain->length_setter->setup.plan.clip : &(ClipPlan){0};
    bool ok = buffer_printf(key, error, "%d %g %d %d %g %g %d", chain->plan.frames, chain->plan.seconds,
                            chain->plan.needs_still, chain->changes_time, setter->input_share, setter->input_extra,
                            setter->input_extra_frames);
    for (int i = 0; ok && i < run->command.shared.count; i++)
        ok = studio_quote_for_shell(key, run->command.shared.items[i], error);
    return ok;
}

bool preview_input_suits(const PreviewInput *input, const StudioRun *run, double scale) {
    if (!input->frames || input->scale != scale || input->files_version != studio_files_version())
        return false;
    Buffer key = {0};
    bool suits = write_key(run, &key, &(Error){0}) && strcmp((char *)key.data, (char *)input->key.data) == 0;
    buffer_free(&key);
    return suits;
}

static Clip *shrink(Clip *clip, double scale, Error *error) {
    FrameInfo first;
    if (scale == 1)
        return clip;
    if (!clip_info(clip, 0, &first, error)) {
        clip_release(clip);
        return NULL;
    }
    int side = max_int((int)lround(max_int(first.size.width, first.size.height) * scale), 1);
    return shape_clip(clip, (InputShape){.fit = {side, side}}, &(MovingOptions){.values.subject = {NAN, NAN}}, false,
                      error);
}

static bool open_input(PreviewInput *input, StudioRun *owner, PreviewRules rules, Error *error) {
    PictureRun *run = owner->run;
    *input = (PreviewInput){owner, .scale = rules.scale, .files_version = studio_files_version()};
    owner->users++;
    if (!write_key(owner, &input->key, error) || !picture_run_open_audio(run, error))
        return false;
    bool is_animation = run->chain.context.has_length || run->chain.changes_time || moves(run);
    input->destination = (Destination){&run->output, .format = format_by_extension(is_animation ? "webp" : "png")};
    // As for a part of a render, a video then gets the index by which it seeks.
    run->options.range.from = 1;
    if (!timeline_open(&input->timeline, &run->chain, run->audio, run->chain.inputs, &input->destination, error))
        return false;
    input->frames = cache_clip(shrink(clip_ref(input->timeline.clip), rules.scale, error), rules.cache_bytes, error);
    return input->frames;
}

// The song is opened, and its beats are found, once for all the runs that share the input.
static bool share_song(PictureRun *owner, PictureRun *run, Error *error) {
    if (!owner->audio)
        return true;
    if (run->chain.needs_beats && !picture_run_find_beats(owner, error))
        return false;
    run->chain.context.length = owner->chain.context.length;
    run->chain.context.beats = owner->chain.context.beats;
    return true;
}

static bool uses_subject(const Chain *chain) {
    bool is_used = false;
    for (int i = 0; i < chain->stage_count; i++)
        is_used |= stage_uses_subject(chain->stages[i]);
    return is_used;
}

// The listener goes first, since it describes every frame up to the one that is asked for.
static Clip *add_rough_subject(Clip *clip, const Chain *chain, Error *error) {
    SoundFormat format = {0};
    if (chain_listens(chain) && clip_open_sound(clip, SOUND_FOR_FOLLOWERS, &format, error) && format.channels > 0)
        clip = listener_clip(clip, error);
    return glance_clip(clip, error);
}

Clip *preview_input_for(PreviewInput *input, StudioRun *run, PreviewRules rules, Error *error) {
    if (!preview_input_suits(input, run, rules.scale)) {
        preview_input_close(input);
        if (!open_input(input, run, rules, error))
            return NULL;
    }
    if (!share_song(input->owner->run, run->run, error))
        return NULL;
    const Chain *chain = &run->run->chain;
    Clip *clip = clip_ref(input->frames);
    return rules.is_rough && uses_subject(chain) ? add_rough_subject(clip, chain, error) : clip;
}

void preview_input_close(PreviewInput *input) {
    clip_release(input->frames);
    timeline_close(&input->timeline);
    studio_run_release(input->owner);
    buffer_free(&input->key);
    *input = (PreviewInput){0};
}
