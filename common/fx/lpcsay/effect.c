#include "fx/lpcsay/effect.h"

#include "base/log.h"
#include "effect/words.h"
#include "fx/lpcsay/chip/stream.h"
#include "fx/lpcsay/formats/c_names.h"
#include "fx/lpcsay/song/melody_midi.h"
#include "fx/lpcsay/take_in.h"
#include "fx/lpcsay/take_out.h"
#include "fx/lpcsay/text/talker.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_WORDS_BYTES = 200000, FULL_BIT_RATE = 2000 };

#define AT(field) OPTION_AT(LpcsayParams, field)
static const Option options[] = {
    {"from", AT(from), "KIND", "what the input is", .initial = "text",
     OPTION_CHOICES("text", "phonemes", "audio", "hex", "bin", "frames")},
    {"input", AT(input), "FILE", "read the text or phonemes from FILE", .letter = 'i', .unsaved = true,
     .asset = ASSET_TEXT, .max_bytes = MAX_WORDS_BYTES},
    {"each-line", AT(each_line), NULL, "each line is a phrase: a file with -d, an array with -f c"},
    {"spell", AT(spell), NULL, "say the letters"},
    {"print-words", AT(print_words), NULL, "print the words that would be spoken, and stop", .unsaved = true},
    {"chip", AT(chip), "NAME", "the player (default: the input's own; talkie to encode for -f c; else the first)",
     .choices = chip_names},
    {"voice", AT(changes.voice), "NAME", "the voice", .initial = "natural",
     OPTION_CHOICES("natural", "robot", "phoneme")},
    {"pitch", AT(changes.pitch), "SEMITONES", "raise or lower the voice", .initial = "0", .min = -36, .max = 36,
     .unit = UNIT_SEMITONES},
    {"monotone", AT(changes.monotone), "HZ", "speak on one pitch", .min = 50, .max = 534, .unit = UNIT_HERTZ},
    {"speed", AT(changes.speed), "FACTOR", "talk faster or slower, at the same pitch", .initial = "1", .min = 0.1,
     .max = 8, .unit = UNIT_FACTOR},
    {"whisper", AT(changes.whisper), NULL, "use noise in place of the voice"},
    {"formant-shift", AT(changes.formant_shift), "SEMITONES", "a smaller (+) or larger (-) throat", .initial = "0",
     .min = -12, .max = 12, .unit = UNIT_SEMITONES},
    {"sing", AT(sing), "NOTES", "a note for each syllable: 'C4 E4 G4:2', or a .mid file",
     .excludes = "monotone whisper"},
    {"track", AT(track), "N", "the MIDI track to sing (default: the one most like a tune)", .min = 1, .max = 1000,
     .unit = UNIT_COUNT},
    {"tempo", AT(changes.tempo), "BPM", "beats a minute for --sing", .initial = "120", .min = 20, .max = 600,
     .unit = UNIT_BEATS_PER_MINUTE},
    {"bit-rate", AT(bit_rate), "N", "most bits a second (default: 1800 for recordings and vocabularies)", .min = 500,
     .max = FULL_BIT_RATE, .unit = UNIT_BITS_PER_SECOND},
    {"name", AT(name), "NAME", "the C array's name (default: from the words or the file)"},
    {0},
};

// In the order of SpeechFormat.
static const OwnFormat formats[] = {
    {"hex", "hex"}, {"c", "h"}, {"bin", "bin", .is_binary = true}, {"frames", "tsv"}, {0}};

static const char *const advice[] = {"to convert it, pipe its sound into lpcsay --from audio"};

static bool check(const void *values, const OptionStates *states, Error *error) {
    (void)states;
    const LpcsayParams *params = values;
    if (!lpcsay_reads_words(params) && params->each_line)
        return FAIL_USAGE(error, "--each-line is for text and phonemes");
    if (!lpcsay_reads_words(params) && params->input.name)
        return FAIL_USAGE(error, "--input is for text and phonemes; name other files without it");
    if (params->from != FROM_TEXT && params->spell)
        return FAIL_USAGE(error, "--spell is for text");
    if (lpcsay_reads_streams(params) && params->bit_rate != OPTION_UNSET)
        return FAIL_USAGE(error, "--bit-rate is for text, phonemes and audio");
    if (params->from != FROM_TEXT && params->print_words)
        return FAIL_USAGE(error, "--print-words is for text");
    if (params->name && !c_name_check(params->name, error)) {
        Error cause = *error;
        return FAIL_USAGE(error, "--name %.200s", cause.text);
    }
    return true;
}

static bool add_text(const LpcsayParams *params, const Asset *words, Phrases *phrases, Error *error) {
    PhraseOptions how = {params->from == FROM_PHONEMES, params->spell, params->each_line};
    if (!phrases_add_text(phrases, asset_text(words), how, error))
        return FAIL_IN(error, "%s", words->label);
    return true;
}

// A word that names a sound file is hardly meant to be read out.
static bool check_for_recordings(const EffectHost *host, Error *error) {
    for (int i = 0; i < host->operands.count; i++) {
        const char *word = host->operands.items[i];
        if (!strpbrk(word, "./"))
            continue;
        Asset file;
        bool is_text = host->read(host, (AssetRequest){ASSET_NOT_SOUND, word}, &file, error);
        asset_free(&file);
        if (!is_text)
            return false;
    }
    return true;
}

// With --each-line, each operand is a line.
static bool add_words(const SoundSetup *setup, Phrases *phrases, Error *error) {
    const LpcsayParams *params = setup->params;
    if (params->input.name && setup->host->operands.count > 0)
        return FAIL_USAGE(error, "give the words or --input, not both");
    if (params->input.name)
        return add_text(params, &params->input, phrases, error);
    if (!check_for_recordings(setup->host, error))
        return false;
    Asset words;
    bool ok = words_read(setup->host, params->each_line ? '\n' : ' ', MAX_WORDS_BYTES, &words, error) &&
              add_text(params, &words, phrases, error);
    asset_free(&words);
    return ok;
}

static bool add_files(TextList operands, Phrases *phrases, Error *error) {
    if (operands.count == 0)
        return phrases_add_file(phrases, "-", error);
    for (int i = 0; i < operands.count; i++)
        if (!phrases_add_file(phrases, operands.items[i], error))
            return false;
    return true;
}

// A MIDI file keeps its own tempo unless one is given.
static bool read_melody(const SoundSetup *setup, Error *error) {
    const LpcsayParams *params = setup->params;
    LpcsayShared *shared = setup->shared;
    bool is_file = params->sing && melody_is_file(params->sing);
    shared->changes = params->changes;
    shared->changes.melody = params->sing ? &shared->melody : NULL;
    if (!is_file && params->track != OPTION_UNSET)
        return FAIL_USAGE(error, "--track is for --sing with a MIDI file");
    if (!is_file && params->sing && !melody_parse(params->sing, &shared->melody, error))
        return FAIL_IN(error, "--sing");
    if (!is_file)
        return true;
    Asset input;
    bool ok = setup->host->read(setup->host, (AssetRequest){.kind = ASSET_SONG, .name = params->sing}, &input, error);
    if (ok && !melody_from_song(input.song, params->track == OPTION_UNSET ? 0 : params->track, &shared->melody, error))
        ok = FAIL_IN(error, "%s", input.label);
    if (ok && !OPTION_GIVEN(setup->host->options, LpcsayParams, changes.tempo))
        shared->changes.tempo = 60 / input.song->beat_seconds;
    asset_free(&input);
    return ok;
}

// A line for each phrase; with --each-line, after its array's name and a tab.
static bool print_words(const SoundSetup *setup, Error *error) {
    const LpcsayParams *params = setup->params;
    const Phrases *phrases = &((const LpcsayShared *)setup->shared)->phrases;
    Buffer text = {0};
    bool ok = true;
    for (int i = 0; ok && i < phrases->count; i++) {
        char name[ARRAY_NAME_SIZE];
        phrases_array_name(&phrases->items[i], name);
        if (params->each_line)
            ok = buffer_printf(&text, error, "%s\t", params->name ? params->name : name);
        ok = ok && talker_list_words((const char *)phrases->items[i].script.data, &text, error) &&
             buffer_append(&text, "\n", 1, error);
    }
    ok = ok && setup->host->print(setup->host, &text, error);
    buffer_free(&text);
    return ok;
}

static bool open_effect(SoundSetup *setup, Error *error) {
    static const char *const extensions[] = {
        [FROM_HEX] = "hex h c txt", [FROM_BIN] = "bin lpc", [FROM_FRAMES] = "tsv csv frames txt"};
    const LpcsayParams *params = setup->params;
    LpcsayShared *shared = setup->shared;
    SoundPlan *plan = &setup->plan;
    if (!read_melody(setup, error))
        return false;
    plan->reads_files = !lpcsay_reads_words(params);
    plan->extensions = extensions[params->from];
    bool added = plan->reads_files ? add_files(setup->host->operands, &shared->phrases, error)
                                   : add_words(setup, &shared->phrases, error);
    if (!added || !phrases_finish(&shared->phrases, error))
        return false;
    plan->items = (TextList){shared->phrases.count, shared->phrases.names};
    if (params->name && (plan->items.count > 1 || (plan->reads_files && setup->host->is_batch)))
        return FAIL_USAGE(error, "--name is for one phrase; several are named after their words or files");
    return !params->print_words || print_words(setup, error);
}

static void close_effect(void *data) {
    LpcsayShared *shared = data;
    phrases_free(&shared->phrases);
    free(shared->melody.notes);
}

static void note_size(const char *label, const Speech *speech) {
    int count = speech->count;
    int bits = 0;
    for (int n = 0; n < count; n++)
        bits += stream_frame_bits(speech->chip, &speech->frames[n]);
    double seconds = (double)count / FRAMES_A_SECOND;
    log_note("%s: %d frames, %.2f s, %d bits, %.0f bit/s", label, count, seconds, bits, bits / seconds);
}

// A C header is nearly always for Talkie, so that is what new speech in one is made for.
static const Chip *choose_chip(const SoundSetup *setup) {
    const LpcsayParams *params = setup->params;
    if (params->chip != OPTION_UNSET)
        return &chip_models[params->chip];
    return &chip_models[setup->own_format == TO_C && !lpcsay_reads_streams(params) ? CHIP_TALKIE : CHIP_TMS5220];
}

static bool render(const SoundJob *job, Error *error) {
    Speech speech = {.chip = choose_chip(job->setup)};
    bool ok = take_in_speech(job, &speech, error) && take_out_speech(job, &speech, error);
    if (ok && log_handler.is_verbose)
        note_size(job->label, &speech);
    free(speech.frames);
    return ok;
}

const SoundGenerator lpcsay_effect = {
    .command = {"lpcsay", "Turn text or a recording into the speech of a TMS5220, a TMS5100 or Arduino's Talkie.",
                "lpcsay 'Warrior needs food, badly' > warn.wav", "[WORD... | FILE...]", .options = options,
                .params_size = sizeof(LpcsayParams), .advice = advice, .check = check},
    .formats = formats,
    .shared_size = sizeof(LpcsayShared),
    .open = open_effect,
    .close = close_effect,
    .render = render,
};
