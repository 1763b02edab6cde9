#include "codec/metadata_exif.h"

#include "base/text.h"

#include <libexif/exif-data.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RATIONAL_BYTES = 8, PARTS_OF_A_SECOND = 10000 };
static const ExifByteOrder WRITTEN_ORDER = EXIF_BYTE_ORDER_MOTOROLA;

static ExifData *open_block(Bytes exif) {
    static const char mark[EXIF_MARK_BYTES] = "Exif";
    if (exif.size < sizeof mark)
        return NULL;
    Buffer block = {0};
    Error ignored;
    ExifData *data = NULL;
    size_t skipped = memcmp(exif.data, mark, sizeof mark) == 0 ? sizeof mark : 0;
    if (buffer_append(&block, mark, sizeof mark, &ignored) &&
        buffer_append(&block, exif.data + skipped, exif.size - skipped, &ignored))
        data = exif_data_new_from_data(block.data, (unsigned)block.size);
    buffer_free(&block);
    return data;
}

int exif_read_orientation(Bytes exif) {
    ExifData *data = open_block(exif);
    if (!data)
        return 1;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    int orientation = entry && entry->size >= 2 ? exif_get_short(entry->data, exif_data_get_byte_order(data)) : 1;
    exif_data_unref(data);
    return orientation >= 1 && orientation <= 8 ? orientation : 1;
}

static void read_text(ExifData *data, ExifIfd directory, int tag, char text[PROVENANCE_NAME_SIZE]) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[directory], (ExifTag)tag);
    char padded[PROVENANCE_NAME_SIZE] = "";
    if (entry && entry->data)
        snprintf(padded, sizeof padded, "%.*s", (int)entry->size, (const char *)entry->data);
    snprintf(text, PROVENANCE_NAME_SIZE, "%s", text_trim(padded));
}

static bool read_date(ExifData *data, ExifIfd directory, ExifTag tag, ExifTag zone_tag, Date *date) {
    char clock[PROVENANCE_NAME_SIZE], zone[PROVENANCE_NAME_SIZE], both[2 * PROVENANCE_NAME_SIZE];
    read_text(data, directory, (int)tag, clock);
    read_text(data, EXIF_IFD_EXIF, (int)zone_tag, zone);
    snprintf(both, sizeof both, "%s%s", clock, zone);
    return date_parse(both, date) || date_parse(clock, date);
}

// The tag before `tag` names the hemisphere. NAN if it is not there.
static double read_degrees(ExifData *data, int tag) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_GPS], (ExifTag)tag);
    if (!entry || entry->size < 3 * RATIONAL_BYTES)
        return NAN;
    double degrees = 0;
    for (size_t i = 0; i < 3; i++) {
        ExifRational part = exif_get_rational(entry->data + i * RATIONAL_BYTES, exif_data_get_byte_order(data));
        degrees += (double)part.numerator / part.denominator / pow(60, (double)i);
    }
    char hemisphere[PROVENANCE_NAME_SIZE];
    read_text(data, EXIF_IFD_GPS, tag - 1, hemisphere);
    return *hemisphere == 'S' || *hemisphere == 'W' ? -degrees : degrees;
}

Provenance exif_read_provenance(Bytes exif) {
    Provenance provenance = {0};
    ExifData *data = open_block(exif);
    if (!data)
        return provenance;
    if (!read_date(data, EXIF_IFD_EXIF, EXIF_TAG_DATE_TIME_ORIGINAL, EXIF_TAG_OFFSET_TIME_ORIGINAL, &provenance.date))
        read_date(data, EXIF_IFD_0, EXIF_TAG_DATE_TIME, EXIF_TAG_OFFSET_TIME, &provenance.date);
    read_text(data, EXIF_IFD_0, EXIF_TAG_MAKE, provenance.make);
    read_text(data, EXIF_IFD_0, EXIF_TAG_MODEL, provenance.model);
    double latitude = read_degrees(data, EXIF_TAG_GPS_LATITUDE);
    double longitude = read_degrees(data, EXIF_TAG_GPS_LONGITUDE);
    if (fabs(latitude) <= 90 && fabs(longitude) <= 180)
        provenance.location = (Location){true, latitude, longitude};
    exif_data_unref(data);
    return provenance;
}

static bool add_entry(ExifContent *directory, int tag, ExifFormat format, const void *bytes, size_t size) {
    ExifEntry *entry = exif_entry_new();
    if (!entry)
        return false;
    entry->data = malloc(size);
    bool ok = entry->data;
    if (ok) {
        memcpy(entry->data, bytes, size);
        entry->size = (unsigned)size;
        entry->tag = (ExifTag)tag;
        entry->format = format;
        entry->components = size / exif_format_get_size(format);
        exif_content_add_entry(directory, entry);
    }
    exif_entry_unref(entry);
    return ok;
}

static bool add_text(ExifContent *directory, int tag, const char *text) {
    return !*text || add_entry(directory, tag, EXIF_FORMAT_ASCII, text, strlen(text) + 1);
}

static bool add_date(ExifData *data, Date date) {
    char clock[DATE_TEXT_SIZE], iso[DATE_TEXT_SIZE];
    struct tm fields = date_fields(date, 0);
    size_t length = strftime(clock, sizeof clock, "%Y:%m:%d %H:%M:%S", &fields);
    date_format(date, iso);
    return add_text(data->ifd[EXIF_IFD_0], EXIF_TAG_DATE_TIME, clock) &&
           add_text(data->ifd[EXIF_IFD_EXIF], EXIF_TAG_DATE_TIME_ORIGINAL, clock) &&
           add_text(data->ifd[EXIF_IFD_EXIF], EXIF_TAG_OFFSET_TIME_ORIGINAL, iso + length);
}

static bool add_degrees(ExifContent *directory, int tag, double degrees, const char *hemisphere) {
    int64_t parts = llround(fabs(degrees) * 3600 * PARTS_OF_A_SECOND);
    int64_t minutes = parts / PARTS_OF_A_SECOND / 60;
    ExifRational values[3] = {{(ExifLong)(minutes / 60), 1},
                              {(ExifLong)(minutes % 60), 1},
                              {(ExifLong)(parts - minutes * 60 * PARTS_OF_A_SECOND), PARTS_OF_A_SECOND}};
    uint8_t bytes[3 * RATIONAL_BYTES];
    for (size_t i = 0; i < 3; i++)
        exif_set_rational(bytes + i * RATIONAL_BYTES, WRITTEN_ORDER, values[i]);
    return add_text(directory, tag - 1, hemisphere) &&
           add_entry(directory, tag, EXIF_FORMAT_RATIONAL, bytes, sizeof bytes);
}

static bool add_location(ExifContent *gps, Location location) {
    return add_entry(gps, EXIF_TAG_GPS_VERSION_ID, EXIF_FORMAT_BYTE, (uint8_t[]){2, 2, 0, 0}, 4) &&
           add_degrees(gps, EXIF_TAG_GPS_LATITUDE, location.latitude, location.latitude < 0 ? "S" : "N") &&
           add_degrees(gps, EXIF_TAG_GPS_LONGITUDE, location.longitude, location.longitude < 0 ? "W" : "E");
}

static bool fill_data(ExifData *data, const Provenance *provenance) {
    exif_data_set_byte_order(data, WRITTEN_ORDER);
    if (provenance->date.is_known && !add_date(data, provenance->date))
        return false;
    if (provenance->location.is_known && !add_location(data->ifd[EXIF_IFD_GPS], provenance->location))
        return false;
    return add_text(data->ifd[EXIF_IFD_0], EXIF_TAG_MAKE, provenance->make) &&
           add_text(data->ifd[EXIF_IFD_0], EXIF_TAG_MODEL, provenance->model);
}

bool exif_write_provenance(const Provenance *provenance, Buffer *block, Error *error) {
    if (!provenance_says_anything(provenance))
        return true;
    ExifData *data = exif_data_new();
    unsigned char *bytes = NULL;
    unsigned size = 0;
    if (data && fill_data(data, provenance))
        exif_data_save_data(data, &bytes, &size);
    exif_data_unref(data);
    bool ok = bytes ? buffer_append(block, bytes, size, error) : FAIL(error, "out of memory");
    free(bytes);
    return ok;
}
