#include "run/timeline.h"

#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"

#include <unistd.h>

static const double TIME_SLACK = 1e-6;

// 29.97 and its kin are television's 30000/1001.
static Ratio ratio_of(double fps) {
    double television = round(fps * 1.001);
    if (fps != round(fps) && television >= 24 && fabs(television / 1.001 - fps) < 0.005)
        return (Ratio){(int)television * 1000, 1001};
    int numerator = max_int(1, (int)lround(fps * 3000));
    int divisor = greatest_common_divisor(numerator, 3000);
    return (Ratio){numerator / divisor, 3000 / divisor};
}

static double tick_seconds(const Timeline *timeline) {
    return (double)timeline->info.rate.denominator / timeline->info.rate.numerator;
}

static int frames_in(const Timeline *timeline, double seconds) {
    return (int)clamp(ceil(seconds / tick_seconds(timeline) - TIME_SLACK), 1, INT_MAX);
}

static double start_of(const ImageOptions *options) {
    return isnan(options->start) ? 0 : options->start;
}

static void settle_info(Timeline *timeline, const Packet *first) {
    const ImageOptions *options = &timeline->run->options;
    StreamInfo *info = &timeline->info;
    if (first)
        *info = first->info;
    if (!isnan(options->fps))
        info->rate = ratio_of(options->fps);
    else if (first && first->seconds > 0 && !first->format->is_video)
        info->rate = ratio_of(1 / first->seconds);
    else if (info->rate.numerator == 0)
        info->rate = (Ratio){DEFAULT_FPS, 1};
    if (options->loop != OPTION_UNSET)
        info->plays = options->loop;
    if (options->chroma != OPTION_UNSET)
        info->yuv.chroma = (YuvChroma)options->chroma;
    info->yuv.bt709 = options->bt709;
}

// For a generator or a lone picture. The user's word comes first, then the sound's length, then the effect's own.
static void settle_made_length(Timeline *timeline) {
    const ImageRun *run = timeline->run;
    double seconds = timeline->length;
    if (isinf(seconds) && run->options.frames == OPTION_UNSET && (run->audio || run->plan.seconds > 0))
        seconds = run->audio ? run->audio_seconds - start_of(&run->options) : run->plan.seconds;
    if (!isinf(seconds))
        timeline->wanted =
            min_int(frames_in(timeline, seconds), run->options.frames == OPTION_UNSET ? INT_MAX : run->options.frames);
    timeline->wanted = max_int(timeline->wanted, 1);
    timeline->count = timeline->wanted;
    timeline->length = INFINITY;
}

static bool yields_to_still(const ImageRun *run, const Destination *destination) {
    return run->plan.may_be_still && !run->stages[0].setup.has_frame_count && destination->is_one_file &&
           destination_takes_one(destination);
}

static Pace choose_pace(const ImageOptions *options, const Packet *first, const Format *output) {
    if (!isnan(options->fps))
        return first->format->is_video || options->keep_length ? PACE_RESAMPLE : PACE_RETIME;
    if (first->seconds < 0)
        return PACE_RETIME;
    return output->has_one_rate ? PACE_RESAMPLE : PACE_OWN;
}

static bool count_stream(Timeline *timeline, const InputSurvey *survey, Error *error) {
    const ImageRun *run = timeline->run;
    if (run->options.frames == OPTION_UNSET && run->plan.seconds > 0)
        timeline->wanted = frames_in(timeline, run->plan.seconds);
    timeline->count = timeline->wanted;
    if ((timeline->count > 0 && isinf(timeline->length)) || (!run->swept && !run->plan.needs_length))
        return true;
    if (feed_can_be_read_twice(survey->paths)) {
        if (!input_survey_count(survey, &timeline->reel, start_of(&run->options), timeline->length - TIME_SLACK,
                                &timeline->count, error))
            return false;
    } else if (!isinf(timeline->length)) {
        timeline->count = frames_in(timeline, timeline->length);
    }
    if (timeline->wanted > 0)
        timeline->count = min_int(timeline->count, timeline->wanted);
    return true;
}

static bool begin_stream(Timeline *timeline, const InputSurvey *survey, const Format *output, Error *error) {
    const ImageOptions *options = &timeline->run->options;
    Reel *reel = &timeline->reel;
    Pace pace = choose_pace(options, &reel->held, output);
    if (pace == PACE_RESAMPLE && isnan(options->fps) && !reel->held.format->is_video &&
        feed_can_be_read_twice(survey->paths)) {
        double fps;
        if (!input_survey_rate(survey, &fps, error))
            return false;
        timeline->info.rate = ratio_of(fps);
    }
    bool got;
    if (!reel_begin(reel, pace, timeline->info.rate, start_of(options), &got, error))
        return false;
    if (!got)
        return FAIL(error, "%s: --start leaves no whole frame: it ends at %.2f s", source_name(feed_path(&reel->feed)),
                    reel->held_end);
    timeline->sound.offset = reel->origin;
    return count_stream(timeline, survey, error);
}

// A lone picture is known at once only where something depends on it: otherwise a consumer would wait for frame 1.
static bool begin_input(Timeline *timeline, const InputSurvey *survey, const Format *output, Error *error) {
    const ImageRun *run = timeline->run;
    Reel *reel = &timeline->reel;
    bool has_length = !isinf(timeline->length) || run->audio || run->plan.seconds > 0 || run->options.start > 0;
    bool must_know = has_length || run->plan.needs_still || run->options.keep_length;
    if (!must_know || !reel_is_lone_picture(reel))
        return begin_stream(timeline, survey, output, error);
    if (run->options.start > 0 && !run->audio)
        return FAIL(error, "%s: --start is past the end of a single picture", source_name(feed_path(&reel->feed)));
    settle_made_length(timeline);
    timeline->still = timeline->wanted > 1;
    bool got;
    return reel_begin(reel, PACE_RETIME, timeline->info.rate, 0, &got, error);
}

static bool check_count(const Timeline *timeline, Error *error) {
    const ImageRun *run = timeline->run;
    const char *reason = timeline->count == 0 ? "the length of a piped stream is unknown" : "there is only one frame";
    if (run->swept && timeline->count < 2 && run->options.frames == OPTION_UNSET)
        return FAIL_USAGE(error, "the sweep of --%s needs --frames N or --duration TIME: %s", run->swept->name, reason);
    if (run->plan.needs_length && timeline->count == 0)
        return FAIL_USAGE(error, "this animation needs --frames N or --duration TIME: %s", reason);
    return true;
}

static bool listen_ahead(Timeline *timeline, Error *error) {
    timeline->score = memory_array((size_t)timeline->count, sizeof *timeline->score, error);
    double clock = 0;
    for (int i = 0; timeline->score && i < timeline->count; i++) {
        if (!soundtrack_listen(&timeline->sound, clock, clock + tick_seconds(timeline), &timeline->score[i], error))
            return false;
        clock += tick_seconds(timeline);
    }
    return timeline->score;
}

static InputSurvey survey_of(const ImageRun *run, TextList paths, const Destination *destination) {
    const ImageOptions *options = &run->options;
    InputSurvey survey = {paths, image_options_reading(options),
                          1 / (isnan(options->fps) || options->keep_length ? DEFAULT_FPS : options->fps),
                          lseek(STDIN_FILENO, 0, SEEK_CUR)};
    survey.options.first_only = destination_takes_one(destination);
    survey.options.may_skip = options->range.from > 0 && !run->plan.is_sequential;
    survey.options.start = paths.count == 1 ? start_of(options) : 0;
    return survey;
}

bool timeline_open(Timeline *timeline, const ImageRun *run, TextList paths, Destination *destination, Error *error) {
    const ImageOptions *options = &run->options;
    InputSurvey survey = survey_of(run, paths, destination);
    *timeline = (Timeline){
        .run = run,
        .reel = {.feed = {.paths = paths, .options = survey.options}, .unstated_seconds = survey.unstated_seconds},
        .sound_file = 1,
        .wanted = options->frames == OPTION_UNSET ? run->plan.frames : options->frames,
        .length = isnan(options->duration) ? INFINITY : options->duration};
    bool has_input = run->plan.reads_input;
    if (has_input && !reel_open(&timeline->reel, error))
        return false;
    const Packet *first = has_input ? &timeline->reel.held : NULL;
    if (first && first->is_cut_down)
        log_note("%s: only the first frame of this animation is used; .apng, .gif or .webp would hold them all",
                 source_name(paths.items[0]));
    if (!destination_begin(destination, first, error))
        return false;
    const Format *output = destination->output.format;
    settle_info(timeline, first);
    if (!soundtrack_open(&timeline->sound, run, has_input ? &timeline->reel.feed : NULL, output, error))
        return false;
    timeline->sound.offset = start_of(options);
    if (!has_input && yields_to_still(run, destination))
        timeline->wanted = timeline->count = 1;
    else if (!has_input)
        settle_made_length(timeline);
    else if (!begin_input(timeline, &survey, output, error))
        return false;
    if (!check_count(timeline, error))
        return false;
    return has_input || !run->plan.needs_length || !timeline->sound.hears || listen_ahead(timeline, error);
}

void timeline_close(Timeline *timeline) {
    soundtrack_close(&timeline->sound);
    reel_close(&timeline->reel);
    packet_free(&timeline->opening);
    free(timeline->score);
}

double timeline_expected_count(const Timeline *timeline) {
    if (timeline->count > 0)
        return timeline->count;
    double seconds = fmin(timeline->length, timeline->info.seconds - timeline->reel.origin);
    return seconds > 0 && timeline->reel.feed.paths.count == 1 ? frames_in(timeline, seconds) : 0;
}

bool timeline_has_several(Timeline *timeline) {
    const Packet *first = &timeline->reel.held;
    if (timeline->count > 0 || !isinf(timeline->length))
        return timeline->count > 1;
    return timeline->reel.pace != PACE_RESAMPLE &&
           (timeline->reel.feed.paths.count > 1 || (first->info.animated && !first->format->is_raw && !first->is_last));
}

static bool read_input(Timeline *timeline, bool is_wanted, Packet *packet, FrameSlot *slot, double *seconds, bool *got,
                       Error *error) {
    Reel *reel = &timeline->reel;
    bool may_repeat = timeline->wanted > 1 && (timeline->next > 0 || !reel->held.format->is_video);
    if (!timeline->still || timeline->next == 0) {
        slot->packet = may_repeat && timeline->next == 0 ? &timeline->opening : packet;
        if (!reel_next(reel, is_wanted || slot->packet != packet, slot->packet, seconds, got, error))
            return false;
        if (!*got && timeline->opening.format && reel->feed.frames == 1)
            timeline->still = true;
        if (*got)
            slot->packet->info.yuv.bt709 = timeline->run->options.bt709;
    }
    if (timeline->still) {
        slot->packet = &timeline->opening;
        *got = true;
    }
    slot->still = timeline->still;
    slot->path = feed_path(&reel->feed);
    return true;
}

static bool take_sound(Timeline *timeline, FrameNeeds needs, SoundPiece *piece, FrameSlot *slot, Error *error) {
    Soundtrack *sound = &timeline->sound;
    Feed *feed = &timeline->reel.feed;
    if (feed->opened > timeline->sound_file) {
        timeline->sound_file = feed->opened;
        if (!soundtrack_change_file(sound, feed, slot->start, error))
            return false;
    }
    slot->has_music = sound->hears;
    slot->score = timeline->score;
    if (timeline->score)
        slot->music = timeline->score[slot->index];
    else if (sound->hears && !soundtrack_listen(sound, slot->start, slot->end, &slot->music, error))
        return false;
    return !needs.sound ||
           soundtrack_keep(sound, slot->start, slot->end, slot->packet && slot->packet->is_last, piece, error);
}

bool timeline_next(Timeline *timeline, FrameNeeds needs, Packet *packet, SoundPiece *piece, FrameSlot *slot, bool *got,
                   Error *error) {
    *slot = (FrameSlot){
        .index = timeline->next, .start = timeline->clock, .input_start = timeline->clock + timeline->sound.offset};
    *got =
        (timeline->wanted == 0 || timeline->next < timeline->wanted) && timeline->clock < timeline->length - TIME_SLACK;
    double seconds = tick_seconds(timeline);
    if (*got && timeline->run->plan.reads_input &&
        !read_input(timeline, needs.picture, packet, slot, &seconds, got, error))
        return false;
    if (!*got)
        return true;
    // A frame that is held for long ends with the cut; one of the usual length stays whole.
    if (timeline->reel.pace == PACE_OWN && slot->packet)
        seconds = fmin(seconds, fmax(timeline->length - timeline->clock,
                                     slot->packet->format->is_video ? tick_seconds(timeline) : 0.02));
    timeline->next++;
    timeline->clock += seconds;
    slot->end = timeline->clock;
    return take_sound(timeline, needs, piece, slot, error);
}
