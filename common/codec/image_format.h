// The image formats: their names, how they are recognised, and what a stream of frames says about itself.
#pragma once
#include "image/yuv.h"

typedef enum {
    FORMAT_NONE = -1,
    FORMAT_PNG,
    FORMAT_JPEG,
    FORMAT_PPM,
    FORMAT_PAM,
    FORMAT_WEBP,
    FORMAT_GIF,
    FORMAT_Y4M
} ImageFormat;

// In the order of ImageFormat, NULL-terminated.
extern const char *const image_format_names[];

// The format that an extension stands for, in any letter case.
ImageFormat image_format_by_extension(const char *extension);
const char *image_format_extension(ImageFormat format);

// Whether the extension promises a kind of file that we do not write, such as "tiff" or "mp4".
bool image_extension_is_foreign(const char *extension);

enum { SIGNATURE_BYTES = 16 };

// The format that begins with these bytes.
ImageFormat image_format_by_content(const uint8_t *bytes, size_t size);

// For bytes in no format of ours, fills `error` with their kind and a command that converts it.
// Returns whether they are a still picture.
bool image_format_explain(const uint8_t *bytes, size_t size, Error *error);

typedef struct {
    int numerator, denominator;
} Ratio;

// What passes from an input stream to its output. A zeroed one suits a still.
typedef struct {
    bool animated;
    int plays;           // how many times an animation plays; 0 is for ever
    Ratio rate;          // frames a second; 0:0 if unknown
    Ratio aspect;        // of a pixel; 0:0 if unknown
    char interlace;      // Y4M's letter; 0 if unknown
    char chroma_tag[12]; // Y4M's name for the layout, which also gives the chroma siting; "" if unknown
    YuvLayout yuv;
} StreamInfo;
