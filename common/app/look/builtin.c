#include "app/look/builtin.h"

#include "base/memory.h"
#include "base/text.h"

#define LOOK(stages) "version = 1\n" stages

// Colours half as strong again, about Rec. 709 luma.
#define VIVID "[cmxskin]\nmatrix = 1.39,-0.36,-0.04,0,0,-0.11,1.14,-0.04,0,0,-0.11,-0.36,1.46,0,0,0,0,0,1,0\n"

// clang-format off
static const BuiltinLook looks[] = {
    {"home-video", "a family's tape, warm and worn", LOOK(
        "[cmxskin]\nblack = #06020a\nwhite = #fff8ec\n"
        "[ntscify]\npreset = camcorder\n")},
    {"late-show", "a far station on a bedroom set", LOOK(
        "[cmxskin]\nblack = #060a1c\nwhite = #eaf4ff\n"
        "[ntscify]\npreset = rf\nlines = 300\nsaturation = 1.25\nghost = 0.3\nscanlines = 0.5\nglow = 0.6\ncurve = 0.6\n")},
    {"pirate-signal", "a broadcast that is breaking up", LOOK(
        "[jpgglitch]\npreset = bands\nblock-scale = 2\nmode = crackle\n"
        "[ntscify]\npreset = vhs-ep\ntracking = 0.5\nsnow = 0.4\nsaturation = 1.4\nglow = 0.3\n")},
    {"vaporwave", "pink and blue, on tape", LOOK(
        "[cmxskin]\nmono\nblack = #24085c\nwhite = #58fff0\n"
        "[cmxskin]\nmatrix = -2.2,2.2,0,0,0,0,1,0,0,0,0,0,1,0,0,0,0,0,1,0\n"
        "[ntscify]\npreset = vhs\nchroma-delay = 0.9\nglow = 0.5\nscanlines = 0.25\n")},
    {"night-vision", "green phosphor through an eyepiece", LOOK(
        "[ntscify]\npreset = mono\ncontrast = 1.15\nluma-noise = 0.9\nglow = 0.45\nscanlines = 0.3\n"
        "[cmxskin]\nmono\nblack = #011404\nwhite = #7cf862\n"
        "[cmxskin]\nmultiply = 0.04,0.08,0.04,1\nmatte = ellipse\nmatte-invert\nfeather = 0.12\n")},
    {"security", "a shop's camera, recorded over too often", LOOK(
        "[cmxskin]\nmono\nblack = #10161c\nwhite = #e2f0ee\n"
        "[jpgglitch]\nquality = 20\nzones = scan\namount = 0.08\ntint = 0\n"
        "[ntscify]\npreset = vhs-ep\nlines = 240\ncontrast = 1.25\nscanlines = 0.35\ncurve = 0.35\n")},
    {"cathedral", "a window of stained glass", LOOK(
        VIVID
        "[voronoize]\nstyle = glass\ncells = 1400\n")},
    {"kaleidoscope", "the picture folded into a rose of glass", LOOK(
        VIVID
        "[juliatile]\npower = 6\nconstant = 0.35,0\niterations = 1\nzoom = 0.75\n"
        "[voronoize]\nstyle = glass\ncells = 5000\nopacity = 0.6\n")},
    {"risograph", "grainy blue ink over pink", LOOK(
        VIVID
        "[halftone]\npreset = riso\n")},
    {"toy-box", "bright plastic bricks", LOOK(
        VIVID
        "[brickify]\nstuds = 72\n")},
    {"melt", "a sharp middle in a world that falls apart", LOOK(
        "[juliatile]\npreset = spirals\nmatte = ellipse\nmatte-invert\nfeather = 0.15\n"
        "[jpgglitch]\npreset = acid\nblock-scale = 2\nmatte = ellipse\nmatte-invert\nfeather = 0.15\n")},
    {"console", "a cartridge game on the family's television", LOOK(
        VIVID
        "[pixelize]\ncolors = 24\n"
        "[ntscify]\npreset = composite\nlines = 240\nscanlines = 0.5\nmask = slot\nglow = 0.5\ncurve = 0.4\n")},
};
// clang-format on

const char *const *builtin_look_names(void) {
    static const char *names[COUNT_OF(looks) + 1];
    for (int i = 0; i < COUNT_OF(looks); i++)
        names[i] = looks[i].name;
    return names;
}

const BuiltinLook *builtin_look(const char *name) {
    int index = text_find_name(builtin_look_names(), name);
    return index < 0 ? NULL : &looks[index];
}
