#include "codec/format.h"

#include <ctype.h>
#include <string.h>

extern const ImageReader reader_png, reader_jpeg, reader_pnm, reader_webp, reader_y4m;
extern const ImageWriter writer_png, writer_jpeg, writer_ppm, writer_pam, writer_webp, writer_y4m, writer_terminal;

// White space, and then what a header goes on with, so that prose such as "P2 notes" is no picture.
static bool is_netpbm(const uint8_t *bytes, size_t size) {
    if (size < 3 || !(isspace(bytes[2]) || bytes[2] == '#'))
        return false;
    size_t at = 2;
    while (at < size && isspace(bytes[at]))
        at++;
    return at == size || bytes[at] == '#' || (bytes[1] == '7' ? isupper(bytes[at]) : isdigit(bytes[at]));
}

// Three packets in a row begin with the sync byte. A camcorder's have four more bytes before it.
static bool is_transport_stream(const uint8_t *bytes, size_t size) {
    if (size < SIGNATURE_LONG_BYTES)
        return false;
    return (bytes[0] == 'G' && bytes[188] == 'G' && bytes[376] == 'G') ||
           (bytes[4] == 'G' && bytes[196] == 'G' && bytes[388] == 'G');
}

// Matroska's and Ogg's first bytes name what they hold.
static bool is_webm(const uint8_t *bytes, size_t size) {
    return memmem(bytes, size < 64 ? size : 64, "webm", 4);
}

static bool is_ogg_sound(const uint8_t *bytes, size_t size) {
    size_t first_page = size < 64 ? size : 64;
    return !memmem(bytes, size, "theora", 6) && !memmem(bytes, size, "OVP80", 5) &&
           (memmem(bytes, first_page, "vorbis", 6) || memmem(bytes, first_page, "OpusHead", 8) ||
            memmem(bytes, first_page, "FLAC", 4));
}

// A raw stream begins with a delimiter, a note or its parameters.
static bool is_h264(const uint8_t *bytes, size_t size) {
    return size > 4 && (bytes[4] == 0x09 || bytes[4] == 0x06 || (bytes[4] & 0x9f) == 0x07);
}

const char *const format_option_names[] = {"quality", "lossless", "compression", "loop",
                                           "dpi",     "keep",     "y4m-chroma",  NULL};

// The first row that matches wins.
// clang-format off
#define MARK(text) {text, sizeof(text) - 1}
#define VIDEO_IN .module = &module_av, .reader_symbol = "reader_video", .is_video = true, .capacity = HOLDS_ANIMATION
#define VIDEO_OUT .writer_symbol = "writer_video", .has_alpha = true, .max_side = 16384, \
    .uses = USES_QUALITY | USES_LOSSLESS | USES_COMPRESSION | USES_KEEP
#define STILL_USES (USES_LOSSLESS | USES_COMPRESSION | USES_DPI | USES_KEEP)
const Format format_table[] = {
    {"png", "PNG", "png", .signatures = {MARK("\x89PNG")}, .reader = &reader_png, .writer = &writer_png,
     .has_alpha = true, .has_16_bits = true, .uses = STILL_USES},
    {"jpeg", "JPEG", "jpg jpeg jpe jfif", .series_extensions = "mjpg mjpeg", .signatures = {MARK("\xff\xd8\xff")},
     .reader = &reader_jpeg, .writer = &writer_jpeg, .shrinks = SHRINKS_BY_QUALITY,
     .uses = USES_QUALITY | USES_DPI | USES_KEEP},
    {"ppm", "PNM", "ppm pnm", .read_extensions = "pgm pbm",
     .signatures = {MARK("P1"), MARK("P2"), MARK("P3"), MARK("P4"), MARK("P5"), MARK("P6")}, .confirms = is_netpbm,
     .reader = &reader_pnm, .writer = &writer_ppm, .capacity = HOLDS_SERIES, .is_raw = true, .uses = USES_LOSSLESS},
    {"pam", "PAM", "pam", .signatures = {MARK("P7")}, .confirms = is_netpbm, .reader = &reader_pnm,
     .writer = &writer_pam, .capacity = HOLDS_SERIES, .has_alpha = true, .is_raw = true, .uses = USES_LOSSLESS},
    {"webp", "WebP", "webp", .signatures = {MARK("RIFF????WEBP")}, .reader = &reader_webp, .writer = &writer_webp,
     .capacity = HOLDS_ANIMATION, .has_alpha = true, .max_side = 16383,
     .shrinks = SHRINKS_BY_QUALITY, .uses = USES_QUALITY | USES_LOSSLESS | USES_LOOP | USES_KEEP},
    {"gif", "GIF", "gif", .signatures = {MARK("GIF87a"), MARK("GIF89a")}, .module = &module_gif,
     .reader_symbol = "reader_gif", .writer_symbol = "writer_gif", .capacity = HOLDS_ANIMATION, .has_alpha = true,
     .shrinks = SHRINKS_BY_COLORS, .uses = USES_LOOP},
    {"y4m", "Y4M", "y4m", .signatures = {MARK("YUV4MPEG2")}, .reader = &reader_y4m, .writer = &writer_y4m,
     .capacity = HOLDS_ANIMATION, .is_raw = true, .has_one_rate = true, .has_pixel_aspect = true, .uses = USES_CHROMA},
    // It has PNG's signature, and PNG's reader hands it over.
    {"apng", "APNG", "apng", .module = &module_av, .reader_symbol = "reader_apng", .writer_symbol = "writer_video",
     .container = "apng", .codecs = "apng", .alpha_codecs = "apng", .capacity = HOLDS_ANIMATION, .has_alpha = true,
     .uses = USES_LOSSLESS | USES_COMPRESSION | USES_LOOP},
    {"tiff", "TIFF", "tif tiff", .signatures = {MARK("II*\0"), MARK("MM\0*"), MARK("II+\0"), MARK("MM\0+")},
     .module = &module_tiff, .reader_symbol = "reader_tiff", .writer_symbol = "writer_tiff", .written_as = "png",
     .has_alpha = true, .has_16_bits = true, .has_pages = true, .uses = STILL_USES},
    {"bmp", "BMP", "bmp dib", .signatures = {MARK("BM????\0\0\0\0")}, .module = &module_av,
     .reader_symbol = "reader_bmp", .written_as = "png"},
    {"avif", "AVIF", "avif", .signatures = {MARK("????ftypavi")}, .module = &module_heif,
     .reader_symbol = "reader_heif", .written_as = "jpeg"},
    {"heic", "HEIC", "heic heif hif", .signatures = {MARK("????ftyphe"), MARK("????ftypmif1"), MARK("????ftypmsf1")},
     .module = &module_heif, .reader_symbol = "reader_heif", .written_as = "jpeg"},

    {"sound", "sound", "m4a m4b mka oga ogg opus wma", .signatures = {MARK("????ftypM4A"), MARK("????ftypM4B"),
     MARK("RIFF????WAVE"), MARK("fLaC"), MARK("ID3"), MARK("FORM????AIF")}, .is_sound = true, .is_document = true},
    {"ogg-sound", "sound", .signatures = {MARK("OggS")}, .confirms = is_ogg_sound, .is_sound = true, .is_document = true},
    {"raw-photo", "a camera's raw file", "cr3 cr2 dng nef arw orf rw2 raf pef", .signatures = {MARK("????ftypcrx")},
     .conversion = "dcraw -c FILE", .is_document = true},

    {"mov", "QuickTime", "mov qt", .signatures = {MARK("????ftypqt"), MARK("????moov"), MARK("????mdat"),
     MARK("\0\0\0?wide"), MARK("\0\0??free")}, .container = "mov", .codecs = "h264 prores ffv1",
     .alpha_codecs = "prores ffv1", .subtitle_codec = "mov_text", .shrinks = SHRINKS_BY_QUALITY,
     .copied_sound = "aac mp3 ac3 eac3 alac pcm_s16le pcm_s16be pcm_s24le pcm_s24be", VIDEO_IN, VIDEO_OUT},
    {"mp4", "MP4", "mp4 m4v", .read_extensions = "3gp 3g2", .signatures = {MARK("????ftyp")}, .container = "mp4",
     .codecs = "h264 vp9", .subtitle_codec = "mov_text", .shrinks = SHRINKS_BY_QUALITY,
     .copied_sound = "aac mp3 ac3 eac3 alac", VIDEO_IN, VIDEO_OUT},
    {"webm", "WebM", "webm", .signatures = {MARK("\x1a\x45\xdf\xa3")}, .confirms = is_webm, .container = "webm",
     .codecs = "vp9", .alpha_codecs = "vp9", .subtitle_codec = "webvtt", .shrinks = SHRINKS_BY_QUALITY,
     .copied_sound = "opus vorbis", VIDEO_IN, VIDEO_OUT},
    {"mkv", "Matroska", "mkv", .signatures = {MARK("\x1a\x45\xdf\xa3")}, .container = "matroska",
     .codecs = "h264 vp9 prores ffv1", .alpha_codecs = "ffv1 vp9 prores", .subtitle_codec = "ass",
     .holds_any_subtitles = true, .shrinks = SHRINKS_BY_QUALITY,
     .copied_sound = "aac mp3 mp2 ac3 eac3 dts alac flac opus vorbis pcm_s16le pcm_s16be pcm_s24le pcm_s24be",
     VIDEO_IN, VIDEO_OUT},
    {"nut", "NUT", "nut", .signatures = {MARK("nut/multimedia ")}, .container = "nut", .codecs = "raw h264 vp9 ffv1",
     .alpha_codecs = "raw ffv1", // its tag for E-AC-3 is AC-3's, so that is not copied
     .copied_sound = "aac mp3 mp2 ac3 flac opus vorbis pcm_s16le pcm_s16be pcm_s24le pcm_s24be pcm_f32le",
     VIDEO_IN, VIDEO_OUT},
    {"avi", "AVI", "avi", .signatures = {MARK("RIFF????AVI ")}, .container = "avi", .written_as = "mp4", VIDEO_IN},
    {"mpeg", "MPEG", "mpg mpeg vob", .signatures = {MARK("\0\0\1\xba")}, .container = "mpeg", .written_as = "mp4",
     VIDEO_IN},
    {"mpegts", "MPEG-TS", "ts mts m2ts", .signatures = {MARK("G"), MARK("????G")}, .confirms = is_transport_stream,
     .container = "mpegts", .written_as = "mp4", VIDEO_IN},
    {"ogv", "Ogg", "ogv", .signatures = {MARK("OggS")}, .container = "ogg", .written_as = "webm", VIDEO_IN},
    {"flv", "FLV", "flv", .signatures = {MARK("FLV\1")}, .container = "flv", .written_as = "mp4", VIDEO_IN},
    {"asf", "ASF", "wmv asf", .signatures = {MARK("\x30\x26\xb2\x75\x8e\x66\xcf\x11")}, .container = "asf",
     .written_as = "mp4", VIDEO_IN},
    {"dv", "DV", "dv dif", .signatures = {MARK("\x1f\x07\0")}, .container = "dv", .written_as = "mp4", VIDEO_IN},
    {"mxf", "MXF", "mxf", .signatures = {MARK("\x06\x0e\x2b\x34\x02\x05\x01\x01")}, .container = "mxf",
     .written_as = "mp4", VIDEO_IN},
    {"rm", "RealMedia", "rm rmvb", .signatures = {MARK(".RMF")}, .container = "rm", .written_as = "mp4", VIDEO_IN},
    {"wtv", "WTV", "wtv", .signatures = {MARK("\xb7\xd8\0\x20\x37\x49\xda\x11")}, .container = "wtv",
     .written_as = "mp4", VIDEO_IN},
    {"ivf", "IVF", "ivf", .signatures = {MARK("DKIF")}, .container = "ivf", .written_as = "webm", VIDEO_IN},
    {"m2v", "raw MPEG-2", "m2v m1v", .signatures = {MARK("\0\0\1\xb3")}, .container = "mpegvideo",
     .written_as = "mp4", VIDEO_IN},
    {"mp4v", "raw MPEG-4", "mp4v", .signatures = {MARK("\0\0\1\xb0")}, .container = "m4v", .written_as = "mp4",
     VIDEO_IN},
    {"hevc", "raw HEVC", "hevc h265 265", .signatures = {MARK("\0\0\0\1\x40\1"), MARK("\0\0\0\1\x46\1")},
     .container = "hevc", .written_as = "mp4", VIDEO_IN},
    {"h264", "raw H.264", "h264 264", .signatures = {MARK("\0\0\0\1")}, .confirms = is_h264, .container = "h264",
     .written_as = "mp4", VIDEO_IN},

    {"jxl", "JPEG XL", "jxl", .signatures = {MARK("\xff\x0a"), MARK("????JXL ")}, .conversion = "djxl FILE out.png"},
    {"pdf", "PDF", "pdf", .signatures = {MARK("%PDF")}, .conversion = "pdftoppm FILE", .is_document = true},
    {"playlist", "a playlist", "m3u m3u8 pls ffconcat mpd", .signatures = {MARK("#EXTM3U"), MARK("ffconcat "),
     MARK("[playlist]"), MARK("file '")}, .is_playlist = true, .is_document = true},
    {0},
};
// clang-format on

const Format format_terminal = {"terminal", "a preview", .writer = &writer_terminal, .capacity = HOLDS_SERIES};

static const ImageWriter writer_text = {.write = writer_copy_bytes};
const Format format_text = {"text", "text", .writer = &writer_text, .capacity = HOLDS_SERIES, .has_alpha = true};
