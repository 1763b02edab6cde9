#include "fx/retime/order.h"

#include "base/array.h"
#include "base/memory.h"
#include "engine/dissolve.h"
#include "engine/spool.h"

// Going backwards, the input is read in runs of about this many bytes, which wait on disk.
static const double RUN_BYTES = 600e6;

// A period is the frames that repeat. Its places count along the input, or back along it if that is reversed.
typedef struct {
    Clip clip;
    OrderRule rule;
    Ticks *starts; // of the input's frames that are used, and then their end
    int used;
    int fading;           // frames
    int period;           // frames
    Ticks *period_starts; // the same for its frames
    Ticks length;         // of the output
    Sound part;
} OrderClip;

static Ticks duration_of(const OrderClip *self, int source) {
    return self->starts[source + 1] - self->starts[source];
}

static int source_at(const OrderClip *self, int place) {
    return self->rule.reverses ? self->used - 1 - place : place;
}

// The input's frame that a frame of the period shows.
static int source_of(const OrderClip *self, int frame) {
    return source_at(self, frame < self->used ? self->fading + frame : self->period - frame);
}

static Ticks time_of(const OrderClip *self, int index) {
    return index / self->period * self->period_starts[self->period] + self->period_starts[index % self->period];
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    const OrderClip *self = (OrderClip *)clip;
    *exists = index < clip->count;
    if (!*exists)
        return true;
    if (!clip_info(clip->input, source_of(self, index % self->period), info, error))
        return false;
    info->index = index;
    info->picture = index % self->period;
    info->time = info->input_time = time_of(self, index);
    info->is_last = index == clip->count - 1;
    info->has_music &= !self->rule.keeps_sound;
    return true;
}

static Request *request_source(const OrderClip *self, int source, bool goes_back, FrameNeeds needs, Error *error) {
    Clip *input = self->clip.input;
    FrameInfo info;
    if (!clip_info(input, source, &info, error))
        return NULL;
    int run = (int)clamp(RUN_BYTES / (4 * size_area(info.size) + 1), 1, source + 1);
    if (goes_back && needs_picture(needs) && !spool_clip_holds(input, source) &&
        !spool_clip_hold(input, (Range){source + 1 - run, source + 1}, error))
        return NULL;
    return clip_request(input, source, needs, error);
}

// The opening frames that the end fades into wait on disk, unless the run that is read backwards does.
static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    const OrderClip *self = (OrderClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    int frame = index % self->period, opening = frame - (self->period - self->fading);
    bool goes_back = (frame >= self->used) != self->rule.reverses;
    if (opening < 0 || !needs_picture(needs))
        return request_relabel(request_source(self, source_of(self, frame), goes_back, needs, error), &info, error);
    FrameNeeds pixels = {.pixels = true};
    if (!goes_back && !spool_clip_hold(clip->input, (Range){0, self->fading}, error))
        return NULL;
    Request *from = request_source(self, source_of(self, frame), goes_back, pixels, error);
    Request *to = from ? clip_request(clip->input, source_at(self, opening), pixels, error) : NULL;
    return dissolve_request(from, to, (opening + 1.0) / (self->fading + 1), &info, error);
}

// In samples, a stretch of the period whose sound runs straight through the input, either way.
typedef struct {
    int64_t start, end; // in the period
    int64_t place;      // where `start` is
    int step;
    int fade; // 1 if it fades in, and -1 if out
} SoundRun;

static int list_runs(const OrderClip *self, int rate, SoundRun runs[3]) {
    int64_t period = ticks_in_units(self->period_starts[self->period], rate);
    if (self->fading > 0) {
        int64_t fade_start = ticks_in_units(self->period_starts[self->period - self->fading], rate);
        runs[0] = (SoundRun){0, fade_start, period - fade_start, 1};
        runs[1] = (SoundRun){fade_start, period, period, 1, -1};
        runs[2] = (SoundRun){fade_start, period, 0, 1, 1};
        return 3;
    }
    int64_t turn = ticks_in_units(self->starts[self->used], rate);
    int64_t last_frame = ticks_in_units(duration_of(self, source_at(self, self->used - 1)), rate);
    runs[0] = (SoundRun){0, turn, 0, 1};
    runs[1] = (SoundRun){turn, period, turn - last_frame - 1, -1};
    return 2;
}

// `offset` is where the period begins in the output, and `total` where that ends.
static float run_gain(const OrderClip *self, SoundRun run, int64_t at, int64_t offset, int64_t total) {
    double share = (double)(at - run.start) / (double)(run.end - run.start);
    if (self->fading > 0)
        return run.fade == 0 ? 1 : (float)sin((run.fade > 0 ? share : 1 - share) * TAU / 4);
    double since = offset + run.start == 0 ? INFINITY : (double)(at - run.start);
    double until = offset + run.end >= total ? INFINITY : (double)(run.end - at);
    return sound_seam_gain(fmin(since, until), self->part.rate);
}

// Adds what a run has of the period's samples from `first` to `end`, to `to`, which is at `first`.
static bool add_run(OrderClip *self, SoundRun run, int64_t first, int64_t end, int64_t offset, float *to,
                    Error *error) {
    Sound *part = &self->part;
    int64_t from = first > run.start ? first : run.start, count = (end < run.end ? end : run.end) - from;
    if (count <= 0)
        return true;
    int64_t sample = run.place + (from - run.start) * run.step;
    int step = self->rule.reverses ? -run.step : run.step;
    if (self->rule.reverses)
        sample = ticks_in_units(self->starts[self->used], part->rate) - 1 - sample;
    int64_t lowest = step > 0 ? sample : sample - count + 1;
    SoundSpan span = {SOUND_FOR_OUTPUT, ticks_of_index(lowest > 0 ? lowest : 0, (Ratio){part->rate, 1}), (size_t)count};
    part->samples.size = 0;
    if (!clip_read_sound(self->clip.input, span, part, error))
        return false;
    int64_t total = ticks_in_units(self->length, part->rate);
    for (int64_t n = 0; n < count; n++) {
        float gain = run_gain(self, run, from + n, offset, total);
        const float *source = sound_samples(part) + (step > 0 ? n : count - 1 - n) * part->channels;
        for (int c = 0; c < part->channels; c++)
            to[(from - first + n) * part->channels + c] += source[c] * gain;
    }
    return true;
}

static bool read_sound(Clip *clip, SoundSpan span, Sound *sound, Error *error) {
    OrderClip *self = (OrderClip *)clip;
    if (self->rule.keeps_sound || span.use != SOUND_FOR_OUTPUT)
        return clip_read_sound(clip->input, span, sound, error);
    SoundRun runs[3];
    int run_count = list_runs(self, sound->rate, runs);
    Ticks period = self->period_starts[self->period];
    int64_t first = ticks_in_units(span.start, sound->rate), end = first + (int64_t)span.length;
    float *to = sound_extend(sound, span.length, error);
    sound_restart(&self->part, sound);
    for (Ticks time = span.start / period * period; to && ticks_in_units(time, sound->rate) < end; time += period) {
        int64_t offset = ticks_in_units(time, sound->rate), next = ticks_in_units(time + period, sound->rate);
        for (int i = 0; i < run_count; i++) {
            // Periods are not a whole number of samples, so some have one more than others.
            SoundRun run = runs[i];
            if (run.end == runs[run_count - 1].end && run.start < run.end)
                run.end = next - offset;
            if (!add_run(self, run, first - offset, end - offset, offset, to, error))
                return false;
        }
    }
    return to;
}

// Whether this much of the input fills the wanted length.
static bool is_enough(const OrderRule *rule, int frames, Ticks length, Ticks each) {
    if (rule->boomerangs) {
        frames = 2 * frames - 2;
        length = 2 * (length - each);
    }
    int fading = (int)llround((double)rule->fade / (double)each);
    bool has_frames = rule->length.frames > 0 && (double)(frames - fading) * rule->repeats >= rule->length.frames;
    double seconds = ticks_seconds(length - fading * each + TICKS_SLACK) * rule->repeats;
    return frames >= 2 * fading && (has_frames || (rule->length.seconds > 0 && seconds >= rule->length.seconds));
}

static bool measure_input(OrderClip *self, Error *error) {
    int listed = 0;
    const Ticks *start = ARRAY_PUSH(self->starts, listed, error);
    if (!start)
        return false;
    for (bool goes_on = true; goes_on;) {
        FrameInfo info;
        if (!clip_describe(self->clip.input, self->used, &info, &goes_on, error))
            return false;
        if (!goes_on)
            break;
        Ticks *end = ARRAY_PUSH(self->starts, listed, error);
        if (!end)
            return false;
        *end = end[-1] + (info.duration > 0 ? info.duration : 1);
        self->used++;
        goes_on = !is_enough(&self->rule, self->used, *end, *end / self->used);
    }
    return self->used > 0 || FAIL(error, "there are no frames");
}

static bool lay_out_period(OrderClip *self, Error *error) {
    const OrderRule *rule = &self->rule;
    Ticks whole = self->starts[self->used];
    double fading = fmax(round((double)rule->fade * self->used / (double)whole), rule->fade > 0);
    if (2 * fading > self->used)
        return FAIL(error, "a fade of %g s needs a clip twice as long, and this has %.2f s", ticks_seconds(rule->fade),
                    ticks_seconds(whole));
    self->fading = (int)fading;
    self->period = rule->boomerangs ? max_int(2 * self->used - 2, 1) : self->used - self->fading;
    self->period_starts = memory_zeroed((size_t)self->period + 1, sizeof(Ticks), error);
    for (int i = 0; self->period_starts && i < self->period; i++)
        self->period_starts[i + 1] = self->period_starts[i] + duration_of(self, source_of(self, i));
    return self->period_starts;
}

static double frames_within(const OrderClip *self, double seconds) {
    Ticks length = ticks_from_seconds(seconds) - TICKS_SLACK, period = self->period_starts[self->period];
    int rest = 0;
    while (self->period_starts[rest] < length % period)
        rest++;
    return fmax(floor((double)length / (double)period) * self->period + rest, 1);
}

static bool count_frames(OrderClip *self, Error *error) {
    WantedLength length = self->rule.length;
    double count = (double)self->period * self->rule.repeats;
    if (length.least_seconds > 0)
        count = fmax(count, frames_within(self, length.least_seconds));
    if (length.seconds > 0 || length.frames > 0)
        count = fmin(length.seconds > 0 ? frames_within(self, length.seconds) : INFINITY,
                     length.frames > 0 ? length.frames : INFINITY);
    if (count > INT_MAX / 2)
        return FAIL(error, "that makes %.0f frames, which is over the limit of %d", count, INT_MAX / 2);
    self->clip.count = (int)count;
    self->length = time_of(self, self->clip.count);
    return true;
}

static void close_order(Clip *clip) {
    OrderClip *self = (OrderClip *)clip;
    free(self->starts);
    free(self->period_starts);
    sound_free(&self->part);
}

Clip *order_clip(Clip *input, const OrderRule *rule, Error *error) {
    static const ClipKind kind = {describe, request, .read_sound = read_sound, .close = close_order};
    input = spool_clip(input, !rule->keeps_sound, error);
    OrderClip *self = input ? clip_new(&kind, sizeof *self, input, error) : NULL;
    if (!self)
        return NULL;
    self->rule = *rule;
    self->clip.changes_sound |= !rule->keeps_sound;
    if (measure_input(self, error) && lay_out_period(self, error) && count_frames(self, error))
        return &self->clip;
    clip_release(&self->clip);
    return NULL;
}
