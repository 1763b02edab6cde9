// What the parts of the image driver share.
#pragma once
#include "codec/image_format.h"
#include "run/image_tool.h"

enum { DEFAULT_FPS = 25 };

typedef struct {
    const char *format_name;
    int quality, compression, chroma, frames, ease, loop;
    double fps, max_pixels;
    bool lossless, lenient, bt709;
    Color background;
    Rect crop;
    Size fit;
    Range range;
} ImageOptions;

enum { COMPRESSION_FAST, COMPRESSION_SMALL };
enum { EASE_LINEAR, EASE_SMOOTH };

typedef struct {
    const ImageTool *tool;
    Arguments arguments;
    ImageOptions options;
    ImageFormat format; // as --format gives it
    void *params;
    Plan plan;
} ImageRun;

static inline ImageFormat image_run_default_format(const ImageRun *run) {
    return run->tool->takes_jpeg ? FORMAT_JPEG : FORMAT_PNG;
}
