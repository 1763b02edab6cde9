#include "fx/kinetext/film.h"

#include "fx/kinetext/smear.h"
#include "image/draw.h"

#define STILL_CELL_SHARE 0.84 // of its cell that a block fills
#define GLOW_CORE_WHITE 0.72

static BlockInks inks_of(const TextFilm *film, int block) {
    Color ground = film->palette->colors[film->plan.style->changes_ground ? block % film->palette->count : 0];
    BlockInks inks = inks_choose(film->palette, film->ground ? *film->ground : ground, block);
    if (film->plain)
        inks.plain = *film->plain;
    if (film->accent)
        inks.accent = *film->accent;
    return inks;
}

static Color ink_of(const StoryWord *word, BlockInks inks) {
    return word->is_key ? inks.accent : inks.plain;
}

static bool draw_pictures(FilmWords *words, const TextFilm *film, int index, double size, BlockInks inks,
                          Error *error) {
    const StoryWord *word = &film->plan.story->words[index];
    int slot = index - words->first_word;
    return word_picture_draw(&words->letters[slot], word, size, ink_of(word, inks), error) &&
           (!film->plan.style->glows || word_picture_glow(&words->glows[slot], word, error));
}

bool film_prepare_words(FilmWords *words, const TextFilm *film, int block, Error *error) {
    const StoryBlock *blocks = film->plan.story->blocks;
    words->block = block;
    words->first_word = blocks[max_int(block - 1, 0)].first;
    for (int i = words->first_word; i < blocks[block].first + blocks[block].count; i++) {
        int own = block - (i < blocks[block].first);
        if (!draw_pictures(words, film, i, motion_word_size(&film->plan, own, i), inks_of(film, own), error))
            return false;
    }
    return true;
}

void film_free_words(FilmWords *words) {
    for (int i = 0; i < 2 * BLOCK_MAX_WORDS; i++) {
        word_picture_free(&words->letters[i]);
        word_picture_free(&words->glows[i]);
    }
}

// A glowing letter is nearly white, in light of its colour.
static void paint_word(Frame *frame, const TextFilm *film, const FilmWords *words, int index, WordPath path,
                       BlockInks inks) {
    Color ink = ink_of(&film->plan.story->words[index], inks);
    if (film->plan.style->glows) {
        smear_word(frame, &words->glows[index - words->first_word], path, ink);
        ink = color_mix(ink, (Color){255, 255, 255, ink.a}, GLOW_CORE_WHITE);
    }
    smear_word(frame, &words->letters[index - words->first_word], path, ink);
}

static bool begin_frame(Frame *frame, Size size, Color ground, Error *error) {
    if (!frame_shape(frame, size.width, size.height, ground.a < 255 ? 4 : 3, error))
        return false;
    draw_fill(frame, (Rect){0, 0, size.width, size.height}, ground);
    return true;
}

typedef struct {
    const Choreography *plan;
    int block, word;
    double time, exposure, pulse;
} MovingWord;

static WordPose moving_pose(const void *context, double moment) {
    const MovingWord *moving = context;
    return motion_word_pose(moving->plan, moving->block, moving->word, moving->time + (moment - 0.5) * moving->exposure,
                            moving->pulse);
}

// A block's own ground is a disc that grows from its first word until it fills the picture.
static void spread_ground(Frame *frame, PlanePoint centre, double arrival, Color ground) {
    double farthest = hypot(fmax(centre.x, frame->width - centre.x), fmax(centre.y, frame->height - centre.y));
    double radius = farthest * smoothstep(arrival / 0.85);
    for (int y = 0; y < frame->height; y++) {
        double down = fabs(y + 0.5 - centre.y);
        if (down >= radius + 1)
            continue;
        double solid = sqrt(fmax(pow(fmax(radius - 1, 0), 2) - down * down, 0)),
               touched = sqrt(pow(radius + 1, 2) - down * down);
        int left = (int)clamp(ceil(centre.x - solid), 0, frame->width),
            right = (int)clamp(centre.x + solid, left, frame->width);
        draw_fill(frame, (Rect){left, y, right - left, 1}, ground);
        int end = (int)clamp(ceil(centre.x + touched), 0, frame->width);
        for (int x = (int)clamp(centre.x - touched, 0, frame->width); x < end;
             x = x + 1 == left ? max_int(right, left) : x + 1) {
            double cover = clamp(radius + 0.5 - hypot(x + 0.5 - centre.x, down), 0, 1);
            frame_set(frame, x, y, color_mix(frame_get(frame, x, y), ground, cover));
        }
    }
}

bool film_draw_moment(Frame *frame, const TextFilm *film, const FilmWords *words, double time, double exposure,
                      double pulse, Error *error) {
    const StoryBlock *block = &film->plan.story->blocks[words->block];
    double arrival = motion_arrival(&film->plan, words->block, time);
    BlockInks inks = inks_of(film, words->block), old_inks = inks_of(film, words->block - (arrival < 1));
    if (!begin_frame(frame, film->plan.size, old_inks.ground, error))
        return false;
    for (int i = arrival < 1 ? words->first_word : block->first; i < block->first + block->count; i++) {
        MovingWord moving = {&film->plan, words->block, i, time, exposure, pulse};
        if (i == block->first && arrival < 1 && film->plan.style->changes_ground && !film->ground)
            spread_ground(frame, moving_pose(&moving, 0.5).place.at, arrival, inks.ground);
        paint_word(frame, film, words, i, (WordPath){moving_pose, &moving}, i < block->first ? old_inks : inks);
    }
    return true;
}

static WordPose fixed_pose(const void *place, double moment) {
    (void)moment;
    return (WordPose){*(const PlanePlacement *)place, {-INFINITY, -INFINITY, INFINITY, INFINITY}, 1};
}

static bool draw_block_in(Frame *frame, const TextFilm *film, int index, Rect cell, Error *error) {
    const Story *story = film->plan.story;
    const StoryBlock *block = &story->blocks[index];
    PlanePlacement fitted = {{cell.x + cell.width / 2.0, cell.y + cell.height / 2.0},
                             STILL_CELL_SHARE * fmin(cell.width / block->box.right, cell.height / block->box.bottom) /
                                 2};
    BlockInks inks = inks_of(film, index);
    FilmWords words = {.first_word = block->first};
    if (film->plan.style->changes_ground)
        draw_fill(frame, cell, inks.ground);
    bool ok = true;
    for (int i = block->first; ok && i < block->first + block->count; i++) {
        PlanePlacement place = placement_compose(fitted, story->words[i].place);
        ok = draw_pictures(&words, film, i, 2 * place.scale, inks, error);
        if (ok)
            paint_word(frame, film, &words, i, (WordPath){fixed_pose, &place}, inks);
    }
    film_free_words(&words);
    return ok;
}

// The blocks stand in rows, as the panels of a comic do.
bool film_draw_still(Frame *frame, const TextFilm *film, Error *error) {
    Size size = film->plan.size;
    int count = film->plan.story->block_count, rows = (int)lround(sqrt(count));
    if (size.height > size.width)
        rows = divide_up(count, rows);
    if (!begin_frame(frame, size, inks_of(film, 0).ground, error))
        return false;
    for (int row = 0; row < rows; row++) {
        int first = row * count / rows, columns = (row + 1) * count / rows - first;
        int top = row * size.height / rows, bottom = (row + 1) * size.height / rows;
        for (int column = 0; column < columns; column++) {
            int left = column * size.width / columns, right = (column + 1) * size.width / columns;
            if (right > left && bottom > top &&
                !draw_block_in(frame, film, first + column, (Rect){left, top, right - left, bottom - top}, error))
                return false;
        }
    }
    return true;
}
