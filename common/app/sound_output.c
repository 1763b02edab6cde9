#include "app/sound_output.h"

#include "audio/loudness.h"
#include "audio/resampler.h"
#include "base/log.h"
#include "base/maths.h"
#include "base/pool.h"
#include "base/text.h"
#include "codec/sound/write.h"
#include "effect/instance.h"
#include "image/chart/sheet.h"
#include "image/chart/sound_chart.h"
#include "io/module.h"
#include "io/source.h"
#include "modules/chart/write.h"

#include <stdio.h>

enum { MOST_CHARTS = 400 };
static const Size CHART_SIZE = {1200, 560}, CHART_SIZE_IN_SHEET = {640, 360};

static bool render_takes(const SoundOutput *output, SoundTakes takes, Sound *sound, Buffer *bytes, Error *error) {
    int count = takes.names.count;
    for (int i = 0; i < count; i++) {
        SoundJob job = {.setup = output->setup,
                        .name = takes.names.items[i],
                        .label = source_name(takes.names.items[i]),
                        .index = takes.first_index + i,
                        .first = i == 0,
                        .last = i == count - 1,
                        .sound = sound,
                        .bytes = bytes};
        if (!output->effect->render(&job, error))
            return instance_advise(&output->effect->command, error);
        if (count > 1)
            log_progress(i + 1, count, "sounds");
    }
    return true;
}

static int output_rate(const SoundOutput *output, const Sound *sound) {
    return output->setup->rate ? output->setup->rate : sound->rate;
}

// Resampling moves the peaks, so it comes before the loudness is set.
static bool make_sound(const SoundOutput *output, SoundTakes takes, Sound *sound, Error *error) {
    *sound = (Sound){.channels = 1};
    if (!render_takes(output, takes, sound, NULL, error))
        return false;
    if (isnan(output->loudness))
        return true;
    return (resampler_convert(sound, output_rate(output, sound), error) &&
            loudness_set(sound, output->loudness, error)) ||
           FAIL_IN(error, "%s", takes.output_name);
}

static bool write_sound_file(const SoundOutput *output, SoundTakes takes, Sink *sink, Error *error) {
    Sound sound;
    bool ok =
        make_sound(output, takes, &sound, error) &&
        audio_write(&sound, (AudioShape){output->format, output_rate(output, &sound), sound.channels, output->bits},
                    sink, error);
    sound_free(&sound);
    return ok;
}

static bool draw_chart(const SoundOutput *output, SoundTakes takes, Size size, Frame *chart, double *seconds,
                       Error *error) {
    Sound sound;
    bool ok = make_sound(output, takes, &sound, error) &&
              resampler_convert(&sound, output_rate(output, &sound), error) &&
              sound_chart_draw(chart, size, &sound, error);
    *seconds = ok ? sound_seconds(&sound) : 0;
    sound_free(&sound);
    return ok;
}

typedef struct {
    const SoundOutput *output;
    SoundTakes takes;
    Sheet sheet;
} Charts;

static bool place_chart(void *context, int index, Error *error) {
    const Charts *charts = context;
    const char *const *name = &charts->takes.names.items[index];
    SoundTakes take = {{1, name}, charts->takes.first_index + index, source_name(*name)};
    Frame chart = {0};
    double seconds;
    bool ok = draw_chart(charts->output, take, charts->sheet.cell, &chart, &seconds, error);
    char label[128];
    snprintf(label, sizeof label, "%.100s  %.2f s", text_base_name(*name), seconds);
    ok = ok && sheet_place(&charts->sheet, index, &chart, label, error);
    frame_free(&chart);
    return ok;
}

static bool draw_sheet(const SoundOutput *output, SoundTakes takes, Frame *frame, Error *error) {
    int count = takes.names.count;
    if (count > MOST_CHARTS)
        return FAIL_USAGE(error, "a sheet holds %d sounds, not %d; use -d DIR", MOST_CHARTS, count);
    int columns = (int)ceil(sqrt(count * 0.75));
    Charts charts = {output, takes};
    return sheet_begin(&charts.sheet, frame, (Size){columns, divide_up(count, columns)}, CHART_SIZE_IN_SHEET, error) &&
           pool_try(count, place_chart, &charts, error);
}

static bool make_chart_file(const SoundOutput *output, SoundTakes takes, Buffer *bytes, Error *error) {
    const ChartWriter *writer = module_find(&module_chart, "chart_writer", error);
    if (!writer)
        return false;
    Frame frame = {0};
    double seconds;
    bool ok = takes.names.count > 1 ? draw_sheet(output, takes, &frame, error)
                                    : draw_chart(output, takes, CHART_SIZE, &frame, &seconds, error);
    ok = ok && writer->write(&frame, bytes, error);
    frame_free(&frame);
    return ok;
}

static bool make_bytes(const SoundOutput *output, SoundTakes takes, Buffer *bytes, Error *error) {
    if (output->setup->own_format == FORMAT_IS_AUDIO)
        return make_chart_file(output, takes, bytes, error);
    Sound unused = {.channels = 1};
    bool ok = render_takes(output, takes, &unused, bytes, error);
    sound_free(&unused);
    return ok;
}

bool sound_output_make(const SoundOutput *output, SoundTakes takes, Sink *sink, Error *error) {
    if (output->format)
        return write_sound_file(output, takes, sink, error);
    Buffer bytes = {0};
    bool ok = make_bytes(output, takes, &bytes, error) && sink_write(sink, bytes.data, bytes.size, error);
    buffer_free(&bytes);
    return ok;
}

bool sound_output_rehearse(const SoundOutput *output, SoundTakes takes, Error *error) {
    Sound sound;
    bool ok = make_sound(output, takes, &sound, error) || error->cause != CAUSE_LOUDNESS;
    sound_free(&sound);
    return ok;
}
