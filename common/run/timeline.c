#include "run/timeline.h"

#include "base/maths.h"

static bool find_count(Timeline *timeline, Error *error) {
    const ImageRun *run = timeline->run;
    const Option *swept = arguments_first_sweep(&run->arguments);
    timeline->count = timeline->wanted;
    if (timeline->count > 0)
        return true;
    if (!run->plan.reads_input)
        timeline->count = timeline->wanted = 1;
    else if (!swept && !run->plan.needs_length)
        return true;
    else if (!feed_count(&timeline->feed, &timeline->count, error))
        return false;
    const char *reason = timeline->count == 0 ? "the length of a piped stream is unknown" : "there is only one frame";
    if (swept && timeline->count < 2)
        return FAIL_USAGE(error, "the sweep of --%s needs --frames N: %s", swept->name, reason);
    return timeline->count > 0 || FAIL_USAGE(error, "this animation needs --frames N: %s", reason);
}

bool timeline_open(Timeline *timeline, const ImageRun *run, char *const *paths, int path_count, Error *error) {
    *timeline = (Timeline){.run = run,
                           .feed = {.paths = paths, .count = path_count, .lenient = run->options.lenient},
                           .wanted = run->options.frames == OPTION_UNSET ? run->plan.frames : run->options.frames};
    return find_count(timeline, error);
}

void timeline_close(Timeline *timeline) {
    feed_close(&timeline->feed);
    packet_free(&timeline->opening);
}

// Finding out means waiting for a second frame, so it is asked only for a tool that needs to know, and never of video.
static bool is_lone_picture(Timeline *timeline, const Packet *first) {
    return timeline->run->plan.needs_still && !first->info.animated && !feed_more(&timeline->feed);
}

// 29.97 and its kin are television's 30000/1001.
static Ratio ratio_of(double fps) {
    double television = round(fps * 1.001);
    if (fps != round(fps) && television >= 24 && fabs(television / 1.001 - fps) < 0.005)
        return (Ratio){(int)television * 1000, 1001};
    Ratio ratio = {max_int(1, (int)lround(fps * 3000)), 3000};
    int divisor = ratio.numerator;
    for (int rest = ratio.denominator; rest;) {
        int remainder = divisor % rest;
        divisor = rest, rest = remainder;
    }
    return (Ratio){ratio.numerator / divisor, ratio.denominator / divisor};
}

// Viewers show an animation's frames of 10 ms or less for 100 ms.
static void settle_info(Timeline *timeline, const Packet *packet) {
    const ImageOptions *options = &timeline->run->options;
    StreamInfo *info = &timeline->info;
    if (packet)
        *info = packet->info;
    if (!isnan(options->fps))
        info->rate = ratio_of(options->fps);
    else if (packet && packet->seconds >= 0)
        info->rate = ratio_of(packet->seconds > 0.0105 ? 1 / packet->seconds : 10);
    else if (info->rate.numerator == 0)
        info->rate = (Ratio){DEFAULT_FPS, 1};
    if (options->loop != OPTION_UNSET)
        info->plays = options->loop;
    if (options->chroma != OPTION_UNSET)
        info->yuv.chroma = (YuvChroma)options->chroma;
    info->yuv.bt709 = options->bt709;
}

// What only the first frame can tell: how many frames the plan's seconds are, and whether a stream is one picture.
static void settle_count(Timeline *timeline, const Packet *packet) {
    const Plan *plan = &timeline->run->plan;
    Ratio rate = timeline->info.rate;
    if (plan->seconds > 0 && timeline->run->options.frames == OPTION_UNSET)
        timeline->count = timeline->wanted =
            (int)clamp(ceil(plan->seconds * rate.numerator / rate.denominator - 1e-6), 1, INT_MAX);
    else if (timeline->count == 0 && is_lone_picture(timeline, packet))
        timeline->count = 1;
}

static bool read_input(Timeline *timeline, Packet *packet, Cue *cue, bool *got, Error *error) {
    bool may_repeat = timeline->wanted > 1;
    if (!timeline->still) {
        cue->packet = may_repeat && timeline->next == 0 ? &timeline->opening : packet;
        if (!feed_read(&timeline->feed, cue->packet, got, error))
            return false;
        if (may_repeat && timeline->feed.frames == 1)
            timeline->still = !*got || is_lone_picture(timeline, cue->packet);
        if (*got)
            cue->packet->info.yuv.bt709 = timeline->run->options.bt709;
    }
    if (timeline->still)
        cue->packet = &timeline->opening, *got = true;
    cue->still = timeline->still;
    cue->path = feed_path(&timeline->feed);
    return true;
}

bool timeline_next(Timeline *timeline, Packet *packet, Cue *cue, bool *got, Error *error) {
    *cue = (Cue){.index = timeline->next, .start = timeline->clock};
    *got = timeline->wanted == 0 || timeline->next < timeline->wanted;
    if (*got && timeline->run->plan.reads_input && !read_input(timeline, packet, cue, got, error))
        return false;
    if (!*got)
        return true;
    if (timeline->next++ == 0) {
        settle_info(timeline, cue->packet);
        settle_count(timeline, cue->packet);
    }
    bool own_timing = cue->packet && cue->packet->seconds >= 0 && isnan(timeline->run->options.fps);
    cue->end = timeline->clock +=
        own_timing ? cue->packet->seconds : (double)timeline->info.rate.denominator / timeline->info.rate.numerator;
    return true;
}
