#include "fx/kinetext/timing.h"

#include "fx/kinetext/phrases.h"

// In ordinary words: how long a finished block stays, which includes the camera's move to the next.
#define BLOCK_REST 2.4
#define LAST_REST 3.5

#define SLOWEST_IN_CUE 1.6     // times the reading time; a long cue rests on its last block
#define LONGEST_WAIT_SECONDS 1 // that a block stays after its cue, for the next one
#define FADE_OUT_SECONDS 0.5

static double effort_from(const Story *story, int first_block) {
    double effort = (story->block_count - first_block) * BLOCK_REST;
    for (int i = story->blocks[first_block].first; i < story->word_count; i++)
        effort += story->words[i].effort + story->words[i].pause;
    return effort;
}

// Times the blocks from this one on, and returns when the last ends.
static double schedule(Story *story, int first_block, double time, double seconds_a_word) {
    for (StoryBlock *block = &story->blocks[first_block]; block < story->blocks + story->block_count; block++) {
        for (StoryWord *word = &story->words[block->first]; word < &story->words[block->first + block->count]; word++) {
            word->time = time;
            time += (word->effort + word->pause) * seconds_a_word;
        }
        time += BLOCK_REST * seconds_a_word;
        block->end = time;
    }
    return time;
}

bool timing_read_text(Story *story, const char *text, double words_a_minute, Error *error) {
    if (!phrases_append(story, text, error))
        return false;
    if (story->block_count == 0)
        return true;
    double seconds_a_word = 60 / words_a_minute;
    story->seconds = schedule(story, 0, 0, seconds_a_word) + (LAST_REST - BLOCK_REST) * seconds_a_word;
    story->blocks[story->block_count - 1].end = story->seconds;
    return true;
}

static void join_to_previous(Story *story, int block, double start) {
    if (block == 0)
        return;
    StoryBlock *previous = &story->blocks[block - 1];
    previous->is_alone = start - previous->end > LONGEST_WAIT_SECONDS;
    if (!previous->is_alone)
        previous->end = start;
}

// Each block then stays until the next one's first word.
static void take_word_times(Story *story, int first_block, const Cue *cue, double end) {
    int first = story->blocks[first_block].first;
    if (cue->word_count != story->word_count - first)
        return;
    for (int i = 0; i < cue->word_count; i++)
        story->words[first + i].time =
            clamp(cue->word_times[i], i > 0 ? story->words[first + i - 1].time : cue->start, end);
    for (int block = first_block; block + 1 < story->block_count; block++)
        story->blocks[block].end = story->words[story->blocks[block + 1].first].time;
}

bool timing_read_subtitles(Story *story, const Subtitles *subtitles, double words_a_minute, Error *error) {
    for (int i = 0; i < subtitles->count;) {
        int first_block = story->block_count;
        double start = subtitles->cues[i].start, end = start;
        for (; i < subtitles->count && subtitles->cues[i].start <= start; i++) {
            if (!phrases_append(story, subtitles->cues[i].text, error))
                return false;
            end = fmax(end, subtitles->cues[i].end);
        }
        if (story->block_count == first_block)
            continue;
        if (i < subtitles->count)
            end = fmin(end, subtitles->cues[i].start);
        join_to_previous(story, first_block, start);
        schedule(story, first_block, start,
                 fmin((end - start) / effort_from(story, first_block), SLOWEST_IN_CUE * 60 / words_a_minute));
        take_word_times(story, first_block, &subtitles->cues[i - 1], end);
        StoryBlock *last = &story->blocks[story->block_count - 1];
        last->end = end;
        last->is_alone = true;
        story->seconds = end + FADE_OUT_SECONDS;
    }
    return true;
}
