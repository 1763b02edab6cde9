#include "image/color/ramp.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

const char *const ramp_names[] = {"ember",  "ice",  "aurora", "dusk",    "neon",    "ocean", "gold",
                                  "orchid", "jade", "magma",  "viridis", "rainbow", "mono",  NULL};

// Magma and viridis are samples of the published maps of those names.
static const char *const ramp_keys[] = {
    "4a0a14,a81c14,ee5a14,ffa62e,ffe08a,fffbea",
    "10185a,1c46b4,2a8ce6,6fd0f6,e6fbff",
    "3a148c,2a50d2,0aa0c8,2ee0a0,d2fa8c",
    "1e46c8,6a2cc8,d2348c,fa6440,ffa532,ffd264",
    "3c14c8,b41ee6,ff46a0,50c8ff,b4fff0",
    "06245e,0a56a0,0f93c4,46d2dc,e6fffa",
    "46200a,96541a,d7962d,f8d26e,fff8dc",
    "2d0f5f,7828b4,d250c8,ff9bbe,ffebe1",
    "06323c,0a6e5f,28af78,96e18c,f5ffd2",
    "000004,1c1044,4f127b,812581,b5367a,e55064,fb8761,fec287,fcfdbf",
    "440154,472d7b,3b528b,2c728e,21918c,28ae80,5ec962,addc30,fde725",
    "ff4660,ff9628,e6d21e,46d25a,14c8dc,4678ff,b450f0,ff4660",
    "303030,ffffff",
};

void ramp_from_colors(Ramp *ramp, const Color *colors, int count) {
    for (int i = 0; i < RAMP_STEPS; i++) {
        double place = (double)i * (count - 1) / (RAMP_STEPS - 1), t = place - floor(place);
        Color from = colors[(int)place], to = colors[min_int((int)place + 1, count - 1)];
        Oklab p = color_to_oklab(from), q = color_to_oklab(to);
        Oklab between = {(float)lerp(p.l, q.l, t), (float)lerp(p.a, q.a, t), (float)lerp(p.b, q.b, t)};
        ramp->colors[i] = t == 0 ? from : color_from_oklab(between);
        ramp->colors[i].a = to_byte((float)lerp(from.a, to.a, t));
    }
}

bool ramp_parse(Ramp *ramp, const char *text) {
    int named = text_find_name(ramp_names, text), count = 0;
    Color colors[RAMP_STEPS];
    for (const char *at = named < 0 ? text : ramp_keys[named];; at++) {
        char word[64];
        int length = (int)strcspn(at, ",");
        if (count == RAMP_STEPS || snprintf(word, sizeof word, "%.*s", length, at) >= (int)sizeof word ||
            !color_parse(text_trim(word), &colors[count++]))
            return false;
        if (!*(at += length))
            break;
    }
    ramp_from_colors(ramp, colors, count);
    return true;
}
