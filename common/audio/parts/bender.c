#include "audio/parts/bender.h"

#include "audio/parts/level.h"
#include "audio/parts/noise.h"
#include "audio/parts/sampler.h"
#include "audio/parts/space.h"
#include "audio/parts/starved.h"
#include "audio/parts/transport.h"
#include "audio/parts/vocoder.h"
#include "base/memory.h"

static const double GLIDE_SECONDS = 0.02, TAIL_FADE_SECONDS = 0.03;
static const float MOST_LEVEL = 1e3f; // float files may be far over full scale
enum { LEAST_RATE = 1000, MOST_RATE = 384000 };

struct Bender {
    Block block;
    int filled; // samples of the block
    PartValues target;
    PartSet parts;
    bool wears, makes_up, adds_noise, drives_at_full_scale;
    int makeup_delay, wear_delay, delay; // samples, up to the make-up gain, the mixer and the output
    int64_t taken, worked, given;        // samples

    PitchShift pitch;
    double ring_phase;
    Vocoder vocoder;
    Stutter stutter;
    Wow wow;
    FilterChain high_pass, horn, low_pass;
    float drive_peak;
    StarvedCodec *codec;
    Sampler sampler;
    Echo echo;
    Reverb room;
    Makeup makeup;
    Fading fading;
    Dropouts dropouts;
    Noise noise;
    Limiter limiter;
    Mixer mixer;
    Limiter mix_limiter;
};

// Whether any part from `first` to `last` is in use.
static bool uses(const Bender *bender, Part first, Part last) {
    for (Part part = first; part <= last; part++)
        if (bender->parts.has[part])
            return true;
    return false;
}

static bool open_parts(Bender *bender, Error *error) {
    const Block *block = &bender->block;
    const bool *has = bender->parts.has;
    if (has[PART_PITCH] && !pitch_shift_open(&bender->pitch, block, error))
        return false;
    if (has[PART_CHIP] && !vocoder_open(&bender->vocoder, block, error))
        return false;
    if (has[PART_STUTTER] && !stutter_open(&bender->stutter, block, error))
        return false;
    if ((has[PART_WOW] || has[PART_FLUTTER]) && !wow_open(&bender->wow, block, error))
        return false;
    if (has[PART_ECHO] && !echo_open(&bender->echo, block, error))
        return false;
    if (has[PART_REVERB] && !room_open(&bender->room, block, error))
        return false;
    if (!has[PART_STARVE] && !has[PART_DAMAGE])
        return true;
    bender->codec = starved_codec_new(block, error);
    return bender->codec;
}

Bender *bender_new(const BenderSetup *setup, Error *error) {
    if (setup->channels > BLOCK_MAX_CHANNELS || setup->rate < LEAST_RATE || setup->rate > MOST_RATE) {
        error_set(error, ERROR_FAILURE, "sound may have up to %d channels at %d to %d Hz, not %d at %d Hz",
                  BLOCK_MAX_CHANNELS, LEAST_RATE, MOST_RATE, setup->channels, setup->rate);
        return NULL;
    }
    Bender *bender = memory_zeroed(1, sizeof *bender, error);
    if (!bender)
        return NULL;
    bender->block = (Block){setup->rate,   setup->channels, setup->position, random_scramble(setup->seed),
                            setup->values, setup->values};
    bender->target = setup->values;
    bender->parts = setup->parts;
    bender->drives_at_full_scale = setup->drives_at_full_scale;
    bender->mixer.rules = setup->mix;
    if (!open_parts(bender, error)) {
        bender_free(bender);
        return NULL;
    }
    bool colours = uses(bender, PART_PITCH, PART_FADING);
    bender->makes_up = colours && setup->parts.has[PART_MAKEUP];
    bender->adds_noise = uses(bender, PART_HISS, PART_SQUELCH);
    bender->wears = colours || uses(bender, PART_DROPOUTS, PART_BITS);
    bender->makeup_delay =
        bender->pitch.delay + bender->vocoder.delay + bender->wow.delay + (bender->codec ? bender->codec->delay : 0);
    bender->wear_delay = bender->makeup_delay + (bender->wears ? BLOCK_LENGTH : 0);
    bender->delay = bender->wear_delay + (setup->mix.read_bed ? BLOCK_LENGTH : 0);
    return bender;
}

void bender_free(Bender *bender) {
    if (!bender)
        return;
    delay_bank_close(&bender->pitch.past);
    delay_bank_close(&bender->vocoder.past);
    delay_bank_close(&bender->stutter.past);
    delay_bank_close(&bender->wow.past);
    delay_bank_close(&bender->echo.past);
    reverb_close(&bender->room);
    free(bender->codec);
    sound_free(&bender->mixer.bed);
    free(bender);
}

static void colour(Bender *bender, Block *block) {
    const bool *has = bender->parts.has;
    if (has[PART_PITCH])
        pitch_shift_run(&bender->pitch, block);
    if (has[PART_RING])
        tone_ring(&bender->ring_phase, block);
    if (has[PART_CHIP])
        vocoder_run(&bender->vocoder, block);
    if (has[PART_STUTTER])
        stutter_run(&bender->stutter, block);
    if (has[PART_WOW] || has[PART_FLUTTER])
        wow_run(&bender->wow, block);
    if (has[PART_STEREO])
        tone_narrow(block);
    if (has[PART_HIGH_PASS])
        tone_high_pass(&bender->high_pass, block);
    if (has[PART_HORN])
        tone_horn(&bender->horn, block);
    if (has[PART_DRIVE])
        tone_drive(bender->drives_at_full_scale ? NULL : &bender->drive_peak, block);
    if (has[PART_LOW_PASS])
        tone_low_pass(&bender->low_pass, block);
    if (bender->codec)
        starved_codec_run(bender->codec, block);
    if (uses(bender, PART_SAMPLE_RATE, PART_DELTA))
        sampler_run(&bender->sampler, block);
    if (has[PART_ECHO])
        echo_run(&bender->echo, block);
    if (has[PART_REVERB])
        room_run(&bender->room, block);
    if (has[PART_FADING])
        fading_run(&bender->fading, block);
}

static void wear(Bender *bender, Block *block) {
    const bool *has = bender->parts.has;
    if (bender->makes_up)
        makeup_hear_input(&bender->makeup, block);
    colour(bender, block);
    if (bender->makes_up)
        makeup_run(&bender->makeup, block, bender->makeup_delay);
    if (has[PART_DROPOUTS])
        dropouts_run(&bender->dropouts, block);
    if (bender->adds_noise)
        noise_run(&bender->noise, block);
    limiter_run(&bender->limiter, block);
    if (has[PART_BITS])
        sampler_cut_bits(block, LIMITER_CEILING);
}

static bool give_block(Bender *bender, Sound *out, Error *error) {
    const Block *block = &bender->block;
    float *samples = sound_extend(out, BLOCK_LENGTH, error);
    if (!samples)
        return false;
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++)
            samples[i * block->channels + c] = block->samples[c][i];
    bender->given += BLOCK_LENGTH;
    return true;
}

static bool work_block(Bender *bender, Sound *out, Error *error) {
    Block *block = &bender->block;
    block->was = block->now;
    parts_glide(&block->now, &bender->target, block_share(block, GLIDE_SECONDS));
    if (bender->wears)
        wear(bender, block);
    if (bender->worked >= bender->wear_delay) {
        if (!mixer_run(&bender->mixer, block, error))
            return false;
        if (bender->mixer.rules.read_bed)
            limiter_run(&bender->mix_limiter, block);
    }
    bender->filled = 0;
    block->position += BLOCK_LENGTH;
    bender->worked += BLOCK_LENGTH;
    return bender->worked <= bender->delay || give_block(bender, out, error);
}

bool bender_flow(Bender *bender, const PartValues *target, const Sound *in, Sound *out, Error *error) {
    Block *block = &bender->block;
    const float *samples = sound_samples(in);
    bender->target = *target;
    bender->taken += (int64_t)sound_length(in);
    for (size_t left = sound_length(in); left > 0;) {
        int count = left < (size_t)(BLOCK_LENGTH - bender->filled) ? (int)left : BLOCK_LENGTH - bender->filled;
        for (int c = 0; c < block->channels; c++)
            for (int i = 0; i < count; i++) {
                float sample = samples[i * block->channels + c];
                block->samples[c][bender->filled + i] = fabsf(sample) <= MOST_LEVEL ? sample : 0;
            }
        samples += (ptrdiff_t)count * block->channels;
        left -= (size_t)count;
        bender->filled += count;
        if (bender->filled == BLOCK_LENGTH && !work_block(bender, out, error))
            return false;
    }
    return true;
}

// The noises and the bed go on under the tail, and must not stop with a click.
static void fade_end(Sound *sound, int64_t length) {
    float *end = sound_samples(sound) + sound_length(sound) * (size_t)sound->channels;
    for (int64_t i = 0; i < length * sound->channels; i++) {
        int64_t from_end = i / sound->channels;
        end[-1 - i] *= (float)from_end / (float)length;
    }
}

bool bender_drain(Bender *bender, Sound *out, Error *error) {
    Block *block = &bender->block;
    double seconds = space_tail_seconds(&bender->target) + noise_tail_seconds(&bender->target);
    int64_t tail = bender->mixer.rules.fade_out > 0 ? 0 : llround(seconds * block->rate), end = bender->taken + tail;
    while (bender->given < end) {
        for (int c = 0; c < block->channels; c++)
            for (int i = bender->filled; i < BLOCK_LENGTH; i++)
                block->samples[c][i] = 0;
        if (!work_block(bender, out, error))
            return false;
    }
    out->samples.size -= (size_t)(bender->given - end) * (size_t)block->channels * sizeof(float);
    if (tail > 0 && !bender->parts.has[PART_BITS])
        fade_end(out, (int64_t)fmin((double)tail, TAIL_FADE_SECONDS * block->rate));
    return true;
}
