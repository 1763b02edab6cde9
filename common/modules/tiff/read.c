// Pages are frames. Previews and masks, which are stored as pages are, do not count.
#include "base/memory.h"
#include "codec/metadata_exif.h"
#include "codec/reader.h"
#include "modules/tiff/memory_file.h"
#include "modules/tiff/samples.h"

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

static bool convert_by_libtiff(TIFF *tiff, Bytes profile, Packet *packet, bool *is_damaged, Error *error) {
    char reason[REASON_SIZE];
    TIFFRGBAImage image;
    if (!TIFFRGBAImageOK(tiff, reason) || !TIFFRGBAImageBegin(&image, tiff, !packet->lenient, reason))
        return FAIL(error, "this kind of TIFF is not supported (%s); convert it with: convert FILE out.png", reason);
    image.req_orientation = image.orientation;
    *is_damaged = !TIFFRGBAImageGet(&image, (uint32_t *)packet->frame.pixels, image.width, image.height);
    TIFFRGBAImageEnd(&image);
    metadata_to_srgb(&packet->frame, profile);
    return true;
}

static bool decode_page(TIFF *tiff, const TiffMemory *memory, Packet *packet, Error *error) {
    Frame *frame = &packet->frame;
    if (!frame_shape(frame, packet->size.width, packet->size.height, 4, error))
        return false;
    memset(frame->pixels, 0, frame_bytes(frame));
    uint32_t profile_size = 0;
    const uint8_t *profile = NULL;
    uint16_t orientation;
    TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &profile_size, &profile);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &orientation);
    SampleLayout layout;
    bool is_damaged = false;
    if (samples_find_layout(tiff, &layout)
            ? !samples_read(tiff, &layout, (Bytes){profile, profile_size}, frame, &is_damaged, error)
            : !convert_by_libtiff(tiff, (Bytes){profile, profile_size}, packet, &is_damaged, error))
        return false;
    if (is_damaged && !packet->lenient)
        return fail_reading(memory, error);
    frame_drop_unused_alpha(frame);
    return frame_orient(frame, orientation, error);
}

static bool describe_page(TIFF *tiff, const Buffer *file, Packet *packet, Error *error) {
    uint32_t width = 0, height = 0;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    packet->provenance = read_provenance(tiff, file);
    if (!frame_check_size(width, height, error))
        return false;
    packet->size = (Size){(int)width, (int)height};
    return true;
}

static bool move_to_next_page(TIFF *tiff) {
    while (TIFFReadDirectory(tiff)) {
        uint32_t kind = 0;
        TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
        if (!(kind & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            return true;
    }
    return false;
}

// A file of several pages, which are decoded as they are read.
typedef struct {
    Buffer file;
    TiffMemory memory;
    TIFF *tiff;
    int pages_left;
} Document;

static bool read_page(Document *document, Packet *packet, Error *error) {
    packet->is_decoded = describe_page(document->tiff, &document->file, packet, error) &&
                         decode_page(document->tiff, &document->memory, packet, error);
    if (--document->pages_left > 0)
        move_to_next_page(document->tiff);
    return packet->is_decoded;
}

static bool open_document(ImageStream *stream, Packet *packet, int pages, Error *error) {
    Document *document = stream->state = memory_zeroed(1, sizeof *document, error);
    if (!document)
        return false;
    *document = (Document){packet->bytes, {&document->file}, .pages_left = pages};
    packet->bytes = (Buffer){0};
    stream->ended = false;
    document->tiff = tiff_memory_open(&document->memory, "r");
    return document->tiff ? read_page(document, packet, error) : fail_reading(&document->memory, error);
}

static bool read_file(ImageStream *stream, Packet *packet, Error *error) {
    if (stream->state)
        return read_page(stream->state, packet, error);
    if (!reader_take_rest(stream, packet, error))
        return false;
    TiffMemory memory = {&packet->bytes};
    TIFF *tiff = tiff_memory_open(&memory, "r");
    if (!tiff)
        return FAIL(error, "damaged or truncated TIFF: %s", memory.complaint);
    bool ok = describe_page(tiff, &packet->bytes, packet, error);
    int further = 0;
    while (ok && move_to_next_page(tiff))
        further++;
    TIFFClose(tiff);
    if (further > 0 && stream->options.all_pages)
        return open_document(stream, packet, 1 + further, error);
    packet->info.further.pictures = further;
    return ok;
}

static bool decode_file(Packet *packet, Error *error) {
    TiffMemory memory = {&packet->bytes};
    TIFF *tiff = tiff_memory_open(&memory, "r");
    if (!tiff)
        return fail_reading(&memory, error);
    bool ok = decode_page(tiff, &memory, packet, error);
    TIFFClose(tiff);
    return ok;
}

static bool more_pages(ImageStream *stream) {
    const Document *document = stream->state;
    return document->pages_left > 0;
}

static void close_document(void *state) {
    Document *document = state;
    if (document->tiff)
        TIFFClose(document->tiff);
    buffer_free(&document->file);
    free(document);
}

PROCESS_WIDE const ImageReader reader_tiff = {
    .read = read_file, .decode = decode_file, .more = more_pages, .close = close_document};
