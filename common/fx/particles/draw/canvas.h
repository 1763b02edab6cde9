// Drawing by tiles. The marks of each chunk of particles are sorted into a tray by the bands of rows that they touch;
// then each band, which fits a core's cache, takes its marks from every tray in turn. Marks land in the order given,
// however many threads there are.
#pragma once
#include "base/buffer.h"
#include "fx/particles/draw/texture.h"
#include "fx/particles/motion/world.h"

enum { CANVAS_BAND_SHIFT = 4, CANVAS_BAND_ROWS = 1 << CANVAS_BAND_SHIFT, CANVAS_TRAYS = 256, STREAK_SUBPIXELS = 16 };

// A point's path in one step. Pixel centres are at whole x and y.
typedef struct {
    float x, y;
    int16_t dx, dy; // in parts of a pixel
    uint32_t color;
} Streak;

// Pixel centres are at whole x and y here too.
typedef struct {
    float x, y, dx, dy; // it is stretched from x - dx, y - dy to x + dx, y + dy
    float radius, blur; // the radius takes in the blur
    float opacity;
    uint32_t color;
} Sprite;

// The bands that a mark touches; none if `last` is before `first`.
typedef struct {
    int16_t first, last;
} BandSpan;

typedef struct {
    Buffer marks;
    int *starts; // of each band's marks, and the end of the last
} Tray;

typedef struct {
    Light light;
    Light layer; // the marks of one step, where they invert each other
    const World *world;
    int bands;
    Tray trays[CANVAS_TRAYS];
    int filled;

    // Set before a frame's first tray is filled.
    bool has_streaks; // else sprites
    SpriteShape shape;
    LightBlend blend;
    const Texture *texture;
    float streak_light; // in a white streak
    float keep;         // of the light that is there
    float taper;        // the share by which a spark is brighter at its head, and dimmer at its tail
} Canvas;

// Call particles_canvas_close whatever the result.
bool particles_canvas_open(Canvas *canvas, const World *world, Error *error);
void particles_canvas_close(Canvas *canvas);

// Marks that are drawn by difference go to the layer, and each flush lays that over the light. Were they drawn straight
// on it, a particle would cancel its own trail.
static inline const Light *canvas_target(const Canvas *canvas) {
    return canvas->blend == LIGHT_DIFFERENCE ? &canvas->layer : &canvas->light;
}

// Threads may fill different trays at once.
bool particles_canvas_fill(Canvas *canvas, int tray, const void *marks, const BandSpan *spans, int count, Error *error);

// Draws and empties the filled trays. A frame's last flush also measures the light.
void particles_canvas_flush(Canvas *canvas, bool last);
