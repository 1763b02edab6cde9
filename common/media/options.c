#include "media/options.h"

#include "base/log.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static const char *format_names[FORMAT_MAX_ROWS];

// Those of --codec come first, in its order.
static const char *const codec_names[] = {"h264", "vp9", "prores", "ffv1", "raw", "apng", NULL};
#define LONGEST_SECONDS 1e6

#define AT(field) OPTION_AT(MediaOptions, field)
static const Option media_options[] = {
    {"format", AT(format_name), "NAME", "output format", .choices = format_names, .letter = 'f'},
    {"frames", AT(frames), "N", "make N frames from a still; take the first N of a stream", .min = 1, .max = 1e8,
     .letter = 'n', .fixed = true, .unit = UNIT_FRAMES},
    {"fps", AT(fps), "RATE", "frames a second (default: the input's, else 25)", .min = 0.01, .max = 1000, .fixed = true,
     .unit = UNIT_FRAMES_PER_SECOND},
    {"start", AT(start), "TIME", "begin this far into the input and its sound", .max = LONGEST_SECONDS, .fixed = true,
     .unit = UNIT_SECONDS},
    {"duration", AT(duration), "TIME", "how long the output is", .min = 0.001, .max = LONGEST_SECONDS, .fixed = true,
     .unit = UNIT_SECONDS},
    {"frame-range", AT(range), "A:B", "write only frames A to B-1", .initial = "0:", .unit = UNIT_FRAMES},
    {"loop", AT(loop), "N", "how often an animation plays; 0 is for ever", .max = 65535, .fixed = true,
     .unit = UNIT_COUNT},
    {"audio", AT(audio), "FILE", "the sound, from a sound or video file or a tracker module; several are mixed",
     .repeats = true},
    {"audio-start", AT(audio_start), "TIME", "begin this far into --audio, and leave the picture",
     .max = LONGEST_SECONDS, .fixed = true, .unit = UNIT_SECONDS},
    {"bpm", AT(bpm), "TEMPO", "the song's beats a minute (default: as it sounds)", .min = 20, .max = 400, .fixed = true,
     .unit = UNIT_BEATS_PER_MINUTE},
    {"beat-offset", AT(beat_offset), "SECONDS", "move the beats later; with --bpm, the time of a bar's first beat",
     .min = -3600, .max = 3600, .fixed = true, .unit = UNIT_AMOUNT},
    {"mute", AT(mute), NULL, "write no sound"},
    {"codec", AT(codec), "NAME", "of a video", OPTION_CHOICES("h264", "vp9", "prores", "ffv1"), .excludes = "lossless"},
    {"compression", AT(compression), "KIND", "how hard PNG, TIFF and video try", .initial = "fast",
     OPTION_CHOICES("fast", "small")},
    {"lossless", AT(lossless), NULL, "write lossless WebP, or video in FFV1"},
    {"max-bytes", AT(max_bytes), "SIZE", "make a JPEG, WebP, GIF or video fit, such as 500k or 8M", .unit = UNIT_BYTES},
    {"bit-depth", AT(bit_depth), "BITS", "of a generator's PNG or TIFF; of a sound file, 16 or 24", .initial = "8",
     OPTION_CHOICES("8", "16", "24")},
    {"dpi", AT(dpi), "N", "the resolution that a PNG, JPEG or TIFF states", .min = 1, .max = 65535, .fixed = true,
     .unit = UNIT_PIXELS_PER_INCH},
    {"keep", AT(keep), "LIST", "metadata to carry over", OPTION_CHOICES("date", "camera", "location", "all")},
    {"y4m-chroma", AT(chroma), "LAYOUT", "Y4M output's chroma layout", OPTION_CHOICES("420", "422", "444", "mono")},
    {"y4m-bt709", AT(bt709), NULL, "Y4M colours are BT.709, not BT.601"},
    {"videos", AT(videos), NULL, "with -d, convert the videos in a folder too", .unsaved = true},
    {"vary", AT(vary), NULL, "mix each file's name into the seed"},
    {"compare", AT(compare), "OPTION[=VALUES]", "draw a sheet of an option's choices, of A..B or of A,B,C",
     .unsaved = true},
    {"live", AT(live), NULL, "run in real time, drop the frames that there is no time for, and reload saved files",
     .unsaved = true},
    {"osc", AT(osc), "[ADDRESS:]PORT", "with --live, listen here for ~osc:/ADDRESS", .unsaved = true},
    {"midi-in", AT(midi_in), "FILE", "with --live, read raw MIDI from this device or FIFO for ~cc:N and ~note",
     .unsaved = true},
    {"lenient", AT(lenient), NULL, "keep what decodes of truncated input"},
    {"max-pixels", AT(max_pixels), "N", "refuse larger pictures", .initial = "300e6", .min = 1,
     .max = (double)FRAME_MAX_SIDE * FRAME_MAX_SIDE, .fixed = true, .unit = UNIT_PIXELS},
    {0},
};

bool media_options_add(Settings *settings, MediaOptions *options, Error *error) {
    if (!format_names[0])
        format_writable_names(format_names);
    return settings_add(settings, media_options, GROUP_PROGRAM, options, error) &&
           stage_options_add(settings, &options->stage, error);
}

void media_options_list_formats(char list[FORMAT_LIST_SIZE]) {
    text_join(list, FORMAT_LIST_SIZE, format_names, ", ");
}

bool media_options_format(const MediaOptions *options, const Format **format, Error *error) {
    const char *name = options->format_name;
    *format = name ? format_by_extension(name) : NULL;
    if (!name || (*format && format_is_writable(*format) && !text_lists((*format)->read_extensions, name)))
        return true;
    char list[FORMAT_LIST_SIZE];
    media_options_list_formats(list);
    return FAIL_USAGE(error, "--format takes one of %s, not '%.80s'", list, name);
}

// k, M and G are powers of 1,000, so that a file also fits a limit that meant 1,024.
bool media_options_byte_limit(const MediaOptions *options, int64_t *limit, Error *error) {
    static const char *const units[] = {"", "k", "m", "g", "b", "kb", "mb", "gb", "b", "kib", "mib", "gib", NULL};
    *limit = 0;
    if (!options->max_bytes)
        return true;
    char *end;
    double number = strtod(options->max_bytes, &end);
    int unit = text_find_name(units, end + strspn(end, " "));
    double bytes = number * pow(unit >= 8 ? 1024 : 1000, unit % 4);
    if (unit < 0 || !(bytes >= 1 && bytes <= 1e15))
        return FAIL_USAGE(error, "--max-bytes takes a size such as 250000, 500k or 8M, not '%.80s'",
                          options->max_bytes);
    *limit = (int64_t)bytes;
    return true;
}

// NULL if the list is.
static const char *first_codec(const char *list) {
    for (int i = 0; list && codec_names[i]; i++)
        if (strncmp(list, codec_names[i], strlen(codec_names[i])) == 0)
            return codec_names[i];
    return NULL;
}

static bool choose_codecs(const MediaOptions *options, const Format *format, VideoCodecs *codecs, Error *error) {
    const char **codec = &codecs->usual;
    *codecs = (VideoCodecs){0};
    if (options->codec != OPTION_UNSET)
        *codec = codec_names[options->codec];
    else if (options->lossless && format->is_video)
        *codec = "ffv1";
    if (!format->codecs && options->videos)
        *codec = NULL;
    if (*codec && !text_lists(format->codecs, *codec))
        return FAIL_USAGE(error, "%s cannot hold %s video, which --%s asks for; write .mov or .mkv", format->title,
                          *codec, options->lossless ? "lossless" : "codec");
    bool is_free = !*codec && !options->max_bytes;
    if (!*codec)
        *codec = first_codec(format->codecs);
    if (*codec && text_lists(format->alpha_codecs, *codec))
        codecs->with_alpha = *codec;
    else if (is_free)
        codecs->with_alpha = first_codec(format->alpha_codecs);
    return true;
}

bool media_options_suit(const MediaOptions *options, const Format *format, VideoCodecs *codecs, Error *error) {
    if (options->bit_depth == DEPTH_24)
        return FAIL_USAGE(error, "--bit-depth 24 is for sound files, not %s", format->title);
    if (options->bit_depth == DEPTH_16 && !format->has_16_bits)
        return FAIL_USAGE(error, "--bit-depth 16 needs PNG or TIFF, not %s", format->title);
    if (options->max_bytes && format->shrinks == SHRINKS_NOT)
        return FAIL_USAGE(error, "--max-bytes needs JPEG, WebP, GIF or a video file, not %s; choose one with -o or -f",
                          format->title);
    return choose_codecs(options, format, codecs, error);
}

void media_options_note_unused(const MediaOptions *options, unsigned typed, const Format *format) {
    static atomic_uint noted[FORMAT_MAX_ROWS];
    unsigned unused = typed & ~format->uses;
    unused &= ~atomic_fetch_or(&noted[format - format_table], unused);
    for (int i = 0; format_option_names[i]; i++) {
        bool sets_time = 1u << i == USES_KEEP && media_options_keep(options, KEEP_DATE);
        if (unused & 1u << i)
            log_note("warning: %s has no use for --%s%s", format->title, format_option_names[i],
                     sets_time ? ", which sets only the file's time" : "");
    }
}

Provenance media_options_kept(const MediaOptions *options, const Provenance *provenance) {
    Provenance kept = media_options_keep(options, KEEP_CAMERA) ? *provenance : (Provenance){0};
    kept.date = media_options_keep(options, KEEP_DATE) ? provenance->date : (Date){0};
    kept.location = media_options_keep(options, KEEP_LOCATION) ? provenance->location : (Location){0};
    return kept;
}

ReadOptions media_options_reading(const MediaOptions *options) {
    return (ReadOptions){.lenient = options->lenient};
}
