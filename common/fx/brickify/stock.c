#include "fx/brickify/stock.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

enum { MOST_SAMPLES = 4096 };

// Between these chromas a colour stops being a grey, and gains COLOR_STEP.
#define GREY_CHROMA 0.01f
#define PALE_CHROMA 0.042f
// A brick needs more, since a wall of it is seen beside vivid ones: dark tan then looks grey.
#define PALE_BRICK_CHROMA 0.062f
#define COLOR_STEP 0.09f
#define SAME_COLOR 0.001f // an Oklab distance
#define CHROMA_GAIN 0.9f
// Of a squared difference in hue, where those in lightness and chroma weigh 1.
#define HUE_WEIGHT 1.6f
// Of one in chroma, where the brick is the more vivid: a grey must not turn green to get its lightness right.
#define GAUDY_WEIGHT 1.4f
// Of one in chroma, where the brick is the duller: fair hair must not turn grey.
#define DULL_WEIGHT 2.2f
// Of a tint that the stud itself lacks, so that dithering cannot put blue on a face.
#define FOREIGN_WEIGHT 1.5f
// In Oklab: the a and b under which a warm colour is pale, and the range of b over a in the bricks for skin.
#define MOST_PALE_RED 0.065f
#define MOST_PALE_YELLOW 0.09f
#define LEAST_SKIN_SLOPE 1.2f
#define MOST_SKIN_SLOPE 3.7f
#define CREAM_GREEN 0.28f // cream is warm too, though its a is below 0 by up to this share of its b

typedef struct {
    const char *name; // BrickLink's
    int number;
    uint32_t rgb;
} SoldColor;

// The colours that are made in 1x1 pieces.
static const SoldColor sold_colors[] = {
    {"white", 1, 0xffffff},
    {"light-bluish-gray", 86, 0xa0a5a9},
    {"dark-bluish-gray", 85, 0x6c6e68},
    {"black", 11, 0x1b1e22},
    {"red", 5, 0xc91a09},
    {"dark-red", 59, 0x720e0f},
    {"coral", 220, 0xff698f},
    {"orange", 4, 0xfe8a18},
    {"dark-orange", 68, 0xa95500},
    {"bright-light-orange", 110, 0xf8bb3d},
    {"yellow", 3, 0xf2cd37},
    {"bright-light-yellow", 103, 0xfff03a},
    {"light-nougat", 90, 0xf6d7b3},
    {"nougat", 28, 0xd09168},
    {"medium-nougat", 150, 0xaa7d55},
    {"tan", 2, 0xe4cd9e},
    {"dark-tan", 69, 0x958a73},
    {"reddish-brown", 88, 0x582a12},
    {"dark-brown", 120, 0x352100},
    {"olive-green", 155, 0x9b9a5a},
    {"lime", 34, 0xbbe90b},
    {"yellowish-green", 158, 0xdfeea5},
    {"bright-green", 36, 0x4b9f4a},
    {"green", 6, 0x237841},
    {"dark-green", 80, 0x184632},
    {"sand-green", 48, 0x76a290},
    {"dark-turquoise", 39, 0x008f9b},
    {"light-aqua", 152, 0xd3f2ea},
    {"medium-azure", 156, 0x36aebf},
    {"dark-azure", 153, 0x078bc9},
    {"bright-light-blue", 105, 0x9fc3e9},
    {"medium-blue", 42, 0x5a93db},
    {"blue", 7, 0x0055bf},
    {"dark-blue", 63, 0x0a3463},
    {"sand-blue", 55, 0x6074a1},
    {"dark-purple", 89, 0x3f3691},
    {"medium-lavender", 157, 0xac78ba},
    {"lavender", 154, 0xcda4de},
    {"magenta", 71, 0x923978},
    {"dark-pink", 47, 0xc870a0},
    {"bright-pink", 104, 0xe4adc8},
};

// The value comes first: the built-in palette's "lavender" is BrickLink's Medium Lavender.
static int find_number(Color color, const char *name) {
    for (const SoldColor *sold = sold_colors; sold < sold_colors + COUNT_OF(sold_colors); sold++)
        if (sold->rgb == color_to_rgb(color))
            return sold->number;
    for (const SoldColor *sold = sold_colors; sold < sold_colors + COUNT_OF(sold_colors); sold++)
        if (text_same_name(sold->name, name))
            return sold->number;
    return STOCK_NO_NUMBER;
}

static bool add_missing_colors(Palette *palette, Error *error) {
    for (const SoldColor *sold = sold_colors; sold < sold_colors + COUNT_OF(sold_colors); sold++) {
        bool has_it = false;
        for (int i = 0; i < palette->count; i++)
            has_it |= find_number(palette->colors[i], "") == sold->number;
        if (!has_it && !palette_add(palette, color_rgb(sold->rgb), sold->name, error))
            return false;
    }
    return true;
}

static BrickTint tint_of(Oklab lab, float pale_chroma) {
    float chroma = sqrtf(lab.a * lab.a + lab.b * lab.b);
    float step = COLOR_STEP * (float)smoothstep((chroma - GREY_CHROMA) / (pale_chroma - GREY_CHROMA));
    float gain = CHROMA_GAIN + step / fmaxf(chroma, GREY_CHROMA);
    return (BrickTint){lab.l, lab.a * gain, lab.b * gain, chroma * gain};
}

// Pale warm colours turn toward the bricks for skin. Teeth blurred with lips would else be pink, and fair hair olive.
static BrickTint stud_tint(Oklab lab) {
    if (lab.b > 0 && lab.a > -CREAM_GREEN * lab.b && lab.a < MOST_PALE_RED && lab.b < MOST_PALE_YELLOW) {
        float chroma = sqrtf(lab.a * lab.a + lab.b * lab.b);
        float slope = clampf(lab.b / fmaxf(lab.a, 1e-6f), LEAST_SKIN_SLOPE, MOST_SKIN_SLOPE);
        lab.a = chroma / sqrtf(1 + slope * slope);
        lab.b = lab.a * slope;
    }
    return tint_of(lab, PALE_CHROMA);
}

static float tint_distance(BrickTint brick, BrickTint stud) {
    float l = brick.l - stud.l, a = brick.a - stud.a, b = brick.b - stud.b, chroma = brick.chroma - stud.chroma;
    float hue_squared = a * a + b * b - chroma * chroma;
    return l * l + (chroma > 0 ? GAUDY_WEIGHT : DULL_WEIGHT) * chroma * chroma + HUE_WEIGHT * hue_squared;
}

bool stock_open(BrickStock *stock, StockChoice *all, const Palette *palette, bool is_builtin_bricks, Error *error) {
    stock->palette = *palette;
    if (is_builtin_bricks && !add_missing_colors(&stock->palette, error))
        return false;
    all->count = 0;
    for (int i = 0; i < stock->palette.count; i++) {
        stock->tints[i] = tint_of(stock->palette.labs[i], PALE_BRICK_CHROMA);
        stock->numbers[i] = find_number(stock->palette.colors[i], stock->palette.names[i]);
        if (!is_builtin_bricks || stock->numbers[i] != STOCK_NO_NUMBER)
            all->colors[all->count++] = (int16_t)i;
    }
    return true;
}

bool stock_check_numbers(const BrickStock *stock, const StockChoice *choice, Error *error) {
    for (const int16_t *color = choice->colors; color < choice->colors + choice->count; color++) {
        if (stock->numbers[*color] != STOCK_NO_NUMBER)
            continue;
        char hex[COLOR_TEXT_SIZE];
        color_format(stock->palette.colors[*color], hex);
        return FAIL(error,
                    "colour %d (#%s) has no BrickLink number; use the bricks palette, or a .gpl file that names each "
                    "colour as BrickLink does",
                    *color + 1, hex);
    }
    return true;
}

// Spread evenly over the picture, with no pattern that its columns could fall in step with.
static int take_samples(const Frame *studs, BrickTint *samples) {
    const double golden_share = 0.6180339887;
    int total = studs->width * studs->height, wanted = min_int(total, MOST_SAMPLES), count = 0;
    for (int i = 0; i < wanted; i++) {
        int at = total == wanted ? i : (int)((i + fmod(i * golden_share, 1)) * total / wanted);
        Color color = frame_get(studs, at % studs->width, at / studs->width);
        if (color.a >= STOCK_OPAQUE_FROM)
            samples[count++] = stud_tint(color_to_oklab(color));
    }
    return count;
}

// The two colours that are nearest to a sample, by their places in the palette.
typedef struct {
    int best, second;
    float loss; // how much farther the second is
} NearestPair;

static NearestPair find_nearest_pair(const BrickStock *stock, const StockChoice *choice, BrickTint sample) {
    NearestPair pair = {0};
    float least = INFINITY, next = INFINITY;
    for (const int16_t *color = choice->colors; color < choice->colors + choice->count; color++) {
        float distance = tint_distance(stock->tints[*color], sample);
        if (distance < least) {
            next = least;
            pair.second = pair.best;
            least = distance;
            pair.best = *color;
        } else if (distance < next) {
            next = distance;
            pair.second = *color;
        }
    }
    pair.loss = next - least;
    return pair;
}

// Takes out the colour that the picture loses least by, and returns its place in the palette.
static int drop_cheapest(StockChoice *choice, const NearestPair *pairs, int count) {
    double losses[PALETTE_MAX_COLORS] = {0};
    for (int i = 0; i < count; i++)
        losses[pairs[i].best] += pairs[i].loss;
    int cheapest = 0;
    for (int i = 1; i < choice->count; i++)
        if (losses[choice->colors[i]] <= losses[choice->colors[cheapest]])
            cheapest = i;
    int dropped = choice->colors[cheapest];
    choice->count--;
    for (int i = cheapest; i < choice->count; i++)
        choice->colors[i] = choice->colors[i + 1];
    return dropped;
}

void stock_narrow(const BrickStock *stock, StockChoice *choice, const Frame *studs, int most) {
    BrickTint samples[MOST_SAMPLES];
    NearestPair pairs[MOST_SAMPLES];
    int count = take_samples(studs, samples);
    for (int i = 0; i < count; i++)
        pairs[i] = find_nearest_pair(stock, choice, samples[i]);
    while (choice->count > most) {
        int dropped = drop_cheapest(choice, pairs, count);
        for (int i = 0; i < count; i++)
            if (pairs[i].best == dropped || pairs[i].second == dropped)
                pairs[i] = find_nearest_pair(stock, choice, samples[i]);
    }
}

// The part of a brick's tint that a stud has none of: another hue, or any colour if the stud is grey.
static float foreign_squared(BrickTint brick, BrickTint stud) {
    float shared = clampf((brick.a * stud.a + brick.b * stud.b) / fmaxf(stud.chroma, GREY_CHROMA), 0, 2 * stud.chroma);
    return brick.chroma * brick.chroma - fminf(shared * shared, brick.chroma * brick.chroma);
}

int stock_nearest(const BrickStock *stock, const StockChoice *choice, Oklab lab, Oklab own) {
    BrickTint tint = stud_tint(lab), own_tint = stud_tint(own);
    int best = 0;
    float least = INFINITY;
    for (const int16_t *color = choice->colors; color < choice->colors + choice->count; color++) {
        float distance = tint_distance(stock->tints[*color], tint) +
                         FOREIGN_WEIGHT * foreign_squared(stock->tints[*color], own_tint);
        // A brick's own colour always gets that brick.
        if (oklab_distance_squared(stock->palette.labs[*color], lab) < SAME_COLOR * SAME_COLOR)
            return *color;
        if (distance < least) {
            least = distance;
            best = *color;
        }
    }
    return best;
}
