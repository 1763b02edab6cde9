#include "base/provenance.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *parse_first(const char *text, const char *const *formats, struct tm *fields) {
    for (; *formats; formats++) {
        struct tm trial = *fields;
        const char *rest = strptime(text, *formats, &trial);
        if (rest) {
            *fields = trial;
            return rest;
        }
    }
    return NULL;
}

bool date_parse(const char *text, Date *date) {
    static const char *const days[] = {"%Y-%m-%d", "%Y:%m:%d", NULL};
    static const char *const times[] = {"T%H:%M:%S", " %H:%M:%S", "T%H:%M", " %H:%M", "", NULL};
    *date = (Date){0};
    struct tm fields = {0};
    text = parse_first(text, days, &fields);
    if (!text)
        return false;
    text = parse_first(text, times, &fields);
    if (*text == '.')
        text += 1 + strspn(text + 1, "0123456789");
    struct tm zone = {0};
    const char *after_zone = strptime(text, "%z", &zone);
    bool is_universal = after_zone && after_zone[-1] == 'Z';
    if (after_zone)
        text = after_zone;
    int day = fields.tm_mday;
    time_t clock = timegm(&fields);
    if (text[strspn(text, " ")] || fields.tm_mday != day || fields.tm_year < 1000 - 1900)
        return false;
    *date = (Date){true, after_zone != NULL, clock, (int)(zone.tm_gmtoff / 60), is_universal};
    return true;
}

struct tm date_fields(Date date, double seconds) {
    time_t clock = (time_t)date.clock + (time_t)floor(seconds);
    struct tm fields = {0};
    gmtime_r(&clock, &fields);
    return fields;
}

Date date_localize(Date date) {
    time_t moment = (time_t)date.clock;
    struct tm local;
    if (!date.is_universal || !localtime_r(&moment, &local))
        return date;
    return (Date){true, true, date.clock + local.tm_gmtoff, (int)(local.tm_gmtoff / 60)};
}

void date_format(Date date, char text[DATE_TEXT_SIZE]) {
    struct tm fields = date_fields(date, 0);
    size_t length = strftime(text, DATE_TEXT_SIZE, "%Y-%m-%dT%H:%M:%S", &fields);
    if (date.has_zone)
        snprintf(text + length, DATE_TEXT_SIZE - length, "%c%02d:%02d", date.zone_minutes < 0 ? '-' : '+',
                 abs(date.zone_minutes) / 60, abs(date.zone_minutes) % 60);
}

time_t date_moment(Date date) {
    if (date.has_zone)
        return (time_t)(date.clock - (int64_t)date.zone_minutes * 60);
    struct tm fields = date_fields(date, 0);
    fields.tm_isdst = -1;
    return mktime(&fields);
}
