#include "codec/image_format.h"

#include "base/memory.h"
#include "base/text.h"

#include <ctype.h>
#include <string.h>

const char *const image_format_names[] = {"png", "jpeg", "ppm", "pam", "webp", "gif", "y4m", NULL};

ImageFormat image_format_by_extension(const char *extension) {
    static const char *const jpeg[] = {"jpg", "jpe", "jfif", "mjpg", "mjpeg", NULL};
    if (text_find_name(jpeg, extension) >= 0)
        return FORMAT_JPEG;
    return text_same_name(extension, "pnm") ? FORMAT_PPM : (ImageFormat)text_find_name(image_format_names, extension);
}

const char *image_format_extension(ImageFormat format) {
    return format == FORMAT_JPEG ? "jpg" : image_format_names[format];
}

bool image_extension_is_foreign(const char *extension) {
    static const char *const foreign[] = {"tif", "tiff", "bmp", "heic", "heif", "avif", "jxl",  "pdf", "svg",  "ico",
                                          "pgm", "pbm",  "mp4", "m4v",  "mov",  "mkv",  "webm", "avi", "apng", NULL};
    return text_find_name(foreign, extension) >= 0;
}

static bool has(const uint8_t *bytes, size_t size, size_t offset, const char *mark) {
    return size >= offset + strlen(mark) && memcmp(bytes + offset, mark, strlen(mark)) == 0;
}

// "P6", white space, and then what a header goes on with, so that prose such as "P2 notes" is no picture.
static bool is_netpbm(const uint8_t *bytes, size_t size) {
    if (size < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '7' || !(isspace(bytes[2]) || bytes[2] == '#'))
        return false;
    size_t at = 2;
    while (at < size && isspace(bytes[at]))
        at++;
    return at == size || bytes[at] == '#' || (bytes[1] == '7' ? isupper(bytes[at]) : isdigit(bytes[at]));
}

ImageFormat image_format_by_content(const uint8_t *bytes, size_t size) {
    if (has(bytes, size, 0, "\x89PNG"))
        return FORMAT_PNG;
    if (has(bytes, size, 0, "\xff\xd8\xff"))
        return FORMAT_JPEG;
    if (has(bytes, size, 0, "GIF87a") || has(bytes, size, 0, "GIF89a"))
        return FORMAT_GIF;
    if (has(bytes, size, 0, "RIFF") && has(bytes, size, 8, "WEBP"))
        return FORMAT_WEBP;
    if (has(bytes, size, 0, "YUV4MPEG2"))
        return FORMAT_Y4M;
    if (is_netpbm(bytes, size))
        return bytes[1] == '7' ? FORMAT_PAM : FORMAT_PPM;
    return FORMAT_NONE;
}

#define VIDEO_COMMAND "ffmpeg -i FILE -pix_fmt yuv420p -f yuv4mpegpipe -"

bool image_format_explain(const uint8_t *bytes, size_t size, Error *error) {
    static const struct {
        const char *mark, *kind, *command;
        size_t offset;
        bool is_picture;
    } kinds[] = {
        {"ftypavi", "AVIF", "avifdec FILE out.png", 4, true},
        {"ftyphe", "HEIC", "heif-convert FILE out.png", 4, true},
        {"ftypmif1", "HEIC", "heif-convert FILE out.png", 4, true},
        {"ftypmsf1", "HEIC", "heif-convert FILE out.png", 4, true},
        {"II*", "TIFF", "convert FILE out.png", 0, true},
        {"\xff\x0a", "JPEG XL", "djxl FILE out.png", 0, true},
        {"JXL ", "JPEG XL", "djxl FILE out.png", 4, true},
        {"%PDF", "PDF", "pdftoppm FILE", 0, false},
        {"ftyp", "MP4 or QuickTime video", VIDEO_COMMAND, 4, false},
        {"\x1a\x45\xdf\xa3", "WebM or Matroska video", VIDEO_COMMAND, 0, false},
        {"AVI ", "AVI video", VIDEO_COMMAND, 8, false},
        {"OggS", "Ogg", VIDEO_COMMAND, 0, false},
    };
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        if (has(bytes, size, kinds[i].offset, kinds[i].mark)) {
            error_set(error, ERROR_FAILURE, "%s is not supported; convert it with: %s", kinds[i].kind,
                      kinds[i].command);
            return kinds[i].is_picture;
        }
    }
    // These two signatures hold zero bytes.
    bool tiff = size >= 4 && memcmp(bytes, "MM\0*", 4) == 0;
    bool bmp = size >= 10 && has(bytes, size, 0, "BM") && memcmp(bytes + 6, "\0\0\0\0", 4) == 0;
    if (tiff || bmp)
        error_set(error, ERROR_FAILURE, "%s is not supported; convert it with: convert FILE out.png",
                  tiff ? "TIFF" : "BMP");
    else
        error_set(error, ERROR_FAILURE, "%s",
                  size ? "not an image (PNG, JPEG, PNM, PAM, WebP, GIF or Y4M)" : "empty input");
    return tiff || bmp;
}
