#include "app/live/live_run.h"

#include "app/live/controller.h"
#include "app/live/live_chain.h"
#include "app/live/picture_intake.h"
#include "app/live/sound_intake.h"
#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A microphone's clock is not the frames', so some of its sound is kept in hand, and what piles up is left out.
static const double SOUND_IN_HAND_SECONDS = 0.04, MOST_SOUND_IN_HAND_SECONDS = 0.25;

static const double PATIENCE_SECONDS = 0.5;

struct LiveRun {
    LiveChain chain;
    bool is_rendered_ahead; // by the intake, for a chain that must be pulled
    Controller *controller; // or NULL
    Inbox inbox;
    PictureIntake pictures;
    SoundIntake microphone;
    SoundFormat sound_format;
    Sound arrived, treated;
    bool writes_sound;
    Frame frame;    // the latest result, until it is asked for
    FrameInfo info; // of that
    Ticks input_end;
    int made;
    int dropped; // before the last that was made
};

typedef struct {
    Clip clip;
    LiveRun *live;
} LiveClip;

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};
static struct sigaction actions_before[COUNT_OF(stop_signals)];
static atomic_bool must_stop;

// The output is finished first. A later signal ends the run at once; timeout(1) sends two together, which are one.
static void ask_to_stop(int number) {
    static _Atomic double first_asked = INFINITY;
    double now = clock_seconds();
    if (!atomic_exchange(&must_stop, true))
        first_asked = now;
    if (now - first_asked < PATIENCE_SECONDS)
        return;
    for (int i = 0; i < COUNT_OF(stop_signals); i++)
        sigaction(stop_signals[i], &actions_before[i], NULL);
    raise(number);
}

static void catch_signals(void) {
    for (int i = 0; i < COUNT_OF(stop_signals); i++)
        sigaction(stop_signals[i], NULL, &actions_before[i]);
    for (int i = 0; i < COUNT_OF(stop_signals); i++)
        if (actions_before[i].sa_handler != SIG_IGN)
            sigaction(stop_signals[i], &(struct sigaction){.sa_handler = ask_to_stop, .sa_flags = SA_RESTART}, NULL);
    signal(SIGPIPE, SIG_IGN);
}

static bool is_pipe(const char *path) {
    struct stat status;
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0 &&
           !S_ISREG(status.st_mode);
}

static int count_piped(TextList paths) {
    int count = 0;
    for (int i = 0; i < paths.count; i++)
        count += is_pipe(paths.items[i]);
    return count;
}

static TextList audio_paths(const PictureRun *run) {
    const Setting *audio = settings_find(&run->settings, "audio");
    return (TextList){audio->text_count, audio->texts};
}

bool live_run_hears_pipe(const PictureRun *run) {
    return run->options.live && count_piped(audio_paths(run)) > 0;
}

static bool is_stdin(const char *path) {
    return path && strcmp(path, "-") == 0;
}

static bool check_inputs(const PictureRun *run, Error *error) {
    const MediaOptions *options = &run->options;
    const Chain *chain = &run->chain;
    bool reads_input = chain->plan.reads_input && !chain->context.makes_own_frames;
    bool reads_stdin = reads_input && (chain->inputs.count == 0 || is_stdin(chain->inputs.items[0]));
    if (reads_stdin + is_stdin(options->audio.name) + is_stdin(options->midi_in) > 1)
        return FAIL_USAGE(error, "only one of the pictures, --audio and --midi-in can be standard input; use a FIFO");
    if (live_run_hears_pipe(run) && (audio_paths(run).count > 1 || !isnan(options->audio_start)))
        return FAIL_USAGE(error, "sound that is heard as it arrives takes no other --audio, and no --audio-start");
    if (timeline_is_live(chain, options))
        return true;
    bool reads_pipe = reads_input && (reads_stdin ? is_pipe("-") : count_piped(chain->inputs) > 0);
    if (reads_pipe || options->osc || options->midi_in || live_run_hears_pipe(run))
        return FAIL_USAGE(error, "this changes which frames there are, so --live can play it only from files, "
                                 "with no --osc or --midi-in");
    return true;
}

bool live_run_check(const PictureRun *run, Error *error) {
    const MediaOptions *options = &run->options;
    if (!options->live && (options->osc || options->midi_in))
        return FAIL_USAGE(error, "--%s needs --live", options->osc ? "osc" : "midi-in");
    if (!live_chain_check_controls(&run->chain, options, error))
        return false;
    if (!options->live)
        return true;
    if (run->common.out_dir || options->compare)
        return FAIL_USAGE(error, "--live and --%s cannot be used together", options->compare ? "compare" : "out-dir");
    if (options->range.from > 0 || options->range.to < INT_MAX)
        return FAIL_USAGE(error, "--live and --frame-range cannot be used together; give --start and --duration");
    if (run->chain.plan.text_extension)
        return FAIL_USAGE(error, "--live is for pictures, and these options write text");
    if (run->chain.plan.subjects.count > 1)
        return FAIL_USAGE(error, "--live draws one subject, not %d", run->chain.plan.subjects.count);
    return check_inputs(run, error);
}

LiveRun *live_run_open(PictureRun *run, Buffer *opened_files, Error *error) {
    LiveRun *live = memory_zeroed(1, sizeof *live, error);
    if (!live)
        return NULL;
    const MediaOptions *options = &run->options;
    live->chain.first = run;
    live->is_rendered_ahead = !timeline_is_live(&run->chain, options);
    live->pictures =
        (PictureIntake){.inbox = &live->inbox, .began = clock_seconds(), .renders = live->is_rendered_ahead};
    reloader_begin(&live->chain.reloader, opened_files);
    inbox_begin(&live->inbox);
    bool ok = true;
    if (options->osc || options->midi_in)
        ok = (live->controller = controller_open(options->osc, options->midi_in, error));
    if (ok && live_run_hears_pipe(run)) {
        bool has_length = options->frames != OPTION_UNSET || !isnan(options->duration);
        live->microphone =
            (SoundIntake){options->audio.name, &live->inbox, !has_length && !run->chain.plan.reads_input};
        ok = sound_intake_start(&live->microphone, error);
    }
    if (ok)
        return live;
    live_run_close(live, false, error);
    return NULL;
}

// A result lasts from the end of the last to the end of its input, so the output keeps time whatever is dropped.
static void time_result(LiveRun *live, const FrameInfo *input) {
    Ticks end = input->time + input->duration;
    Ticks duration = live->made > 0 && end > live->input_end ? end - live->input_end : input->duration;
    live->info = (FrameInfo){.index = live->made,
                             .picture = live->made,
                             .time = live->info.time + live->info.duration,
                             .duration = duration,
                             .input_time = input->input_time,
                             .name = input->name,
                             .label = input->label,
                             .is_timed = true,
                             .controls = live->controller ? controller_take(live->controller) : NULL};
    live->input_end = end;
    live->made++;
}

static bool run_chain(LiveRun *live, const FrameInfo *input, Error *error) {
    Provenance provenance = live->frame.info.provenance;
    live->frame.info = *input;
    live->frame.info.provenance = live->info.provenance = provenance;
    live->frame.info.duration = live->info.duration;
    live->frame.info.controls = live->info.controls;
    if (sound_length(&live->arrived) == 0)
        sound_restart(&live->arrived, &(Sound){live->sound_format.rate, live->sound_format.channels});
    if (!live->is_rendered_ahead && !live_chain_run(&live->chain, &live->frame, &live->arrived, error))
        return false;
    live->info.size = frame_size(&live->frame);
    return !live->writes_sound ||
           sound_append_part(&live->treated, &live->arrived, 0, sound_length(&live->arrived), error);
}

static bool make_next(LiveRun *live, Error *error) {
    Request *request;
    FrameInfo input;
    if (!inbox_take(&live->inbox, &must_stop, &request, &input, &live->arrived, error))
        return false;
    if (!request)
        return true;
    live->dropped = input.index - live->made;
    bool ok = request_wait(request, error);
    if (ok)
        request_take_frame(request, &live->frame);
    request_release(request);
    if (!ok)
        return false;
    time_result(live, &input);
    return run_chain(live, &input, error);
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    LiveRun *live = ((LiveClip *)clip)->live;
    if (index == live->made && !make_next(live, error))
        return false;
    *exists = index < live->made;
    *info = live->info;
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    (void)index;
    (void)needs;
    LiveRun *live = ((LiveClip *)clip)->live;
    Request *request = request_new(&live->info, NULL, 0, error);
    if (request)
        request_give_frame(request, &live->frame);
    return request;
}

static bool open_sound(Clip *clip, SoundUse use, SoundFormat *format, Error *error) {
    (void)use;
    (void)error;
    LiveRun *live = ((LiveClip *)clip)->live;
    *format = live->sound_format;
    live->treated = (Sound){format->rate, format->channels};
    live->writes_sound = format->channels > 0;
    return true;
}

// When a microphone's sound runs short, a whole frame of silence lets it get ahead.
static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    LiveRun *live = ((LiveClip *)clip)->live;
    size_t end = sound_length(sound) + span.length, held = sound_length(&live->treated);
    if (held < span.length && live->microphone.path)
        return sound_pad(sound, end, error);
    if (held > span.length + (size_t)(MOST_SOUND_IN_HAND_SECONDS * sound->rate))
        sound_drop_start(&live->treated, held - span.length - (size_t)(SOUND_IN_HAND_SECONDS * sound->rate));
    bool ok = sound_append_part(sound, &live->treated, 0, span.length, error) && sound_pad(sound, end, error);
    sound_drop_start(&live->treated, span.length);
    return ok;
}

// The input's clips use the timeline, which is closed next.
static void close_clip(Clip *clip) {
    picture_intake_end(&((LiveClip *)clip)->live->pictures);
}

static bool open_pictures(LiveRun *live, const Timeline *timeline, Subject subject, Error *error) {
    PictureRun *run = live->chain.first;
    PictureIntake *pictures = &live->pictures;
    pictures->clip = clip_ref(timeline->clip);
    pictures->sound = timeline->sound;
    if (!live->is_rendered_ahead)
        return live_chain_begin(&live->chain, timeline, subject, error);
    pictures->clip = run->apply(run, pictures->clip, subject, error);
    return pictures->clip;
}

Clip *live_run_clip(LiveRun *live, Timeline *timeline, Subject subject, Error *error) {
    static const ClipKind kind = {describe, request, open_sound, read_sound, .close = close_clip};
    LiveClip *self = clip_new(&kind, sizeof *self, NULL, error);
    if (!self)
        return NULL;
    self->live = live;
    self->clip.can_seek = false;
    self->clip.changes_sound = true;
    if (!open_pictures(live, timeline, subject, error) || !picture_intake_start(&live->pictures, error)) {
        clip_release(&self->clip);
        return NULL;
    }
    live->sound_format =
        live->microphone.path ? (SoundFormat){SOUND_INTAKE_RATE, SOUND_INTAKE_CHANNELS} : timeline->sound;
    timeline->sound = (SoundFormat){0};
    timeline->may_change_size = true;
    catch_signals();
    return &self->clip;
}

bool live_run_close(LiveRun *live, bool ok, Error *error) {
    bool was_left = !ok && error->kind == ERROR_SILENT;
    sound_intake_end(&live->microphone);
    controller_close(live->controller);
    if (ok || was_left)
        log_note("%d frame%s made, %d dropped", live->made, live->made == 1 ? "" : "s", live->dropped);
    live_chain_free(&live->chain);
    inbox_free(&live->inbox);
    frame_free(&live->frame);
    sound_free(&live->arrived);
    sound_free(&live->treated);
    free(live);
    return ok || was_left;
}
