#include "codec/format.h"

#include <ctype.h>

extern const ImageReader reader_png, reader_jpeg, reader_pnm, reader_webp, reader_y4m;
extern const ImageWriter writer_png, writer_jpeg, writer_ppm, writer_pam, writer_webp, writer_y4m, writer_terminal;

static const Module gif_module = {"gif", "giflib, cgif and libimagequant (libgif-dev libcgif-dev libimagequant-dev)"};

// White space, and then what a header goes on with, so that prose such as "P2 notes" is no picture.
static bool is_netpbm(const uint8_t *bytes, size_t size) {
    if (size < 3 || !(isspace(bytes[2]) || bytes[2] == '#'))
        return false;
    size_t at = 2;
    while (at < size && isspace(bytes[at]))
        at++;
    return at == size || bytes[at] == '#' || (bytes[1] == '7' ? isupper(bytes[at]) : isdigit(bytes[at]));
}

#define BY_MAGICK "convert FILE out.png"
#define BY_FFMPEG "ffmpeg -i FILE -pix_fmt yuv420p -f yuv4mpegpipe -"

// The first row that matches wins.
// clang-format off
#define MARK(text) {text, sizeof(text) - 1}
const Format format_table[] = {
    {"png", "PNG", "png", .signatures = {MARK("\x89PNG")}, .reader = &reader_png, .writer = &writer_png,
     .has_alpha = true},
    {"jpeg", "JPEG", "jpg jpeg jpe jfif", .series_extensions = "mjpg mjpeg", .signatures = {MARK("\xff\xd8\xff")},
     .reader = &reader_jpeg, .writer = &writer_jpeg},
    {"ppm", "PNM", "ppm pnm", .read_extensions = "pgm pbm",
     .signatures = {MARK("P1"), MARK("P2"), MARK("P3"), MARK("P4"), MARK("P5"), MARK("P6")}, .confirms = is_netpbm,
     .reader = &reader_pnm, .writer = &writer_ppm, .capacity = HOLDS_SERIES, .is_raw = true},
    {"pam", "PAM", "pam", .signatures = {MARK("P7")}, .confirms = is_netpbm, .reader = &reader_pnm,
     .writer = &writer_pam, .capacity = HOLDS_SERIES, .has_alpha = true, .is_raw = true},
    {"webp", "WebP", "webp", .signatures = {MARK("RIFF????WEBP")}, .reader = &reader_webp, .writer = &writer_webp,
     .capacity = HOLDS_ANIMATION, .has_alpha = true, .max_side = 16383},
    {"gif", "GIF", "gif", .signatures = {MARK("GIF87a"), MARK("GIF89a")}, .module = &gif_module,
     .reader_symbol = "reader_gif", .writer_symbol = "writer_gif", .capacity = HOLDS_ANIMATION, .has_alpha = true,
     .max_fps = 50},
    {"y4m", "Y4M", "y4m", .signatures = {MARK("YUV4MPEG2")}, .reader = &reader_y4m, .writer = &writer_y4m,
     .capacity = HOLDS_ANIMATION, .is_raw = true},

    {"avif", "AVIF", "avif", .signatures = {MARK("????ftypavi")}, .conversion = "avifdec FILE out.png"},
    {"heic", "HEIC", "heic heif", .signatures = {MARK("????ftyphe"), MARK("????ftypmif1"), MARK("????ftypmsf1")},
     .conversion = "heif-convert FILE out.png"},
    {"tiff", "TIFF", "tif tiff", .signatures = {MARK("II*"), MARK("MM\0*")}, .conversion = BY_MAGICK},
    {"bmp", "BMP", "bmp", .signatures = {MARK("BM????\0\0\0\0")}, .conversion = BY_MAGICK},
    {"jxl", "JPEG XL", "jxl", .signatures = {MARK("\xff\x0a"), MARK("????JXL ")}, .conversion = "djxl FILE out.png"},
    {"pdf", "PDF", "pdf", .signatures = {MARK("%PDF")}, .conversion = "pdftoppm FILE", .is_document = true},
    {"mp4", "MP4 or QuickTime video", "mp4 m4v mov", .signatures = {MARK("????ftyp")}, .conversion = BY_FFMPEG,
     .is_document = true},
    {"mkv", "WebM or Matroska video", "mkv webm", .signatures = {MARK("\x1a\x45\xdf\xa3")}, .conversion = BY_FFMPEG,
     .is_document = true},
    {"avi", "AVI video", "avi", .signatures = {MARK("????????AVI ")}, .conversion = BY_FFMPEG, .is_document = true},
    {"ogv", "Ogg", "ogv", .signatures = {MARK("OggS")}, .conversion = BY_FFMPEG, .is_document = true},
    {"other", "another kind of file", "svg ico apng", .is_document = true},
    {0},
};
// clang-format on

const Format format_terminal = {"terminal", "a preview", .writer = &writer_terminal, .capacity = HOLDS_SERIES};

static const ImageWriter writer_text = {.write = writer_copy_bytes};
const Format format_text = {"text", "text", .writer = &writer_text, .capacity = HOLDS_SERIES, .has_alpha = true};
