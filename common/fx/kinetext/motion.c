#include "fx/kinetext/motion.h"

#include "base/random.h"

#define PICTURE_SHARE 0.8 // that the words fill
#define CLOSEST_ZOOM 1.8  // on a block's first words, against the whole block
#define DRIFT_ZOOM 0.05   // over a block's time
#define PULSE_ZOOM 0.035
#define MOVE_PULL_BACK 0.8 // halfway between two blocks
#define REFRAME_SECONDS 0.34
#define FADE_SECONDS 0.4
#define PUNCH_SECONDS 0.35
#define EARLY_SHARE 0.6 // of its entry that a word has behind it when its time comes

static double ease_in_out(double t) {
    t = clamp(t, 0, 1);
    return t * t * t * (10 + t * (6 * t - 15));
}

static double ease_out(double t) {
    return 1 - pow(1 - clamp(t, 0, 1), 3);
}

static double word_time(const Choreography *plan, int word) {
    return plan->story->words[word].time * plan->stretch;
}

static double block_start(const Choreography *plan, int block) {
    return word_time(plan, plan->story->blocks[block].first);
}

// A move takes at most half of the time in which the block before is whole.
static double move_seconds(const Choreography *plan, int block) {
    if (block == 0)
        return 0;
    double whole = block_start(plan, block) - word_time(plan, plan->story->blocks[block].first - 1);
    return fmin(plan->style->move_seconds, whole / 2);
}

int motion_block_at(const Choreography *plan, double time) {
    int low = 0, high = plan->story->block_count - 1;
    while (low < high) {
        int middle = (low + high + 1) / 2;
        if (time >= block_start(plan, middle) - move_seconds(plan, middle))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

double motion_arrival(const Choreography *plan, int block, double time) {
    double seconds = move_seconds(plan, block);
    return seconds > 0 ? clamp(1 + (time - block_start(plan, block)) / seconds, 0, 1) : 1;
}

// The first word of a block is there as the camera arrives.
static double entry_start(const Choreography *plan, int block, int word) {
    if (word == plan->story->blocks[block].first && block > 0)
        return word_time(plan, word) - 0.7 * move_seconds(plan, block);
    return fmax(word_time(plan, word) - EARLY_SHARE * plan->style->entry_seconds,
                word > 0 ? word_time(plan, word - 1) : -INFINITY);
}

// Block units to a pixel, for a view that holds the box.
static double scale_to_hold(const Choreography *plan, PlaneBox box, double tilt) {
    PlaneBox tilted = placement_bounds((PlanePlacement){.scale = 1, .angle = tilt}, box);
    return fmax((tilted.right - tilted.left) / plan->size.width, (tilted.bottom - tilted.top) / plan->size.height) /
           PICTURE_SHARE;
}

// The camera makes room for each word before it comes, and never closes in on less than it has shown.
static PlaneBox framed_box(const Choreography *plan, int index, double time) {
    const StoryBlock *block = &plan->story->blocks[index];
    PlaneBox framed = {0}, so_far = {0};
    for (int i = block->first; i < block->first + block->count; i++) {
        const StoryWord *word = &plan->story->words[i];
        PlaneBox box = placement_bounds(word->place, story_word_box(word));
        PlaneBox grown = i == block->first ? box : plane_box_join(so_far, box);
        double share =
            i == block->first ? 1 : smoothstep(1 + (time - entry_start(plan, index, i) - 0.04) / REFRAME_SECONDS);
        framed.left += (grown.left - so_far.left) * share;
        framed.top += (grown.top - so_far.top) * share;
        framed.right += (grown.right - so_far.right) * share;
        framed.bottom += (grown.bottom - so_far.bottom) * share;
        so_far = grown;
    }
    return framed;
}

// A swing that dies away after each stressed word.
static double punch_at(const Choreography *plan, const StoryBlock *block, double time) {
    double punch = 0;
    for (int i = block->first; i < block->first + block->count; i++) {
        double age = (time - word_time(plan, i)) / PUNCH_SECONDS;
        if (plan->story->words[i].is_stressed && age > 0 && age < 1)
            punch += sin(age * 1.5 * TAU) * (1 - age) * (1 - age);
    }
    return clamp(punch, -1, 1) * plan->style->punch;
}

// A view goes from pixels about the picture's middle to a block's units.
static PlanePlacement view_of_block(const Choreography *plan, int index, double time) {
    const StoryBlock *block = &plan->story->blocks[index];
    PlaneBox box = framed_box(plan, index, time);
    double start = block_start(plan, index);
    double drift = clamp((time - start) / (block->end * plan->stretch - start), 0, 1);
    double punch = punch_at(plan, block, time);
    double scale =
        fmax(scale_to_hold(plan, box, block->tilt), scale_to_hold(plan, block->box, block->tilt) / CLOSEST_ZOOM);
    return (PlanePlacement){{(box.left + box.right) / 2, (box.top + box.bottom) / 2},
                            scale / (1 + DRIFT_ZOOM * drift + 0.04 * punch),
                            block->tilt * (1 - 0.4 * drift) + 0.012 * punch};
}

static PlanePlacement view_at(const Choreography *plan, int block, double time) {
    PlanePlacement to = view_of_block(plan, block, time);
    double share = ease_in_out(motion_arrival(plan, block, time));
    if (share >= 1)
        return to;
    PlanePlacement from = placement_compose(plan->story->blocks[block].previous, view_of_block(plan, block - 1, time));
    double pull_back = 1 + MOVE_PULL_BACK * 4 * share * (1 - share);
    return (PlanePlacement){{lerp(from.at.x, to.at.x, share), lerp(from.at.y, to.at.y, share)},
                            from.scale * pow(to.scale / from.scale, share) * pull_back,
                            lerp(from.angle, to.angle, share)};
}

// In the word's own ems. `progress` runs 0..1.
static WordPose entry_pose(WordEntry entry, PlaneBox box, double progress, uint64_t seed) {
    enum { FLICKERS = 6 };
    WordPose pose = {{.scale = 1}, {-INFINITY, -INFINITY, INFINITY, INFINITY}, progress > 0};
    double hidden = 1 - ease_out(progress), width = box.right - box.left, height = box.bottom - box.top;
    if (progress >= 1)
        return pose;
    switch (entry) {
    case ENTRY_POP:
        pose.place.scale = 1 - 0.8 * hidden;
        pose.opacity = clamp(4 * progress, 0, 1);
        break;
    case ENTRY_RISE:
        pose.place.at.y = hidden * height;
        pose.shown.bottom = box.bottom - hidden * height;
        break;
    case ENTRY_DROP:
        pose.place.at.y = -hidden * height;
        pose.shown.top = box.top + hidden * height;
        break;
    case ENTRY_SLIDE:
        pose.place.at.x = -hidden * width;
        pose.shown.left = box.left + hidden * width;
        break;
    case ENTRY_WIPE:
        pose.shown.right = box.right - hidden * width;
        break;
    case ENTRY_FADE:
        pose.place.scale = 1 - 0.08 * hidden;
        pose.opacity = smoothstep(progress);
        break;
    case ENTRY_FLICKER:
        pose.opacity *= random_key(seed, (uint64_t)(fmax(progress, 0) * FLICKERS)) % 2 ? 1 : 0.6 * progress;
        break;
    }
    return pose;
}

WordPose motion_word_pose(const Choreography *plan, int block, int index, double time, double pulse) {
    const StoryWord *word = &plan->story->words[index];
    const TextStyle *style = plan->style;
    bool is_leaving = index < plan->story->blocks[block].first;
    const StoryBlock *own = &plan->story->blocks[block - is_leaving];
    uint64_t seed = random_key(plan->seed, (uint64_t)index);
    WordPose pose =
        entry_pose(word->is_key ? style->key_entry : style->entries[seed % STYLE_ENTRIES], story_word_box(word),
                   (time - entry_start(plan, block - is_leaving, index)) / style->entry_seconds, seed);
    pose.place = placement_compose(word->place, pose.place);
    if (is_leaving) {
        pose.place = placement_compose(plan->story->blocks[block].previous, pose.place);
        pose.opacity *= 1 - smoothstep(2 * motion_arrival(plan, block, time) - 0.8);
    }
    if (own->is_alone)
        pose.opacity *= 1 - smoothstep((time - own->end * plan->stretch) / FADE_SECONDS);
    PlanePlacement picture = {{plan->size.width / 2.0, plan->size.height / 2.0}, 1 + PULSE_ZOOM * pulse};
    pose.place =
        placement_compose(placement_compose(picture, placement_invert(view_at(plan, block, time))), pose.place);
    return pose;
}

double motion_word_size(const Choreography *plan, int block, int word) {
    double scale = view_of_block(plan, block, entry_start(plan, block, word)).scale;
    return plan->story->words[word].place.scale / scale * (1 + DRIFT_ZOOM);
}
