#include "base/maths.h"
#include "fx/juliatile/fold.h"
#include "run/image_tool.h"

#include <stdlib.h>

typedef struct {
    Fold fold;
    Size size;
    double orbit;
} Params;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"constant", AT(fold.constant), "RE,IM", "c in z^2 + c", .initial = "-0.8,0.156", .min = -100, .max = 100,
     .letter = 'c'},
    {"iterations", AT(fold.iterations), "N", "steps; a fraction blends two counts", .initial = "2", .max = 10000,
     .letter = 'i'},
    {"bias", AT(fold.bias), "X,Y", "step k also adds k times this", .initial = "0,0", .min = -100, .max = 100},
    {"power", AT(fold.power), "2..8", "the exponent of z", .initial = "2", .min = 2, .max = 8},
    {"mandelbrot", AT(fold.mandelbrot), NULL, "c is the pixel's own point"},
    {"bailout", AT(fold.bailout), "R", "stop a point that leaves this radius; 0 for none", .initial = "0", .max = 1e9},
    {"orbit", AT(orbit), "R", "move c round a circle over the frames", .initial = "0", .max = 100},
    {"center", AT(fold.center), "RE,IM", "the point in the middle", .initial = "0,0", .min = -1000, .max = 1000},
    {"zoom", AT(fold.zoom), "Z", "magnification", .initial = "1", .min = 0.001, .max = 1e14},
    {"rotate", AT(fold.rotate), "DEGREES", "turn the view clockwise", .initial = "0", .min = -36000, .max = 36000},
    {"size", AT(size), "WxH", "of the output (default: the input's)", .min = 1, .max = FRAME_MAX_SIDE},
    {"fill", AT(fold.fill), "KIND", "what lies outside the source (also 0 to 3)", .initial = "mirror",
     .max = FILL_REPEAT, OPTION_CHOICES("transparent", "edge", "mirror", "repeat")},
    {"filter", AT(fold.filter), "KIND", "sampling", .initial = "smooth",
     OPTION_CHOICES("smooth", "bilinear", "nearest")},
    {"supersample", AT(fold.supersample), "N", "N by N samples for each pixel", .initial = "1", .min = 1, .max = 16},
    {0},
};

static const Preset presets[] = {
    {"lace", "constant=-1.1,0.15 iterations=3"},
    {"trefoil", "constant=-0.3,0.75 power=3 iterations=2 zoom=1.1"},
    {"rabbit", "constant=-0.123,0.745 iterations=8 bailout=1.3 zoom=1.1 supersample=2"},
    {"spirals", "constant=-0.75,0.2 iterations=24 bailout=1.25 zoom=1.3 supersample=2"},
    {"mandelbrot", "mandelbrot iterations=24 bailout=2 center=-0.6,0 zoom=0.85 supersample=2"},
    {"island", "constant=-0.7,0.35 iterations=5 fill=transparent zoom=0.95"},
    {"lens", "constant=0,0 iterations=1 zoom=0.8"},
    {0},
};

static bool start(const Arguments *arguments, const void *values, Plan *plan, Error *error) {
    const Params *params = values;
    plan->needs_length = params->orbit > 0;
    return arguments_exclusive(arguments, "mandelbrot", "orbit", error);
}

// The first frame's pyramid is kept in case the input turns out to be a still.
static bool render(Shot *shot, Error *error) {
    const Params *params = shot->params;
    Fold fold = params->fold;
    double angle = shot->count > 0 ? TAU * shot->index / shot->count : 0;
    fold.constant[0] += params->orbit * cos(angle);
    fold.constant[1] += params->orbit * sin(angle);
    Pyramid own = {0}, *pyramid = shot->first || shot->still ? shot->state : &own;
    Size size = params->size.width ? params->size : (Size){shot->in->width, shot->in->height};
    bool ok = (pyramid->pixels || pyramid_build(pyramid, shot->in, fold.filter == FILTER_SMOOTH, error)) &&
              fold_render(shot->out, size, pyramid, &fold, error);
    free(own.pixels);
    return ok;
}

static void close_pyramid(void *state) {
    free(((Pyramid *)state)->pixels);
}

int main(int argc, char **argv) {
    static const ImageTool tool = {
        .command = {"juliatile", "Fold a picture through a Julia set.", "juliatile photo.jpg > folded.png",
                    .options = options, .presets = presets},
        .params_size = sizeof(Params),
        .state_size = sizeof(Pyramid),
        .start = start,
        .render = render,
        .close = close_pyramid,
    };
    return image_tool_main(&tool, argc, argv);
}
