#include "media/fitting.h"

#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/resample.h"
#include "io/spool.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { FAIR_QUALITY = 50, LEAST_SIDE = 16, MOST_SCALINGS = 12, MOST_STEPS = 160 };
enum { FAIR_SOUND_BITS = 64000, LEAST_SOUND_BITS = 12000 }; // a second, for each channel

// The search for a size, or for a video's quality, stops at a file that uses this much of the limit.
static const double GOOD_SHARE = 0.9;
static const double SOUND_SHARE = 0.2;

// Before pixels go, the frame rate falls to about the first of these, and by half if that leaves the second.
static const double FAIR_FPS = 12, LEAST_FPS = 4;

// What is given up.
typedef struct {
    int quality, colors; // colours are 0 for all that the format holds
    bool lossless;
    int every; // one frame in this many is kept
    double scale;
    int sound_bits; // see WriteOptions
} Sacrifice;

// In the spool, each frame's pixels and samples follow one of these.
typedef struct {
    Size size;
    int channels, quality;
    FrameInfo info;
    size_t sound_bytes;
} FrameHead;

typedef struct {
    const Fitting *fitting;
    const ImageOutput *output;
    Frame frame;
    Encoding encoding;
    Sacrifice best; // the least that has been seen to fit
    int best_file;
    int64_t best_bytes; // 0 until something fits
} FitSearch;

bool fitting_add(Fitting *fitting, const Frame *frame, const Encoding *encoding, Error *error) {
    const WriteOptions *options = &encoding->options;
    const Sound *sound = &encoding->sound.samples;
    if (fitting->frames == 0) {
        *fitting = (Fitting){fitting->limit,      .spool = spool_create(error), .size = frame_size(frame),
                             .options = *options, .sound_rate = sound->rate,    .sound_channels = sound->channels};
        if (fitting->spool < 0)
            return false;
    }
    fitting->frames++;
    fitting->seconds += ticks_seconds(frame->info.duration);
    FrameHead head = {frame_size(frame), frame->channels, options->quality, frame->info, sound->samples.size};
    return spool_write(fitting->spool, &head, sizeof head, error) &&
           spool_write(fitting->spool, frame->pixels, frame_bytes(frame), error) &&
           spool_write(fitting->spool, sound->samples.data, sound->samples.size, error);
}

static Size scaled(Size size, double scale) {
    return (Size){max_int(1, (int)lround(size.width * scale)), max_int(1, (int)lround(size.height * scale))};
}

static bool read_samples(int spool, size_t size, off_t *at, Buffer *samples, Error *error) {
    if (size == 0)
        return true;
    if (!buffer_reserve(samples, size, error))
        return false;
    if (pread(spool, samples->data + samples->size, size, *at) != (ssize_t)size)
        return FAIL(error, "a temporary file cannot be read");
    samples->size += size;
    *at += (off_t)size;
    return true;
}

// Reads one frame, and gives it the time and the sound of those after it that are left out.
static bool read_frame(FitSearch *search, const Sacrifice *sacrifice, int count, off_t *at, Error *error) {
    Frame *frame = &search->frame;
    WriteOptions *options = &search->encoding.options;
    int spool = search->fitting->spool;
    Sound *sound = &search->encoding.sound.samples;
    sound_restart(sound, &(Sound){search->fitting->sound_rate, search->fitting->sound_channels});
    for (int i = 0; i < count; i++) {
        FrameHead head;
        if (pread(spool, &head, sizeof head, *at) != sizeof head)
            return FAIL(error, "a temporary file cannot be read");
        *at += (off_t)sizeof head;
        if (i == 0) {
            if (!frame_shape(frame, head.size.width, head.size.height, head.channels, error))
                return false;
            if (pread(spool, frame->pixels, frame_bytes(frame), *at) != (ssize_t)frame_bytes(frame))
                return FAIL(error, "a temporary file cannot be read");
            frame->info = head.info;
            frame->info.has_brief_delay &= count == 1;
            *options = search->fitting->options;
            options->quality = min_int(head.quality, sacrifice->quality);
        }
        frame->info.duration = head.info.time + head.info.duration - frame->info.time;
        *at += (off_t)size_area(head.size) * head.channels;
        if (!read_samples(spool, head.sound_bytes, at, &sound->samples, error))
            return false;
    }
    options->sound_bits = sacrifice->sound_bits;
    options->info.rate.denominator *= sacrifice->every;
    options->lossless = sacrifice->lossless;
    options->most_colors = sacrifice->colors;
    ResampleFilter filter = options->is_indexed ? RESAMPLE_AREA : RESAMPLE_SHARP;
    return resample_in_place(frame, scaled(frame_size(frame), sacrifice->scale), filter, error);
}

// Writes the file, and keeps it if it fits. Each try that fits gives up less than the one before it that did.
static bool try_sacrifice(FitSearch *search, Sacrifice sacrifice, int64_t *bytes, Error *error) {
    int frames = search->fitting->frames;
    ImageOutput trial = {.sink = {.fd = spool_create(error), .temporary = -1},
                         .format = search->output->format,
                         .writer = search->output->writer};
    if (trial.sink.fd < 0)
        return false;
    snprintf(trial.sink.name, sizeof trial.sink.name, "a temporary file");
    bool ok = true;
    off_t at = 0;
    for (int i = 0; ok && i < frames; i += sacrifice.every)
        ok = read_frame(search, &sacrifice, min_int(sacrifice.every, frames - i), &at, error) &&
             image_output_encode(&trial, &search->frame, &search->encoding, error) &&
             image_output_add(&trial, &search->frame, &search->encoding, error);
    ok = image_output_finish(&trial, ok, error);
    *bytes = lseek(trial.sink.fd, 0, SEEK_END);
    int unused = trial.sink.fd;
    if (ok && *bytes <= search->fitting->limit) {
        unused = search->best_bytes > 0 ? search->best_file : -1;
        search->best = sacrifice;
        search->best_file = trial.sink.fd;
        search->best_bytes = *bytes;
    }
    if (unused >= 0)
        close(unused);
    return ok;
}

// What can be given up at full size, from nothing to the most that still looks fair. Returns how many steps there are.
static int list_steps(const Fitting *fitting, FormatShrinking shrinks, Sacrifice steps[MOST_STEPS]) {
    static const int colors[] = {128, 96, 64};
    double fps = fitting->frames > 1 ? fitting->frames / fitting->seconds : 0;
    Sacrifice step = {100, 0, fitting->options.lossless, 1, 1};
    int count = 0;
    steps[count++] = step;
    step.lossless = false;
    if (fitting->sound_channels > 0) {
        int tracks = 1 + fitting->options.info.further.sounds;
        double bits = SOUND_SHARE * 8 * (double)fitting->limit / fitting->seconds / fitting->sound_channels / tracks;
        step.sound_bits = (int)clamp(bits, LEAST_SOUND_BITS, FAIR_SOUND_BITS);
    }
    for (step.quality = fitting->options.quality; shrinks == SHRINKS_BY_QUALITY && step.quality >= FAIR_QUALITY;
         step.quality--)
        steps[count++] = step;
    step.quality = min_int(fitting->options.quality, FAIR_QUALITY);
    for (int i = 0; shrinks == SHRINKS_BY_COLORS && i < COUNT_OF(colors); i++) {
        step.colors = colors[i];
        steps[count++] = step;
    }
    steps[count++] = step;
    int sparsest = max_int(fps / 2 >= LEAST_FPS ? 2 : 1, (int)(fps / FAIR_FPS + 0.01));
    for (step.every = 2; step.every <= sparsest && count < MOST_STEPS; step.every++)
        steps[count++] = step;
    return count;
}

// `bytes` is what `sacrifice` takes at full size. Bytes go about with the area.
static bool search_scale(FitSearch *search, Sacrifice sacrifice, int64_t bytes, Error *error) {
    const Fitting *fitting = search->fitting;
    double limit = (double)fitting->limit;
    double least = fmin(1, (double)LEAST_SIDE / max_int(fitting->size.width, fitting->size.height));
    double fits = 0, overshoots = 1;
    for (int i = 0; i < MOST_SCALINGS && overshoots > least && (double)search->best_bytes < GOOD_SHARE * limit; i++) {
        double guess = sacrifice.scale * sqrt((1 + GOOD_SHARE) / 2 * limit / (double)bytes);
        if (fits == 0 && i > 1)
            guess *= pow(0.8, i - 1);
        sacrifice.scale = fmax(guess > fits && guess < overshoots ? guess : (fits + overshoots) / 2, least);
        if (!try_sacrifice(search, sacrifice, &bytes, error))
            return false;
        if (bytes <= fitting->limit)
            fits = sacrifice.scale;
        else
            overshoots = sacrifice.scale;
    }
    if (search->best_bytes > 0)
        return true;
    Size size = scaled(fitting->size, sacrifice.scale);
    return FAIL_BECAUSE(error, CAUSE_BYTE_LIMIT, "%s: cannot fit %lld bytes: even at %dx%d it takes %lld",
                        search->output->sink.name, (long long)fitting->limit, size.width, size.height,
                        (long long)bytes);
}

static bool search_all(FitSearch *search, Error *error) {
    Sacrifice steps[MOST_STEPS];
    int64_t bytes[MOST_STEPS] = {0};
    int64_t limit = search->fitting->limit;
    int too_large = 0;
    int fitting = list_steps(search->fitting, search->output->format->shrinks, steps) - 1;
    if (!try_sacrifice(search, steps[0], &bytes[0], error))
        return false;
    if (bytes[0] <= limit)
        return true;
    if (!try_sacrifice(search, steps[fitting], &bytes[fitting], error))
        return false;
    if (bytes[fitting] > limit)
        return search_scale(search, steps[fitting], bytes[fitting], error);
    double enough = search->output->format->is_video ? GOOD_SHARE * (double)limit : INFINITY;
    while (fitting - too_large > 1 && (double)search->best_bytes < enough) {
        int middle = (fitting + too_large) / 2;
        if (!try_sacrifice(search, steps[middle], &bytes[middle], error))
            return false;
        if (bytes[middle] <= limit)
            fitting = middle;
        else
            too_large = middle;
    }
    return true;
}

static void tell_sacrifice(const FitSearch *search) {
    const Fitting *fitting = search->fitting;
    const Sacrifice *best = &search->best;
    Size size = scaled(fitting->size, best->scale);
    bool has_quality = search->output->format->shrinks == SHRINKS_BY_QUALITY && !best->lossless;
    Buffer text = {0};
    Error ignored;
    if (has_quality && (best->quality < fitting->options.quality || fitting->options.lossless))
        buffer_printf(&text, &ignored, ", quality %d", best->quality);
    if (best->colors > 0)
        buffer_printf(&text, &ignored, ", %d colours", best->colors);
    if (best->sound_bits > 0)
        buffer_printf(&text, &ignored, ", sound at %d kbit/s", best->sound_bits * fitting->sound_channels / 1000);
    if (best->every > 1)
        buffer_printf(&text, &ignored, ", %.3g frames a second", fitting->frames / fitting->seconds / best->every);
    if (!size_equal(size, fitting->size))
        buffer_printf(&text, &ignored, ", %dx%d in place of %dx%d", size.width, size.height, fitting->size.width,
                      fitting->size.height);
    if (text.size > 0)
        log_note("%s: made to fit in %lld bytes with%s", search->output->sink.name, (long long)search->best_bytes,
                 (const char *)text.data + 1);
    buffer_free(&text);
}

bool fitting_finish(Fitting *fitting, ImageOutput *output, bool keep, Error *error) {
    if (fitting->frames == 0)
        return keep;
    FitSearch search = {fitting, output};
    bool ok = keep && search_all(&search, error) && spool_drain(search.best_file, &output->sink, error);
    if (ok) {
        tell_sacrifice(&search);
        image_output_backdate(output, &fitting->options);
    }
    if (search.best_bytes > 0)
        close(search.best_file);
    frame_free(&search.frame);
    encoding_free(&search.encoding);
    close(fitting->spool);
    fitting->frames = 0;
    return ok;
}
