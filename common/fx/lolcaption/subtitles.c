#include "fx/lolcaption/subtitles.h"

#include "base/random.h"
#include "base/text.h"
#include "fx/lolcaption/wording.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

// Reads [H:]M:S[,mmm], with a comma or a point.
static bool take_time(const char **text, long *milliseconds) {
    const char *at = *text + strspn(*text, " \t");
    long seconds = 0;
    int parts = 0;
    do {
        size_t digits = strspn(at += parts > 0, "0123456789");
        if (digits < 1 || digits > 4)
            return false;
        seconds = seconds * 60 + strtol(at, NULL, 10);
        at += digits;
    } while (++parts < 3 && *at == ':');
    *milliseconds = seconds * 1000;
    if (*at == ',' || *at == '.')
        for (int unit = 100; isdigit((unsigned char)*++at); unit /= 10)
            *milliseconds += (*at - '0') * unit;
    *text = at + strspn(at, " \t");
    return parts > 1;
}

static bool parse_times(const char *line, Subtitle *cue) {
    return take_time(&line, &cue->start) && strncmp(line, "-->", 3) == 0 &&
           take_time(&(const char *){line + 3}, &cue->end);
}

// The length of a SubRip styling tag, or of a SubStation one such as {\an8}; 0 for anything else.
static size_t tag_length(const char *at) {
    const char *name = at + 1 + (at[1] == '/');
    bool angled = *at == '<' && *name &&
                  ((strchr("biuBIU", *name) && name[1] == '>') || g_ascii_strncasecmp(name, "font", 4) == 0);
    const char *end = angled ? strchr(at, '>') : strncmp(at, "{\\", 2) == 0 ? strchr(at, '}') : NULL;
    return end ? (size_t)(end + 1 - at) : 0;
}

static Subtitle *last_cue(const Subtitles *subtitles) {
    return (Subtitle *)(subtitles->cues.data + subtitles->cues.size) - 1;
}

static bool add_text(Subtitles *subtitles, char *line, Error *error) {
    if (subtitles->cues.size == 0)
        return FAIL(error, "expected a number, then '00:00:01,000 --> 00:00:02,000'");
    char *to = line;
    for (const char *at = line; *at;) {
        size_t tag = tag_length(at);
        if (!tag)
            *to++ = *at;
        at += tag ? tag : 1;
    }
    size_t start = last_cue(subtitles)->text;
    return (subtitles->texts.size == start || buffer_append(&subtitles->texts, "\n", 1, error)) &&
           buffer_append(&subtitles->texts, line, (size_t)(to - line), error) &&
           wording_check((char *)subtitles->texts.data + start, &(WordingRules){0}, error);
}

static bool add_cue(Subtitles *subtitles, const char *line, Error *error) {
    Subtitle cue = {.text = subtitles->texts.size + 1};
    if (!parse_times(line, &cue))
        return FAIL(error, "expected '00:00:01,000 --> 00:00:02,000'");
    if (cue.end < cue.start)
        return FAIL(error, "the subtitle ends before it starts");
    return buffer_append(&subtitles->texts, "", 1, error) && buffer_append(&subtitles->cues, &cue, sizeof cue, error);
}

// A broken arrow is a mistake to report, not words to show.
static bool looks_like_times(const char *line) {
    return line && isdigit((unsigned char)*line) && strstr(line, "->") && strchr(line, ':');
}

static char *next_trimmed(char **text) {
    char *line = text_next_line(text);
    return line ? text_trim(line) : NULL;
}

// A line of digits just before the times is the cue's number.
bool subtitles_parse(Subtitles *subtitles, char *text, Error *error) {
    int number = 1;
    for (char *line = next_trimmed(&text), *next; line; line = next, number++) {
        next = next_trimmed(&text);
        if (!*line || (line[strspn(line, "0123456789")] == 0 && looks_like_times(next)))
            continue;
        if (!(looks_like_times(line) ? add_cue(subtitles, line, error) : add_text(subtitles, line, error))) {
            error->kind = ERROR_FAILURE;
            return FAIL_IN(error, "line %d", number);
        }
    }
    return subtitles->cues.size > 0 || FAIL(error, "holds no subtitles");
}

bool subtitles_at(const Subtitles *subtitles, double seconds, Buffer *out, Error *error) {
    long now = lround(seconds * 1000);
    out->size = 0;
    bool ok = buffer_append(out, "", 0, error);
    for (const Subtitle *cue = (const Subtitle *)subtitles->cues.data; ok && cue <= last_cue(subtitles); cue++)
        if (cue->start <= now && now < cue->end)
            ok = buffer_printf(out, error, "%s%s", out->size ? "\n" : "",
                               (const char *)subtitles->texts.data + cue->text);
    return ok;
}

uint64_t subtitles_key(const Subtitles *subtitles, double seconds) {
    long now = lround(seconds * 1000);
    const Subtitle *cues = (const Subtitle *)subtitles->cues.data;
    uint64_t key = 0;
    for (size_t i = 0; i < subtitles->cues.size / sizeof *cues; i++)
        if (cues[i].start <= now && now < cues[i].end)
            key = random_key(key, i + 1);
    return key;
}

void subtitles_free(Subtitles *subtitles) {
    buffer_free(&subtitles->cues);
    buffer_free(&subtitles->texts);
}
