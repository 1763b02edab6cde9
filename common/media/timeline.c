#include "media/timeline.h"

#include "base/memory.h"
#include "engine/join.h"
#include "engine/rate.h"
#include "engine/still.h"
#include "engine/trim.h"
#include "media/carrying.h"
#include "media/survey.h"

#include <string.h>

enum { FASTEST_ANIMATION_RATE = 50, ROUNDED_DELAY_MS = 10 };
static const double TIME_SLACK = 1e-6, SHORTEST_DELAY_SECONDS = 0.02, PHOTO_AMONG_CLIPS_SECONDS = 3;

typedef enum {
    PACE_OWN,     // each frame lasts as long as it says
    PACE_RETIME,  // each lasts one tick of the rate
    PACE_RESAMPLE // frames are dropped or repeated, so that the length is kept at the rate
} Pace;

typedef struct {
    Timeline *timeline;
    const Chain *chain;
    const MediaOptions *options;
    const SoundFile *audio;
    TextList paths;
    Destination *destination;
    Clip **files;     // one for each path
    bool *are_photos; // the same; all false unless there are several
    int photo_count;
    FileHeader first; // of the first file that has timing of its own, or else of the first
    Ticks origin;     // the input's time at which the output begins
} TimelinePlan;

Ratio timeline_rate_of(double fps) {
    double television = round(fps * 1.001);
    if (fps != round(fps) && television >= 24 && fabs(television / 1.001 - fps) < 0.005)
        return (Ratio){(int)television * 1000, 1001};
    int numerator = max_int(1, (int)lround(fps * 3000));
    int divisor = greatest_common_divisor(numerator, 3000);
    return (Ratio){numerator / divisor, 3000 / divisor};
}

static double seconds_each(Ratio rate) {
    return (double)rate.denominator / rate.numerator;
}

static int frames_in(const TimelinePlan *plan, double seconds) {
    return (int)clamp(ceil(seconds / seconds_each(plan->timeline->info.rate) - TIME_SLACK), 1, INT_MAX);
}

static bool is_live(const TimelinePlan *plan) {
    return timeline_is_live(plan->chain, plan->options);
}

static double start_of(const MediaOptions *options) {
    return isnan(options->start) ? 0 : options->start;
}

// `first` is NULL for a generator.
static bool begin_output(TimelinePlan *plan, const FileHeader *first, Error *error) {
    const MediaOptions *options = plan->options;
    StreamInfo *info = &plan->timeline->info;
    if (first)
        *info = first->info;
    if (!isnan(options->fps))
        info->rate = timeline_rate_of(options->fps);
    else if (first && first->seconds > 0 && !first->format->is_video)
        info->rate = timeline_rate_of(1 / first->seconds);
    else if (info->rate.numerator == 0)
        info->rate = (Ratio){DEFAULT_FPS, 1};
    if (options->loop != OPTION_UNSET)
        info->plays = options->loop;
    if (options->chroma != OPTION_UNSET)
        info->yuv.chroma = (YuvChroma)options->chroma;
    info->yuv.bt709 = options->bt709;
    if (plan->chain->plan.clip.gives_one_picture && !plan->destination->format)
        plan->destination->format = plan->destination->rules->still_format;
    return destination_begin(plan->destination, first, error);
}

// A layer's own length counts only for a lone picture, and where the output is an animation.
static double layer_seconds(const TimelinePlan *plan) {
    const Chain *chain = plan->chain;
    if (plan->destination->format->capacity != HOLDS_ANIMATION || plan->first.info.animated)
        return 0;
    return fmax(chain->layer_seconds, chain->layer_file ? survey_seconds(&chain->context, chain->layer_file) : 0);
}

// For a generator or a lone picture. The user's word comes first, then the sound's length, then the effect's own.
static int asked_count(const TimelinePlan *plan) {
    const MediaOptions *options = plan->options;
    const EffectPlan *effect = &plan->chain->plan;
    bool has_count = options->frames != OPTION_UNSET;
    if (!isnan(options->duration))
        return min_int(frames_in(plan, options->duration), has_count ? options->frames : INT_MAX);
    if (has_count)
        return options->frames;
    if (plan->audio)
        return frames_in(plan, plan->audio->seconds - start_of(options));
    if (is_live(plan))
        return TIMELINE_ENDLESS;
    if (effect->seconds > 0)
        return frames_in(plan, effect->seconds);
    return effect->frames > 0 ? effect->frames : frames_in(plan, layer_seconds(plan));
}

// Where a stage sets the length, it is given as much as it needs for that. It repeats what it has to fill a song.
static int made_count(const TimelinePlan *plan) {
    const Stage *setter = plan->chain->length_setter;
    if (!setter || !plan->chain->context.has_length)
        return asked_count(plan);
    const ClipPlan *needs = &setter->setup.plan.clip;
    double seconds = asked_count(plan) * seconds_each(plan->timeline->info.rate) * needs->input_share;
    return frames_in(plan, seconds + needs->input_extra) + needs->input_extra_frames;
}

static bool open_blank(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    const Destination *destination = plan->destination;
    if (!begin_output(plan, NULL, error))
        return false;
    bool yields_to_still = plan->chain->plan.may_be_still && !plan->chain->context.has_length &&
                           !plan->chain->changes_time && !is_live(plan) && destination->is_one_file &&
                           destination_takes_one(destination);
    timeline->clip = blank_clip(yields_to_still ? 1 : made_count(plan), timeline->info.rate, plan->origin, error);
    return timeline->clip;
}

static bool open_file_clips(TimelinePlan *plan, Error *error) {
    const MediaOptions *options = plan->options;
    const Destination *destination = plan->destination;
    FileOptions *file_options = &plan->timeline->file_options;
    int count = plan->paths.count;
    *file_options = (FileOptions){media_options_reading(options),
                                  1 / (isnan(options->fps) ? DEFAULT_FPS : options->fps), .is_bt709 = options->bt709};
    file_options->reading.first_only = destination_takes_one(destination) && !plan->chain->changes_time;
    file_options->reading.all_pages = destination->format
                                          ? !file_options->reading.first_only || destination->format->has_pages
                                          : destination->numbered || !destination->is_one_file;
    file_options->reading.may_skip = options->range.from > 0 || chain_needs_count(plan->chain) ||
                                     plan->chain->length_setter || (plan->chain->needs_beats && !plan->audio);
    file_options->reading.is_live = is_live(plan);
    file_options->reading.start = count == 1 ? start_of(options) : 0;
    plan->files = memory_zeroed((size_t)count, sizeof(Clip *), error);
    plan->are_photos = memory_zeroed((size_t)count, sizeof(bool), error);
    for (int i = 0; plan->files && plan->are_photos && i < count; i++)
        if (!(plan->files[i] = file_clip(plan->paths.items[i], file_options, error)))
            return false;
    return plan->files && plan->are_photos;
}

// The length that the user has asked for; 0 if none.
static double asked_seconds(const TimelinePlan *plan) {
    if (!isnan(plan->options->duration))
        return plan->options->duration;
    return plan->audio ? plan->audio->seconds - start_of(plan->options) : 0;
}

// A later file's fault is left for its turn.
static bool survey_files(TimelinePlan *plan, Error *error) {
    if (!file_clip_header(plan->files[0], &plan->first, error))
        return false;
    int count = plan->paths.count;
    for (int i = 1; i < count; i++) {
        FileHeader header;
        if (file_clip_header(plan->files[i], &header, &(Error){0}) && header_is_timed(&header) &&
            !header_is_timed(&plan->first))
            plan->first = header;
        clip_rest(plan->files[i]);
    }
    bool may_hold = count > 1 && (header_is_timed(&plan->first) || asked_seconds(plan) > 0);
    for (int i = 0; may_hold && i < count; i++) {
        plan->are_photos[i] = survey_is_photo(plan->files[i]);
        plan->photo_count += plan->are_photos[i];
        clip_rest(plan->files[i]);
    }
    return true;
}

// Photos that are too few to fill the time share it. --start then cuts only the sound, as it does for one.
static bool is_slideshow(const TimelinePlan *plan) {
    bool may_start = !(plan->options->start > 0) || plan->audio;
    return plan->photo_count == plan->paths.count && may_start &&
           frames_in(plan, asked_seconds(plan)) > plan->photo_count;
}

// How many frames a file that is a photo lasts.
static int photo_frames(const TimelinePlan *plan, int index) {
    if (header_is_timed(&plan->first))
        return frames_in(plan, PHOTO_AMONG_CLIPS_SECONDS);
    int64_t total = is_slideshow(plan) ? frames_in(plan, asked_seconds(plan)) : 0;
    return (int)((index + 1) * total / plan->paths.count - index * total / plan->paths.count);
}

static bool join_files(TimelinePlan *plan, Error *error) {
    int count = plan->paths.count;
    Ratio rate = plan->timeline->info.rate;
    Clip **parts = memory_zeroed((size_t)count, sizeof(Clip *), error);
    if (!parts)
        return false;
    for (int i = 0; i < count; i++) {
        int frames = plan->are_photos[i] ? photo_frames(plan, i) : 0;
        parts[i] = clip_ref(plan->files[i]);
        if (frames > 0) {
            Clip *held = retime_clip(still_clip(parts[i], rate, true, error), rate, 0, error);
            parts[i] = trim_end_clip(held, TICKS_FOREVER, frames, 0, error);
        }
    }
    plan->timeline->clip = count == 1 ? parts[0] : join_clip(parts, count, error);
    free(parts);
    return plan->timeline->clip;
}

// A pipe's sound must be opened before its second frame is read.
static bool open_sound(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    bool keeps = plan->destination->output.format->copied_sound && !plan->options->mute;
    // A live run has one reader for both uses, and none here if --audio is a pipe.
    if (is_live(plan))
        return (plan->options->audio.name && !plan->audio) ||
               clip_open_sound(timeline->clip, SOUND_FOR_OUTPUT, &timeline->sound, error);
    if (keeps && !clip_open_sound(timeline->clip, SOUND_FOR_OUTPUT, &timeline->sound, error))
        return false;
    return !chain_listens(plan->chain) ||
           clip_open_sound(timeline->clip, SOUND_FOR_FOLLOWERS, &(SoundFormat){0}, error);
}

// Finding out means waiting for a second frame, so it is asked only where something depends on it. A fault there is
// left for that frame's turn.
static bool is_lone_picture(const TimelinePlan *plan) {
    const MediaOptions *options = plan->options;
    const EffectPlan *effect = &plan->chain->plan;
    bool has_length = !isnan(options->duration) || plan->audio || (plan->chain->length_setter && options->frames > 0) ||
                      effect->seconds > 0 || layer_seconds(plan) > 0;
    bool must_know = has_length || options->start > 0 || effect->needs_still;
    if (is_live(plan))
        must_know = plan->timeline->clip->can_seek || options->start > 0;
    if (!must_know || plan->first.info.animated || plan->paths.count > 1)
        return false;
    FrameInfo second;
    Error ignored;
    bool exists;
    return clip_describe(plan->timeline->clip, 1, &second, &exists, &ignored) && !exists;
}

static bool hold_picture(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    Ratio rate = timeline->info.rate;
    if (plan->options->start > 0 && !plan->audio)
        return FAIL(error, "%s: --start is past the end of a single picture", source_name(plan->paths.items[0]));
    int count = made_count(plan);
    Clip *clip = count > 1 ? still_clip(timeline->clip, rate, true, error) : timeline->clip;
    timeline->clip = trim_end_clip(retime_clip(clip, rate, plan->origin, error), TICKS_FOREVER, count, 0, error);
    return timeline->clip;
}

static Pace choose_pace(const TimelinePlan *plan) {
    if (!isnan(plan->options->fps))
        return header_is_timed(&plan->first) ? PACE_RESAMPLE : PACE_RETIME;
    if (plan->paths.count > 1 ? !header_is_timed(&plan->first) : plan->first.seconds < 0)
        return PACE_RETIME;
    return plan->destination->output.format->has_one_rate ? PACE_RESAMPLE : PACE_OWN;
}

// The steady rate that best shows an animation's frames. Delays that differ by one hundredth are such a rate, rounded.
// Others get the largest step that divides them all.
static bool find_steady_rate(Clip *clip, Ratio *rate, Error *error) {
    int shortest = INT_MAX, longest = 0, step = 0, count = 0;
    FrameInfo info;
    Ticks total = 0;
    for (bool exists;; count++) {
        if (!clip_describe(clip, count, &info, &exists, error))
            return false;
        if (!exists)
            break;
        int milliseconds = (int)ticks_in_units(info.duration, 1000);
        shortest = min_int(shortest, milliseconds);
        longest = max_int(longest, milliseconds);
        step = greatest_common_divisor(step, milliseconds);
        total += info.duration;
    }
    bool is_steady = longest - shortest <= ROUNDED_DELAY_MS;
    *rate = timeline_rate_of(is_steady ? count / ticks_seconds(total) : fmin(1000.0 / step, FASTEST_ANIMATION_RATE));
    return true;
}

static bool cut_start(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    Ratio own_rate = plan->first.info.rate;
    double usual = own_rate.numerator > 0 ? seconds_each(own_rate) : timeline->file_options.unstated_seconds;
    if (plan->origin == 0)
        return true;
    timeline->clip = trim_start_clip(timeline->clip, plan->origin, ticks_from_seconds(usual), &plan->origin, error);
    FrameInfo first;
    bool exists;
    if (!timeline->clip || !clip_describe(timeline->clip, 0, &first, &exists, error))
        return false;
    return exists || FAIL(error, "%s: --start leaves no whole frame: it ends at %.2f s",
                          source_name(plan->paths.items[plan->paths.count - 1]), ticks_seconds(plan->origin));
}

// The most frames of a stream; 0 for all that it has.
static int wanted_count(const TimelinePlan *plan) {
    const EffectPlan *effect = &plan->chain->plan;
    if (plan->options->frames != OPTION_UNSET && !plan->chain->length_setter)
        return plan->options->frames;
    if (is_live(plan))
        return 0;
    return effect->seconds > 0 ? frames_in(plan, effect->seconds) : effect->frames;
}

// A frame that is held for long ends with the cut; one of the usual length stays whole.
static bool cut_end(TimelinePlan *plan, Pace pace, int wanted, Error *error) {
    Timeline *timeline = plan->timeline;
    double seconds = plan->chain->length_setter ? NAN : plan->options->duration;
    double shortest = plan->first.format->is_video ? seconds_each(timeline->info.rate) : SHORTEST_DELAY_SECONDS;
    if (isnan(seconds) && wanted == 0)
        return true;
    timeline->clip = trim_end_clip(timeline->clip, isnan(seconds) ? TICKS_FOREVER : ticks_from_seconds(seconds), wanted,
                                   pace == PACE_OWN ? ticks_from_seconds(shortest) : TICKS_FOREVER, error);
    if (!timeline->clip)
        return false;
    // The chain counts the frames of a file itself.
    if (!isnan(seconds) && chain_needs_count(plan->chain))
        timeline->clip->count =
            timeline->clip->can_seek ? 0 : min_int(frames_in(plan, seconds), wanted > 0 ? wanted : INT_MAX);
    return true;
}

static void foresee_length(TimelinePlan *plan, Pace pace) {
    Timeline *timeline = plan->timeline;
    const FileHeader *first = &plan->first;
    double seconds = fmin(plan->options->duration, timeline->info.seconds - ticks_seconds(plan->origin));
    timeline->expected_count = seconds > 0 && plan->paths.count == 1 ? frames_in(plan, seconds) : 0;
    bool moves = plan->paths.count > 1 || (first->info.animated && !first->format->is_raw && !first->is_last);
    if (plan->chain->changes_time)
        timeline->expected_count = 0;
    timeline->has_several =
        moves && !plan->chain->changes_time && pace != PACE_RESAMPLE && isnan(plan->options->duration);
}

static bool play_stream(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    Ratio *rate = &timeline->info.rate;
    Pace pace = choose_pace(plan);
    bool is_video = plan->first.format->is_video;
    bool needs_rate = pace == PACE_RESAMPLE && isnan(plan->options->fps) && !is_video && plan->first.seconds >= 0;
    if (needs_rate && timeline->clip->can_seek && !find_steady_rate(timeline->clip, rate, error))
        return false;
    if (!is_slideshow(plan) && !cut_start(plan, error))
        return false;
    int wanted = wanted_count(plan);
    if (pace == PACE_OWN)
        timeline->file_options.unstated_seconds = seconds_each(*rate);
    if ((wanted > 1 || is_live(plan)) && !is_video && plan->origin == 0)
        timeline->clip = still_clip(timeline->clip, *rate, false, error);
    if (pace == PACE_RETIME)
        timeline->clip = retime_clip(timeline->clip, *rate, plan->origin, error);
    else if (pace == PACE_RESAMPLE)
        timeline->clip = resample_clip(timeline->clip, *rate, error);
    foresee_length(plan, pace);
    if (plan->options->frames == OPTION_UNSET && !plan->chain->changes_time)
        timeline->asked_seconds = asked_seconds(plan);
    return timeline->clip && cut_end(plan, pace, wanted, error);
}

// An encoder learns from the first frame whether there is alpha, unless it is told here of later ones.
static bool foresees_alpha(const TimelinePlan *plan) {
    VideoCodecs codecs = plan->destination->codecs;
    bool is_told_by_first = plan->paths.count == 1 && (codecs.with_alpha == codecs.usual || !plan->first.info.animated);
    for (int i = 0; codecs.with_alpha && !is_told_by_first && i < plan->paths.count; i++)
        if (survey_shows_through(plan->files[i], plan->paths.items[i], plan->timeline->file_options.reading))
            return true;
    return false;
}

static bool open_files(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    if (!open_file_clips(plan, error) || !survey_files(plan, error) || !begin_output(plan, &plan->first, error))
        return false;
    const char *path = plan->paths.items[0];
    bool is_one_video_file =
        plan->paths.count == 1 && plan->first.format->is_video && plan->files[0]->can_seek && strcmp(path, "-") != 0;
    if (is_one_video_file && !plan->options->live)
        timeline->carried = carrying_choose(path, plan->first.format, plan->chain, plan->destination);
    for (int i = 0; i < plan->paths.count; i++)
        if (!survey_tell_losses(plan->files[i], plan->paths.items[i], plan->destination, &timeline->carried, error))
            return false;
    bool keeps_sound = plan->destination->output.format->copied_sound && !plan->options->mute && !plan->audio;
    for (int i = 0; keeps_sound && i < plan->paths.count - 1; i++)
        survey_tell_cut_sound(plan->files[i], plan->paths.items[i]);
    timeline->info.has_alpha = foresees_alpha(plan);
    timeline->may_change_size = plan->paths.count > 1 || !plan->first.info.animated;
    timeline->file_options.keeps_pixel_shape = plan->destination->output.format->has_pixel_aspect;
    if (!join_files(plan, error))
        return false;
    if (!plan->audio && !open_sound(plan, error))
        return false;
    return is_lone_picture(plan) ? hold_picture(plan, error) : play_stream(plan, error);
}

static bool open_clips(TimelinePlan *plan, Error *error) {
    Timeline *timeline = plan->timeline;
    const SoundFile *audio = plan->audio;
    if (plan->paths.count > 0 ? !open_files(plan, error) : !open_blank(plan, error))
        return false;
    if (audio) {
        timeline->clip = sound_file_clip(timeline->clip, audio, plan->origin, error);
        if (!timeline->clip || !open_sound(plan, error))
            return false;
    }
    if (timeline->sound.channels > 0 && plan->origin == 0 && (audio ? audio->start == 0 : plan->paths.count == 1))
        timeline->coded_sound = audio ? sound_file_clip_track(timeline->clip) : file_clip_track(plan->files[0]);
    double cut = isnan(plan->options->duration) ? INFINITY : plan->options->duration;
    bool ends_with_picture = isinf(cut) ? audio != NULL : plan->chain->changes_time;
    timeline->sound_end = ends_with_picture ? 0 : cut;
    timeline->carried.start = ticks_seconds(plan->origin);
    timeline->carried.length = cut;
    if (!audio && plan->paths.count == 1)
        timeline->input_seconds = timeline->info.seconds - ticks_seconds(plan->origin);
    return true;
}

bool timeline_open(Timeline *timeline, const Chain *chain, const SoundFile *audio, TextList paths,
                   Destination *destination, Error *error) {
    const MediaOptions *options = destination->rules->options;
    TimelinePlan plan = {
        timeline, chain, options, audio, paths, destination, .origin = ticks_from_seconds(start_of(options))};
    *timeline = (Timeline){0};
    bool ok = open_clips(&plan, error);
    for (int i = 0; plan.files && i < paths.count; i++)
        clip_release(plan.files[i]);
    free(plan.files);
    free(plan.are_photos);
    return ok;
}

void timeline_close(Timeline *timeline) {
    clip_release(timeline->clip);
}
