// Every way to break a phrase into rows is tried, with and without a word on its side. Rows are scaled to one width, so
// the breaks decide the sizes; the best are those whose sizes follow the words' weights and fill the picture.
#include "fx/kinetext/lockup.h"

#include "base/random.h"

// In ems.
#define WORD_SPACE 0.26
#define JOINED_SPACE 0.06
#define PLATE_PADDING 0.11

#define SIDE_GAPS 1.6      // times the gap between rows, beside a word on its side
#define BLOCK_SPACING 0.22 // of a block's size

typedef enum { SIDE_NONE, SIDE_FIRST, SIDE_LAST, SIDE_CHOICES } SideWord;

// Bit i of `breaks` ends a row after word i.
typedef struct {
    unsigned breaks;
    SideWord side;
} Arrangement;

typedef struct {
    StoryWord *words;
    int count;
    bool is_right_to_left;
    double gap;
} Phrase;

static double width_of(const StoryWord *word) {
    return 2 * story_word_box(word).right;
}

static double height_of(const StoryWord *word) {
    return 2 * story_word_box(word).bottom;
}

// Within a row, sizes differ less than weights do.
static double size_in_row(const StoryWord *word) {
    return pow(word->weight, 0.55);
}

static PangoDirection direction_of(const StoryWord *word) {
    PangoLayoutLine *line = pango_layout_get_line_readonly(word->typeset.layout, 0);
    return g_regex_match_simple("\\pL", word->text, 0, 0) ? line->resolved_dir : PANGO_DIRECTION_NEUTRAL;
}

// Words that run against the phrase's direction keep their own order.
static void restore_opposed_runs(StoryWord *row, int count, const bool *is_opposed) {
    for (int first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && is_opposed[end];)
            end++;
        if (end - first < 2)
            continue;
        double left = row[first].place.at.x - width_of(&row[first]) * row[first].place.scale / 2;
        double right = row[end - 1].place.at.x + width_of(&row[end - 1]) * row[end - 1].place.scale / 2;
        for (int i = first; i < end; i++)
            row[i].place.at.x = left + right - row[i].place.at.x;
    }
}

// Sets words on one baseline from x = 0 to 1, under `top`. Returns the row's bottom.
static double set_row(StoryWord *row, int count, double top) {
    double x = 0, above = -INFINITY, below = -INFINITY;
    for (int i = 0; i < count; i++) {
        double size = size_in_row(&row[i]), ascent = row[i].typeset.ascent + row[i].padding;
        if (i > 0)
            x += (row[i].is_joined ? JOINED_SPACE : WORD_SPACE) * sqrt(size * size_in_row(&row[i - 1]));
        row[i].place =
            (PlanePlacement){{x + width_of(&row[i]) * size / 2, (height_of(&row[i]) / 2 - ascent) * size}, size};
        x += width_of(&row[i]) * size;
        above = fmax(above, ascent * size);
        below = fmax(below, (height_of(&row[i]) - ascent) * size);
    }
    for (int i = 0; i < count; i++)
        row[i].place = placement_compose((PlanePlacement){{0, top + above / x}, 1 / x}, row[i].place);
    return top + (above + below) / x;
}

// Places the words, and returns the box round them.
static PlaneBox arrange(const Phrase *phrase, Arrangement arrangement, double gap) {
    int end = phrase->count - (arrangement.side == SIDE_LAST);
    double bottom = -gap;
    for (int first = arrangement.side == SIDE_FIRST, i = first; i < end; i++) {
        if (i + 1 < end && !(arrangement.breaks >> i & 1))
            continue;
        bottom = set_row(&phrase->words[first], i + 1 - first, bottom + gap);
        first = i + 1;
    }
    PlaneBox box = {0, 0, 1, bottom};
    if (arrangement.side == SIDE_NONE)
        return box;
    bool is_first = arrangement.side == SIDE_FIRST;
    StoryWord *word = &phrase->words[is_first ? 0 : end];
    double scale = bottom / width_of(word), reach = SIDE_GAPS * gap + height_of(word) * scale / 2;
    word->place = (PlanePlacement){{is_first ? -reach : 1 + reach, bottom / 2}, scale, is_first ? -TAU / 4 : TAU / 4};
    return plane_box_join(box, placement_bounds(word->place, story_word_box(word)));
}

static double size_of_box(PlaneBox box) {
    return sqrt((box.right - box.left) * (box.bottom - box.top));
}

// The gap follows the block's size, which is known only once it is arranged.
static PlaneBox arrange_with_gaps(const Phrase *phrase, Arrangement arrangement) {
    return arrange(phrase, arrangement, phrase->gap * size_of_box(arrange(phrase, arrangement, 0)));
}

// How badly the words, as they are placed, follow their weights and use the picture.
static double cost_of(const Phrase *phrase, PlaneBox box, double aspect) {
    static const double SMALLEST_READABLE = 0.09; // ems, as a share of the picture's size
    static const double STRESSED_LEAD = 1.5;      // times the size of any other word
    double width = box.right - box.left, height = box.bottom - box.top;
    double picture_size = fmax(width / aspect, height) * sqrt(aspect);
    double mean = 0, cost = 0, ink = 0;
    for (int i = 0; i < phrase->count; i++)
        mean += log(phrase->words[i].place.scale / phrase->words[i].weight) / phrase->count;
    for (int i = 0; i < phrase->count; i++) {
        const StoryWord *word = &phrase->words[i];
        cost += pow(log(word->place.scale / word->weight) - mean, 2) * 3 / phrase->count;
        cost += 3 * fmax(0, log(SMALLEST_READABLE * picture_size / word->place.scale));
        ink += width_of(word) * height_of(word) * pow(word->place.scale, 2);
        for (int k = 0; k < phrase->count; k++)
            if (word->is_stressed && !phrase->words[k].is_stressed)
                cost += 2.5 * fmax(0, log(STRESSED_LEAD * phrase->words[k].place.scale / word->place.scale));
    }
    return cost - 1.8 * log(ink / (picture_size * picture_size)) - 2 * log(ink / (width * height));
}

static bool can_lie_on_side(const Phrase *phrase, SideWord side) {
    const StoryWord *word = &phrase->words[side == SIDE_FIRST ? 0 : phrase->count - 1];
    return phrase->count >= 3 && width_of(word) > 1.3 * height_of(word) &&
           !g_unichar_iswide(g_utf8_get_char(word->text));
}

static Arrangement choose_arrangement(const Phrase *phrase, double aspect, Random *random) {
    double side_bonus = random_range(random, -1, 0.7), least_cost = INFINITY;
    Arrangement best = {0};
    for (SideWord side = SIDE_NONE; side < SIDE_CHOICES; side++) {
        if (side != SIDE_NONE && !can_lie_on_side(phrase, side))
            continue;
        for (unsigned breaks = 0; breaks < 1u << (phrase->count - 1); breaks++) {
            Arrangement arrangement = {breaks, side};
            double cost =
                cost_of(phrase, arrange_with_gaps(phrase, arrangement), aspect) + random_range(random, 0, 0.6);
            if (side != SIDE_NONE)
                cost -= side_bonus;
            if (cost < least_cost) {
                least_cost = cost;
                best = arrangement;
            }
        }
    }
    return best;
}

static void order_by_direction(const Phrase *phrase, Arrangement arrangement) {
    bool is_opposed[BLOCK_MAX_WORDS];
    int end = phrase->count - (arrangement.side == SIDE_LAST);
    for (int first = arrangement.side == SIDE_FIRST, i = first; i < end; i++) {
        is_opposed[i] =
            direction_of(&phrase->words[i]) == (phrase->is_right_to_left ? PANGO_DIRECTION_LTR : PANGO_DIRECTION_RTL);
        if (i + 1 < end && !(arrangement.breaks >> i & 1))
            continue;
        restore_opposed_runs(&phrase->words[first], i + 1 - first, &is_opposed[first]);
        first = i + 1;
    }
}

static bool runs_right_to_left(const StoryWord *words, int count) {
    for (int i = 0; i < count; i++)
        if (direction_of(&words[i]) != PANGO_DIRECTION_NEUTRAL)
            return direction_of(&words[i]) == PANGO_DIRECTION_RTL;
    return false;
}

// The block comes out about the origin, with an area of 1.
static void lock_block(StoryBlock *block, StoryWord *words, const LockupRules *rules, Random *random) {
    Phrase phrase = {words, block->count, runs_right_to_left(words, block->count), rules->style->gap};
    Arrangement arrangement = choose_arrangement(&phrase, rules->aspect, random);
    PlaneBox box = arrange_with_gaps(&phrase, arrangement);
    order_by_direction(&phrase, arrangement);
    double scale = 1 / size_of_box(box);
    PlanePlacement centred = {{-(box.left + box.right) / 2 * scale, -(box.top + box.bottom) / 2 * scale}, scale};
    for (int i = 0; i < block->count; i++) {
        words[i].place = placement_compose(centred, words[i].place);
        if (phrase.is_right_to_left) {
            words[i].place.at.x = -words[i].place.at.x;
            words[i].place.angle = -words[i].place.angle;
        }
    }
    block->box = placement_bounds(centred, box);
}

// The block before lies above this one or to one side, upright or turned, and smaller or larger.
static void place_previous(StoryBlock *block, const StoryBlock *previous, const TextStyle *style, Random *random) {
    PlanePlacement *place = &block->previous;
    *place = (PlanePlacement){.scale = exp(random_range(random, -0.5, 0.4))};
    if (random_unit(random) < style->turn_chance)
        place->angle = random_below(random, 2) ? TAU / 4 : -TAU / 4;
    PlaneBox bounds = placement_bounds(*place, previous->box);
    if (random_below(random, 2))
        place->at = (PlanePoint){block->box.left - BLOCK_SPACING - bounds.right, block->box.top - bounds.top};
    else
        place->at = (PlanePoint){block->box.left - bounds.left, block->box.top - BLOCK_SPACING - bounds.bottom};
    if (place->angle > 0)
        place->at.x = -place->at.x;
}

// The stressed words, or else the heaviest.
static void mark_keys(StoryWord *words, int count, const TextStyle *style) {
    StoryWord *heaviest = words;
    for (StoryWord *word = words; word < words + count; word++) {
        word->is_key = word->is_stressed;
        if (word->is_stressed && style->plates)
            word->padding = PLATE_PADDING;
        if (word->weight >= heaviest->weight)
            heaviest = word;
    }
    heaviest->is_key = true;
}

static bool set_word(StoryWord *word, const LockupRules *rules, Error *error) {
    static const TextBox one_line = {.width = 1e9, .height = 1e9, .largest_size = 1};
    Wording wording = {0};
    bool ok = wording_prepare(&wording, word->text, &rules->wording, error) &&
              typeset_fit(&word->typeset, &wording, word->is_minor ? rules->minor_font : rules->font, ALIGN_LEFT,
                          &one_line, error);
    wording_free(&wording);
    return ok;
}

bool lockup_story(Story *story, const LockupRules *rules, Error *error) {
    for (int i = 0; i < story->word_count; i++)
        if (!set_word(&story->words[i], rules, error))
            return false;
    for (int i = 0; i < story->block_count; i++) {
        StoryBlock *block = &story->blocks[i];
        Random random = random_stream(rules->seed, (uint64_t)i);
        mark_keys(&story->words[block->first], block->count, rules->style);
        lock_block(block, &story->words[block->first], rules, &random);
        block->tilt = random_range(&random, -1, 1) * rules->style->tilt * RADIANS_PER_DEGREE;
        if (i > 0)
            place_previous(block, block - 1, rules->style, &random);
    }
    return true;
}
