#include "fx/halftone/inks.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define INK(name, rgb)                                                                                                 \
    {                                                                                                                  \
        name, {                                                                                                        \
            (rgb) >> 16, (rgb) >> 8 & 255, (rgb)&255, 255                                                              \
        }                                                                                                              \
    }

// The colours that p5.riso gives for them.
const Ink risograph_inks[] = {
    INK("black", 0x000000),
    INK("blue", 0x0078bf),
    INK("medium-blue", 0x3255a4),
    INK("federal-blue", 0x3d5588),
    INK("cornflower", 0x62a8e5),
    INK("aqua", 0x5ec8e5),
    INK("teal", 0x00838a),
    INK("mint", 0x82d8d5),
    INK("green", 0x00a95c),
    INK("hunter-green", 0x407060),
    INK("yellow", 0xffe800),
    INK("sunflower", 0xffb511),
    INK("orange", 0xff6c2f),
    INK("red", 0xff665e),
    INK("bright-red", 0xf15060),
    INK("burgundy", 0x914e72),
    INK("purple", 0x765ba7),
    INK("violet", 0x9d7ad2),
    INK("brown", 0x925f52),
    INK("flat-gold", 0xbb8b41),
    INK("fluorescent-pink", 0xff48b0),
    INK("fluorescent-orange", 0xff7477),
    INK("fluorescent-green", 0x44d62c),
};
const int risograph_ink_count = COUNT_OF(risograph_inks);

static const InkSet process_inks = {
    4, .inks = {INK("cyan", 0x00aeef), INK("magenta", 0xec008c), INK("yellow", 0xfff200), INK("black", 0x000000)}};

// Lower case, with hyphens between words, and no #.
static bool spell_name(const char *text, size_t length, char name[INK_NAME_SIZE]) {
    size_t used = 0;
    for (size_t i = 0; i < length; i++) {
        bool is_gap = text[i] == ' ' || text[i] == '_';
        if (used == 0 && (is_gap || text[i] == '#'))
            continue;
        if (used == INK_NAME_SIZE - 1)
            return false;
        name[used++] = (char)(is_gap ? '-' : tolower((unsigned char)text[i]));
    }
    while (used > 0 && name[used - 1] == '-')
        used--;
    name[used] = 0;
    return true;
}

static const Ink *find_ink(const Ink *inks, int count, const char *name) {
    for (int i = 0; i < count; i++)
        if (strcmp(inks[i].name, name) == 0)
            return &inks[i];
    return NULL;
}

static bool parse_ink(const char *text, size_t length, Ink *ink) {
    if (!spell_name(text, length, ink->name))
        return false;
    const Ink *known = find_ink(risograph_inks, risograph_ink_count, ink->name);
    known = known ? known : find_ink(process_inks.inks, process_inks.count, ink->name);
    if (known)
        *ink = *known;
    return known || (color_parse(ink->name, &ink->color) && ink->color.a == 255);
}

static bool parse_auto(const char *rest, InkSet *set, Error *error) {
    enum { USUAL_COUNT = 3 };
    *set = (InkSet){USUAL_COUNT, true};
    if (!*rest)
        return true;
    set->count = rest[0] == ':' && rest[1] && !rest[2] ? rest[1] - '0' : 0;
    return (set->count >= 1 && set->count <= MOST_INKS) || FAIL_USAGE(error, "auto:N chooses 1 to %d inks", MOST_INKS);
}

bool ink_set_parse(const char *text, InkSet *set, Error *error) {
    *set = process_inks;
    if (strcasecmp(text, "cmyk") == 0)
        return true;
    if (strncasecmp(text, "auto", strlen("auto")) == 0)
        return parse_auto(text + strlen("auto"), set, error);
    for (set->count = 0;; text++) {
        size_t length = strcspn(text, ",");
        Ink ink = {0};
        if (!parse_ink(text, length, &ink))
            return FAIL_USAGE(error, "'%.*s' is no ink's name and no opaque colour", (int)(length < 80 ? length : 80),
                              text);
        if (find_ink(set->inks, set->count, ink.name))
            return FAIL_USAGE(error, "%s is named twice", ink.name);
        if (set->count == MOST_INKS)
            return FAIL_USAGE(error, "a print has at most %d inks", MOST_INKS);
        set->inks[set->count++] = ink;
        text += length;
        if (!*text)
            return true;
    }
}

// By darkness, process inks come as black, magenta, cyan and yellow, and so get their usual angles.
void ink_set_angles(const InkSet *set, double angles[MOST_INKS]) {
    static const double by_darkness[MOST_INKS] = {45, 75, 15, 0, 60, 30};
    for (int i = 0; i < set->count; i++) {
        int darker = 0;
        for (int other = 0; other < set->count; other++) {
            float lead = color_to_oklab(set->inks[i].color).l - color_to_oklab(set->inks[other].color).l;
            darker += lead > 0 || (lead == 0 && other < i);
        }
        angles[i] = by_darkness[darker];
    }
}
