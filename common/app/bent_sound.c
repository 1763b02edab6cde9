#include "app/bent_sound.h"

#include "base/text.h"
#include "codec/file_kind.h"
#include "codec/image_write.h"
#include "image/chart/sound_chart.h"
#include "media/recording_clip.h"

#include <string.h>

enum { LONGEST_TAIL_SECONDS = 300, LONGEST_CHART_SECONDS = 3600 };
static const Size CHART_SIZE = {1200, 560};

// The shared options that mean something for a sound file.
static const char SOUND_OPTIONS[] =
    "format start duration bit-depth lenient videos vary bpm beat-offset ease opacity during";

// --format, or else the output's extension. `name` holds the text.
static const char *asked_format(const PictureRun *run, const char *output, char name[PATH_MAX]) {
    *name = 0;
    if (output || !run->common.out_dir)
        sink_file_name(output, name);
    return run->options.format_name ? run->options.format_name : text_extension(name);
}

bool bent_sound_lacks_picture(const char *path) {
    static const FileOptions options = {.unstated_seconds = 1};
    Error error;
    Clip *clip = file_clip(path, &options, &error);
    bool lacks = clip && !file_clip_header(clip, &(FileHeader){0}, &error) && error.cause == CAUSE_SOUND_AS_PICTURE;
    clip_release(clip);
    return lacks;
}

// Content of no known kind is left to the sound libraries, which know many more.
static bool is_sound(const PictureRun *run, const char *path) {
    Source source;
    if (!source_open(&source, path, &(Error){0}))
        return true;
    const uint8_t *bytes;
    size_t size = source_peek(&source, SIGNATURE_LONG_BYTES, &bytes);
    const Format *format = format_by_content(bytes, size);
    bool is_file = source.is_regular && !source.is_stdin;
    if (is_file || run->common.out_dir)
        source_close(&source);
    else
        source_hand_back(&source);
    return !format || format->is_sound || (is_file && format->is_video && bent_sound_lacks_picture(path));
}

bool bent_sound_is_wanted(const PictureRun *run, const char *input, const char *output) {
    char name[PATH_MAX];
    if (!chain_is_for_sound(&run->chain))
        return false;
    return audio_format_by_extension(asked_format(run, output, name)) || is_sound(run, input);
}

bool bent_sound_recognise(const char *path) {
    const SoundStreams *streams = recording_streams(&(Error){0});
    const Format *named = format_by_extension(text_extension(path));
    if (named && !named->is_sound && !named->is_video)
        return false;
    return streams ? streams->recognise(path) : audio_format_by_extension(text_extension(path)) != NULL;
}

void bent_sound_name(const PictureRun *run, const char *path, BatchName *name) {
    const AudioFormat *own = audio_format_by_extension(text_extension(path));
    if (run->options.format_name) {
        batch_name_set(name, run->options.format_name);
    } else if (!own || own->kind == AUDIO_NOT_WRITTEN) {
        batch_name_set(name, audio_format_table[0].name);
        name->is_stand_in = *text_extension(path);
    }
}

bool bent_sound_check_video(const PictureRun *run, const Timeline *timeline, TextList inputs,
                            const Destination *destination, Error *error) {
    const Format *format = destination->output.format;
    if (timeline->sound.channels > 0)
        return true;
    if (run->options.mute)
        return FAIL_USAGE(error, "--mute leaves no sound to change");
    if (!format->copied_sound && !destination->previews)
        return FAIL_USAGE(error, "%s holds no sound; write a video or a sound file", format->title);
    if (destination->previews)
        return FAIL_USAGE(error, "the output is a terminal; save it with '-o out.mp4'");
    return FAIL(error, "%s: holds no sound", source_name(inputs.items[0]));
}

static bool check_unused(const Settings *settings, Error *error) {
    for (const Setting *setting = settings->items; setting < settings->items + settings->count; setting++) {
        bool is_shared = setting->group == GROUP_STAGE || setting->group == GROUP_PROGRAM;
        const char *name = setting->option->name;
        if (is_shared && setting_is_typed(setting) && setting_is_given(setting) && !text_lists(SOUND_OPTIONS, name))
            return FAIL_USAGE(error, "--%s is for pictures and video, not a sound file%s", name,
                              strcmp(name, "audio") == 0 ? "; --with mixes a sound in" : "");
    }
    return true;
}

static bool check_options(const PictureRun *run, TextList inputs, Error *error) {
    if (inputs.count > 1)
        return FAIL_USAGE(error, "several sounds need -d DIR; --with mixes one into another");
    if (run->options.videos)
        return true;
    for (int i = 0; i < run->chain.stage_count; i++)
        if (!check_unused(&run->chain.stages[i]->instance.settings, error))
            return false;
    return check_unused(&run->settings, error);
}

// The format is NULL for a chart.
static bool choose_shape(const PictureRun *run, const char *output, AudioShape *shape, Error *error) {
    char name[PATH_MAX];
    const char *asked = asked_format(run, output, name);
    const AudioFormat *format = audio_format_by_extension(asked);
    bool is_chart = text_same_name(asked, "png");
    bool is_other = format ? format->kind == AUDIO_NOT_WRITTEN
                           : run->options.format_name || format_by_extension(asked) || file_kind_is_named(asked);
    if (is_other && !is_chart)
        return FAIL_USAGE(error, "cannot write a sound as %.80s; use one of wav, flac, ogg, aiff, mp3, opus, m4a, png",
                          asked);
    *shape = (AudioShape){format || is_chart ? format : audio_format_table,
                          .bits = run->options.bit_depth == DEPTH_24 ? 24 : 16};
    bool has_depth = setting_is_typed(settings_find(&run->settings, "bit-depth"));
    if (has_depth && run->options.bit_depth == DEPTH_8)
        return FAIL_USAGE(error, "--bit-depth is 16 or 24 for a sound file; --bits 8 gives the sound of 8");
    if (has_depth && (is_chart || !audio_format_is_lossless(shape->format)))
        return FAIL_USAGE(error, "--bit-depth is for wav, flac and aiff, not %s", asked);
    if (sink_is_terminal(output))
        return FAIL_USAGE(
            error, "the output is a terminal; save it with '-o out.wav', or play it with '| play -' or '| aplay'");
    return true;
}

// Appends one frame's sound, and the tail after the last, unless the user has said how long the output is.
static bool read_frame(const PictureRun *run, Clip *clip, int index, Sound *sound, bool *is_last, Error *error) {
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return false;
    SoundSpan span = clip_frame_span(&info, SOUND_FOR_OUTPUT, sound->rate);
    double room = fmin(run->options.duration - ticks_seconds(info.time + info.duration), LONGEST_TAIL_SECONDS);
    span.tail = info.is_last ? (size_t)llround(fmax(room, 0) * sound->rate) : 0;
    *is_last = info.is_last;
    return clip_read_sound(clip, span, sound, error);
}

static bool write_stream(const PictureRun *run, Clip *clip, AudioShape shape, Sink *sink, Error *error) {
    const SoundStreams *streams = recording_streams(error);
    AudioWriter *writer = streams ? streams->begin_writing(shape, sink, error) : NULL;
    if (!writer)
        return false;
    Sound piece = {shape.rate, shape.channels};
    bool ok = true, is_last = false;
    for (int index = 0; ok && !is_last; index++) {
        piece.samples.size = 0;
        ok = read_frame(run, clip, index, &piece, &is_last, error) && streams->write(writer, &piece, error);
    }
    sound_free(&piece);
    return streams->end_writing(writer, ok, error);
}

static bool write_chart(const PictureRun *run, Clip *clip, AudioShape shape, Sink *sink, Error *error) {
    Sound sound = {shape.rate, shape.channels};
    bool ok = true, is_last = false;
    for (int index = 0; ok && !is_last; index++) {
        ok = read_frame(run, clip, index, &sound, &is_last, error);
        if (ok && sound_seconds(&sound) > LONGEST_CHART_SECONDS)
            ok = FAIL(error, "a chart holds an hour; choose a part with --start and --duration");
    }
    Frame chart = {0};
    Encoding encoding = {0};
    ImageOutput png = {0};
    ok = ok && sound_chart_draw(&chart, CHART_SIZE, &sound, error) &&
         image_output_begin(&png, format_by_extension("png"), error) &&
         image_output_encode(&png, &chart, &encoding, error) &&
         sink_write(sink, encoding.bytes.data, encoding.bytes.size, error);
    encoding_free(&encoding);
    frame_free(&chart);
    sound_free(&sound);
    return ok;
}

bool bent_sound_make(PictureRun *run, TextList inputs, const char *output, Error *error) {
    const MediaOptions *options = &run->options;
    AudioShape shape;
    Sink sink;
    if (!check_options(run, inputs, error) || !choose_shape(run, output, &shape, error) ||
        !sink_open(&sink, output, error))
        return false;
    RecordingRules rules = {fmax(options->start, 0), fmin(options->duration, INFINITY), options->lenient,
                            chain_needs_count(&run->chain) || (run->chain.needs_beats && isnan(options->bpm))};
    Clip *clip = chain_clip(&run->chain, recording_clip(inputs.items[0], rules, error), (Subject){0}, error);
    SoundFormat format;
    bool ok = clip && clip_open_sound(clip, SOUND_FOR_OUTPUT, &format, error);
    if (ok) {
        shape.rate = format.rate;
        shape.channels = format.channels;
        ok = (shape.format ? write_stream : write_chart)(run, clip, shape, &sink, error);
    }
    clip_release(clip);
    return sink_close(&sink, ok, error);
}
