#include "fx/kinetext/inks.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const ink_palette_names[] = {"ember", "pop", "paper", "arcade", "lagoon", "candy", "mono", NULL};

// Each begins with its background.
static const char *const ink_palettes[] = {
    "14121a,fff6e8,ff4d2e,ffc233",
    "ffd21f,16161d,e5202e,fffaf0,1f46e0",
    "f4ecdd,221d1a,b5311f,1f5a6b",
    "090414,a8ecff,ff2e9a,ffb020,30f0a0",
    "062c3a,f0fbf7,2fe0c0,ff8f6b",
    "ffd9e4,3a1250,e0126c,5a3cf0",
    "000000,ffffff",
};

bool inks_parse_palette(Palette *palette, const char *text) {
    int index = text_find_name(ink_palette_names, text);
    const char *at = index < 0 ? text : ink_palettes[index];
    palette->count = 0;
    for (;; at++) {
        char word[PALETTE_NAME_SIZE];
        Color color;
        size_t length = strcspn(at, ",");
        snprintf(word, sizeof word, "%.*s", (int)length, at);
        if (!color_parse(text_trim(word), &color) || !palette_add(palette, color, "", &(Error){0}))
            return false;
        at += length;
        if (!*at)
            return true;
    }
}

static double luminance(Color color) {
    return 0.2126 * color_to_linear((float)color.r / 255) + 0.7152 * color_to_linear((float)color.g / 255) +
           0.0722 * color_to_linear((float)color.b / 255);
}

// As the Web Content Accessibility Guidelines define it, from 1 to 21. They ask 3 of large text.
static double contrast(Color a, Color b) {
    double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}
#define LEAST_CONTRAST 3

BlockInks inks_choose(const Palette *palette, Color ground, int turn) {
    Color behind = ground.a > 0 ? ground : palette->colors[0];
    Color plain = palette->colors[0];
    for (int i = 1; i < palette->count; i++)
        if (contrast(palette->colors[i], behind) > contrast(plain, behind))
            plain = palette->colors[i];
    if (contrast(plain, behind) < LEAST_CONTRAST)
        plain = color_rgb(contrast(color_rgb(0), behind) > contrast(color_rgb(0xffffff), behind) ? 0 : 0xffffff);

    Color accents[PALETTE_MAX_COLORS];
    int count = 0;
    for (int i = 0; i < palette->count; i++)
        if (contrast(palette->colors[i], behind) >= LEAST_CONTRAST &&
            memcmp(&palette->colors[i], &plain, sizeof plain) != 0)
            accents[count++] = palette->colors[i];
    return (BlockInks){ground, plain, count > 0 ? accents[turn % count] : plain};
}
