#include "fx/lpcsay/chip/voice_changes.h"

#include "base/maths.h"
#include "fx/lpcsay/chip/frames.h"
#include "fx/lpcsay/chip/talkie.h"
#include "fx/lpcsay/encode/envelope.h"
#include "fx/lpcsay/song/singing.h"

#include <stdlib.h>
#include <string.h>

#define ROBOT_HERTZ 80.0
#define PHONEME_HERTZ 110.0
#define WHISPER_POWER 0.3 // against the voice that it replaces
#define WHISPER_TILT 0.9  // a whisper lacks the voice's bass
#define SYLLABLE_DIP 0.25 // power: a fall to this and a rise again parts two syllables
enum { GRID = 128, GUESSED_PHONEME_FRAMES = 4, MIN_SYLLABLE_FRAMES = 4 };

bool voice_changes_any(const VoiceChanges *changes) {
    return changes->voice != VOICE_NATURAL || changes->pitch != 0 || changes->formant_shift != 0 ||
           !isnan(changes->monotone) || changes->speed != 1 || changes->whisper || changes->melody;
}

static void guess_marks(const Chip *chip, LpcFrame *frames, int count) {
    double peak = 0, dip = 0;
    for (int n = 0, phoneme = 0, syllable = -MIN_SYLLABLE_FRAMES; n < count; n++) {
        if (n == 0 || !frames_are_alike(&frames[n - 1], &frames[n]) || n - phoneme >= GUESSED_PHONEME_FRAMES) {
            frames[n].marks |= MARK_PHONEME;
            phoneme = n;
        }
        double power = frames_vowel_power(chip, &frames[n]);
        if (dip <= peak * SYLLABLE_DIP && power * SYLLABLE_DIP > dip && power > peak * SYLLABLE_DIP * SYLLABLE_DIP &&
            n - syllable >= MIN_SYLLABLE_FRAMES) {
            frames[n].marks |= MARK_SYLLABLE;
            syllable = n;
            peak = 0;
        }
        if (power > peak) {
            peak = power;
            dip = power;
        }
        dip = fmin(dip, power);
        peak *= power > 0 ? 1 : SYLLABLE_DIP * 2; // a pause forgets the last syllable's level
    }
}

static void copy_sound(LpcFrame *to, LpcFrame from) {
    from.marks = to->marks;
    *to = from;
}

// Each phoneme is its middle frame, held. A plosive is its last, after the closure.
static void hold_phonemes(LpcFrame *frames, int count) {
    for (int from = 0, to; from < count; from = to) {
        to = frames_next_mark(frames, count, from, MARK_PHONEME);
        bool plosive = frames[from].marks & MARK_PLOSIVE;
        LpcFrame held = frames[plosive ? to - 1 : (from + to - 1) / 2];
        for (int n = from; n < to; n++)
            copy_sound(&frames[n], plosive && n < to - 2 + (to - from == 2) ? (LpcFrame){0} : held);
    }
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
    if (whisper) {
        frame->pitch = 0;
        power *= WHISPER_POWER;
    }
    if (whisper && chip->is_talkie)
        talkie_inherit(NULL, frame);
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
        frames_retune(chip, frame,
                      (hertz > 0 ? hertz : (double)CHIP_RATE / chip->period[frame->pitch]) * exp2(changes->pitch / 12));
}

// The robot's mouth moves in steps, half as often as the chip allows.
static void stiffen(LpcFrame *frames, int count) {
    for (int n = 1; n < count; n++)
        if (frame_is_voiced(&frames[n - 1]) && frame_is_voiced(&frames[n])) {
            copy_sound(&frames[n], frames[n - 1]);
            n++;
        }
}

static double seconds_a_beat(const VoiceChanges *changes) {
    return 60 / changes->tempo / changes->speed;
}

double voice_changes_seconds(const VoiceChanges *changes, double seconds, double syllables) {
    if (changes->melody)
        return singing_beats(changes->melody, syllables) * seconds_a_beat(changes);
    return seconds / changes->speed;
}

static bool change_utterance(const VoiceChanges *changes, LpcFrame *frames, int count, Speech *out, Error *error) {
    if (frames_next_mark(frames, count, -1, MARK_PHONEME) == count)
        guess_marks(out->chip, frames, count);
    if (changes->voice == VOICE_PHONEME)
        hold_phonemes(frames, count);
    if (changes->voice == VOICE_ROBOT)
        stiffen(frames, count);
    int start = out->count;
    Song song = {changes->melody, exp2(changes->pitch / 12), seconds_a_beat(changes) * FRAMES_A_SECOND};
    int spoken_length = max_int((int)lround(count / changes->speed), 1);
    bool ok = changes->melody ? singing_append(&song, frames, count, out, error)
                              : frames_stretch(frames, count, spoken_length, 0, out, error);
    if (!ok)
        return false;
    for (int n = start; n < out->count; n++)
        change_frame(changes, out->chip, &out->frames[n]);
    return speech_append(out, (LpcFrame){.energy = ENERGY_STOP}, error);
}

bool voice_changes_apply(const VoiceChanges *changes, Speech *speech, Error *error) {
    Speech out = {.chip = speech->chip};
    LpcFrame *frames = speech->frames;
    bool ok = true;
    for (int from = 0, n = 0; ok && n < speech->count; n++)
        if (frames[n].energy == ENERGY_STOP) {
            ok = change_utterance(changes, frames + from, n - from, &out, error);
            from = n + 1;
        }
    free(speech->frames);
    *speech = out;
    return ok;
}
