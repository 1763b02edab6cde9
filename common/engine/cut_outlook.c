#include "engine/cut_outlook.h"

static const Ticks OPENING = 30 * (Ticks)TICKS_PER_SECOND;

static bool describe_opening(Clip *clip, int index, FrameInfo *info) {
    Error ignored;
    bool exists;
    return clip_describe(clip, index, info, &exists, &ignored) && exists && info->time < OPENING;
}

static bool joins_files(Clip *clip) {
    FrameInfo before = {0}, info;
    for (int i = 0; describe_opening(clip, i, &info); i++) {
        if (cuts_between_files(&before, &info))
            return true;
        before = info;
    }
    return false;
}

static bool picture_jumps(Clip *clip) {
    CutFinder finder = {0};
    FrameInfo info;
    Frame frame = {0};
    Error ignored;
    bool found = false;
    for (int i = 0; !found && describe_opening(clip, i, &info) && !info.is_still; i++) {
        if (!clip_get_frame(clip, i, &frame, &ignored))
            break;
        found = frame.pixels && cut_finder_see(&finder, &frame, &info) && !finder.follows_black;
    }
    frame_free(&frame);
    return found;
}

CutOutlook cut_outlook(Clip *clip) {
    if (!clip->can_seek)
        return CUTS_UNKNOWN;
    return joins_files(clip) || picture_jumps(clip) ? CUTS_SOME : CUTS_NONE;
}
