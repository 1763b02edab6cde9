#include "run/timeline.h"

#include "base/maths.h"

static bool find_count(Timeline *timeline, Error *error) {
    const ImageRun *run = timeline->run;
    const Option *swept = image_run_first_sweep(run);
    timeline->count = timeline->wanted;
    if (timeline->count > 0)
        return true;
    if (!run->plan.reads_input) {
        timeline->count = 1;
        timeline->wanted = 1;
    } else if (!swept && !run->plan.needs_length) {
        return true;
    } else if (!feed_count(&timeline->feed, &timeline->count, error)) {
        return false;
    }
    const char *reason = timeline->count == 0 ? "the length of a piped stream is unknown" : "there is only one frame";
    if (swept && timeline->count < 2)
        return FAIL_USAGE(error, "the sweep of --%s needs --frames N: %s", swept->name, reason);
    if (timeline->count == 0)
        return FAIL_USAGE(error, "this animation needs --frames N: %s", reason);
    return true;
}

bool timeline_open(Timeline *timeline, const ImageRun *run, TextList paths, Error *error) {
    *timeline = (Timeline){.run = run,
                           .feed = {.paths = paths, .options = image_options_reading(&run->options)},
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
        divisor = rest;
        rest = remainder;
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
    const ImagePlan *plan = &timeline->run->plan;
    Ratio rate = timeline->info.rate;
    if (plan->seconds > 0 && timeline->run->options.frames == OPTION_UNSET)
        timeline->count = timeline->wanted =
            (int)clamp(ceil(plan->seconds * rate.numerator / rate.denominator - 1e-6), 1, INT_MAX);
    else if (timeline->count == 0 && is_lone_picture(timeline, packet))
        timeline->count = 1;
}

static bool read_input(Timeline *timeline, Packet *packet, FrameSlot *slot, bool *got, Error *error) {
    bool may_repeat = timeline->wanted > 1;
    if (!timeline->still) {
        slot->packet = may_repeat && timeline->next == 0 ? &timeline->opening : packet;
        if (!feed_read(&timeline->feed, slot->packet, got, error))
            return false;
        if (may_repeat && timeline->feed.frames == 1)
            timeline->still = !*got || is_lone_picture(timeline, slot->packet);
        if (*got)
            slot->packet->info.yuv.bt709 = timeline->run->options.bt709;
    }
    if (timeline->still) {
        slot->packet = &timeline->opening;
        *got = true;
    }
    slot->still = timeline->still;
    slot->path = feed_path(&timeline->feed);
    return true;
}

bool timeline_next(Timeline *timeline, Packet *packet, FrameSlot *slot, bool *got, Error *error) {
    *slot = (FrameSlot){.index = timeline->next, .start = timeline->clock};
    *got = timeline->wanted == 0 || timeline->next < timeline->wanted;
    if (*got && timeline->run->plan.reads_input && !read_input(timeline, packet, slot, got, error))
        return false;
    if (!*got)
        return true;
    if (timeline->next++ == 0) {
        settle_info(timeline, slot->packet);
        settle_count(timeline, slot->packet);
    }
    bool own_timing = slot->packet && slot->packet->seconds >= 0 && isnan(timeline->run->options.fps);
    slot->end = timeline->clock +=
        own_timing ? slot->packet->seconds : (double)timeline->info.rate.denominator / timeline->info.rate.numerator;
    return true;
}
