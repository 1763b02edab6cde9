// The first page, through libtiff's conversion to RGBA.
#include "codec/metadata_exif.h"
#include "codec/reader.h"
#include "modules/tiff/memory_file.h"

#include <string.h>

enum { REASON_SIZE = 1024 };

static bool fail_reading(const TiffMemory *memory, Error *error) {
    return FAIL_BECAUSE(error, CAUSE_DAMAGED_INPUT, "damaged or truncated TIFF: %s", memory->complaint);
}

static void read_name(TIFF *tiff, uint32_t tag, char name[PROVENANCE_NAME_SIZE]) {
    const char *text;
    if (TIFFGetField(tiff, tag, &text))
        snprintf(name, PROVENANCE_NAME_SIZE, "%s", text);
}

// A TIFF is laid out as an EXIF block is, but libexif reads only its first 64 KB.
static Provenance read_provenance(TIFF *tiff, const Buffer *file) {
    Provenance provenance =
        exif_read_provenance((Bytes){file->data, file->size < UINT16_MAX ? file->size : UINT16_MAX});
    char date[PROVENANCE_NAME_SIZE] = "";
    read_name(tiff, TIFFTAG_MAKE, provenance.make);
    read_name(tiff, TIFFTAG_MODEL, provenance.model);
    read_name(tiff, TIFFTAG_DATETIME, date);
    if (!provenance.date.is_known)
        date_parse(date, &provenance.date);
    return provenance;
}

static bool read_file(ImageStream *stream, Packet *packet, Error *error) {
    if (!reader_take_rest(stream, packet, error))
        return false;
    TiffMemory memory = {&packet->bytes};
    TIFF *tiff = tiff_memory_open(&memory, "rm");
    if (!tiff)
        return FAIL(error, "damaged or truncated TIFF: %s", memory.complaint);
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    packet->provenance = read_provenance(tiff, &packet->bytes);
    TIFFClose(tiff);
    if (!frame_check_size(width, height, error))
        return false;
    packet->size = (Size){(int)width, (int)height};
    return true;
}

// In place of libtiff's conversion, which would premultiply straight alpha and convert ink without its profile.
static void put_four_samples(TIFFRGBAImage *image, uint32_t *to, uint32_t x, uint32_t y, uint32_t width,
                             uint32_t height, int32_t from_skew, int32_t to_skew, unsigned char *from) {
    (void)x;
    (void)y;
    size_t sample_bytes = image->bitspersample / 8u;
    for (uint32_t row = 0; row < height; row++) {
        for (uint32_t column = 0; column < width; column++, to++) {
            *to = 0;
            for (size_t c = 0; c < 4; c++) {
                unsigned level = sample_bytes == 1 ? from[c] : (((const uint16_t *)from)[c] + 128u) / 257;
                *to |= level << 8 * c;
            }
            from += image->samplesperpixel * sample_bytes;
        }
        from += (ptrdiff_t)from_skew * image->samplesperpixel * (ptrdiff_t)sample_bytes;
        to += to_skew;
    }
}

static bool read_pixels(TIFFRGBAImage *image, const TiffMemory *memory, Packet *packet, Error *error) {
    Frame *frame = &packet->frame;
    if (!frame_shape(frame, image->width, image->height, 4, error))
        return false;
    memset(frame->pixels, 0, frame_bytes(frame));
    bool has_four = image->isContig && image->samplesperpixel >= 4 && image->bitspersample >= 8;
    bool is_ink = has_four && image->photometric == PHOTOMETRIC_SEPARATED;
    bool is_straight = image->alpha == EXTRASAMPLE_UNASSALPHA && (has_four || image->photometric != PHOTOMETRIC_RGB);
    if (is_ink || (is_straight && image->photometric == PHOTOMETRIC_RGB))
        image->put.contig = put_four_samples;
    image->req_orientation = image->orientation;
    if (!TIFFRGBAImageGet(image, (uint32_t *)frame->pixels, image->width, image->height) && !packet->lenient)
        return fail_reading(memory, error);
    uint32_t profile_size = 0;
    const uint8_t *profile = NULL;
    TIFFGetField(image->tif, TIFFTAG_ICCPROFILE, &profile_size, &profile);
    if (is_ink) {
        metadata_cmyk_to_srgb(frame, (Bytes){profile, profile_size}, false);
    } else {
        if (image->alpha && !is_straight)
            frame_unpremultiply(frame);
        frame_drop_unused_alpha(frame);
        metadata_to_srgb(frame, (Bytes){profile, profile_size});
    }
    return frame_orient(frame, image->orientation, error);
}

static bool decode_file(Packet *packet, Error *error) {
    TiffMemory memory = {&packet->bytes};
    TIFF *tiff = tiff_memory_open(&memory, "rm");
    if (!tiff)
        return fail_reading(&memory, error);
    char reason[REASON_SIZE];
    TIFFRGBAImage image;
    bool ok = TIFFRGBAImageOK(tiff, reason) && TIFFRGBAImageBegin(&image, tiff, !packet->lenient, reason);
    if (ok) {
        ok = read_pixels(&image, &memory, packet, error);
        TIFFRGBAImageEnd(&image);
    } else {
        error_set(error, ERROR_FAILURE,
                  "this kind of TIFF is not supported (%s); convert it with: convert FILE out.png", reason);
    }
    TIFFClose(tiff);
    return ok;
}

PROCESS_WIDE const ImageReader reader_tiff = {.read = read_file, .decode = decode_file};
