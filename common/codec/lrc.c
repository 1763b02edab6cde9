#include "codec/lrc.h"

#include "base/array.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Nothing says when the last line ends.
static const double LAST_LINE_SECONDS = 5;

// Reads a time between two marks, and returns what follows; NULL if there is none. Some editors write m:ss:xx.
static const char *take_time(const char *text, const char marks[2], double *seconds) {
    char time[16];
    size_t length = *text == marks[0] ? strspn(text + 1, "0123456789:.,") : 0;
    if (length == 0 || length >= sizeof time || text[1 + length] != marks[1])
        return NULL;
    memcpy(time, text + 1, length);
    time[length] = 0;
    char *colon = strchr(time, ':'), *fraction = colon ? strpbrk(colon + 1, ":.,") : NULL;
    if (fraction && !strchr(fraction + 1, '.'))
        *fraction = '.';
    return colon && text_to_seconds(time, seconds) ? text + length + 2 : NULL;
}

bool lrc_is_lyrics(const char *text) {
    if (text[strspn(text, " \t\r\n")] != '[' && strstr(text, "-->"))
        return false;
    for (const char *line = text; *line; line += strcspn(line, "\r\n")) {
        line += strspn(line, " \t\r\n");
        if (take_time(line, "[]", &(double){0}))
            return true;
    }
    return false;
}

// Fills the cue's text, and its words' times if it has any, moved by `shift`. A time after the last word is its end.
static bool read_words(Cue *cue, const char *words, double shift, Error *error) {
    char *to = cue->text = malloc(strlen(words) + 1);
    if (!to)
        return FAIL(error, "out of memory");
    double time = cue->start;
    bool has_times = false, is_fresh = false;
    for (const char *at = words; *at;) {
        const char *after = take_time(at, "<>", &time);
        bool is_after_space = to == cue->text || to[-1] == ' ';
        if (after) {
            time += shift;
            has_times = is_fresh = true;
            at = after;
        } else if (isspace((unsigned char)*at++)) {
            *to = ' ';
            to += !is_after_space;
        } else {
            double *word_time = is_after_space ? ARRAY_PUSH(cue->word_times, cue->word_count, error) : &(double){0};
            if (!word_time)
                return false;
            *word_time = time;
            *to++ = at[-1];
            is_fresh = false;
        }
    }
    to[to > cue->text && to[-1] == ' ' ? -1 : 0] = 0;
    cue->end = is_fresh && time > cue->start ? time : INFINITY;
    cue->word_count = has_times ? cue->word_count : 0;
    return true;
}

static bool read_line(const char *line, Subtitles *subtitles, Error *error) {
    double first, time;
    const char *words = take_time(line, "[]", &first);
    for (const char *next = words; next; next = take_time(words + strspn(words, " "), "[]", &time))
        words = next;
    while (words && line != words && (line = take_time(line + strspn(line, " "), "[]", &time))) {
        Cue *cue = ARRAY_PUSH(subtitles->cues, subtitles->count, error);
        if (!cue)
            return false;
        cue->start = time;
        if (!read_words(cue, words, time - first, error))
            return false;
    }
    return true;
}

// By insertion, so that lines of the same time keep their order.
static void sort_cues(Subtitles *subtitles) {
    for (int i = 1; i < subtitles->count; i++) {
        Cue cue = subtitles->cues[i];
        int place = i;
        for (; place > 0 && subtitles->cues[place - 1].start > cue.start; place--)
            subtitles->cues[place] = subtitles->cues[place - 1];
        subtitles->cues[place] = cue;
    }
}

// Each line lasts until the next time, which may be that of an empty one. A positive offset makes them earlier.
static void settle_times(Subtitles *subtitles, double offset) {
    int kept = 0;
    for (int i = 0, next = 0; i < subtitles->count; i++) {
        Cue cue = subtitles->cues[i];
        while (next < subtitles->count && (next <= i || subtitles->cues[next].start <= cue.start))
            next++;
        double last_word = cue.word_count > 0 ? cue.word_times[cue.word_count - 1] : cue.start;
        cue.end = fmin(cue.end, next < subtitles->count ? subtitles->cues[next].start : last_word + LAST_LINE_SECONDS);
        cue.start = fmax(cue.start - offset, 0);
        cue.end -= offset;
        for (int n = 0; n < cue.word_count; n++)
            cue.word_times[n] -= offset;
        if (*cue.text && cue.end > cue.start)
            subtitles->cues[kept++] = cue;
        else
            cue_free(&cue);
    }
    subtitles->count = kept;
}

bool lrc_parse(char *text, Subtitles *subtitles, Error *error) {
    static const char tag[] = "[offset:";
    double milliseconds = 0;
    for (char *line; (line = text_next_line(&text));) {
        line = text_trim(line);
        if (strncasecmp(line, tag, strlen(tag)) == 0) {
            line[strcspn(line, "]")] = 0;
            if (!text_to_number(line + strlen(tag), &milliseconds) && line[strlen(tag)])
                return FAIL(error, "its offset is '%.20s', and should be milliseconds", line + strlen(tag));
        } else if (!read_line(line, subtitles, error)) {
            return false;
        }
        if (subtitles->count > LRC_MAX_LINES)
            return FAIL(error, "it has more than %d timed lines", LRC_MAX_LINES);
    }
    sort_cues(subtitles);
    settle_times(subtitles, milliseconds / 1000);
    return subtitles->count > 0 || FAIL(error, "holds times and no words");
}
