#include "fx/lpcsay/song/singing.h"

#include "base/maths.h"
#include "fx/lpcsay/chip/frames.h"

#include <limits.h>

#define VOWEL_POWER 0.3       // against the loudest frame of its syllable
enum { CONSONANT_SHARE = 3 }; // the next syllable's consonants take at most one in this many of a note's frames

// Frames: its consonants, its vowel, and its closing consonants.
typedef struct {
    int start, vowel, coda, end;
    int next; // the next syllable's start, after any pause
} Syllable;

static void find_loud_part(const Chip *chip, const LpcFrame *frames, Syllable *syllable) {
    double peak = 0;
    int loudest = syllable->start;
    for (int n = syllable->start; n < syllable->end; n++) {
        double power = frames_vowel_power(chip, &frames[n]);
        if (power > peak) {
            peak = power;
            loudest = n;
        }
    }
    syllable->vowel = loudest;
    syllable->coda = loudest + 1;
    while (syllable->coda < syllable->end && frames_vowel_power(chip, &frames[syllable->coda]) > peak * VOWEL_POWER)
        syllable->coda++;
    while (syllable->vowel > syllable->start &&
           frames_vowel_power(chip, &frames[syllable->vowel - 1]) > peak * VOWEL_POWER)
        syllable->vowel--;
}

// What is held is the loud part of the dictionary's vowel, or of the whole syllable if no vowel is marked.
static Syllable find_syllable(const Chip *chip, const LpcFrame *frames, int count, int start) {
    int next = frames_next_mark(frames, count, start, MARK_SYLLABLE);
    int end = next;
    while (end - start > 2 && !frame_sounds(&frames[end - 1]) && !frame_sounds(&frames[end - 2]))
        end--;
    Syllable syllable = {.start = frames_next_mark(frames, end, start - 1, MARK_VOWEL)};
    syllable.end = syllable.start;
    while (syllable.end < end && frames[syllable.end].marks & MARK_VOWEL)
        syllable.end++;
    if (syllable.start == end)
        syllable.start = start;
    find_loud_part(chip, frames, &syllable);
    return (Syllable){start, syllable.vowel, syllable.coda, end, next};
}

// The factor, in whole octaves, that brings a tune's top note within the chip's range, and its lowest if it can.
static double octave_shift(const Chip *chip, const Melody *melody, double factor) {
    double low = INFINITY, high = 0, quarter_tone = exp2(1 / 24.0);
    for (int i = 0; i < melody->count; i++)
        if (melody->notes[i].hertz > 0) {
            low = fmin(low, melody->notes[i].hertz);
            high = fmax(high, melody->notes[i].hertz);
        }
    while (low * factor * quarter_tone < (double)CHIP_RATE / chip->period[(1 << chip->pitch_bits) - 1])
        factor *= 2;
    while (high * factor > quarter_tone * CHIP_RATE / chip->period[1])
        factor /= 2;
    return factor;
}

// The vowel and what follows it, in `length` frames.
static bool sing_rhyme(const LpcFrame *frames, Syllable syllable, int length, double hertz, Speech *out, Error *error) {
    int coda = min_int(syllable.end - syllable.coda, length / 2);
    return frames_stretch(frames + syllable.vowel, syllable.coda - syllable.vowel, length - coda, hertz, out, error) &&
           frames_stretch(frames + syllable.coda, syllable.end - syllable.coda, coda, hertz, out, error);
}

// A syllable's first consonants come before its beat, in the time of the note or rest before.
bool singing_append(const Song *song, const LpcFrame *frames, int count, Speech *out, Error *error) {
    const Melody *melody = song->melody;
    double factor = octave_shift(out->chip, melody, song->pitch_factor);
    int first = frames_next_mark(frames, count, -1, MARK_SYLLABLE);
    if (first == count)
        return frames_stretch(frames, count, count, melody->notes[0].hertz * factor, out, error);
    Syllable syllable = find_syllable(out->chip, frames, count, first);
    syllable.start = 0;
    int lead = syllable.vowel;
    double beats = 0;
    long sung = 0; // frames since the first beat
    for (int index = 0;; index++) {
        const Note *note = &melody->notes[index % melody->count];
        double hertz = note->hertz * factor;
        beats += note->beats;
        int length = max_int((int)fmin(round(beats * song->frames_a_beat) - (double)sung, INT_MAX), 1);
        sung += length;
        bool is_last = hertz > 0 && syllable.next == count;
        Syllable next = hertz > 0 && !is_last ? find_syllable(out->chip, frames, count, syllable.next) : syllable;
        bool next_is_sung = !is_last && melody->notes[(index + 1) % melody->count].hertz > 0;
        int next_lead = next_is_sung ? min_int(next.vowel - next.start, length / CONSONANT_SHARE) : 0;
        bool ok;
        if (hertz > 0)
            ok = frames_stretch(frames + syllable.start, syllable.vowel - syllable.start, lead, hertz, out, error) &&
                 sing_rhyme(frames, syllable, length - next_lead, hertz, out, error);
        else
            ok = frames_stretch(&(LpcFrame){0}, 1, length - next_lead, 0, out, error);
        if (!ok || is_last)
            return ok;
        syllable = next;
        lead = next_lead;
    }
}

double singing_beats(const Melody *melody, double syllables) {
    double beats = 0;
    for (int index = 0; syllables >= 1; index = (index + 1) % melody->count) {
        beats += melody->notes[index].beats;
        syllables -= melody->notes[index].hertz > 0;
    }
    return beats;
}
