#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"
#include "codec/jpeg/jpeg.h"
#include "codec/metadata_exif.h"
#include "codec/writer.h"

// Above this quality, halving the colour resolution would be the largest loss.
enum { LAST_SUBSAMPLED_QUALITY = 90, BAND_PIXELS = 1 << 19, BAND_ROW_STEP = 16 };

typedef struct {
    const Frame *frame;
    int quality, band_rows;
    Buffer *bands; // each a JPEG of its own
} BandedJpeg;

typedef struct {
    struct jpeg_compress_struct codec;
    JpegTrap trap;
    JpegDestination destination;
} Encoder;

static void compress_band(Encoder *encoder, const BandedJpeg *job, int index) {
    j_compress_ptr codec = &encoder->codec;
    const Frame *frame = job->frame;
    int top = index * job->band_rows, rows = min_int(job->band_rows, frame->height - top);
    int sampling = job->quality > LAST_SUBSAMPLED_QUALITY ? 1 : 2, unit = DCTSIZE * sampling;
    jpeg_create_compress(codec);
    jpg_write_to_buffer(codec, &encoder->destination, &job->bands[index]);
    codec->image_width = (JDIMENSION)frame->width;
    codec->image_height = (JDIMENSION)rows;
    codec->input_components = frame->channels;
    codec->in_color_space = frame->channels == 4 ? JCS_EXT_RGBX : JCS_RGB;
    jpeg_set_defaults(codec);
    jpeg_set_quality(codec, job->quality, TRUE);
    codec->comp_info[0].h_samp_factor = codec->comp_info[0].v_samp_factor = sampling;
    if (job->band_rows < frame->height)
        codec->restart_interval = (unsigned)(divide_up(frame->width, unit) * (job->band_rows / unit));
    jpeg_start_compress(codec, TRUE);
    for (int y; (y = (int)codec->next_scanline) < rows;) {
        JSAMPROW some[BAND_ROW_STEP];
        int count = min_int(BAND_ROW_STEP, rows - y);
        for (int i = 0; i < count; i++)
            some[i] = frame_row(frame, top + y + i);
        jpeg_write_scanlines(codec, some, (JDIMENSION)count);
    }
    jpeg_finish_compress(codec);
}

static bool try_band(Encoder *encoder, const BandedJpeg *job, int index) {
    if (setjmp(encoder->trap.escape))
        return false;
    compress_band(encoder, job, index);
    return true;
}

static bool encode_band(void *context, int index, Error *error) {
    Encoder encoder = {0};
    encoder.codec.err = jpg_trap(&encoder.trap, false, error);
    bool ok = try_band(&encoder, context, index);
    jpeg_destroy_compress(&encoder.codec);
    return ok;
}

// Gives a band the whole picture's height, and returns where its scan data starts.
static size_t patch_header(const Buffer *band, int height) {
    enum { HEIGHT_AT = 5 };
    JpegSegment segment = {0};
    while (segment.marker != JPEG_MARKER_SOS && jpg_segment_next(band, &segment)) {
        if (jpg_is_frame_header(segment.marker)) {
            band->data[segment.offset + HEIGHT_AT] = (uint8_t)(height >> 8);
            band->data[segment.offset + HEIGHT_AT + 1] = (uint8_t)height;
        }
    }
    return segment.offset + segment.length;
}

// Each band is one restart interval, so the file is the first band's header, then every band's scan data with its
// end marker turned into the next restart marker.
static bool join_bands(const BandedJpeg *job, int count, Buffer *out, Error *error) {
    size_t total = 0;
    for (int i = 0; i < count; i++)
        total += job->bands[i].size;
    bool ok = buffer_reserve(out, total, error);
    for (int i = 0; ok && i < count; i++) {
        Buffer *band = &job->bands[i];
        size_t data = patch_header(band, job->frame->height), start = i == 0 ? 0 : data;
        if (i < count - 1)
            band->data[band->size - 1] = (uint8_t)(JPEG_MARKER_RST0 + i % 8);
        ok = buffer_append(out, band->data + start, band->size - start, error);
    }
    return ok;
}

bool jpg_encode(const Frame *frame, int quality, bool banded, Buffer *out, Error *error) {
    int rows = banded ? divide_up(BAND_PIXELS, max_int(frame->width, BAND_ROW_STEP) * BAND_ROW_STEP) * BAND_ROW_STEP
                      : frame->height;
    int count = divide_up(frame->height, rows);
    BandedJpeg job = {frame, quality, rows, memory_zeroed((size_t)count, sizeof(Buffer), error)};
    if (!job.bands)
        return false;
    bool ok = pool_try(count, encode_band, &job, error) && join_bands(&job, count, out, error);
    for (int i = 0; i < count; i++)
        buffer_free(&job.bands[i]);
    free(job.bands);
    return ok;
}

static bool encode(Frame *frame, Encoding *encoding, Error *error) {
    return jpg_encode(frame, encoding->options.quality, true, &encoding->bytes, error);
}

// The start marker, a JFIF header with the density, and the EXIF block if there is one.
static bool make_head(const WriteOptions *options, Buffer *head, Error *error) {
    int density = options->dpi > 0 ? (int)clamp(round(options->dpi), 1, UINT16_MAX) : 1;
    uint8_t high = (uint8_t)(density >> 8), low = (uint8_t)density;
    uint8_t jfif[] = {0xff, JPEG_MARKER_SOI,
                      0xff, JPEG_MARKER_APP0,
                      0,    16,
                      'J',  'F',
                      'I',  'F',
                      0,    1,
                      1,    options->dpi > 0,
                      high, low,
                      high, low,
                      0,    0};
    Buffer exif = {0};
    bool ok =
        buffer_append(head, jfif, sizeof jfif, error) && exif_write_provenance(&options->provenance, &exif, error);
    if (ok && exif.size > 0) {
        uint8_t marker[] = {0xff, JPEG_MARKER_APP1, (uint8_t)((exif.size + 2) >> 8), (uint8_t)(exif.size + 2)};
        ok = buffer_append(head, marker, sizeof marker, error) && buffer_append(head, exif.data, exif.size, error);
    }
    buffer_free(&exif);
    return ok;
}

// Metadata goes in here, so that it also reaches a file that an effect has made itself.
static bool write_file(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    const Buffer *file = &encoding->bytes;
    if (encoding->options.dpi == 0 && !provenance_says_anything(&encoding->options.provenance))
        return writer_copy_bytes(output, frame, encoding, error);
    JpegSegment segment = {0};
    size_t replaced = 0;
    while (jpg_segment_next(file, &segment) &&
           (segment.marker == JPEG_MARKER_SOI || segment.marker == JPEG_MARKER_APP0))
        replaced = segment.offset + segment.length;
    Buffer head = {0};
    bool ok = make_head(&encoding->options, &head, error) && sink_write(&output->sink, head.data, head.size, error) &&
              sink_write(&output->sink, file->data + replaced, file->size - replaced, error);
    buffer_free(&head);
    return ok;
}

const ImageWriter writer_jpeg = {.encode = encode, .write = write_file};
