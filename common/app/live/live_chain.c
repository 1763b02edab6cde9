#include "app/live/live_chain.h"

#include "base/log.h"
#include "cli/advice.h"

// Of a sweep or an animation that must have some length, and has none of its own.
static const double USUAL_LAP_SECONDS = 10;

static const Option *option_needing(const Chain *chain, Need need) {
    const Option *option = settings_needing(&chain->settings, need);
    for (int i = 0; !option && i < chain->stage_count; i++) {
        const Stage *stage = chain->stages[i];
        option = settings_needing(&stage->instance.settings, need);
        option = option ? option : stage->setup.plan.needed_by[need];
    }
    return option;
}

// In a look they rest at 0, so that it can be tried on a photo.
bool live_chain_check_controls(const Chain *chain, const MediaOptions *options, Error *error) {
    const Option *osc = options->osc ? NULL : option_needing(chain, NEED_OSC);
    const Option *midi = options->midi_in ? NULL : option_needing(chain, NEED_MIDI);
    if (chain->context.has_look || (!osc && !midi))
        return true;
    return FAIL_USAGE(error, "--%s follows %s; give --live and %s", (osc ? osc : midi)->name, osc ? "OSC" : "MIDI",
                      osc ? "--osc PORT" : "--midi-in DEVICE");
}

// The frames after which the chain starts again, for one that needs a length where the input has none.
static int lap_count(const LiveChain *live, const Chain *chain) {
    const EffectPlan *plan = &chain->plan;
    double seconds = fmax(plan->seconds, chain->layer_seconds);
    if (!chain_needs_count(chain))
        return 0;
    if (seconds == 0 && plan->frames > 1)
        return plan->frames;
    if (seconds == 0 && (plan->length_use == LENGTH_NEEDED || chain->swept))
        seconds = USUAL_LAP_SECONDS;
    return (int)fmin(ceil(seconds * live->rate.numerator / live->rate.denominator), INT_MAX);
}

static PushedChain push_to(const LiveChain *live, Chain *chain, Subject subject) {
    int count = live->input_count > 0 ? live->input_count : lap_count(live, chain);
    return (PushedChain){chain, count, ticks_seconds(ticks_of_index(count, live->rate)), subject};
}

// The stages cannot read ahead, so the beats of a video's own sound are found here.
static bool find_own_beats(PictureRun *run, Clip *input, Error *error) {
    SoundFormat format;
    FrameInfo last;
    int count;
    if (!clip_open_sound(input, SOUND_FOR_FOLLOWERS, &format, error))
        return false;
    if (format.channels == 0)
        return true;
    BeatSource *source = &run->chain.context.beats;
    source->song = &run->beats;
    return clip_measure(input, &count, error) && clip_info(input, count - 1, &last, error) &&
           beat_clip_hear(input, last.time + last.duration, source->hints, &run->beats, error);
}

bool live_chain_begin(LiveChain *live, const Timeline *timeline, Subject subject, Error *error) {
    Chain *chain = &live->first->chain;
    Clip *input = timeline->clip;
    bool is_file = input->can_seek && input->count != TIMELINE_ENDLESS;
    live->rate = timeline->info.rate;
    live->input_count = input->count == TIMELINE_ENDLESS ? 0 : input->count;
    if (is_file && input->count == 0 && chain_needs_count(chain) && !clip_measure(input, &live->input_count, error))
        return false;
    if (is_file && chain->needs_beats && !chain->context.beats.song && !find_own_beats(live->first, input, error))
        return false;
    live->pushed = push_to(live, chain, subject);
    return true;
}

void live_chain_free(LiveChain *live) {
    pushed_chain_release(&live->pushed);
    picture_run_end(live->reloaded, false, &(Error){0});
    reloader_free(&live->reloader);
}

static bool render(const LiveChain *live, PushedChain *pushed, Frame *frame, Error *error) {
    FrameInfo *info = &frame->info;
    int lap_start = pushed->count > 0 ? info->index - info->index % pushed->count : 0;
    Ticks time = info->time - ticks_of_index(lap_start, live->rate);
    info->index -= lap_start;
    info->time = time > 0 ? time : 0;
    return pushed_chain_render(pushed, frame, error);
}

static bool give_beats(const LiveChain *live, PictureRun *run, Error *error) {
    if (!run->chain.needs_beats)
        return true;
    if (live->first->audio && !picture_run_find_beats(live->first, error))
        return false;
    if (live->first->chain.context.beats.song)
        run->chain.context.beats = live->first->chain.context.beats;
    return true;
}

// Some faults show only in a frame, so the new chain must make one before the old is let go.
static bool try_reloading(LiveChain *live, Frame *frame, Error *error) {
    PictureRun *run = reloader_open(&live->reloader, live->first, error);
    if (!run)
        return false;
    PushedChain pushed = push_to(live, &run->chain, live->pushed.subject);
    pushed_sound_go_on(&pushed.sound, &live->pushed.sound);
    Frame trial = {0};
    frame_ref(&trial, frame);
    bool ok = live_chain_check_controls(&run->chain, &live->first->options, error) && give_beats(live, run, error) &&
              render(live, &pushed, &trial, error);
    pushed_chain_release(ok ? &live->pushed : &pushed);
    picture_run_end(ok ? live->reloaded : run, false, &(Error){0});
    if (ok) {
        live->reloaded = run;
        live->pushed = pushed;
        frame_move(frame, &trial);
    }
    frame_free(&trial);
    return ok;
}

bool live_chain_run(LiveChain *live, Frame *frame, Sound *sound, Error *error) {
    if (sound->channels > 0 && !pushed_chain_treat(&live->pushed, sound, error))
        return false;
    if (live->pushed.result && reloader_is_due(&live->reloader)) {
        Error fault;
        if (try_reloading(live, frame, &fault)) {
            LOG_VERBOSE("reloaded");
            return true;
        }
        advice_add(&fault);
        log_note("%s; the old one goes on", fault.text);
    }
    return render(live, &live->pushed, frame, error);
}
