#include "image/chart/sound_chart.h"

#include "audio/fft.h"
#include "base/memory.h"
#include "image/color/ramp.h"
#include "image/draw.h"

#include <stdio.h>
#include <string.h>

enum { SHORTEST_WINDOW = 512, LONGEST_WINDOW = FFT_MAX_SIZE, WINDOWS_A_SOUND = 50, MOST_WINDOWS_A_COLUMN = 8 };
enum { LOWEST_HZ = 30, RANGE_DB = 75, WAVEFORM_SHARE = 4, LEAST_TICK_SPACING = 60 };
enum { GROUND_RGB = 0x0d0c16, PEAK_RGB = 0x2b7fa8, MEAN_RGB = 0x8fe3f0, LABEL_RGB = 0xd0d0dc };
#define HEAT_COLORS "#000004,#280b54,#65156e,#9f2a63,#d44842,#f57d15,#fac127,#fcffa4"

typedef struct {
    int length; // a power of two
    float window[LONGEST_WINDOW];
    FftPlan fft;
    FftValue bins[LONGEST_WINDOW];
    float power[LONGEST_WINDOW / 2 + 2];
} Analyser;

static float mixed_sample(const Sound *sound, int64_t at) {
    int64_t length = (int64_t)sound_length(sound);
    if (sound->is_loop && length > 0)
        at = (at % length + length) % length;
    float sum = 0;
    for (int channel = 0; at >= 0 && at < length && channel < sound->channels; channel++)
        sum += sound_samples(sound)[at * sound->channels + channel];
    return sum / (float)sound->channels;
}

// Raises `power` to that of the window round this sample.
static void analyse(Analyser *analyser, const Sound *sound, int64_t centre) {
    int length = analyser->length;
    FftValue *bins = analyser->bins;
    for (int i = 0; i < length; i++)
        bins[analyser->fft.reversed[i]] =
            (FftValue){analyser->window[i] * mixed_sample(sound, centre - length / 2 + i)};
    fft_transform(&analyser->fft, bins);
    for (int i = 0; i <= length / 2; i++)
        analyser->power[i] =
            fmaxf(analyser->power[i], bins[i].real * bins[i].real + bins[i].imaginary * bins[i].imaginary);
}

// A short sound gets a short window, which shows its timing; a long one gets a long window, which shows its pitch.
static void set_up(Analyser *analyser, const Sound *sound) {
    int length = sound->rate < 16000 ? SHORTEST_WINDOW / 2 : SHORTEST_WINDOW;
    while (length < LONGEST_WINDOW && length < sound->rate / 12 &&
           (size_t)length * WINDOWS_A_SOUND < sound_length(sound))
        length *= 2;
    analyser->length = length;
    for (int i = 0; i < length; i++) // Blackman's
        analyser->window[i] = (float)(0.42 - 0.5 * cos(TAU * i / length) + 0.08 * cos(2 * TAU * i / length));
    fft_plan(&analyser->fft, length);
}

static double hertz_at(const Sound *sound, Rect area, double row) {
    return LOWEST_HZ * pow(sound->rate / 2.0 / LOWEST_HZ, 1 - row / area.height);
}

// The greatest power between two places among the bins, or what lies between two bins if the span holds none.
static float power_between(const float *power, double low, double high) {
    double middle = (low + high) / 2;
    int below = (int)middle;
    float most = (float)lerp(power[below], power[below + 1], middle - below);
    for (int bin = (int)ceil(low); bin <= high; bin++)
        most = fmaxf(most, power[bin]);
    return most;
}

static void analyse_column(Analyser *analyser, const Sound *sound, Rect area, int x, float *rows) {
    double span = (double)sound_length(sound) / area.width, bins_a_hertz = (double)analyser->length / sound->rate;
    int windows = (int)clamp(ceil(3 * span / analyser->length), 1, MOST_WINDOWS_A_COLUMN);
    for (int i = 0; i < COUNT_OF(analyser->power); i++)
        analyser->power[i] = 0;
    for (int i = 0; i < windows; i++)
        analyse(analyser, sound, (int64_t)((x + (i + 0.5) / windows) * span));
    for (int y = 0; y < area.height; y++)
        rows[y] = power_between(analyser->power, hertz_at(sound, area, y + 1) * bins_a_hertz,
                                hertz_at(sound, area, y) * bins_a_hertz);
}

static bool draw_spectrogram(Frame *frame, Rect area, const Sound *sound, Error *error) {
    int count = area.width * area.height;
    Analyser *analyser = memory_zeroed(1, sizeof *analyser, error);
    float *powers = analyser ? memory_zeroed((size_t)count, sizeof *powers, error) : NULL;
    if (powers) {
        set_up(analyser, sound);
        for (int x = 0; x < area.width; x++)
            analyse_column(analyser, sound, area, x, powers + x * area.height);
        float top = 1e-12f;
        for (int i = 0; i < count; i++)
            top = fmaxf(top, powers[i]);
        Ramp heat;
        ramp_parse(&heat, HEAT_COLORS);
        for (int i = 0; i < count; i++)
            frame_set(frame, area.x + i / area.height, area.y + i % area.height,
                      ramp_at(&heat, 1 + 10 * log10f(powers[i] / top) / RANGE_DB));
    }
    bool ok = powers != NULL;
    free(powers);
    free(analyser);
    return ok;
}

static void draw_span(Frame *frame, Rect area, int x, float low, float high, unsigned rgb) {
    int top = (int)((1 - clampf(high, -1, 1)) / 2 * (float)(area.height - 1));
    int bottom = (int)((1 - clampf(low, -1, 1)) / 2 * (float)(area.height - 1));
    draw_fill(frame, (Rect){area.x + x, area.y + top, 1, bottom - top + 1}, color_rgb(rgb));
}

// Each column spans its lowest and highest sample, with its root mean square in a lighter colour.
static void draw_waveform(Frame *frame, Rect area, const Sound *sound, int channel) {
    size_t length = sound_length(sound);
    for (int x = 0; x < area.width; x++) {
        size_t first = length * (size_t)x / (size_t)area.width, last = length * (size_t)(x + 1) / (size_t)area.width;
        float low = 1, high = -1;
        double squares = 0;
        for (size_t i = first; i <= last && i < length; i++) {
            float sample = sound_samples(sound)[i * (size_t)sound->channels + (size_t)channel];
            low = fminf(low, sample);
            high = fmaxf(high, sample);
            squares += sample * sample;
        }
        float mean = (float)sqrt(squares / (double)(last - first + 1));
        draw_span(frame, area, x, low, high, PEAK_RGB);
        draw_span(frame, area, x, clampf(-mean, low, high), clampf(mean, low, high), MEAN_RGB);
    }
}

static void draw_rule(Frame *frame, Rect line) {
    for (int y = line.y; y < line.y + line.height; y++)
        for (int x = line.x; x < line.x + line.width; x++)
            draw_pixel_over(frame, x, y, (Color){255, 255, 255, 36});
}

static void draw_tag(Frame *frame, int x, int y, const char *text) {
    draw_fill(frame, (Rect){x - 1, y - 1, (int)strlen(text) * LABEL_ADVANCE + 1, LABEL_HEIGHT}, color_rgb(GROUND_RGB));
    draw_label(frame, x, y, 1, text, color_rgb(LABEL_RGB));
}

static void draw_frequencies(Frame *frame, Rect area, const Sound *sound) {
    static const char *const labels[] = {"100 Hz", "1 kHz", "10 kHz"};
    for (int i = 0, hertz = 100; i < COUNT_OF(labels) && hertz < sound->rate / 2; i++, hertz *= 10) {
        double share = log((double)hertz / LOWEST_HZ) / log(sound->rate / 2.0 / LOWEST_HZ);
        int y = area.y + (int)((1 - share) * area.height);
        draw_rule(frame, (Rect){area.x, y, area.width, 1});
        draw_tag(frame, area.x + 3, y - LABEL_HEIGHT, labels[i]);
    }
}

// Ticks stand 1, 2 or 5 times a power of ten apart.
static void draw_times(Frame *frame, Rect area, const Sound *sound) {
    double pixels_a_second = area.width / sound_seconds(sound), least = LEAST_TICK_SPACING / pixels_a_second;
    double step = pow(10, floor(log10(least)));
    step *= 2 * step >= least ? 2 : 5 * step >= least ? 5 : 10;
    for (int i = 1; i * step * pixels_a_second < area.width - 1; i++) {
        int x = area.x + (int)(i * step * pixels_a_second);
        char label[32];
        int length = snprintf(label, sizeof label, "%g s", i * step);
        draw_rule(frame, (Rect){x, area.y, 1, area.height});
        draw_tag(frame, x - length * LABEL_ADVANCE - 2, area.y + area.height - LABEL_HEIGHT - 1, label);
    }
}

bool sound_chart_draw(Frame *frame, Size size, const Sound *sound, Error *error) {
    if (!frame_shape(frame, size.width, size.height, 3, error))
        return false;
    draw_fill(frame, (Rect){0, 0, size.width, size.height}, color_rgb(GROUND_RGB));
    if (sound_length(sound) == 0)
        return true;
    int top = size.height / WAVEFORM_SHARE, each = top / sound->channels;
    for (int channel = 0; channel < sound->channels; channel++)
        draw_waveform(frame, (Rect){0, channel * each, size.width, each}, sound, channel);
    Rect below = {0, top, size.width, size.height - top};
    if (!draw_spectrogram(frame, below, sound, error))
        return false;
    draw_frequencies(frame, below, sound);
    draw_times(frame, below, sound);
    return true;
}
