// When, with what and where a picture or a clip was taken. A zeroed one says nothing.
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

enum { PROVENANCE_NAME_SIZE = 64, DATE_TEXT_SIZE = 64 };

typedef struct {
    bool is_known;
    bool has_zone;
    int64_t clock;     // what the camera's clock showed, in seconds since it showed 1970-01-01 00:00:00
    int zone_minutes;  // east of Greenwich
    bool is_universal; // the zone was written as Z, which says nothing of where the camera was
} Date;

typedef struct {
    bool is_known;
    double latitude, longitude; // degrees north and east
} Location;

typedef struct {
    Date date;
    char make[PROVENANCE_NAME_SIZE], model[PROVENANCE_NAME_SIZE];
    Location location;
} Provenance;

static inline bool provenance_says_anything(const Provenance *provenance) {
    return provenance->date.is_known || provenance->location.is_known || *provenance->make || *provenance->model;
}

// Reads 1994-07-23, perhaps followed by 18:05 or 18:05:30 and a zone, as ISO 8601 and EXIF write them.
// False, with an unknown date, if that is not a day of the calendar.
bool date_parse(const char *text, Date *date);

// What the camera's clock showed `seconds` later.
struct tm date_fields(Date date, double seconds);

// The same moment on the local clock if the date is universal; else the date as it is.
Date date_localize(Date date);

// ISO 8601, with the zone if it is known.
void date_format(Date date, char text[DATE_TEXT_SIZE]);

// The moment itself. A date with no zone is taken to be in the local one.
time_t date_moment(Date date);
