#include "fx/retime/stretch.h"

#include <stdlib.h>

// Pieces are two hops long. Each may come from this far off its place, which is a period of the lowest voices.
static const double HOP_SECONDS = 0.02, SEARCH_SECONDS = 0.008;

// The search tries every so many places and samples first.
enum { COARSE_STEP = 4 };

static const double TAPE_FADE_SECONDS = 0.003;
enum { TAPE_LOBES = 6 };

// Makes the window hold these samples; those before the input's start are silence. It only moves forwards.
static bool hold_source(Stretcher *self, Clip *input, int64_t first, int64_t end, Error *error) {
    Sound *source = &self->source;
    int64_t held_end = self->source_first + (int64_t)sound_length(source);
    if (first < self->source_first || !self->has_begun) {
        source->samples.size = 0;
        self->source_first = held_end = first;
    }
    self->has_begun = true;
    if (held_end < 0) {
        if (!sound_extend(source, (size_t)-held_end, error))
            return false;
        held_end = 0;
    }
    SoundSpan rest = {SOUND_FOR_OUTPUT, ticks_of_index(held_end, (Ratio){source->rate, 1}), (size_t)(end - held_end)};
    if (end > held_end && !clip_read_sound(input, rest, source, error))
        return false;
    int64_t old = first - self->source_first - source->rate / 4;
    if (old > source->rate) {
        sound_drop_start(source, (size_t)old);
        self->source_first += old;
    }
    return true;
}

static const float *source_at(const Stretcher *self, int64_t sample) {
    return sound_samples(&self->source) + (sample - self->source_first) * self->source.channels;
}

static double likeness(const Stretcher *self, int64_t wanted, int64_t tried, int length, int step) {
    const float *a = source_at(self, wanted), *b = source_at(self, tried);
    int channels = self->source.channels;
    float product = 0, energy = 1e-9f;
    for (int n = 0; n < length * channels; n += step * channels) {
        for (int c = n; c < n + channels; c++) {
            product += a[c] * b[c];
            energy += b[c] * b[c];
        }
    }
    return product / sqrtf(energy);
}

// The place near `place` that goes on most like `wanted`.
static int64_t best_match(const Stretcher *self, int64_t wanted, int64_t place, int reach, int length) {
    if (llabs(wanted - place) <= 1)
        return wanted;
    int64_t best = place;
    for (int step = COARSE_STEP; step > 0; step /= COARSE_STEP) {
        int64_t middle = best;
        double most = likeness(self, wanted, middle, length, step);
        for (int offset = -reach; offset <= reach; offset += step) {
            double score = likeness(self, wanted, middle + offset, length, step);
            best = score > most ? middle + offset : best;
            most = fmax(most, score);
        }
        reach = COARSE_STEP - 1;
    }
    return best;
}

// Adds the piece whose first half lies on the last hop of what is made. `middle` is where the input is at that hop's
// end.
static bool add_piece(Stretcher *self, Clip *input, int64_t middle, bool is_silent, int hop, Error *error) {
    int reach = (int)(SEARCH_SECONDS * self->source.rate), channels = self->source.channels;
    int64_t place = middle - hop, wanted = self->has_begun ? self->last_piece + hop : place;
    int64_t first = place - reach - COARSE_STEP, end = place + reach + COARSE_STEP + 2 * hop;
    if (!hold_source(self, input, first < wanted ? first : wanted, end > wanted + 2 * hop ? end : wanted + 2 * hop,
                     error))
        return false;
    float *fresh = sound_extend(&self->made, (size_t)hop, error);
    if (!fresh)
        return false;
    self->last_piece = is_silent ? place - hop : best_match(self, wanted, place, reach, hop);
    float *to = fresh - hop * channels;
    for (int n = 0; !is_silent && n < 2 * hop; n++) {
        float weight = (float)(0.5 - 0.5 * cos(TAU * (n + 0.5) / (2 * hop)));
        for (int c = 0; c < channels; c++)
            to[n * channels + c] += source_at(self, self->last_piece + n)[c] * weight;
    }
    return true;
}

// The first piece begins a hop early, so that the sound does not fade in.
static bool make_pieces(Stretcher *self, Clip *input, size_t length, StretchPace pace, Error *error) {
    int hop = max_int((int)(HOP_SECONDS * self->made.rate), 1);
    int64_t start = ticks_in_units(pace.position, self->made.rate);
    if (!self->has_begun) {
        if (!sound_extend(&self->made, (size_t)hop, error) ||
            !add_piece(self, input, start, pace.speed == 0, hop, error))
            return false;
        sound_drop_start(&self->made, (size_t)hop);
    }
    while (sound_length(&self->made) < length + (size_t)hop) {
        int64_t middle = start + llround((double)sound_length(&self->made) * pace.speed);
        if (!add_piece(self, input, middle, pace.speed == 0, hop, error))
            return false;
    }
    return true;
}

static double lanczos(double x) {
    double angle = x * TAU / 2;
    return fabs(x) < 1e-9          ? 1
           : fabs(x) >= TAPE_LOBES ? 0
                                   : TAPE_LOBES * sin(angle) * sin(angle / TAPE_LOBES) / (angle * angle);
}

// The filter widens with the speed, so that nothing folds back.
static bool make_tape(Stretcher *self, Clip *input, SoundSpan span, StretchPace pace, Error *error) {
    int rate = self->made.rate, channels = self->made.channels;
    double early = (double)self->given - ticks_seconds(span.start) * rate;
    double start = ticks_seconds(pace.position) * rate + early * pace.speed;
    double width = fmax(pace.speed, 1), reach = TAPE_LOBES * width;
    self->gain = self->has_begun ? self->gain : pace.speed > 0;
    if (!hold_source(self, input, (int64_t)floor(start - reach),
                     (int64_t)(start + (double)span.length * pace.speed + reach) + 2, error))
        return false;
    float *to = sound_extend(&self->made, span.length, error);
    for (size_t n = 0; to && n < span.length; n++, to += channels) {
        double place = start + (double)n * pace.speed;
        self->gain += ((pace.speed > 0) - self->gain) / (float)(TAPE_FADE_SECONDS * rate + 1);
        for (int64_t k = (int64_t)ceil(place - reach); (double)k < place + reach; k++) {
            float weight = (float)(lanczos(((double)k - place) / width) / width) * self->gain;
            for (int c = 0; c < channels; c++)
                to[c] += source_at(self, k)[c] * weight;
        }
    }
    return to;
}

bool stretcher_read(Stretcher *self, Clip *input, SoundSpan span, StretchPace pace, Sound *sound, Error *error) {
    int64_t first = ticks_in_units(span.start, sound->rate);
    if (!self->has_begun || first != self->given) {
        sound_restart(&self->source, sound);
        sound_restart(&self->made, sound);
        self->given = first;
        self->has_begun = false;
    }
    bool ok =
        pace.is_tape ? make_tape(self, input, span, pace, error) : make_pieces(self, input, span.length, pace, error);
    ok = ok && sound_append_part(sound, &self->made, 0, span.length, error);
    sound_drop_start(&self->made, span.length);
    self->given += (int64_t)span.length;
    return ok;
}

void stretcher_free(Stretcher *self) {
    sound_free(&self->source);
    sound_free(&self->made);
}
