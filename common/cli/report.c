#include "cli/report.h"

#include "base/clock.h"
#include "base/log.h"
#include "cli/advice.h"

#include <limits.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>
#include <wctype.h>

#define QUIET_SECONDS 0.5
#define REDRAW_SECONDS 0.1
#define CLEAR_LINE "\r\033[K"

static const char *report_program = "bendkit";
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static double started, next_draw;
static bool progress_shown;

// Control characters, C1 among them, and bytes that are not UTF-8 would steer the terminal.
static void make_printable(char *text) {
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    locale_t before = uselocale(utf8);
    char *to = text;
    for (const char *at = text; *at;) {
        wchar_t character;
        size_t length = mbrtowc(&character, at, strnlen(at, MB_LEN_MAX), &(mbstate_t){0});
        bool is_valid = length <= MB_LEN_MAX;
        if (is_valid && !iswcntrl((wint_t)character)) {
            memmove(to, at, length);
            to += length;
        } else {
            *to++ = '?';
        }
        at += is_valid ? length : 1;
    }
    *to = 0;
    uselocale(before);
    if (utf8)
        freelocale(utf8);
}

static void show_note(const char *note) {
    char text[sizeof(Error)];
    snprintf(text, sizeof text, "%s", note);
    make_printable(text);
    pthread_mutex_lock(&lock);
    fprintf(stderr, "%s%s: %s\n", progress_shown ? CLEAR_LINE : "", report_program, text);
    progress_shown = false;
    pthread_mutex_unlock(&lock);
}

static void draw_progress(double done, double total, const char *unit, double elapsed) {
    if (total > 0) {
        long left = lround(elapsed * fmax(total - done, 0) / done);
        fprintf(stderr, CLEAR_LINE "%s: %.0f of %.0f %s, %.1f a second, %ld:%02ld left", report_program, done, total,
                unit, done / elapsed, left / 60, left % 60);
    } else {
        fprintf(stderr, CLEAR_LINE "%s: %.0f %s, %.1f a second", report_program, done, unit, done / elapsed);
    }
    progress_shown = true;
}

static void show_progress(double done, double total, const char *unit) {
    double now = clock_seconds();
    pthread_mutex_lock(&lock);
    if (done == 0) {
        started = now;
        next_draw = now + QUIET_SECONDS;
    } else if (now >= next_draw) {
        next_draw = now + REDRAW_SECONDS;
        if (isatty(STDERR_FILENO))
            draw_progress(done, total, unit, now - started);
    }
    pthread_mutex_unlock(&lock);
}

static void end_progress(void) {
    pthread_mutex_lock(&lock);
    if (progress_shown)
        fputs(CLEAR_LINE, stderr);
    progress_shown = false;
    pthread_mutex_unlock(&lock);
}

void report_begin(const char *program) {
    report_program = program;
    log_handler = (LogHandler){.note = show_note, .progress = show_progress, .progress_end = end_progress};
    show_progress(0, 0, NULL);
}

void report_error(Error *error) {
    if (error->kind == ERROR_SILENT)
        return;
    advice_add(error);
    show_note(error->text);
}

int report_exit(bool ok, Error *error) {
    end_progress();
    if (ok)
        return 0;
    report_error(error);
    return error->kind == ERROR_USAGE ? 2 : 1;
}
