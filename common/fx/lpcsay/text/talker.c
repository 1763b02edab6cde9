#include "fx/lpcsay/text/talker.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/lpcsay/encode/encoder.h"
#include "fx/lpcsay/text/script.h"

#include <ctype.h>
#include <flite/flite.h>
#include <pthread.h>

#include <flite/cst_cg.h>

// flite installs no header for these.
cst_voice *register_cmu_us_rms(const char *folder);
cst_val *us_tokentowords(cst_item *token);

#define SENTENCE_STRETCH 1.1f // a little slower than flite talks, as the chip moves only every 25 ms
#define WORD_STRETCH 1.0f     // flite drawls a word that stands alone, as it does the end of a sentence
#define DIPHTHONG_TURN 0.6    // the share of a diphthong that its first vowel takes
enum { MOST_JOINED_WORDS = 2, WORD_BIT_RATE = 1800, SAMPLE_BYTES = 2500 };

typedef struct {
    int frame, marks;
} Mark;

typedef struct {
    VoiceTrack track;
    Mark *marks;
    int mark_count, syllables;
    int last_syllable; // its frame
    double seconds;
} Reading;

// flite shares its voice between utterances.
static pthread_mutex_t voice_lock = PTHREAD_MUTEX_INITIALIZER;

// flite drops these words' apostrophes and then guesses, so that we're is "were". Each is a word and its phones.
// clang-format off
static const char *const contractions[] = {
    "i'm ay1 m", "we're w ih1 r", "you're y uh1 r", "they're dh eh1 r", "o'clock ax0 k l aa1 k", "don't d ow1 n t",
    "won't w ow1 n t", "isn't ih1 z ax0 n t", "aren't aa1 r n t", "wasn't w ah1 z ax0 n t", "weren't w er1 n t",
    "doesn't d ah1 z ax0 n t", "didn't d ih1 d ax0 n t", "hasn't hh ae1 z ax0 n t", "haven't hh ae1 v ax0 n t",
    "hadn't hh ae1 d ax0 n t", "couldn't k uh1 d ax0 n t", "wouldn't w uh1 d ax0 n t", "shouldn't sh uh1 d ax0 n t",
    "mustn't m ah1 s ax0 n t", "can't k ae1 n t", "ain't ey1 n t",
};
// clang-format on

static bool is_contraction(const char *word) {
    size_t length = strlen(word);
    for (int i = 0; i < COUNT_OF(contractions); i++)
        if (strncmp(contractions[i], word, length) == 0 && contractions[i][length] == ' ')
            return true;
    return false;
}

// Puts a word first among the lexicon's own additions. Cuts up `phones`.
static void add_to_lexicon(cst_lexicon *lexicon, const char *word, char *phones) {
    cst_val *entry = cons_val(string_val("nil"), cons_val(string_val(word), NULL));
    for (const char *phone; (phone = text_next_word(&phones, " "));)
        entry = cons_val(string_val(phone), entry);
    lexicon->lex_addenda = cons_val(val_reverse(entry), lexicon->lex_addenda);
}

// In a script, a capital that stands alone is a letter's name; flite calls that of A "_a". It would take Hi, Me and Or
// for states, so it gets other words in lower case, but for the titles and numerals that it knows by their capitals.
static cst_val *token_to_words(cst_item *token) {
    char *name = cst_strdup(item_feat_string(token, "name"));
    char *lower = cst_downcase(name);
    cst_val *words;
    if (isupper((unsigned char)name[0]) && (!name[1] || strcmp(name + 1, "'s") == 0)) {
        lower[1] = 0;
        words = name[1] ? cons_val(string_val("'s"), NULL) : NULL;
        words = cons_val(string_val(name[0] == 'A' ? "_a" : lower), words);
    } else if (text_lists("dr st mr mrs", name) || !name[strspn(name, "IVX")]) {
        words = us_tokentowords(token);
    } else if (is_contraction(lower)) {
        words = cons_val(string_val(lower), NULL);
    } else {
        item_set_string(token, "name", lower);
        words = us_tokentowords(token);
        item_set_string(token, "name", name);
    }
    cst_free(name);
    cst_free(lower);
    return words;
}

static int stop_vocoder(const cst_wave *wave, int start, int size, int last, cst_audio_streaming_info *info) {
    (void)wave;
    (void)start;
    (void)size;
    (void)last;
    (void)info;
    return CST_AUDIO_STREAM_STOP;
}

// The caller holds the lock. The voice leaves its track in the utterance, and its vocoder is stopped at once.
static cst_voice *the_voice(void) {
    static cst_voice *voice;
    if (voice)
        return voice;
    flite_init();
    voice = register_cmu_us_rms(NULL);
    cst_audio_streaming_info *streaming = new_audio_streaming_info();
    streaming->min_buffsize = 0;
    streaming->asc = stop_vocoder;
    feat_set(voice->features, "streaming_info", audio_streaming_info_val(streaming));
    feat_set(voice->features, "tokentowords_func", itemfunc_val(token_to_words));
    for (int i = 0; i < COUNT_OF(contractions); i++) {
        char *entry = cst_strdup(contractions[i]);
        char *phones = entry;
        const char *word = text_next_word(&phones, " ");
        add_to_lexicon(val_lexicon(feat_val(voice->features, "lexicon")), word, phones);
        cst_free(entry);
    }
    return voice;
}

// flite_synth_phones makes one syllable of everything, and exits on a syllable break. As a word of the lexicon, the
// phones get syllables, stress and intonation. Cuts up `phones`.
static cst_utterance *say_phones(char *phones, cst_voice *voice) {
    static const char word[] = "phonemes";
    cst_lexicon *lexicon = val_lexicon(feat_val(voice->features, "lexicon"));
    cst_val *additions = lexicon->lex_addenda;
    lexicon->lex_addenda = NULL;
    add_to_lexicon(lexicon, word, phones);
    cst_utterance *utterance = flite_synth_text(word, voice);
    delete_val(lexicon->lex_addenda);
    lexicon->lex_addenda = additions;
    return utterance;
}

static int frame_at(const Reading *reading, double seconds) {
    return (int)lround((reading->seconds + seconds) * FRAMES_A_SECOND);
}

static bool add_mark(Reading *reading, int frame, int marks, Error *error) {
    Mark *mark = ARRAY_PUSH(reading->marks, reading->mark_count, error);
    if (mark)
        *mark = (Mark){frame, marks};
    return mark;
}

static bool starts_syllable(const cst_item *segment) {
    const cst_item *in_syllable = item_as(segment, "SylStructure");
    if (!in_syllable || item_prev(in_syllable))
        return false;
    // A possessive 's is a word to flite, but has no vowel to sing.
    for (; in_syllable; in_syllable = item_next(in_syllable))
        if (script_is_vowel(item_feat_string(in_syllable, "name")))
            return true;
    return false;
}

// A diphthong counts as two phonemes.
static bool mark_segment(Reading *reading, const cst_item *segment, double start, double end, Error *error) {
    const char *name = item_feat_string(segment, "name");
    int first = frame_at(reading, start);
    if (!add_mark(reading, first, MARK_PHONEME | (text_lists("p t k", name) ? MARK_PLOSIVE : 0), error))
        return false;
    if (text_lists("ay aw oy ey ow", name) &&
        !add_mark(reading, frame_at(reading, lerp(start, end, DIPHTHONG_TURN)), MARK_PHONEME, error))
        return false;
    for (int n = first; script_is_vowel(name) && n < frame_at(reading, end); n++)
        if (!add_mark(reading, n, MARK_VOWEL, error))
            return false;
    if (!starts_syllable(segment))
        return true;
    reading->last_syllable = reading->syllables++ ? max_int(first, reading->last_syllable + 1) : first;
    return add_mark(reading, reading->last_syllable, MARK_SYLLABLE, error);
}

static double next_moment_seconds(const Reading *reading) {
    return (reading->track.count + 0.5) / (2 * FRAMES_A_SECOND) - reading->seconds;
}

// `track` has a row for every `step` seconds: the pitch, then the cepstrum.
static bool add_moments(Reading *reading, const cst_track *track, double step, double end, const char *phone,
                        Error *error) {
    // flite gives nearly everything a pitch, and mixes noise in later.
    bool is_voiceless = text_lists("p t k f th s sh ch hh", phone);
    while (next_moment_seconds(reading) < end) {
        double place = clamp(next_moment_seconds(reading) / step, 0, track->num_frames - 1);
        const float *early = track->frames[(int)place];
        const float *late = track->frames[(int)ceil(place)];
        VoiceMoment *moment = ARRAY_PUSH(reading->track.moments, reading->track.count, error);
        if (!moment)
            return false;
        moment->hertz = is_voiceless ? 0 : track->frames[lround(place)][0];
        moment->is_pause = strcmp(phone, "pau") == 0;
        for (int m = 0; m < min_int(CEPSTRUM_SIZE, track->num_channels - 1); m++)
            moment->cepstrum[m] = (float)lerp(early[1 + m], late[1 + m], place - floor(place));
    }
    return true;
}

static bool add_utterance(Reading *reading, cst_utterance *utterance, Error *error) {
    cst_cg_db *model = val_cg_db(utt_feat_val(utterance, "cg_db"));
    const cst_item *segment = relation_head(utt_relation(utterance, "Segment"));
    if (!segment)
        return true;
    cst_track *track = mlpg(val_track(utt_feat_val(utterance, "param_track")), model);
    double start = 0;
    bool ok = true;
    for (; ok && segment; segment = item_next(segment)) {
        double end = item_feat_float(segment, "end");
        const char *phone = item_feat_string(segment, "name");
        // The first frame starts with the first sound.
        if (strcmp(phone, "pau") == 0 && reading->track.count == 0)
            reading->seconds = -end;
        ok = mark_segment(reading, segment, start, end, error) &&
             add_moments(reading, track, model->frame_advance, end, phone, error);
        start = end;
    }
    reading->seconds += start;
    delete_track(track);
    return ok;
}

static bool is_vocabulary_word(const TalkerRequest *request) {
    if (!request->is_joined)
        return false;
    int words = 0;
    for (const char *at = request->script; *at; at++)
        words += *at == '\n' || (*at == ' ' && !request->is_phonemes);
    return words <= MOST_JOINED_WORDS;
}

// Cuts up `line`.
static bool read_line(Reading *reading, char *line, bool is_phonemes, float stretch, Error *error) {
    pthread_mutex_lock(&voice_lock);
    cst_voice *voice = the_voice();
    flite_feat_set_float(voice->features, "duration_stretch", stretch);
    cst_utterance *utterance = is_phonemes ? say_phones(line, voice) : flite_synth_text(line, voice);
    bool ok = utterance ? add_utterance(reading, utterance, error) : FAIL(error, "flite cannot say '%.40s'", line);
    if (utterance)
        delete_utterance(utterance);
    pthread_mutex_unlock(&voice_lock);
    return ok;
}

// Reads lines from all over the script, about `share` of it. Sets *bytes to how much that was.
static bool read_script(Reading *reading, const TalkerRequest *request, double share, size_t *bytes, Error *error) {
    float stretch = is_vocabulary_word(request) ? WORD_STRETCH : SENTENCE_STRETCH;
    Buffer lines = {0};
    bool ok = buffer_append(&lines, request->script, strlen(request->script), error);
    *bytes = 0;
    for (char *cursor = (char *)lines.data, *line; ok && (line = text_next_word(&cursor, "\n"));) {
        if ((double)*bytes > share * (double)(line - (char *)lines.data))
            continue;
        *bytes += strlen(line) + 1;
        ok = read_line(reading, line, request->is_phonemes, stretch, error);
        if (ok)
            ok = speech_check_length(reading->seconds, error);
    }
    buffer_free(&lines);
    return ok;
}

static void free_reading(Reading *reading) {
    free(reading->track.moments);
    free(reading->marks);
}

// Also drops the silence at both ends, but for `tail` frames in which the last sound dies away.
static void mark_and_trim(const Reading *reading, int tail, Speech *speech) {
    LpcFrame *frames = speech->frames;
    int from = 0;
    int to = speech->count - 1;
    for (int i = 0; i < reading->mark_count; i++)
        frames[clamp_int(reading->marks[i].frame, 0, to - 1)].marks |= (uint8_t)reading->marks[i].marks;
    for (; from + 1 < to && !frame_sounds(&frames[from]); from++)
        frames[from + 1].marks |= frames[from].marks;
    while (to - from > 1 + tail && !frame_sounds(&frames[to - 1 - tail]))
        to--;
    frames[to] = (LpcFrame){.energy = ENERGY_STOP};
    speech->count = to + 1 - from;
    memmove(frames, frames + from, (size_t)speech->count * sizeof *frames);
}

bool talker_say(const TalkerRequest *request, Speech *speech, Error *error) {
    double usual_rate = is_vocabulary_word(request) ? (double)WORD_BIT_RATE : INFINITY;
    double bit_rate = isnan(request->bit_rate) ? usual_rate : request->bit_rate;
    Reading reading = {0};
    size_t bytes;
    bool ok = read_script(&reading, request, 1, &bytes, error);
    while (reading.track.count > 0 && reading.track.moments[reading.track.count - 1].is_pause)
        reading.track.count--;
    if (ok)
        ok = encoder_fit_track(&reading.track, bit_rate, request->is_joined, speech, error);
    // Talkie plays the stop frame as a silent one.
    if (ok)
        mark_and_trim(&reading, !speech->chip->is_talkie, speech);
    free_reading(&reading);
    return ok;
}

bool talker_estimate(const TalkerRequest *request, TalkerLength *length, Error *error) {
    double size = (double)strlen(request->script);
    Reading reading = {0};
    size_t bytes;
    bool ok = read_script(&reading, request, SAMPLE_BYTES / size, &bytes, error);
    double scale = size / fmax((double)bytes, 1);
    *length = (TalkerLength){reading.seconds * scale, reading.syllables * scale};
    free_reading(&reading);
    return ok;
}

static bool list_line(const char *line, size_t start, Buffer *words, Error *error) {
    cst_utterance *utterance = new_utterance();
    utt_set_input_text(utterance, line);
    utt_init(utterance, the_voice());
    default_textanalysis(default_tokenization(utterance));
    bool ok = true;
    for (cst_item *word = relation_head(utt_relation(utterance, "Word")); ok && word; word = item_next(word)) {
        const char *name = item_feat_string(word, "name");
        const char *gap = words->size == start || *name == '\'' ? "" : " ";
        ok = buffer_printf(words, error, "%s%s", gap, name + (*name == '_'));
    }
    delete_utterance(utterance);
    return ok;
}

bool talker_list_words(const char *script, Buffer *words, Error *error) {
    size_t start = words->size;
    Buffer lines = {0};
    bool ok = buffer_append(&lines, script, strlen(script), error);
    pthread_mutex_lock(&voice_lock);
    for (char *cursor = (char *)lines.data, *line; ok && (line = text_next_word(&cursor, "\n"));)
        ok = list_line(line, start, words, error);
    pthread_mutex_unlock(&voice_lock);
    buffer_free(&lines);
    return ok;
}
