#include "base/memory.h"
#include "base/text.h"
#include "cli/help.h"
#include "cli/report.h"
#include "codec/audio_read.h"
#include "fx/lpcsay/effects.h"
#include "fx/lpcsay/encoder.h"
#include "fx/lpcsay/hex.h"
#include "fx/lpcsay/phrases.h"
#include "fx/lpcsay/speech.h"
#include "fx/lpcsay/stream.h"
#include "fx/lpcsay/table.h"
#include "fx/lpcsay/talker.h"
#include "io/source.h"
#include "run/audio_tool.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef enum { FROM_TEXT, FROM_PHONEMES, FROM_AUDIO, FROM_HEX, FROM_BIN, FROM_FRAMES } From;
enum { TO_HEX, TO_C, TO_BIN, TO_FRAMES };
enum { MAX_WORDS_BYTES = 200000, MAX_STREAM_BYTES = 64 << 20, RECORDING_BIT_RATE = 1800, FULL_BIT_RATE = 2000 };

typedef struct {
    From from;
    int chip, bit_rate;
    const char *input, *sing, *name;
    bool spell, each_line, lenient;
    Effects effects;
} Params;

typedef struct {
    Phrases phrases;
    Melody melody;
} Shared;

#define AT(field) OPTION_AT(Params, field)
static const Option options[] = {
    {"from", AT(from), "KIND", "what the input is", .initial = "text",
     .choices = (const char *const[]){"text", "phonemes", "audio", "hex", "bin", "frames", NULL}},
    {"input", AT(input), "FILE", "read the text or phonemes from FILE", .letter = 'i', .unsaved = true},
    {"each-line", AT(each_line), NULL, "each line is a phrase: a file with -d, an array with -f c"},
    {"spell", AT(spell), NULL, "say the letters"},
    {"chip", AT(chip), "NAME", "the chip (default: a frames table's own, else the first)", .choices = chip_names},
    {"voice", AT(effects.voice), "NAME", "the voice", .initial = "natural",
     .choices = (const char *const[]){"natural", "robot", "phoneme", NULL}},
    {"pitch", AT(effects.pitch), "SEMITONES", "raise or lower the voice", .initial = "0", .min = -36, .max = 36},
    {"monotone", AT(effects.monotone), "HZ", "speak on one pitch", .min = 50, .max = 534},
    {"speed", AT(effects.speed), "FACTOR", "talk faster or slower, at the same pitch", .initial = "1", .min = 0.1,
     .max = 8},
    {"whisper", AT(effects.whisper), NULL, "use noise in place of the voice"},
    {"formant-shift", AT(effects.formant_shift), "SEMITONES", "a smaller (+) or larger (-) throat", .initial = "0",
     .min = -12, .max = 12},
    {"sing", AT(sing), "NOTES", "one note for each syllable, such as 'C4 E4 G4:2'"},
    {"tempo", AT(effects.tempo), "BPM", "beats a minute for --sing", .initial = "120", .min = 20, .max = 600},
    {"bit-rate", AT(bit_rate), "N", "most bits a second (default: 1800 for recordings)", .min = 500,
     .max = FULL_BIT_RATE},
    {"lenient", AT(lenient), NULL, "keep what decodes of a truncated recording"},
    {"name", AT(name), "NAME", "the C array's name (default: from the words or the file)"},
    {0},
};

static bool has_extension(const char *path, const char *const *extensions) {
    return text_find_name(extensions, text_extension(path)) >= 0;
}
static bool is_hex_file(const char *path) {
    return has_extension(path, (const char *const[]){"hex", "h", "c", "txt", NULL});
}
static bool is_bin_file(const char *path) {
    return has_extension(path, (const char *const[]){"bin", "lpc", NULL});
}
static bool is_table_file(const char *path) {
    return has_extension(path, (const char *const[]){"tsv", "csv", "frames", "txt", NULL});
}

static bool is_c_name(const char *name) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) || name[length] == '_')
        length++;
    return length > 0 && length < SCRIPT_NAME_SIZE && !name[length] && !isdigit((unsigned char)*name);
}

static bool check_options(const Arguments *arguments, const Params *params, Error *error) {
    if (params->from >= FROM_AUDIO && params->each_line)
        return FAIL_USAGE(error, "--each-line is for text and phonemes");
    if (params->from >= FROM_AUDIO && params->input)
        return FAIL_USAGE(error, "--input is for text and phonemes; name other files without it");
    if (params->from != FROM_TEXT && params->spell)
        return FAIL_USAGE(error, "--spell is for text");
    if (params->from > FROM_AUDIO && params->bit_rate != OPTION_UNSET)
        return FAIL_USAGE(error, "--bit-rate is for text, phonemes and audio");
    if (params->input && arguments->operand_count)
        return FAIL_USAGE(error, "give the words or --input, not both");
    if (params->name && !is_c_name(params->name))
        return FAIL_USAGE(error, "--name takes a C name of up to 63 letters, digits and '_', not '%.80s'",
                          params->name);
    return arguments_exclusive(arguments, "sing", "monotone", error) &&
           arguments_exclusive(arguments, "sing", "whisper", error);
}

// With --each-line, each operand is a line.
static bool load_words(const Arguments *arguments, const Params *params, Phrases *phrases, Error *error) {
    bool is_typed =
        arguments->operand_count > 1 || (arguments->operand_count && strcmp(arguments->operands[0], "-") != 0);
    const char *path = params->input ? params->input : "-";
    if (!is_typed && !params->input && !arguments->operand_count && isatty(STDIN_FILENO))
        return help_refuse_terminal(arguments, error);
    Buffer text = {0};
    bool ok = is_typed || source_load_text(path, MAX_WORDS_BYTES, &text, error);
    for (int i = 0; ok && is_typed && i < arguments->operand_count; i++)
        ok = buffer_printf(&text, error, "%s%c", arguments->operands[i], params->each_line ? '\n' : ' ');
    PhraseOptions how = {params->from == FROM_PHONEMES, params->spell, params->each_line};
    ok = ok && (phrases_add_text(phrases, (char *)text.data, how, error) ||
                FAIL_IN(error, "%s", is_typed ? "command line" : source_name(path)));
    buffer_free(&text);
    return ok;
}

static bool start(const Arguments *arguments, const void *values, AudioPlan *plan, Error *error) {
    static bool (*const accepts[])(const char *) = {
        [FROM_AUDIO] = audio_recognise, is_hex_file, is_bin_file, is_table_file};
    const Params *params = values;
    Shared *shared = plan->shared = memory_zeroed(1, sizeof *shared, error);
    bool ok = shared && check_options(arguments, params, error) &&
              (!params->sing || melody_parse(params->sing, &shared->melody, error));
    plan->reads_files = params->from >= FROM_AUDIO;
    plan->accepts = accepts[params->from];
    for (int i = 0; ok && plan->reads_files && (i == 0 || i < arguments->operand_count); i++)
        ok = phrases_add_file(&shared->phrases, arguments->operand_count ? arguments->operands[i] : "-", error);
    if (!ok || (!plan->reads_files && !load_words(arguments, params, &shared->phrases, error)) ||
        !phrases_finish(&shared->phrases, error))
        return false;
    plan->items = shared->phrases.names;
    plan->item_count = phrases_count(&shared->phrases);
    if (params->name && (plan->item_count > 1 || (plan->reads_files && arguments->common.out_dir)))
        return FAIL_USAGE(error, "--name is for one phrase; several are named after their words or files");
    return true;
}

static bool read_stream(const Params *params, const char *path, Speech *speech, Error *error) {
    Buffer in = {0};
    size_t used;
    bool ok = (params->from == FROM_BIN ? source_load : source_load_text)(path, MAX_STREAM_BYTES, &in, error);
    if (ok && !(in.size == 0               ? FAIL(error, "empty input")
                : params->from == FROM_BIN ? stream_read(in.data, in.size, &used, speech, error)
                : params->from == FROM_HEX ? hex_read((char *)in.data, speech, error)
                                           : table_read((char *)in.data, params->chip != OPTION_UNSET, speech, error)))
        ok = FAIL_IN(error, "%s", source_name(path));
    buffer_free(&in);
    return ok;
}

static bool read_speech(const Take *take, Speech *speech, Error *error) {
    const Params *params = take->params;
    const Shared *shared = take->plan->shared;
    double bit_rate = params->bit_rate != OPTION_UNSET ? params->bit_rate
                      : params->from == FROM_AUDIO     ? RECORDING_BIT_RATE
                                                       : INFINITY;
    if (params->from < FROM_AUDIO)
        return talker_say((const char *)phrases_at(&shared->phrases, take->index)->script.data,
                          params->from == FROM_PHONEMES, bit_rate, speech, error);
    if (params->from > FROM_AUDIO)
        return read_stream(params, take->name, speech, error);
    Sound sound = {.rate = CHIP_RATE, .channels = 1};
    bool ok = audio_read(take->name, (AudioRules){SPEECH_MAX_SECONDS, params->lenient}, &sound, error) &&
              encoder_analyse(&sound, bit_rate, speech, error);
    sound_free(&sound);
    return ok;
}

// A stream that no effect touches stays as it is, bit for bit.
static bool shape_speech(const Take *take, Speech *speech, Error *error) {
    const Params *params = take->params;
    Effects effects = params->effects;
    effects.melody = params->sing ? &((const Shared *)take->plan->shared)->melody : NULL;
    bool changes = effects_change_anything(&effects), is_stream = params->from > FROM_AUDIO;
    if (is_stream && !changes)
        return true;
    if (is_stream)
        speech_unpack(speech);
    return (!changes || effects_apply(&effects, speech, error) || FAIL_IN(error, "%s", source_name(take->name))) &&
           speech_pack(speech, error);
}

// Arrays are named as Talkie's own are: spHELLO.
static bool write_c(const Take *take, const Speech *speech, Error *error) {
    const Params *params = take->params;
    Phrases alone = {0};
    bool is_batched_file = take->plan->reads_files && take->arguments->common.out_dir;
    if (is_batched_file && !phrases_add_file(&alone, take->name, error))
        return false;
    char name[2 + SCRIPT_NAME_SIZE];
    snprintf(name, sizeof name, "sp%s", is_batched_file ? phrases_at(&alone, 0)->name : take->plan->items[take->index]);
    phrases_free(&alone);
    for (char *at = name + 2; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return (!take->first || hex_write_c_preamble(speech->chip, take->bytes, error)) &&
           hex_write_c(speech, params->name ? params->name : name, take->bytes, error);
}

static bool write_speech(const Take *take, const Speech *speech, Error *error) {
    int at = 0;
    switch (take->plan->own_format) {
    case TO_HEX:
        return hex_write(speech, take->bytes, error);
    case TO_C:
        return write_c(take, speech, error);
    case TO_BIN:
        return stream_write(speech, &at, take->bytes, error) &&
               ((take->last && at == speech_count(speech)) ||
                FAIL(error,
                     "%s: bin holds one utterance, and here are more; use hex, c or frames, or -d for separate phrases",
                     source_name(take->name)));
    case TO_FRAMES:
        return table_write_head(speech->chip, take->bytes, error) && table_write_rows(speech, take->bytes, error);
    default:
        return chip_speak(speech, take->sound, error);
    }
}

static void report_size(const char *name, const Speech *speech) {
    int bits = 0, count = speech_count(speech);
    for (int n = 0; n < count; n++)
        bits += stream_frame_bits(speech->chip, &speech_frames(speech)[n]);
    double seconds = (double)count / FRAMES_A_SECOND;
    report("%s: %d frames, %.2f s, %d bits, %.0f bit/s", source_name(name), count, seconds, bits, bits / seconds);
}

static bool render(const Take *take, Error *error) {
    const Params *params = take->params;
    Speech speech = {.chip = &chips[params->chip == OPTION_UNSET ? 0 : params->chip]};
    bool ok =
        read_speech(take, &speech, error) && shape_speech(take, &speech, error) && write_speech(take, &speech, error);
    if (ok && report_is_verbose)
        report_size(take->name, &speech);
    buffer_free(&speech.frames);
    return ok;
}

static void stop(void *shared) {
    phrases_free(&((Shared *)shared)->phrases);
    free(shared);
}

int main(int argc, char **argv) {
    static const OwnFormat formats[] = {
        {"hex", "hex"}, {"c", "h"}, {"bin", "bin", .is_binary = true}, {"frames", "tsv"}, {0}};
    static const AudioTool tool = {
        .command = {"lpcsay", "Turn text or a recording into the speech of a TMS5220 or TMS5100 chip.",
                    "lpcsay 'Warrior needs food, badly' > warn.wav", "[WORD... | FILE...]", options},
        .params_size = sizeof(Params),
        .formats = formats,
        .start = start,
        .render = render,
        .stop = stop,
    };
    return audio_tool_main(&tool, argc, argv);
}
