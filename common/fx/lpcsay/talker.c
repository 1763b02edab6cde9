#include "fx/lpcsay/talker.h"

#include "audio/resampler.h"
#include "base/maths.h"
#include "base/text.h"
#include "fx/lpcsay/encoder.h"
#include "fx/lpcsay/script.h"

#include <flite/flite.h>
#include <pthread.h>

// flite installs no header for its voices.
cst_voice *register_cmu_us_rms(const char *folder);

enum { VOICE_RATE = 16000, BLOCK_SAMPLES = 4096 };
#define DURATION_STRETCH 1.1f // a little slower than flite talks, as the chip moves only every 25 ms

typedef struct {
    int frame, marks;
} Mark;

typedef struct {
    Resampler resampler;
    Buffer marks;
    double seconds;
} Recording;

static bool add_mark(Recording *recording, double seconds, int marks, Error *error) {
    Mark mark = {(int)lround((recording->seconds + seconds) * FRAMES_A_SECOND), marks};
    return buffer_append(&recording->marks, &mark, sizeof mark, error);
}

// A diphthong counts as two phonemes. A sung syllable starts with its vowel.
static bool add_marks(Recording *recording, cst_utterance *utterance, Error *error) {
    static const char *const plosives[] = {"p", "t", "k", NULL}, *const diphthongs[] = {"ay", "aw", "oy",
                                                                                        "ey", "ow", NULL};
    double start = 0;
    bool ok = true;
    for (cst_item *item = relation_head(utt_relation(utterance, "Segment")); ok && item; item = item_next(item)) {
        const char *name = item_feat_string(item, "name");
        double end = item_feat_float(item, "end");
        int marks = MARK_PHONEME | (script_is_vowel(name) ? MARK_SYLLABLE : 0) |
                    (text_find_name(plosives, name) >= 0 ? MARK_PLOSIVE : 0);
        ok = add_mark(recording, start, marks, error) &&
             (text_find_name(diphthongs, name) < 0 || add_mark(recording, lerp(start, end, 0.6), MARK_PHONEME, error));
        start = end;
    }
    return ok;
}

static bool add_wave(Recording *recording, const cst_wave *wave, Error *error) {
    bool ok = true;
    for (int done = 0; ok && done < wave->num_samples; done += BLOCK_SAMPLES) {
        float block[BLOCK_SAMPLES];
        int count = min_int(wave->num_samples - done, BLOCK_SAMPLES);
        for (int i = 0; i < count; i++)
            block[i] = (float)wave->samples[done + i] / 32768;
        ok = resampler_feed(&recording->resampler, block, (size_t)count, error);
    }
    recording->seconds += (double)wave->num_samples / VOICE_RATE;
    return ok && (recording->seconds <= SPEECH_MAX_SECONDS ||
                  FAIL(error, "the speech is longer than the limit of %d hours", SPEECH_MAX_SECONDS / 3600));
}

// flite_synth_phones makes one syllable of everything, and exits on a syllable break. As a word of the lexicon, the
// phones get syllables, stress and intonation. Cuts up `phones`.
static cst_utterance *say_phones(char *phones, cst_voice *voice) {
    static const char word[] = "phonemes";
    cst_lexicon *lexicon = val_lexicon(feat_val(voice->features, "lexicon"));
    cst_val *entry = cons_val(string_val("nil"), cons_val(string_val(word), NULL));
    for (const char *phone; (phone = text_next_word(&phones, " "));)
        entry = cons_val(string_val(phone), entry);
    lexicon->lex_addenda = cons_val(val_reverse(entry), NULL);
    cst_utterance *utterance = flite_synth_text(word, voice);
    delete_val(lexicon->lex_addenda);
    lexicon->lex_addenda = NULL;
    return utterance;
}

// flite shares its voice between utterances, and draws its noise from rand().
static bool add_utterance(Recording *recording, char *line, bool is_phonemes, Error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static cst_voice *voice;
    pthread_mutex_lock(&lock);
    if (!voice) {
        flite_init();
        voice = register_cmu_us_rms(NULL);
        flite_feat_set_float(voice->features, "duration_stretch", DURATION_STRETCH);
    }
    srand(1);
    cst_utterance *utterance = is_phonemes ? say_phones(line, voice) : flite_synth_text(line, voice);
    bool ok = utterance ? add_marks(recording, utterance, error) && add_wave(recording, utt_wave(utterance), error)
                        : FAIL(error, "flite cannot say '%.40s'", line);
    if (utterance)
        delete_utterance(utterance);
    pthread_mutex_unlock(&lock);
    return ok;
}

// Also drops the pauses that flite puts at both ends, but for one frame in which the last sound dies away.
static void mark_and_trim(const Buffer *marks, Speech *speech) {
    LpcFrame *frames = speech_frames(speech);
    int from = 0, to = speech_count(speech) - 1;
    for (const Mark *mark = (const Mark *)marks->data; mark < (const Mark *)(marks->data + marks->size); mark++)
        if (mark->frame < to)
            frames[mark->frame].marks |= (uint8_t)mark->marks;
    while (from + 1 < to && !frame_sounds(&frames[from]))
        frames[from + 1].marks |= frames[from].marks, from++;
    while (to - from > 2 && !frame_sounds(&frames[to - 2]))
        to--;
    frames[to] = (LpcFrame){.energy = ENERGY_STOP};
    speech->frames.size = (size_t)(to + 1 - from) * sizeof *frames;
    memmove(frames, frames + from, speech->frames.size);
}

bool talker_say(const char *script, bool is_phonemes, double bit_rate, Speech *speech, Error *error) {
    Sound sound = {.rate = CHIP_RATE, .channels = 1};
    Recording recording = {0};
    Buffer lines = {0};
    bool ok = resampler_open(&recording.resampler, VOICE_RATE, &sound, error) &&
              buffer_append(&lines, script, strlen(script), error);
    for (char *cursor = (char *)lines.data, *line; ok && (line = text_next_word(&cursor, "\n"));)
        ok = add_utterance(&recording, line, is_phonemes, error);
    ok = ok && resampler_feed(&recording.resampler, NULL, 0, error) && encoder_analyse(&sound, bit_rate, speech, error);
    if (ok && recording.marks.size)
        mark_and_trim(&recording.marks, speech);
    resampler_close(&recording.resampler);
    buffer_free(&recording.marks);
    buffer_free(&lines);
    sound_free(&sound);
    return ok;
}
