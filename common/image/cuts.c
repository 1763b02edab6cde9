#include "image/cuts.h"

#include <string.h>

static const float BLACK_LEVELS = 6;

bool cuts_between_files(const FrameInfo *before, const FrameInfo *after) {
    if (before->input_time == 0 || !before->name || !after->name)
        return false;
    return after->input_time == 0 || strcmp(before->name, after->name) != 0;
}

bool cut_finder_see(CutFinder *finder, const Frame *frame, const FrameInfo *info) {
    bool is_first = finder->watch.shot_frames == 0;
    finder->follows_black = glance_change(&finder->watch.last, &(Glance){0}) < BLACK_LEVELS;
    if (!is_first && cuts_between_files(&finder->last, info))
        finder->watch = (CutWatch){0};
    finder->last = *info;
    Glance glance;
    glance_take(&glance, frame);
    return cut_watch_see(&finder->watch, &glance) && !is_first;
}
