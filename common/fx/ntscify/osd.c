#include "fx/ntscify/osd.h"

#include "base/maths.h"
#include "fx/ntscify/osd_font.h"

#include <stdio.h>
#include <string.h>

// Lengths are in dots of the font.
enum { SHORTER_SIDE = 160, ADVANCE = 8, LINE_PITCH = 11, SIDE_MARGIN = 14, TOP_MARGIN = 12, BOTTOM_MARGIN = 14 };
static const double OUTLINE = 0.6;

enum { TEXT_SIZE = 48 };
static const Color INK = {240, 240, 232, 255}, RECORDING_INK = {235, 40, 30, 255}, OUTLINE_INK = {24, 24, 28, 255};

// Frame times are rounded, so one that should begin a second may fall just short of it.
static const double TIME_SLACK_SECONDS = 1e-4;

typedef struct {
    Frame *frame;
    double dot_width, dot_height; // pixels
} OsdCanvas;

static bool shows(const Television *television, OsdItem item) {
    return television->osd.bits >> item & 1;
}

bool osd_is_used(const Television *television) {
    return television->osd.bits & ~(1u << OSD_NONE);
}

static void fill_dot(const OsdCanvas *canvas, double x, double y, double spread, Color ink) {
    int left = max_int((int)lround((x - spread) * canvas->dot_width), 0);
    int right = min_int((int)lround((x + 1 + spread) * canvas->dot_width), canvas->frame->width);
    int top = max_int((int)lround((y - spread) * canvas->dot_height), 0);
    int bottom = min_int((int)lround((y + 1 + spread) * canvas->dot_height), canvas->frame->height);
    for (int row = top; row < bottom; row++)
        for (int column = left; column < right; column++)
            frame_set(canvas->frame, column, row, ink);
}

static void fill_glyph(const OsdCanvas *canvas, char character, double x, double y, double spread, Color ink) {
    for (int row = 0; row < OSD_GLYPH_HEIGHT; row++)
        for (int column = 0; column < OSD_GLYPH_WIDTH; column++)
            if (osd_font_has_dot(character, column, row))
                fill_dot(canvas, x + column, y + row, spread, ink);
}

static void draw_text(const OsdCanvas *canvas, const char *text, double left, double top) {
    for (int i = 0; text[i]; i++) {
        fill_glyph(canvas, text[i], left + i * ADVANCE, top, OUTLINE, OUTLINE_INK);
        fill_glyph(canvas, text[i], left + i * ADVANCE, top, 0, text[i] == '*' ? RECORDING_INK : INK);
    }
}

static void draw_at_right(const OsdCanvas *canvas, const char *text, double top) {
    double width = (double)strlen(text) * ADVANCE - (ADVANCE - OSD_GLYPH_WIDTH);
    draw_text(canvas, text, canvas->frame->width / canvas->dot_width - SIDE_MARGIN - width, top);
}

// PAL's countries put the day first and count 24 hours.
static void format_date(char text[TEXT_SIZE], const struct tm *now, Standard standard) {
    static const char *const months[] = {"JAN", "FEB", "MAR", "APR", "MAY", "JUN",
                                         "JUL", "AUG", "SEP", "OCT", "NOV", "DEC"};
    if (standard == STANDARD_PAL)
        snprintf(text, TEXT_SIZE, "%d.%2d.%d", now->tm_mday, now->tm_mon + 1, now->tm_year + 1900);
    else
        snprintf(text, TEXT_SIZE, "%s.%2d %d", months[now->tm_mon], now->tm_mday, now->tm_year + 1900);
}

static void format_clock(char text[TEXT_SIZE], const struct tm *now, Standard standard) {
    if (standard == STANDARD_PAL)
        snprintf(text, TEXT_SIZE, "%d:%02d:%02d", now->tm_hour, now->tm_min, now->tm_sec);
    else
        snprintf(text, TEXT_SIZE, "%d:%02d:%02d %s", (now->tm_hour + 11) % 12 + 1, now->tm_min, now->tm_sec,
                 now->tm_hour < 12 ? "AM" : "PM");
}

void osd_draw(Frame *frame, const Television *television, double aspect, const SignalContext *context) {
    OsdCanvas canvas = {frame, frame->width / (SHORTER_SIDE * fmax(aspect, 1)),
                        frame->height / (SHORTER_SIDE * fmax(1 / aspect, 1))};
    double seconds = context->seconds + TIME_SLACK_SECONDS;
    char text[TEXT_SIZE];
    if (shows(television, OSD_PLAY))
        draw_text(&canvas, "PLAY >", SIDE_MARGIN, TOP_MARGIN);
    if (shows(television, OSD_REC))
        draw_text(&canvas, fmod(seconds, 1) < 0.5 ? "* REC" : "  REC", SIDE_MARGIN, TOP_MARGIN);
    if (shows(television, OSD_COUNTER)) {
        long whole = (long)seconds;
        snprintf(text, sizeof text, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
        draw_at_right(&canvas, text, TOP_MARGIN);
    }
    struct tm now = date_fields(context->date, seconds);
    double top = frame->height / canvas.dot_height - BOTTOM_MARGIN - OSD_GLYPH_HEIGHT;
    if (shows(television, OSD_DATE)) {
        format_date(text, &now, television->standard);
        draw_at_right(&canvas, text, top);
        top -= LINE_PITCH;
    }
    if (shows(television, OSD_CLOCK)) {
        format_clock(text, &now, television->standard);
        draw_at_right(&canvas, text, top);
    }
}
