#include "fx/kinetext/story.h"

#include <stdlib.h>

void story_free(Story *story) {
    for (int i = 0; i < story->word_count; i++) {
        g_free(story->words[i].text);
        typeset_free(&story->words[i].typeset);
    }
    free(story->words);
    free(story->blocks);
    *story = (Story){0};
}
