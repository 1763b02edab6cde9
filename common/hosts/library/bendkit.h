/* libbendkit: bendkit's effects on pictures and sound in your own memory. See libbendkit(3). */
#ifndef BENDKIT_H
#define BENDKIT_H
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One thread at a time may use a chain. Different chains may be used at once. */
typedef struct BendkitChain BendkitChain;

/* A function that fails returns NULL or -1, and fills this, unless it is NULL. */
typedef struct {
    char message[1024];
} BendkitError;

/* 8-bit sRGB, rows top to bottom: R, G, B, and with 4 channels straight alpha. */
typedef struct {
    unsigned char *pixels;
    int width, height, channels;
    ptrdiff_t stride; /* bytes from one row to the next; 0 if they are packed */
} BendkitFrame;

typedef struct {
    float *samples; /* channels interleaved, full scale at 1 */
    size_t length;  /* samples in each channel */
    int rate, channels;
} BendkitSound;

/* Its value and its choices last until the next call of the library with its chain, or on its thread. */
typedef struct {
    int stage; /* from 1; 0 outside a chain */
    const char *tool, *name, *help;
    const char *type;           /* flag, int, number, color, choice or text */
    const char *unit;           /* NULL if it has none */
    const char *value;          /* as it would be typed; NULL if the effect decides */
    const char *const *choices; /* ended by NULL; or NULL */
    int count;                  /* of the numbers that it takes; 0 for other types */
    double min, max;
    int moves; /* it takes a sweep, and can be changed while frames flow */
} BendkitOption;

/* `stages` is what bendkit -e takes. `options`, or NULL, is what would stand outside its quotes: "--seed 7". */
BendkitChain *bendkit_open(const char *stages, const char *options, BendkitError *error);
void bendkit_close(BendkitChain *chain);

/* Describes option `index`, from 0, of all its stages. Returns -1 past the last. */
int bendkit_option(BendkitChain *chain, int index, BendkitOption *option);

/* `name` is TOOL.OPTION, or STAGE.OPTION by number. */
int bendkit_set(BendkitChain *chain, const char *name, const char *value, BendkitError *error);

/* Renders the frame at a time in seconds; at a negative one, the frame after the last. `in` is NULL for a generator.
 * The result is scaled into `out`, which may be `in`. If `out` has no pixels it is told the result's shape instead. */
int bendkit_render(BendkitChain *chain, const BendkitFrame *in, double seconds, BendkitFrame *out, BendkitError *error);

/* After that: copies the result into `out`. */
int bendkit_take(BendkitChain *chain, const BendkitFrame *out, BendkitError *error);

/* Treats the next block in place, and lets the followers hear it. Returns the samples by which the result is late. */
int bendkit_treat(BendkitChain *chain, const BendkitSound *sound, BendkitError *error);

/* For a panel, with no chain: what a tool does, or NULL if there is none; and its few main options, as above. */
const char *bendkit_tool_summary(const char *tool);
int bendkit_tool_option(const char *tool, int index, BendkitOption *option);

#ifdef __cplusplus
}
#endif
#endif
