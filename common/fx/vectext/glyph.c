#include "fx/vectext/glyph.h"

#include "base/maths.h"
#include "base/memory.h"

#include <glib.h>

enum { MARK_POINTS = 10, PEN_UP = 99, MARK_END = 100 };
enum { CARON = 0x30c, CEDILLA = 0x327, TURNED_COMMA_ABOVE = 0x312, COMMA_ABOVE_RIGHT = 0x315, COMMA_BELOW = 0x326 };
enum { SHORT_STROKE = 0x335, SHORT_SOLIDUS = 0x337, LONG_SOLIDUS = 0x338, DOT_ABOVE = 0x307 };

// Font units. The dot of an i or a j lies wholly above DOT_FLOOR.
static const float MARK_GAP = 2.5f, DOT_FLOOR = 16, LIGATURE_OVERLAP = 6, INVERTED_TOP = 15;
// Marks over capitals and tall letters are this much flatter, so that they clear the line above.
static const float TALL_LETTER = 18, TALL_MARK_SCALE = 0.75f;

typedef enum { MARK_ABOVE, MARK_BELOW, MARK_FOOT, MARK_SHOULDER, MARK_ACROSS, MARK_ON_STEM } MarkPlace;

typedef struct {
    gunichar code; // of the combining character
    MarkPlace place;
    GlyphPoint points[MARK_POINTS + 1];
} StrokeMark;

static const StrokeMark marks[] = {
    {0x300, MARK_ABOVE, {{-2.5f, 4.5f}, {1.5f, 0}, {MARK_END}}},
    {0x301, MARK_ABOVE, {{-1.5f, 0}, {2.5f, 4.5f}, {MARK_END}}},
    {0x302, MARK_ABOVE, {{-4, 0}, {0, 4}, {4, 0}, {MARK_END}}},
    {0x303, MARK_ABOVE, {{-5, 0.5f}, {-3.7f, 2.5f}, {-2, 3}, {2, 0.7f}, {3.7f, 1.2f}, {5, 3.2f}, {MARK_END}}},
    {0x304, MARK_ABOVE, {{-4.5f, 1.5f}, {4.5f, 1.5f}, {MARK_END}}},
    {0x306, MARK_ABOVE, {{-4, 4}, {-3, 1.6f}, {-1, 0.5f}, {1, 0.5f}, {3, 1.6f}, {4, 4}, {MARK_END}}},
    {DOT_ABOVE, MARK_ABOVE, {{0, 1}, {-1, 2}, {0, 3}, {1, 2}, {0, 1}, {MARK_END}}},
    {0x308,
     MARK_ABOVE,
     {{-4, 1}, {-3, 3}, {-2.3f, 1}, {-4, 1}, {PEN_UP}, {2.3f, 1}, {3, 3}, {4, 1}, {2.3f, 1}, {MARK_END}}},
    {0x309, MARK_ABOVE, {{-2, 4}, {0, 5}, {2, 4}, {2, 2.5f}, {0, 1.5f}, {0, 0}, {MARK_END}}},
    {0x30a, MARK_ABOVE, {{-1, 0}, {-2.2f, 2.2f}, {-1, 4.4f}, {1, 4.4f}, {2.2f, 2.2f}, {1, 0}, {-1, 0}, {MARK_END}}},
    {0x30b, MARK_ABOVE, {{-3.5f, 0}, {-0.5f, 4.5f}, {PEN_UP}, {1.5f, 0}, {4.5f, 4.5f}, {MARK_END}}},
    {CARON, MARK_ABOVE, {{-4, 4}, {0, 0}, {4, 4}, {MARK_END}}},
    {TURNED_COMMA_ABOVE, MARK_ABOVE, {{1, 4.5f}, {-0.5f, 2.5f}, {-0.5f, 0}, {MARK_END}}},
    {COMMA_ABOVE_RIGHT, MARK_SHOULDER, {{3.5f, 0}, {3.5f, -2}, {2.5f, -4.5f}, {MARK_END}}},
    {0x31b, MARK_SHOULDER, {{-1, -2.5f}, {2, -1.5f}, {3, 1.5f}, {MARK_END}}},
    {0x323, MARK_BELOW, {{0, -3}, {-1, -4}, {0, -5}, {1, -4}, {0, -3}, {MARK_END}}},
    {COMMA_BELOW, MARK_BELOW, {{0.5f, -2.5f}, {0.5f, -4.5f}, {-1, -7}, {MARK_END}}},
    {CEDILLA, MARK_BELOW, {{0.5f, 0}, {-0.5f, -2.3f}, {2, -3.3f}, {2, -5.3f}, {0, -6.3f}, {-2.3f, -6}, {MARK_END}}},
    {0x328, MARK_FOOT, {{0, 0}, {-2.5f, -2.3f}, {-2.8f, -4.5f}, {-1, -5.7f}, {1.3f, -5}, {MARK_END}}},
    {0x331, MARK_BELOW, {{-4.5f, -3.5f}, {4.5f, -3.5f}, {MARK_END}}},
    {SHORT_STROKE, MARK_ON_STEM, {{-3.5f, 0}, {4, 0}, {MARK_END}}},
    {SHORT_SOLIDUS, MARK_ON_STEM, {{-3.5f, -2.5f}, {4, 2.5f}, {MARK_END}}},
    {LONG_SOLIDUS, MARK_ACROSS, {{-0.5f, -0.58f}, {0.5f, 0.58f}, {MARK_END}}},
};

// Letters that Unicode does not take apart, or that are written otherwise than it says.
typedef struct {
    gunichar code, letter, mark;
    float height; // of a mark on the stem
} MarkedLetter;

static const MarkedLetter marked_letters[] = {
    {U'Ø', 'O', LONG_SOLIDUS},        {U'ø', 'o', LONG_SOLIDUS},         {U'Ł', 'L', SHORT_SOLIDUS, 11},
    {U'ł', 'l', SHORT_SOLIDUS, 11},   {U'Đ', 'D', SHORT_STROKE, 10.5f},  {U'Ð', 'D', SHORT_STROKE, 10.5f},
    {U'đ', 'd', SHORT_STROKE, 17.5f}, {U'ð', 'd', SHORT_SOLIDUS, 17.5f}, {U'ħ', 'h', SHORT_STROKE, 17.5f},
    {U'ď', 'd', COMMA_ABOVE_RIGHT},   {U'ť', 't', COMMA_ABOVE_RIGHT},    {U'ľ', 'l', COMMA_ABOVE_RIGHT},
    {U'Ľ', 'L', COMMA_ABOVE_RIGHT},   {U'ģ', 'g', TURNED_COMMA_ABOVE},   {U'Ģ', 'G', COMMA_BELOW},
    {U'ķ', 'k', COMMA_BELOW},         {U'Ķ', 'K', COMMA_BELOW},          {U'ļ', 'l', COMMA_BELOW},
    {U'Ļ', 'L', COMMA_BELOW},         {U'ņ', 'n', COMMA_BELOW},          {U'Ņ', 'N', COMMA_BELOW},
};

// Letters that no font here has a part of, in the plain font's manner. The first point is the width.
static const GlyphPoint sharp_s[] = {{19},     {4, 0},   {4, 16},  {5, 19}, {8, 21},   {11, 21},
                                     {14, 19}, {14, 15}, {12, 13}, {9, 12}, {13, 11},  {16, 8},
                                     {16, 4},  {14, 1},  {11, 0},  {8, 1},  {MARK_END}};
static const GlyphPoint capital_thorn[] = {{20},     {4, 21}, {4, 0},  {PEN_UP}, {4, 16}, {12, 16},  {16, 14},
                                           {17, 12}, {17, 9}, {16, 7}, {12, 5},  {4, 5},  {MARK_END}};
static const GlyphPoint capital_ash[] = {{28},     {1, 0},   {13, 21}, {25, 21}, {PEN_UP}, {14, 21}, {14, 0},   {25, 0},
                                         {PEN_UP}, {14, 11}, {22, 11}, {PEN_UP}, {5, 7},   {14, 7},  {MARK_END}};

typedef struct {
    float left, right, bottom, top;
} GlyphBounds;

static void add_stroke(StrokeGlyph *glyph, GlyphPoint from, GlyphPoint to) {
    if (glyph->count == GLYPH_MAX_STROKES)
        return;
    glyph->strokes[glyph->count][0] = from;
    glyph->strokes[glyph->count++][1] = to;
}

static void add_points(StrokeGlyph *glyph, const GlyphPoint *points, GlyphPoint origin, GlyphPoint scale) {
    for (; points[1].x != MARK_END; points++)
        if (points[0].x != PEN_UP && points[1].x != PEN_UP)
            add_stroke(glyph, (GlyphPoint){origin.x + points[0].x * scale.x, origin.y + points[0].y * scale.y},
                       (GlyphPoint){origin.x + points[1].x * scale.x, origin.y + points[1].y * scale.y});
}

static bool is_dot(const struct hershey_path *path) {
    for (int i = 0; i < path->nverts; i++)
        if ((float)path->verts[i].y < DOT_FLOOR)
            return false;
    return true;
}

// Appends one of the font's own characters.
static bool add_letter(StrokeGlyph *glyph, gunichar c, bool is_dotless, struct hershey_font *font) {
    if (c < ' ' || c > '~')
        return false;
    const struct hershey_glyph *letter = hershey_font_glyph(font, (unsigned char)c);
    for (const struct hershey_path *path = letter->paths; path; path = path->next) {
        if (is_dotless && is_dot(path))
            continue;
        for (int i = 1; i < path->nverts; i++)
            add_stroke(glyph, (GlyphPoint){glyph->width + (float)path->verts[i - 1].x, path->verts[i - 1].y},
                       (GlyphPoint){glyph->width + (float)path->verts[i].x, path->verts[i].y});
    }
    glyph->width += (float)letter->width;
    return letter->width > 0;
}

// Of the parts of the strokes that lie between two heights.
static GlyphBounds measure(const StrokeGlyph *glyph, float low, float high) {
    GlyphBounds bounds = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < glyph->count; i++) {
        GlyphPoint from = glyph->strokes[i][0], to = glyph->strokes[i][1];
        if (fmaxf(from.y, to.y) < low || fminf(from.y, to.y) > high)
            continue;
        for (int end = 0; end < 2; end++) {
            float y = clampf(glyph->strokes[i][end].y, low, high);
            float x =
                from.y == to.y ? glyph->strokes[i][end].x : from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            bounds = (GlyphBounds){fminf(bounds.left, x), fmaxf(bounds.right, x), fminf(bounds.bottom, y),
                                   fmaxf(bounds.top, y)};
        }
    }
    return bounds.left <= bounds.right ? bounds : (GlyphBounds){0, glyph->width};
}

// Marks go by the part of the letter that is near them, so they follow a slanted font.
static GlyphPoint mark_origin(const StrokeGlyph *glyph, MarkPlace place, float stem_height) {
    const float near = 4;
    GlyphBounds whole = measure(glyph, -INFINITY, INFINITY), head = measure(glyph, whole.top - near, whole.top);
    GlyphBounds foot = measure(glyph, 0, near), stem = measure(glyph, stem_height, stem_height);
    switch (place) {
    case MARK_ABOVE:
        return (GlyphPoint){(head.left + head.right) / 2, whole.top + MARK_GAP};
    case MARK_BELOW:
        return (GlyphPoint){(foot.left + foot.right) / 2, fminf(whole.bottom, 0)};
    case MARK_FOOT:
        return (GlyphPoint){measure(glyph, 0, 1).right, 0};
    case MARK_SHOULDER:
        return (GlyphPoint){head.right, whole.top};
    case MARK_ON_STEM:
        return (GlyphPoint){stem.left, stem_height};
    default:
        return (GlyphPoint){(whole.left + whole.right) / 2, (whole.bottom + whole.top) / 2};
    }
}

static const StrokeMark *find_mark(gunichar code) {
    for (const StrokeMark *mark = marks; mark < marks + COUNT_OF(marks); mark++)
        if (mark->code == code)
            return mark;
    return NULL;
}

static bool add_mark(StrokeGlyph *glyph, gunichar code, float stem_height) {
    const StrokeMark *mark = find_mark(code);
    if (!mark)
        return false;
    GlyphBounds whole = measure(glyph, -INFINITY, INFINITY);
    GlyphPoint scale = {1, mark->place == MARK_ABOVE && whole.top > TALL_LETTER ? TALL_MARK_SCALE : 1};
    if (mark->place == MARK_ACROSS)
        scale = (GlyphPoint){whole.right - whole.left, whole.top - whole.bottom};
    add_points(glyph, mark->points, mark_origin(glyph, mark->place, stem_height), scale);
    if (mark->place == MARK_SHOULDER)
        glyph->width = fmaxf(glyph->width, measure(glyph, -INFINITY, INFINITY).right + 1);
    return true;
}

static bool add_ligature(StrokeGlyph *glyph, const char *letters, float overlap, struct hershey_font *font) {
    if (!add_letter(glyph, (gunichar)letters[0], false, font))
        return false;
    glyph->width -= overlap;
    return add_letter(glyph, (gunichar)letters[1], false, font);
}

static bool add_inverted(StrokeGlyph *glyph, gunichar c, struct hershey_font *font) {
    bool ok = add_letter(glyph, c, false, font);
    for (int i = 0; i < glyph->count; i++)
        for (GlyphPoint *point = glyph->strokes[i]; point < glyph->strokes[i] + 2; point++)
            *point = (GlyphPoint){glyph->width - point->x, INVERTED_TOP - point->y};
    return ok;
}

static bool add_shape(StrokeGlyph *glyph, const GlyphPoint *shape) {
    glyph->width = shape[0].x;
    add_points(glyph, shape + 1, (GlyphPoint){0, 0}, (GlyphPoint){1, 1});
    return true;
}

// A character that Unicode does not take apart.
static bool add_base(StrokeGlyph *glyph, gunichar c, bool has_mark_above, struct hershey_font *font) {
    switch (c) {
    case U'ß':
        return add_shape(glyph, sharp_s);
    case U'Þ':
        return add_shape(glyph, capital_thorn);
    case U'Æ':
        return add_shape(glyph, capital_ash);
    case U'þ':
        return add_ligature(glyph, "bp", hershey_font_glyph(font, 'b')->width, font);
    case U'æ':
        return add_ligature(glyph, "ae", LIGATURE_OVERLAP, font);
    case U'œ':
        return add_ligature(glyph, "oe", LIGATURE_OVERLAP, font);
    case U'Œ':
        return add_ligature(glyph, "OE", LIGATURE_OVERLAP, font);
    case U'¡':
        return add_inverted(glyph, '!', font);
    case U'¿':
        return add_inverted(glyph, '?', font);
    case U'ı':
        return add_letter(glyph, 'i', true, font);
    default:
        return add_letter(glyph, c, has_mark_above && (c == 'i' || c == 'j'), font);
    }
}

static bool add_character(StrokeGlyph *glyph, gunichar c, bool has_mark_above, struct hershey_font *font) {
    for (const MarkedLetter *known = marked_letters; known < marked_letters + COUNT_OF(marked_letters); known++)
        if (known->code == c)
            return add_letter(glyph, known->letter, false, font) && add_mark(glyph, known->mark, known->height);
    gunichar letter, code;
    if (!g_unichar_decompose(c, &letter, &code))
        return add_base(glyph, c, has_mark_above, font);
    const StrokeMark *mark = find_mark(code);
    return mark && add_character(glyph, letter, has_mark_above || mark->place == MARK_ABOVE, font) &&
           add_mark(glyph, code, 0);
}

bool glyph_build(StrokeGlyph *glyph, uint32_t character, struct hershey_font *font) {
    glyph->width = 0;
    glyph->count = 0;
    if (add_character(glyph, character, false, font))
        return true;
    glyph->width = hershey_font_glyph(font, ' ')->width;
    glyph->count = 0;
    return false;
}
