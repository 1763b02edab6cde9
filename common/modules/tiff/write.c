// Deflated pages.
#include "base/memory.h"
#include "codec/writer.h"
#include "modules/tiff/memory_file.h"

#include <string.h>

enum { STRIP_BYTES = 1 << 18 };

static void set_degrees(TIFF *tiff, uint32_t tag, double degrees, const char *hemisphere) {
    double parts[3] = {floor(fabs(degrees)), floor(fmod(fabs(degrees) * 60, 60)), fmod(fabs(degrees) * 3600, 60)};
    TIFFSetField(tiff, tag - 1, hemisphere);
    TIFFSetField(tiff, tag, parts);
}

// It goes before the page, which points to it.
static bool write_location(TIFF *tiff, Location location) {
    uint64_t offset;
    if (TIFFCreateGPSDirectory(tiff) != 0)
        return false;
    TIFFSetField(tiff, GPSTAG_VERSIONID, (uint8_t[]){2, 2, 0, 0});
    set_degrees(tiff, GPSTAG_LATITUDE, location.latitude, location.latitude < 0 ? "S" : "N");
    set_degrees(tiff, GPSTAG_LONGITUDE, location.longitude, location.longitude < 0 ? "W" : "E");
    if (!TIFFWriteCustomDirectory(tiff, &offset))
        return false;
    TIFFFreeDirectory(tiff);
    TIFFCreateDirectory(tiff);
    return TIFFSetField(tiff, TIFFTAG_GPSIFD, offset);
}

static void set_metadata(TIFF *tiff, const WriteOptions *options, const Buffer *comment) {
    const Provenance *provenance = &options->provenance;
    if (options->dpi > 0) {
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, options->dpi);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, options->dpi);
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    }
    if (provenance->date.is_known) {
        char text[DATE_TEXT_SIZE];
        struct tm fields = date_fields(provenance->date, 0);
        strftime(text, sizeof text, "%Y:%m:%d %H:%M:%S", &fields);
        TIFFSetField(tiff, TIFFTAG_DATETIME, text);
    }
    if (*provenance->make)
        TIFFSetField(tiff, TIFFTAG_MAKE, provenance->make);
    if (*provenance->model)
        TIFFSetField(tiff, TIFFTAG_MODEL, provenance->model);
    if (comment->size > 0)
        TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, (const char *)comment->data);
}

static bool write_page(TIFF *tiff, const Frame *frame, const Encoding *encoding) {
    const WriteOptions *options = &encoding->options;
    if (options->provenance.location.is_known && !write_location(tiff, options->provenance.location))
        return false;
    uint8_t *rows = options->is_16_bit ? writer_deep_samples(frame, encoding) : frame->pixels;
    size_t stride = frame_row_bytes(frame) * (options->is_16_bit ? 2 : 1);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, frame->width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, frame->height);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, frame->channels);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, options->is_16_bit ? 16 : 8);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
    TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
    TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, options->small ? 9 : 1);
    TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, (uint32_t)(STRIP_BYTES / stride + 1));
    if (frame->channels == 4)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    set_metadata(tiff, options, &frame_extras(frame)->comment);
    // libtiff's predictor changes the row that it is given.
    uint8_t *row = malloc(stride);
    bool ok = row;
    for (int y = 0; ok && y < frame->height; y++)
        ok = TIFFWriteScanline(tiff, memcpy(row, rows + stride * (size_t)y, stride), (uint32_t)y, 0) >= 0;
    free(row);
    return ok && TIFFWriteDirectory(tiff);
}

static bool add_page(Buffer *file, const Frame *frame, const Encoding *encoding, Error *error) {
    TiffMemory memory = {file};
    TIFF *tiff = tiff_memory_open(&memory, file->size > 0 ? "am" : "wm");
    bool ok = tiff && write_page(tiff, frame, encoding);
    if (tiff)
        TIFFClose(tiff);
    return ok || FAIL(error, "cannot write TIFF: %s", memory.complaint);
}

static bool encode(Frame *frame, Encoding *encoding, Error *error) {
    return add_page(&encoding->bytes, frame, encoding, error);
}

// Each frame comes as a whole file, which serves for the first page. Later ones must be written into that.
static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    if (output->state)
        return add_page(output->state, frame, encoding, error);
    output->state = memory_zeroed(1, sizeof(Buffer), error);
    return output->state && buffer_append(output->state, encoding->bytes.data, encoding->bytes.size, error);
}

static bool finish(ImageOutput *output, bool keep, Error *error) {
    Buffer *file = output->state;
    bool ok = !keep || sink_write(&output->sink, file->data, file->size, error);
    buffer_free(file);
    free(file);
    return ok;
}

PROCESS_WIDE const ImageWriter writer_tiff = {.encode = encode, .write = write_frame, .finish = finish};
