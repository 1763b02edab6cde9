#include "fx/kinetext/story.h"

#include "base/memory.h"

bool story_copy(Story *to, const Story *from, Error *error) {
    to->words = memory_array((size_t)from->word_count, sizeof *to->words, error);
    to->blocks = memory_array((size_t)from->block_count, sizeof *to->blocks, error);
    if (!to->words || !to->blocks)
        return false;
    for (; to->word_count < from->word_count; to->word_count++) {
        to->words[to->word_count] = from->words[to->word_count];
        to->words[to->word_count].text = g_strdup(from->words[to->word_count].text);
    }
    for (; to->block_count < from->block_count; to->block_count++)
        to->blocks[to->block_count] = from->blocks[to->block_count];
    to->seconds = from->seconds;
    return true;
}

void story_free(Story *story) {
    for (int i = 0; i < story->word_count; i++) {
        g_free(story->words[i].text);
        typeset_free(&story->words[i].typeset);
    }
    free(story->words);
    free(story->blocks);
    *story = (Story){0};
}
