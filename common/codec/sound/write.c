#include "codec/sound/write.h"

#include "audio/resampler.h"
#include "base/maths.h"
#include "codec/sound/memory.h"

#include <string.h>

enum { BLOCK_SAMPLES = 4096, HEADER_BYTES = 4096 };

static bool write_samples(SNDFILE *file, const Sound *sound, Error *error) {
    short block[BLOCK_SAMPLES];
    const float *samples = sound_samples(sound);
    size_t total = sound->samples.size / sizeof(float), step = BLOCK_SAMPLES - BLOCK_SAMPLES % sound->channels;
    for (size_t done = 0; done < total; done += step) {
        size_t count = total - done < step ? total - done : step;
        for (size_t i = 0; i < count; i++) {
            float sample = samples[done + i];
            block[i] = isnan(sample) ? 0 : (short)lrintf(clampf(sample * 32768, INT16_MIN, INT16_MAX));
        }
        if (sf_write_short(file, block, (sf_count_t)count) != (sf_count_t)count)
            return FAIL(error, "cannot encode audio: %s", sf_strerror(file));
    }
    return true;
}

static bool write_resampled(SNDFILE *file, const Sound *sound, int rate, Error *error) {
    Sound block = {.rate = rate, .channels = sound->channels};
    Resampler resampler;
    size_t length = sound_length(sound), done = 0;
    bool ok = resampler_open(&resampler, sound->rate, &block, error);
    for (size_t count = 1; ok && count > 0; done += count) {
        count = length - done < BLOCK_SAMPLES ? length - done : BLOCK_SAMPLES;
        block.samples.size = 0;
        ok = resampler_feed(&resampler, count ? sound_samples(sound) + done * (size_t)sound->channels : NULL, count,
                            error) &&
             write_samples(file, &block, error);
    }
    resampler_close(&resampler);
    sound_free(&block);
    return ok;
}

static uint32_t ogg_checksum(const uint8_t *bytes, size_t size, uint32_t sum) {
    for (size_t i = 0; i < size; i++) {
        sum ^= (uint32_t)bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31 ? 0x04c11db7u : 0);
    }
    return sum;
}

static void store_little_endian(uint8_t *to, uint32_t value) {
    for (int i = 0; i < 4; i++)
        to[i] = (uint8_t)(value >> 8 * i);
}

// libsndfile draws an Ogg stream's serial number from the clock. This one comes from the sound, so that files repeat
// and different ones can still be chained.
static void fix_ogg_serial(Buffer *file, const Sound *sound) {
    enum { SERIAL_AT = 14, CHECKSUM_AT = 22, SEGMENTS_AT = 26, TABLE_AT = 27, HASHED_BYTES = 1 << 16 };
    size_t total = sound->samples.size;
    uint32_t serial = ogg_checksum(sound->samples.data, total < HASHED_BYTES ? total : HASHED_BYTES, (uint32_t)total);
    for (size_t at = 0, size; at + TABLE_AT <= file->size; at += size) {
        uint8_t *page = file->data + at;
        size = TABLE_AT + page[SEGMENTS_AT];
        for (int i = 0; i < page[SEGMENTS_AT]; i++)
            size += page[TABLE_AT + i];
        store_little_endian(page + SERIAL_AT, serial >> 1);
        store_little_endian(page + CHECKSUM_AT, 0);
        store_little_endian(page + CHECKSUM_AT, ogg_checksum(page, size, 0));
    }
}

// libsndfile counts a loop's end as the first sample after it.
static void mark_loop(SNDFILE *file, const Sound *sound) {
    enum { MIDDLE_C = 60, HIGHEST = 127 };
    SF_INSTRUMENT instrument = {.gain = 1,
                                .basenote = MIDDLE_C,
                                .velocity_hi = HIGHEST,
                                .key_hi = HIGHEST,
                                .loop_count = 1,
                                .loops = {{.mode = SF_LOOP_FORWARD, .end = (uint32_t)sound_length(sound)}}};
    sf_command(file, SFC_SET_INSTRUMENT, &instrument, sizeof instrument);
}

bool audio_write(const Sound *sound, const AudioFormat *format, int rate, Buffer *out, Error *error) {
    if (format->max_bytes > 0) {
        double size = (double)sound_length(sound) * rate / sound->rate * sound->channels * sizeof(short);
        if (size > format->max_bytes)
            return FAIL_BECAUSE(error, CAUSE_LONG_SOUND, "too long for %s, which holds 4 GB", format->name);
        if (!buffer_reserve(out, (size_t)size + HEADER_BYTES, error))
            return false;
    }
    AudioMemory memory = {.bytes = out};
    SF_INFO info = {.samplerate = rate, .channels = sound->channels, .format = format->kind};
    SNDFILE *file = audio_open(&memory, -1, SFM_WRITE, &info, error);
    if (!file)
        return FAIL_IN(error, "cannot write %s at %d Hz", format->name, rate);
    if (sound->is_loop && (format->kind & SF_FORMAT_TYPEMASK) == SF_FORMAT_WAV)
        mark_loop(file, sound);
    bool ok = write_resampled(file, sound, rate, error);
    if (sf_close(file) != 0 && ok)
        ok = FAIL(error, "cannot finish the audio file");
    if (memory.out_of_memory)
        ok = FAIL(error, "out of memory");
    if (ok && (format->kind & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
        fix_ogg_serial(out, sound);
    return ok;
}
