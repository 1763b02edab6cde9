#include "app/look/invent.h"

#include "base/memory.h"
#include "base/random.h"

#include <stdlib.h>
#include <string.h>

// A look is a colouring, a structure and a finish. In each, <A:B> is a random number in that range, and <a|b> one of
// the words. Whatever would hide the subject stays off it.
#define SCRIPT "[pixscript]\nexpression = \""
#define OFF_SUBJECT "matte = ellipse:50,48,<52:66>,<72:86>\nmatte-invert\nfeather = 0.12\n"

static const char *const colourings[] = {
    SCRIPT "k = <0:1>; l = smoothstep(-0.1, 1, luma(c)); mix(hsv(k, 0.95, 0.25 + l), hsv(k + <0.3:0.5>, 0.9 - 0.6 * l, "
           "1.05), l) * min(4 * l + 0.5, 1)\"\n",
    SCRIPT "hsv(hue(c) + <0.25:0.75>, min(0.25 + 1.5 * saturation(c), 1), max(c.r, max(c.g, c.b)) ^ 0.85)\"\n",
    "[cmxskin]\nskin = <ember|ocean|forest|candy|vapor>\nlevels = auto\n",
    SCRIPT "l = luma(c); (0.55 + 0.45 * cos(tau * (<0:1> + <0.6:1.1> * l + rgb(0, 0.33, 0.67)))) * (0.25 + l)\"\n",
    SCRIPT "l = luma(c); mix(l, c, <1.6:2.2>) ^ 1.1 * mix(1, 1.3 * hsv(<0:1> + <0.2:0.4> * (x + y), 0.7, 1), 0.8)\"\n",
    "[pixscript]\npreset = posterize\nset = tones=<3:5>\n" SCRIPT
    "mix(c, c * 1.4 * hsv(<0:1>, 0.7, 1), 1 - luma(c) ^ 2)\"\n",
    SCRIPT "l = smoothstep(0, 0.9, luma(c)); mix(hsv(<0:1>, 0.9, 0.3), rgb(1, 0.97, 0.9), l) + <0.5:1> * (c.r - "
           "luma(c)) * rgb(2, -0.3, 0.4)\"\n",
};

static const char *const structures[] = {
    "[halftone]\ninks = auto:3\ndot = <round|line|square>\nlines = <55:90>\n",
    "[pixelsort]\nangle = <0|45|90|135|270>\nlength = <0.3:0.6>\nruns = random\n" OFF_SUBJECT,
    "[voronoize]\nstyle = <glass|flat>\ncells = <2000|3000|5000>\nmatte = face\nmatte-invert\n",
    "[pixelize]\ncolors = <5|8|12>\ndither = <bayer4|atkinson|blue>\n",
    "[jpgglitch]\npreset = <bands|weave|shred>\nblock-scale = 2\nmode = crackle\n" OFF_SUBJECT,
    "[pixscript]\npreset = kaleido\nset = sides=<3:9>\n" OFF_SUBJECT,
    "[pixscript]\npreset = edges\nset = amount=<0.5:0.7>\nset = width=<0.004:0.007>\n",
    "[ntscify]\npreset = <vhs-ep|rf|vhs-lp>\nlines = 240\nscanlines = <0.3:0.6>\nglow = 0.4\ncurve = <0:0.6>\n",
    "[pixscript]\npreset = feedback\nset = twist=<6:20>\nset = zoom=<1.15:1.35>\n" OFF_SUBJECT,
    "[juliatile]\npreset = <spirals|lace|rabbit>\n" OFF_SUBJECT,
    "[pixscript]\npreset = melt\nset = amount=<0.5:0.9>\n" OFF_SUBJECT
    "[pixscript]\npreset = wobble\nset = amount=0.15\n",
};

static const char *const finishes[] = {
    "[pixscript]\npreset = rgb-split\nset = amount=<0.15:0.4>\nset = angle=0..360~sine:0.25\n",
    "[pixscript]\npreset = grain\n[pixscript]\npreset = vignette\n",
    "[pixscript]\npreset = light-leak\nset = amount=<0.4:0.8>\n",
    "[pixscript]\npreset = slices\nset = amount=<0.1:0.25>\n",
    "[pixscript]\npreset = shake\nset = amount=<0.1:0.25>\n",
};

// `choice` is what stands between < and >.
static bool append_choice(Buffer *text, const char *choice, Random *random, Error *error) {
    char *end;
    double low = strtod(choice, &end);
    if (*end == ':')
        return buffer_printf(text, error, "%.3g", random_range(random, low, strtod(end + 1, NULL)));
    int count = 1;
    for (const char *at = choice; *at != '>'; at++)
        count += *at == '|';
    for (int skipped = random_below(random, count); skipped > 0; skipped--)
        choice += strcspn(choice, "|") + 1;
    return buffer_append(text, choice, strcspn(choice, "|>"), error);
}

static bool append_part(Buffer *text, const char *part, Random *random, Error *error) {
    for (const char *open; (open = strchr(part, '<')); part = open + strcspn(open, ">") + 1)
        if (!buffer_append(text, part, (size_t)(open - part), error) || !append_choice(text, open + 1, random, error))
            return false;
    return buffer_append(text, part, strlen(part), error);
}

// The three lists' lengths share no factor, so 385 seeds in a row all have different parts.
bool look_invent(uint64_t seed, Buffer *text, Error *error) {
    Random random = random_stream(seed, 0);
    return buffer_printf(text, error, "version = 1\n") &&
           append_part(text, colourings[seed % COUNT_OF(colourings)], &random, error) &&
           append_part(text, structures[seed % COUNT_OF(structures)], &random, error) &&
           append_part(text, finishes[seed % COUNT_OF(finishes)], &random, error);
}
