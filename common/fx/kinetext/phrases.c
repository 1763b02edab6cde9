#include "fx/kinetext/phrases.h"

#include "base/array.h"
#include "fx/kinetext/tokens.h"

#include <string.h>

#define MINOR_WEIGHT 0.45
#define COMMON_WEIGHT 0.8
#define STRESSED_WEIGHT 3.0

enum { ORDINARY_COLUMNS = 5, BLOCK_BEST_COLUMNS = 24 };

// English words that only hold a sentence together, and those that are merely frequent.
static const char minor_words[] =
    " a an and are as at be been but by can did do does for from had has have he her his i i'd i'll i'm i've if in into"
    " is it it's its my of on or our she so than that that's the their them then there they this to upon was we we're"
    " were which who will with would you you're your ";
static const char common_words[] =
    " about after all also any because before being come could get go going got here how just know like made make me"
    " more much one only other out over said see shall should some such take these those through too up us very what"
    " when where why ";

// Words before which a phrase breaks well.
static const char joining_words[] =
    " and as at because but for from if in into of on or so than that to when where which while who with ";

static bool is_listed(const char *list, const char *word) {
    GString *bare = g_string_new(" ");
    for (; *word; word = g_utf8_next_char(word)) {
        gunichar character = g_utf8_get_char(word);
        if (g_unichar_isalnum(character))
            g_string_append_unichar(bare, g_unichar_tolower(character));
        else if (bare->len > 1 && (character == '\'' || character == U'’'))
            g_string_append_c(bare, '\'');
    }
    g_string_append_c(bare, ' ');
    bool found = strstr(list, bare->str);
    g_string_free(bare, TRUE);
    return found;
}

static int count_characters(const char *text, gboolean (*is_counted)(gunichar)) {
    int count = 0;
    for (; *text; text = g_utf8_next_char(text))
        count += is_counted(g_utf8_get_char(text)) != 0;
    return count;
}

// Length stands in for rarity, which holds in any language.
static void weigh(StoryWord *word, bool capitals_stress) {
    int columns = tokens_columns(word->text);
    int small = count_characters(word->text, g_unichar_islower);
    int capitals = count_characters(word->text, g_unichar_isupper);
    bool is_number = count_characters(word->text, g_unichar_isdigit) > 0;
    word->is_stressed |= capitals_stress && capitals >= 2 && small == 0;
    word->is_minor = !word->is_stressed && !is_number && word->pause == 0 &&
                     (is_listed(minor_words, word->text) || (columns <= 2 && small > 0));
    if (word->is_stressed)
        word->weight = STRESSED_WEIGHT;
    else if (word->is_minor)
        word->weight = MINOR_WEIGHT;
    else if (is_listed(common_words, word->text) || is_listed(minor_words, word->text))
        word->weight = COMMON_WEIGHT;
    else
        word->weight = is_number ? 1.5 : clamp(1 + 0.06 * (columns - ORDINARY_COLUMNS), 0.9, 1.35);
    if (strpbrk(word->text, "!?") && !word->is_stressed)
        word->weight *= 1.6;
    else if (word->pause > 0 && !word->is_stressed)
        word->weight *= 1.2;
    word->effort = (0.5 + 0.5 * columns / ORDINARY_COLUMNS) * (word->is_stressed ? 1.4 : 1);
}

// How many of a clause's remaining words make its next block: about an equal share, ending where speech would.
static int next_block_length(const StoryWord *words, int count) {
    int columns = 0;
    for (int i = 0; i < count; i++)
        columns += tokens_columns(words[i].text);
    int blocks = max_int(divide_up(count, BLOCK_MAX_WORDS), divide_up(columns, BLOCK_BEST_COLUMNS * 3 / 2));
    if (blocks == 1 || count == 1)
        return count;
    int best = 1;
    double least_cost = INFINITY;
    for (int length = 1; length < count && length <= BLOCK_MAX_WORDS; length++) {
        const StoryWord *last = &words[length - 1], *next = &words[length];
        double cost = fabs(length - (double)count / blocks) + 3 * last->is_minor - next->is_minor -
                      1.5 * is_listed(joining_words, next->text) + 3 * (last->is_stressed && next->is_stressed) +
                      2 * (length == 1 || length == count - 1);
        if (cost < least_cost) {
            least_cost = cost;
            best = length;
        }
    }
    return best;
}

bool phrases_append(Story *story, const char *text, Error *error) {
    enum { LOOK_AHEAD = 4 * BLOCK_MAX_WORDS };
    int first = story->word_count;
    if (!tokens_append(story, text, error))
        return false;
    // Capitals say nothing in a text that is typed in them.
    bool capitals_stress = count_characters(text, g_unichar_islower) > 0;
    for (int i = first; i < story->word_count; i++)
        weigh(&story->words[i], capitals_stress);
    while (first < story->word_count) {
        int clause = 1;
        while (clause < LOOK_AHEAD && first + clause < story->word_count && story->words[first + clause - 1].pause == 0)
            clause++;
        StoryBlock *block = ARRAY_PUSH(story->blocks, story->block_count, error);
        if (!block)
            return false;
        *block = (StoryBlock){.first = first, .count = next_block_length(&story->words[first], clause)};
        first += block->count;
    }
    return true;
}
