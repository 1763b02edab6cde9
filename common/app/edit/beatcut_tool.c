#include "app/edit/beatcut_tool.h"

#include "app/edit/choice.h"
#include "app/edit/edit_file.h"
#include "app/edit/mlt.h"
#include "app/edit/montage.h"
#include "app/edit/stages.h"
#include "app/look/bend.h"
#include "app/picture_outputs.h"
#include "base/memory.h"
#include "base/text.h"
#include "cli/report.h"
#include "media/timeline.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_typed(const PictureRun *run, const char *option) {
    return setting_is_typed(settings_find(&run->settings, option));
}

static bool check_options(const PictureRun *run, Error *error) {
    static const char *const unused[] = {"out-dir", "compare", "start", "videos", "vary", "keep"};
    static const char *const musical[] = {"print-beats", "every", "bpm", "beat-offset", "pulse", "style"};
    const BeatcutParams *params = run->params;
    for (int i = 0; i < COUNT_OF(unused); i++)
        if (is_typed(run, unused[i]))
            return FAIL_USAGE(error, "--%s has no use here%s", unused[i],
                              strcmp(unused[i], "start") == 0 ? "; --audio-start moves the song" : "");
    for (int i = 0; !run->options.audio.name && i < COUNT_OF(musical); i++)
        if (is_typed(run, musical[i]))
            return FAIL_USAGE(error, "--%s needs a song; give --audio FILE", musical[i]);
    bool needs_footage = !params->edit.name && !params->print_beats;
    if (needs_footage && run->settings.operands.count == 0)
        return FAIL_USAGE(error, "name some clips, photos or folders, or give --edit FILE");
    if (!needs_footage && run->settings.operands.count > 0)
        return FAIL_USAGE(error, "--%s takes no footage, and '%.80s' was named",
                          params->edit.name ? "edit" : "print-beats", run->settings.operands.items[0]);
    return settings_check_exclusions(&run->settings, error);
}

static bool save_text(const PictureRun *run, bool ok, Buffer *text, Error *error) {
    ok = ok && sink_save(run->common.output, text->data, text->size, error);
    buffer_free(text);
    return ok;
}

// Times count from --audio-start.
static bool print_beats(PictureRun *run, Error *error) {
    Buffer text = {0};
    bool ok = picture_run_find_beats(run, error) && buffer_printf(&text, error, "time\tbeat\tbar\tbpm\tintensity\n");
    for (int i = 0; ok && i < run->beats.count; i++) {
        const Beat *beat = &run->beats.items[i];
        double time = beat->time - run->audio->start,
               bar_seconds = beats_time_of(&run->beats, i + 2) - beats_time_of(&run->beats, i - 2);
        if (time >= 0 && time < fmin(run->audio->seconds, run->options.duration))
            ok = buffer_printf(&text, error, "%.3f\t%d\t%d\t%.1f\t%.2f\n", time, beat->place, beat->bar + 1,
                               4 * 60 / bar_seconds, (double)beat->intensity);
    }
    return save_text(run, ok, &text, error);
}

static double clip_sound_level(const PictureRun *run) {
    const BeatcutParams *params = run->params;
    if (run->options.mute)
        return 0;
    return isnan(params->clip_sound) ? !run->audio : params->clip_sound;
}

static bool print_edit(const PictureRun *run, const Edit *edit, Error *error) {
    const BeatcutParams *params = run->params;
    char output[PATH_MAX];
    sink_file_name(run->common.output, output);
    const char *format = run->options.format_name;
    bool is_mlt = text_lists("mlt", format ? format : text_extension(output));
    if (params->changes.count > 0)
        return FAIL_USAGE(error, "an edit cannot hold --set; save the look with bendkit --print-config, and name that");
    if (is_mlt && settings_find(&run->settings, "audio")->text_count > 1)
        return FAIL_USAGE(error, "an MLT project takes one song; mix them first, with wavbend --with");
    if (format && !is_mlt && !text_lists("edit", format))
        return FAIL_USAGE(error, "with --print-edit, --format takes edit or mlt, not '%.80s'", format);
    MltProject project = {params->size, timeline_rate_of(run->options.fps), run->options.audio.name,
                          run->audio ? run->audio->start : 0, clip_sound_level(run) > 0};
    Buffer text = {0};
    bool ok = is_mlt ? mlt_write(edit, &project, &text, error)
                     : edit_file_write(edit, &run->settings, run->common.output, &text, error);
    return save_text(run, ok, &text, error);
}

static Clip *apply_montage(PictureRun *run, Clip *input, Subject subject, Error *error) {
    return chain_clip(&run->chain, montage_clip(input, run->apply_context, error), subject, error);
}

// The look and the effects are there already, after a stage that is to give the pulse.
static bool finish_chain(PictureRun *run, double seconds, Error *error) {
    const BeatcutParams *params = run->params;
    Chain *chain = &run->chain;
    if (chain->stage_count > 1 && !stages_add_fit(chain, params->size, error))
        return false;
    if (params->pulse > 0) {
        char zoom[STAGE_TEXT_SIZE];
        snprintf(zoom, sizeof zoom, "=1 + %f * pulse * smoothstep(0.1, 0.8, intensity)", params->pulse);
        if (!STAGES_ADD(chain, "reframe", error, "zoom", zoom, "center", "50,50"))
            return false;
        stage_free(chain->stages[0]);
        chain->stages[0] = chain->stages[--chain->stage_count];
    }
    return stages_add_words(chain, params->size, params->title, params->subtitles.name,
                            run->audio ? run->audio->start : 0, seconds, error);
}

static bool check_shots(PictureRun *run, const EditRender *render, Error *error) {
    for (int i = 0; i < render->edit->count; i++) {
        const Shot *shot = &render->edit->shots[i];
        source_note_input(shot->file);
        if (run->common.output && source_is_file(run->common.output, shot->file))
            return FAIL(error, "%s: the video would replace its own footage; give it another name", shot->file);
        if (access(shot->file, R_OK) != 0)
            return FAIL(error, "shot %d: %s: %s", i + 1, shot->file, strerror(errno));
        bool may_follow = shot->look || shot->effects || (shot->zoom && strpbrk(shot->zoom, "~="));
        if (may_follow && run->audio && !picture_run_find_beats(run, error))
            return false;
        if (!shot_check(render, i, error))
            return FAIL_IN(error, "shot %d", i + 1);
    }
    return true;
}

static bool render_frames(PictureRun *run, const EditRender *render, Error *error) {
    MediaOptions *options = &run->options;
    double count = render->frames[render->edit->count],
           rate = (double)render->rate.numerator / render->rate.denominator;
    count = fmin(fmin(count, fmax(round(options->duration * rate), isnan(options->duration) ? count : 1)),
                 options->frames > 0 ? options->frames : count);
    options->frames = (int)count;
    options->duration = NAN;
    run->apply = apply_montage;
    run->apply_context = render;
    if (!finish_chain(run, count / rate, error) ||
        !settings_copy_typed(&run->chain.settings, &run->settings, NULL, error) || !picture_run_open(run, error))
        return false;
    if (run->chain.has_printed)
        return true;
    run->output.still_format = format_by_extension("nut");
    return picture_run_open_audio(run, error) && check_shots(run, render, error) &&
           picture_outputs_make_from_nothing(run, error);
}

static bool render_edit(PictureRun *run, const Edit *edit, Error *error) {
    const BeatcutParams *params = run->params;
    Ratio rate = timeline_rate_of(run->options.fps);
    int *frames = edit_frames(edit, rate, error);
    bool ok = frames &&
              render_frames(run, &(EditRender){edit, run, frames, params->size, rate, clip_sound_level(run)}, error);
    free(frames);
    return ok;
}

static const char *first_text(const PictureRun *run, const char *option) {
    const Setting *setting = settings_find(&run->settings, option);
    return setting->text_count > 0 ? setting->texts[0] : NULL;
}

// An edit and a look may both set options, so they are read before the settings are finished.
static bool read_files(PictureRun *run, Edit *edit, Error *error) {
    const char *path = first_text(run, "edit");
    if (path && !edit_file_read(edit, &run->settings, path, error))
        return false;
    const Setting *effects = settings_find(&run->settings, "effects");
    return stages_add_plain(&run->chain, error) && bend_load_looks(&run->chain, &run->settings, error) &&
           stages_add_treatment(&run->chain, &run->settings, NULL, (TextList){effects->text_count, effects->texts},
                                effects->layer == LAYER_CONFIG ? path : NULL, error);
}

static bool run_tool(PictureRun *run, Edit *edit, int argc, char **argv, Error *error) {
    const BeatcutParams *params = run->params;
    bool answered;
    if (!arguments_read(&run->settings, argc, argv, error) || !read_files(run, edit, error) ||
        !arguments_settle(&run->settings, &run->common, &answered, error))
        return false;
    if (answered)
        return true;
    frame_max_pixels = run->options.max_pixels;
    if (!check_options(run, error) || !picture_run_open_audio(run, error))
        return false;
    if (params->print_beats)
        return print_beats(run, error);
    if (params->edit.name ? !choice_complete_edit(edit, run, error) : !choice_make_edit(edit, run, error))
        return false;
    return params->print_edit ? print_edit(run, edit, error) : render_edit(run, edit, error);
}

#define AT(field) OPTION_AT(BeatcutParams, field)
int beatcut_tool_main(int argc, char **argv) {
    const Option options[] = {
        {"size", AT(size), "WxH", "of the video (default: that of most sources, up to 1080p)", .min = 1,
         .max = FRAME_MAX_SIDE, .unit = UNIT_PIXELS},
        {"style", AT(style), "NAME", "the pace, the transitions and a pulse on the beat",
         OPTION_CHOICES("calm", "punchy", "wild")},
        {"every", AT(every), "N", "cut on every Nth beat", .min = 1, .max = 256, .fixed = true, .excludes = "each",
         .unit = UNIT_COUNT},
        {"each", AT(each), "SECONDS", "a slideshow with shots of this length (default with no song: 3)", .min = 0.02,
         .max = 3600, .fixed = true, .unit = UNIT_SECONDS},
        {"order", AT(order), "HOW", "of the sources (default: shuffle with a song, else given)",
         OPTION_CHOICES("shuffle", "given", "date")},
        {"transition", AT(transition), "KIND", "from shot to shot", .initial = "auto",
         OPTION_CHOICES(TRANSITION_NAMES, "auto")},
        {"pulse", AT(pulse), "SHARE", "how far the picture zooms on each beat (default: by --style, else 0)", .max = 1,
         .fixed = true, .unit = UNIT_SHARE},
        {"clip-sound", AT(clip_sound), "LEVEL", "mix in the clips' own sound (default: 0 with a song, else 1)",
         .max = 10, .fixed = true, .unit = UNIT_FACTOR},
        {"look", AT(looks), "NAME|FILE", "treat the whole with a look, which bendkit lists; repeatable"},
        {"strength", AT(strength), "FACTOR", "turn it up or down", .initial = "1", .max = 2, .unit = UNIT_FACTOR},
        {"set", AT(changes), "TOOL.OPTION=VALUE", "change its stages of that tool; repeatable", .unsaved = true},
        {"effects", AT(pipelines), "CHAIN", "and with tools and their options, parted by |; repeatable", .letter = 'e'},
        {"trust", AT(trust), NULL, "let a look name any file and raise limits", .unsaved = true},
        {"title", AT(title), "TEXT", "open with these words"},
        {"subtitles", AT(subtitles), "FILE", "lyrics from a .lrc, .srt, .vtt or .ass file, by the song's clock"},
        {"edit", AT(edit), "FILE", "render this edit, in place of choosing one", .unsaved = true,
         .excludes = "style every each order transition print-beats"},
        {"print-edit", AT(print_edit), NULL, "write the edit and no video; with -f mlt, for Shotcut or Kdenlive",
         .unsaved = true, .excludes = "print-beats"},
        {"print-beats", AT(print_beats), NULL, "write the song's beats as TSV", .unsaved = true},
        {0},
    };
    const Command command = {"beatcut",
                             "Cut a folder of clips and photos to a song.",
                             "beatcut --each 1 --size 480x270 --title Hello photo.jpg -o slides.mp4",
                             "[FILE|FOLDER]...",
                             .options = options,
                             .params_size = sizeof(BeatcutParams)};
    Error error;
    Edit edit = {0};
    PictureRun *run = picture_run_new(&command, &error);
    bool ok = run && run_tool(run, &edit, argc, argv, &error);
    ok = picture_run_end(run, ok, &error);
    edit_free(&edit);
    return report_exit(ok, &error);
}
