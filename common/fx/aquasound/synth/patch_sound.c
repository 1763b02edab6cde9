#include "fx/aquasound/synth/patch_sound.h"

#include "base/memory.h"
#include "base/random.h"
#include "fx/aquasound/synth/call.h"
#include "fx/aquasound/synth/master.h"
#include "fx/aquasound/synth/water.h"

enum { AUDIBLE_HZ = 20000, MAX_RATE = 4 * PATCH_SOUND_RATE, SPARE_SAMPLES = 8192 };

// The most that a scatter of 1 moves a repeat, either way.
#define SCATTER_OCTAVES 1.0
#define SCATTER_GAP_OCTAVES 2.5
#define SCATTER_LEVEL_OCTAVES 1.5

typedef struct {
    double transpose, level, gap;
    uint64_t seed;
} Repeat;

static int repeat_count(const Patch *patch) {
    return (int)patch_number(patch, VOICE, VOICE_REPEAT);
}

static Repeat plan_repeat(const Patch *patch, int index) {
    const Contour *voice = patch->controls[VOICE];
    int count = repeat_count(patch);
    double place = (double)index / max_int(count - 1, 1);
    double scatter = count > 1 ? patch_number(patch, VOICE, VOICE_SCATTER) : 0;
    Random random = random_stream((uint64_t)(int64_t)patch_number(patch, VOICE, VOICE_SEED), (uint64_t)index);
    Repeat repeat = {contour_at(&voice[VOICE_REPEAT_PITCH], place), contour_at(&voice[VOICE_REPEAT_AMP], place),
                     index + 1 < count ? contour_at(&voice[VOICE_GAP], (double)index / max_int(count - 2, 1)) : 0,
                     random_bits(&random)};
    repeat.transpose *= exp2(scatter * SCATTER_OCTAVES * random_range(&random, -1, 1));
    repeat.level *= exp2(scatter * SCATTER_LEVEL_OCTAVES * random_range(&random, -1, 1));
    repeat.gap *= exp2(scatter * SCATTER_GAP_OCTAVES * random_range(&random, -1, 1));
    return repeat;
}

double patch_sound_seconds(const Patch *patch) {
    double gaps = 0;
    for (int i = 0; i < repeat_count(patch); i++)
        gaps += plan_repeat(patch, i).gap;
    return repeat_count(patch) * patch_number(patch, VOICE, VOICE_DURATION) + gaps;
}

bool patch_sound_check(const Patch *patch, Error *error) {
    double seconds = patch_sound_seconds(patch);
    return seconds <= PATCH_MAX_SECONDS ||
           FAIL(error, "duration, repeat and gap come to %.7g seconds; the limit is one hour", seconds);
}

// The lowest rate at which nothing folds back to where it could be heard, or into an output above 48 kHz at all.
static int synthesis_rate(const Patch *patch, int output_rate) {
    double transpose = 0;
    for (int i = 0; i < repeat_count(patch); i++)
        transpose = fmax(transpose, plan_repeat(patch, i).transpose);
    double bandwidth = call_bandwidth(patch, transpose);
    int rate = PATCH_SOUND_RATE;
    while (rate < MAX_RATE && rate - bandwidth < (output_rate > PATCH_SOUND_RATE ? bandwidth : AUDIBLE_HZ))
        rate *= 2;
    return rate;
}

static bool feed_silence(Resampler *out, size_t length, Error *error) {
    static const float silence[1024];
    bool ok = true;
    for (size_t part; ok && length > 0; length -= part) {
        part = length < COUNT_OF(silence) ? length : COUNT_OF(silence);
        ok = resampler_feed(out, silence, part, error);
    }
    return ok;
}

static bool render_calls(const Patch *patch, Sound *sound, Error *error) {
    int rate = synthesis_rate(patch, sound->rate);
    size_t length = (size_t)lround(patch_number(patch, VOICE, VOICE_DURATION) * rate);
    Resampler out;
    bool ok = resampler_open(&out, rate, sound, error);
    for (int i = 0; ok && i < repeat_count(patch); i++) {
        Repeat repeat = plan_repeat(patch, i);
        ok = call_render(patch, &(Call){length, rate, repeat.transpose, repeat.level, repeat.seed}, &out, error) &&
             feed_silence(&out, (size_t)lround(repeat.gap * rate), error);
    }
    ok = ok && resampler_feed(&out, NULL, 0, error);
    resampler_close(&out);
    return ok;
}

bool patch_sound_render(const Patch *patch, Sound *sound, Error *error) {
    double water = patch_number(patch, VOICE, VOICE_WATER), tail = water_tail_seconds(water);
    size_t first = sound_length(sound);
    size_t room = (size_t)((patch_sound_seconds(patch) + tail) * sound->rate) + SPARE_SAMPLES;
    if (!patch_sound_check(patch, error) || !buffer_reserve(&sound->samples, room * sizeof(float), error) ||
        !render_calls(patch, sound, error) || !sound_extend(sound, (size_t)(tail * sound->rate), error))
        return false;
    Stretch stretch = {sound_samples(sound) + first, sound_length(sound) - first, sound->rate};
    if (!master_compress(stretch, patch_number(patch, VOICE, VOICE_COMPRESS), error) ||
        !water_add(stretch, water, error))
        return false;
    master_finish(stretch, patch_number(patch, VOICE, VOICE_PEAK));
    return true;
}
