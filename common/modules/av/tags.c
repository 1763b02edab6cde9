#include "modules/av/tags.h"

#define APPLE "com.apple.quicktime."

// The value of the first of the keys that is there, or "".
static const char *first_tag(const AVDictionary *tags, const char *const *keys) {
    for (; *keys; keys++) {
        const AVDictionaryEntry *entry = av_dict_get(tags, *keys, NULL, 0);
        if (entry)
            return entry->value;
    }
    return "";
}

#define TAG(...) first_tag(tags, (const char *const[]){__VA_ARGS__, NULL})

Provenance tags_read(const AVDictionary *tags) {
    Provenance provenance = {0};
    // Apple's is the local time; the container's own is Greenwich's.
    if (!date_parse(TAG(APPLE "creationdate"), &provenance.date))
        date_parse(TAG("creation_time", "date"), &provenance.date);
    snprintf(provenance.make, sizeof provenance.make, "%s", TAG(APPLE "make", "com.android.manufacturer", "make"));
    snprintf(provenance.model, sizeof provenance.model, "%s", TAG(APPLE "model", "com.android.model", "model"));
    const char *place = TAG(APPLE "location.ISO6709", "location");
    char *middle, *end;
    double latitude = strtod(place, &middle);
    double longitude = strtod(middle, &end);
    if (end > middle && fabs(latitude) <= 90 && fabs(longitude) <= 180)
        provenance.location = (Location){true, latitude, longitude};
    return provenance;
}

static void set_tag(AVDictionary **tags, const char *key, const char *apple_key, const char *value) {
    if (!*value)
        return;
    av_dict_set(tags, key, value, 0);
    av_dict_set(tags, apple_key, value, 0);
}

void tags_write(const Provenance *provenance, AVDictionary **tags) {
    char text[DATE_TEXT_SIZE];
    if (provenance->date.is_known) {
        date_format(provenance->date, text);
        av_dict_set(tags, APPLE "creationdate", text, 0);
        struct tm greenwich = date_fields((Date){.clock = date_moment(provenance->date)}, 0);
        strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S.000000Z", &greenwich);
        av_dict_set(tags, "creation_time", text, 0);
    }
    set_tag(tags, "make", APPLE "make", provenance->make);
    set_tag(tags, "model", APPLE "model", provenance->model);
    if (provenance->location.is_known) {
        snprintf(text, sizeof text, "%+08.4f%+09.4f/", provenance->location.latitude, provenance->location.longitude);
        set_tag(tags, "location", APPLE "location.ISO6709", text);
    }
}
