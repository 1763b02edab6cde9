#include "fx/lpcsay/song/melody.h"

#include "base/array.h"
#include "base/text.h"
#include "fx/lpcsay/text/reader.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define SEPARATORS " \t\r\n,|"
#define MIN_BEATS 0.05
enum { MAX_BEATS = 64, DEFAULT_OCTAVE = 4, WORD_SIZE = 32 };

// Semitones.
static int take_accidental(const char **at) {
    if (reader_skip(at, "#") || reader_skip(at, "♯"))
        return 1;
    return reader_skip(at, "b") || reader_skip(at, "♭") ? -1 : 0;
}

static bool read_note(const char *at, Note *note) {
    static const int semitones_from_a[] = {0, 2, -9, -7, -5, -4, -2};
    int letter = toupper((unsigned char)*at++);
    *note = (Note){.beats = 1};
    if (letter >= 'A' && letter <= 'G') {
        int semitones = semitones_from_a[letter - 'A'] + take_accidental(&at);
        int octave = isdigit((unsigned char)*at) ? *at++ - '0' : DEFAULT_OCTAVE;
        note->hertz = A4_HERTZ * exp2(octave - 4 + semitones / 12.0);
    } else if (letter != 'R') {
        return false;
    }
    return !*at ||
           (*at == ':' && text_to_number(at + 1, &note->beats) && note->beats >= MIN_BEATS && note->beats <= MAX_BEATS);
}

bool melody_add(Melody *melody, Note note, Error *error) {
    Note *added = ARRAY_PUSH(melody->notes, melody->count, error);
    if (added)
        *added = note;
    return added;
}

bool melody_is_file(const char *text) {
    bool is_path = strchr(text, '/') && !strchr(text, ':');
    return is_path || text_lists("mid midi kar rmi smf", text_extension(text));
}

bool melody_parse(const char *text, Melody *melody, Error *error) {
    bool sounds = false;
    for (size_t length; *(text += strspn(text, SEPARATORS)); text += length) {
        char word[WORD_SIZE];
        length = strcspn(text, SEPARATORS);
        snprintf(word, sizeof word, "%.*s", length < WORD_SIZE ? (int)length : WORD_SIZE - 1, text);
        Note note;
        if (length >= WORD_SIZE || !read_note(word, &note))
            return FAIL_USAGE(error,
                              "a melody takes a .mid file, or notes such as C4, F#3, Bb3:2 (two beats) and R (a rest); "
                              "note %d is '%s'",
                              melody->count + 1, word);
        if (!melody_add(melody, note, error))
            return false;
        sounds |= note.hertz > 0;
    }
    return sounds || FAIL_USAGE(error, "a melody takes at least one note, such as C4");
}
