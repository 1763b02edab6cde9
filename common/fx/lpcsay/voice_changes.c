#include "fx/lpcsay/voice_changes.h"

#include "base/maths.h"
#include "fx/lpcsay/envelope.h"

#include <string.h>

#define ROBOT_HERTZ 80.0
#define PHONEME_HERTZ 110.0
#define WHISPER_POWER 0.3 // against the voice that it replaces
#define WHISPER_TILT 0.9  // a whisper lacks the voice's bass
#define SYLLABLE_DIP 0.25 // power: a fall to this and a rise again parts two syllables
#define VOWEL_POWER 0.3   // against the loudest frame of its syllable
enum { GRID = 128, VOWEL_HERTZ = 1500, GUESSED_PHONEME_FRAMES = 4, MIN_SYLLABLE_FRAMES = 4, BREATH_FRAMES = 4 };

bool voice_changes_any(const VoiceChanges *changes) {
    return changes->voice != VOICE_NATURAL || changes->pitch != 0 || changes->formant_shift != 0 ||
           !isnan(changes->monotone) || changes->speed != 1 || changes->whisper || changes->melody;
}

static bool same_kind(const LpcFrame *a, const LpcFrame *b) {
    return frame_sounds(a) && frame_sounds(b) ? !a->pitch == !b->pitch : a->energy == b->energy;
}

// Only the band of the first formant counts, so that a buzzing consonant is not taken for a vowel.
static double voiced_power(const Chip *chip, const LpcFrame *frame) {
    if (!frame_is_voiced(frame))
        return 0;
    const Excitation *source = envelope_excitation(chip, chip->period[frame->pitch]);
    AllPoleFilter filter = envelope_filter(chip, frame);
    double sum = 0;
    for (int h = 1; h * CHIP_RATE < VOWEL_HERTZ * source->period; h++)
        sum += source->power[h] * envelope_gain(&filter, source->cosine[h]);
    return sum / source->period * chip->energy[frame->energy] * chip->energy[frame->energy];
}

static void guess_marks(const Chip *chip, LpcFrame *frames, int count) {
    double peak = 0, dip = 0;
    for (int n = 0, phoneme = 0, syllable = -MIN_SYLLABLE_FRAMES; n < count; n++) {
        if (n == 0 || !same_kind(&frames[n - 1], &frames[n]) || n - phoneme >= GUESSED_PHONEME_FRAMES)
            frames[phoneme = n].marks |= MARK_PHONEME;
        double power = voiced_power(chip, &frames[n]);
        if (dip <= peak * SYLLABLE_DIP && power * SYLLABLE_DIP > dip && power > peak * SYLLABLE_DIP * SYLLABLE_DIP &&
            n - syllable >= MIN_SYLLABLE_FRAMES)
            frames[syllable = n].marks |= MARK_SYLLABLE, peak = 0;
        if (power > peak)
            peak = dip = power;
        dip = fmin(dip, power);
        peak *= power > 0 ? 1 : SYLLABLE_DIP * 2; // a pause forgets the last syllable's level
    }
}

static int next_mark(const LpcFrame *frames, int count, int n, int mark) {
    while (++n < count && !(frames[n].marks & mark))
        ;
    return n;
}

static void copy_sound(LpcFrame *to, LpcFrame from) {
    from.marks = to->marks;
    *to = from;
}

// Each phoneme is its middle frame, held. A plosive is its last, after the closure.
static void hold_phonemes(LpcFrame *frames, int count) {
    for (int from = 0, to; from < count; from = to) {
        to = next_mark(frames, count, from, MARK_PHONEME);
        bool plosive = frames[from].marks & MARK_PLOSIVE;
        LpcFrame held = frames[plosive ? to - 1 : (from + to - 1) / 2];
        for (int n = from; n < to; n++)
            copy_sound(&frames[n], plosive && n < to - 2 + (to - from == 2) ? (LpcFrame){0} : held);
    }
}

static void retune(const Chip *chip, LpcFrame *frame, double hertz) {
    uint8_t pitch = envelope_pitch(chip, CHIP_RATE / hertz);
    if (!frame_is_voiced(frame) || pitch == frame->pitch)
        return;
    double power = envelope_power(chip, frame);
    frame->pitch = pitch;
    envelope_set_power(chip, power, frame);
}

// The frame at a place between two: a blend if they are of one kind, else the nearer.
static LpcFrame frame_at(const LpcFrame *frames, int count, double place) {
    place = clamp(place, 0, count - 1);
    const LpcFrame *a = &frames[(int)place], *b = &frames[min_int((int)place + 1, count - 1)];
    double share = place - floor(place);
    LpcFrame frame = share < 0.5 ? *a : *b;
    if (!same_kind(a, b))
        return frame;
    frame.energy = (uint8_t)lround(lerp(a->energy, b->energy, share));
    frame.pitch = (uint8_t)lround(lerp(a->pitch, b->pitch, share));
    for (int i = 0; i < ORDER; i++)
        frame.k[i] = (uint8_t)lround(lerp(a->k[i], b->k[i], share));
    return frame;
}

// Appends `count` frames, stretched to `length`, and at `hertz` unless that is 0.
static bool stretch(const LpcFrame *frames, int count, int length, double hertz, Speech *out, Error *error) {
    for (int n = 0; count > 0 && n < length; n++) {
        LpcFrame frame = frame_at(frames, count, (n + 0.5) * count / length - 0.5);
        if (hertz > 0)
            retune(out->chip, &frame, hertz);
        if (!speech_append(out, frame, error))
            return false;
    }
    return true;
}

// The vowel takes up the note's length; the consonants keep theirs if there is room.
static bool sing_syllable(const LpcFrame *frames, int count, int length, double hertz, Speech *out, Error *error) {
    int from = 0, to;
    double peak = 0;
    for (int n = 0; n < count; n++) {
        double power = voiced_power(out->chip, &frames[n]);
        if (power > peak)
            peak = power, from = n;
    }
    for (to = from + 1; to < count && voiced_power(out->chip, &frames[to]) > peak * VOWEL_POWER;)
        to++;
    while (from > 0 && voiced_power(out->chip, &frames[from - 1]) > peak * VOWEL_POWER)
        from--;
    if (length <= count)
        return stretch(frames, count, length, hertz, out, error);
    return stretch(frames, from, from, hertz, out, error) &&
           stretch(frames + from, to - from, length - count + to - from, hertz, out, error) &&
           stretch(frames + to, count - to, count - to, hertz, out, error);
}

// The factor, in whole octaves, that brings a tune's top note within the chip's range, and its lowest if it can.
static double octave_shift(const Chip *chip, const Melody *melody, double factor) {
    double low = INFINITY, high = 0, quarter_tone = exp2(1 / 24.0);
    for (int i = 0; i < melody->count; i++)
        if (melody->notes[i].hertz > 0)
            low = fmin(low, melody->notes[i].hertz), high = fmax(high, melody->notes[i].hertz);
    while (low * factor * quarter_tone < (double)CHIP_RATE / chip->period[(1 << chip->pitch_bits) - 1])
        factor *= 2;
    while (high * factor > quarter_tone * CHIP_RATE / chip->period[1])
        factor /= 2;
    return factor;
}

static bool sing(const VoiceChanges *changes, const LpcFrame *frames, int count, Speech *out, Error *error) {
    const Melody *melody = changes->melody;
    double factor = octave_shift(out->chip, melody, exp2(changes->pitch / 12)), beats = 0;
    double frames_a_beat = 60.0 * FRAMES_A_SECOND / changes->tempo / changes->speed;
    int from = next_mark(frames, count, -1, MARK_SYLLABLE);
    bool ok = stretch(frames, from, from, melody->notes[0].hertz * factor, out, error);
    for (int index = 0; ok && from < count; index++) {
        const Note *note = &melody->notes[index % melody->count];
        int length = max_int((int)(lround((beats + note->beats) * frames_a_beat) - lround(beats * frames_a_beat)), 1);
        beats += note->beats;
        if (note->hertz == 0) {
            ok = stretch(&(LpcFrame){0}, 1, length, 0, out, error);
            continue;
        }
        int next = next_mark(frames, count, from, MARK_SYLLABLE), to = next;
        while (to - from > BREATH_FRAMES && !frame_sounds(&frames[to - 1]) && !frame_sounds(&frames[to - 2]))
            to--;
        ok = sing_syllable(frames + from, to - from, length, note->hertz * factor, out, error);
        from = next;
    }
    return ok;
}

// Moves the formants by `factor`, and turns voice to noise for a whisper.
static void reshape(const Chip *chip, LpcFrame *frame, double factor, bool whisper) {
    float gains[GRID], cosines[GRID];
    AllPoleFilter filter = envelope_filter(chip, frame);
    const Excitation *source = envelope_excitation(chip, chip->period[frame->pitch]);
    double power = envelope_power(chip, frame);
    for (int i = 0; i < GRID; i++) {
        double turns = i * 0.5 / GRID, gain = envelope_gain(&filter, cos(TAU * fmin(turns / factor, 0.5)));
        cosines[i] = (float)cos(TAU * turns);
        if (whisper)
            gain *= source->power[clamp_int((int)lround(turns * source->period), 1, source->count - 1)] *
                    (1 + WHISPER_TILT * WHISPER_TILT - 2 * WHISPER_TILT * cosines[i]);
        gains[i] = (float)gain;
    }
    if (whisper)
        frame->pitch = 0, power *= WHISPER_POWER;
    envelope_fit(chip, gains, cosines, GRID, frame);
    envelope_set_power(chip, power, frame);
}

static void change_frame(const VoiceChanges *changes, const Chip *chip, LpcFrame *frame) {
    double hertz = !isnan(changes->monotone)         ? changes->monotone
                   : changes->voice == VOICE_ROBOT   ? ROBOT_HERTZ
                   : changes->voice == VOICE_PHONEME ? PHONEME_HERTZ
                                                     : 0;
    bool whisper = changes->whisper && frame_is_voiced(frame);
    if (frame_sounds(frame) && (whisper || changes->formant_shift != 0))
        reshape(chip, frame, exp2(changes->formant_shift / 12), whisper);
    if (frame_is_voiced(frame) && !changes->melody)
        retune(chip, frame,
               (hertz > 0 ? hertz : (double)CHIP_RATE / chip->period[frame->pitch]) * exp2(changes->pitch / 12));
}

// The robot's mouth moves in steps, half as often as the chip allows.
static void stiffen(LpcFrame *frames, int count) {
    for (int n = 1; n < count; n++)
        if (frame_is_voiced(&frames[n - 1]) && frame_is_voiced(&frames[n]))
            copy_sound(&frames[n], frames[n - 1]), n++;
}

static bool change_utterance(const VoiceChanges *changes, LpcFrame *frames, int count, Speech *out, Error *error) {
    if (next_mark(frames, count, -1, MARK_PHONEME) == count)
        guess_marks(out->chip, frames, count);
    if (changes->voice == VOICE_PHONEME)
        hold_phonemes(frames, count);
    if (changes->voice == VOICE_ROBOT)
        stiffen(frames, count);
    int start = speech_count(out);
    if (changes->melody ? !sing(changes, frames, count, out, error)
                        : !stretch(frames, count, max_int((int)lround(count / changes->speed), 1), 0, out, error))
        return false;
    for (int n = start; n < speech_count(out); n++)
        change_frame(changes, out->chip, &speech_frames(out)[n]);
    return speech_append(out, (LpcFrame){.energy = ENERGY_STOP}, error);
}

bool voice_changes_apply(const VoiceChanges *changes, Speech *speech, Error *error) {
    Speech out = {.chip = speech->chip};
    LpcFrame *frames = speech_frames(speech);
    bool ok = true;
    for (int from = 0, n = 0; ok && n < speech_count(speech); n++)
        if (frames[n].energy == ENERGY_STOP) {
            ok = change_utterance(changes, frames + from, n - from, &out, error);
            from = n + 1;
        }
    buffer_free(&speech->frames);
    *speech = out;
    return ok;
}
