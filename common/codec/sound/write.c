#include "codec/sound/write.h"

#include "base/maths.h"
#include "base/memory.h"
#include "codec/sound/memory.h"
#include "codec/sound/vorbis_order.h"
#include "io/module.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_SAMPLES = 4096, FILE_PIECE_BYTES = 1 << 17, HASHED_BYTES = 1 << 16 };

// What a WAV's header says of a length that is not known yet.
#define UNKNOWN_WAV_BYTES 0xffffffffu

struct AudioWriter {
    AudioShape shape;
    Sink *sink;
    const SoundFileEncoder *encoder; // for libav's formats, which need nothing below `encoded`
    struct EncodedSound *encoded;

    SNDFILE *file;
    Buffer held;        // the bytes from `sent` on
    AudioMemory memory; // over those
    off_t origin;       // where the file begins in a sink that can be sought; else -1
    bool holds_all;     // until the end, so that the header is exact whatever the sink
    double sample_bytes;
    uint32_t serial; // of an Ogg stream
    bool has_serial;
    Sound reordered;
};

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

// libsndfile draws an Ogg stream's serial number from the clock. Ours comes from the sound, so that files repeat and
// different ones can still be chained.
static void choose_serial(AudioWriter *writer, const Sound *sound) {
    size_t total = sound->samples.size;
    if (!writer->has_serial && total > 0)
        writer->serial =
            ogg_checksum(sound->samples.data, total < HASHED_BYTES ? total : HASHED_BYTES, (uint32_t)total);
    writer->has_serial |= total > 0;
}

// libsndfile writes whole pages.
static void fix_ogg_serial(Buffer *pages, uint32_t serial) {
    enum { SERIAL_AT = 14, CHECKSUM_AT = 22, SEGMENTS_AT = 26, TABLE_AT = 27 };
    for (size_t at = 0, size; at + TABLE_AT <= pages->size; at += size) {
        uint8_t *page = pages->data + at;
        size = TABLE_AT + page[SEGMENTS_AT];
        for (int i = 0; i < page[SEGMENTS_AT]; i++)
            size += page[TABLE_AT + i];
        store_little_endian(page + SERIAL_AT, serial >> 1);
        store_little_endian(page + CHECKSUM_AT, 0);
        store_little_endian(page + CHECKSUM_AT, ogg_checksum(page, size, 0));
    }
}

static void leave_wav_open(Buffer *start) {
    enum { RIFF_SIZE_AT = 4, NAME_BYTES = 4 };
    uint8_t *data = memmem(start->data, start->size, "data", NAME_BYTES);
    store_little_endian(start->data + RIFF_SIZE_AT, UNKNOWN_WAV_BYTES);
    if (data)
        store_little_endian(data + NAME_BYTES, UNKNOWN_WAV_BYTES);
}

static bool send_held(AudioWriter *writer, Error *error) {
    Buffer *held = &writer->held;
    AudioKind kind = writer->shape.format->kind;
    if (writer->memory.out_of_memory)
        return FAIL(error, "out of memory");
    if (kind == AUDIO_VORBIS)
        fix_ogg_serial(held, writer->serial);
    if (kind == AUDIO_WAV && writer->memory.sent == 0 && !writer->holds_all)
        leave_wav_open(held);
    bool ok = sink_write(writer->sink, held->data, held->size, error);
    writer->memory.sent += (sf_count_t)held->size;
    held->size = 0;
    return ok;
}

static int sndfile_format(AudioShape shape) {
    int samples = shape.bits == 24 ? SF_FORMAT_PCM_24 : SF_FORMAT_PCM_16;
    switch (shape.format->kind) {
    case AUDIO_WAV:
        return (shape.channels > 2 ? SF_FORMAT_WAVEX : SF_FORMAT_WAV) | samples;
    case AUDIO_FLAC:
        return SF_FORMAT_FLAC | samples;
    case AUDIO_AIFF:
        return SF_FORMAT_AIFF | samples;
    default:
        return SF_FORMAT_OGG | SF_FORMAT_VORBIS;
    }
}

static off_t origin_in(const Sink *sink) {
    struct stat status;
    bool seeks = fstat(sink->fd, &status) == 0 && S_ISREG(status.st_mode) && !(fcntl(sink->fd, F_GETFL) & O_APPEND);
    return seeks ? lseek(sink->fd, 0, SEEK_CUR) : -1;
}

static bool open_file(AudioWriter *writer, Error *error) {
    AudioShape shape = writer->shape;
    if (shape.format->kind == AUDIO_BY_LIBAV) {
        writer->encoder = module_find(&module_av, "sound_file_encoder", error);
        writer->encoded = writer->encoder ? writer->encoder->begin(shape, writer->sink, error) : NULL;
        return writer->encoded;
    }
    writer->origin = origin_in(writer->sink);
    writer->holds_all = writer->origin < 0 && shape.format->kind == AUDIO_AIFF;
    writer->memory = (AudioMemory){.bytes = &writer->held, .sent_fd = writer->sink->fd, .sent_origin = writer->origin};
    SF_INFO info = {.samplerate = shape.rate, .channels = shape.channels, .format = sndfile_format(shape)};
    writer->file = audio_open(&writer->memory, -1, SFM_WRITE, &info, error);
    return writer->file ||
           FAIL_IN(error, "%s: cannot write %s at %d Hz", writer->sink->name, shape.format->name, shape.rate);
}

AudioWriter *audio_writer_begin(AudioShape shape, Sink *sink, Error *error) {
    AudioWriter *writer = memory_zeroed(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    writer->shape = shape;
    writer->sink = sink;
    if (open_file(writer, error))
        return writer;
    audio_writer_end(writer, false, error);
    return NULL;
}

// A sample is rounded and clamped here, since libsndfile scales by one less than a power of two.
static bool write_samples(AudioWriter *writer, const Sound *sound, Error *error) {
    int block[BLOCK_SAMPLES];
    const float *samples = sound_samples(sound);
    float full = (float)(1 << (writer->shape.bits - 1));
    int unit = 1 << (32 - writer->shape.bits);
    size_t total = sound->samples.size / sizeof(float), step = BLOCK_SAMPLES - BLOCK_SAMPLES % sound->channels;
    for (size_t done = 0; done < total; done += step) {
        size_t count = total - done < step ? total - done : step;
        for (size_t i = 0; i < count; i++) {
            float sample = samples[done + i];
            block[i] = isnan(sample) ? 0 : (int)lrintf(clampf(sample * full, -full, full - 1)) * unit;
        }
        if (sf_write_int(writer->file, block, (sf_count_t)count) != (sf_count_t)count)
            return FAIL(error, "%s: cannot encode audio: %s", writer->sink->name, sf_strerror(writer->file));
    }
    return true;
}

static bool check_size(const AudioWriter *writer, double sample_bytes, Error *error) {
    const AudioFormat *format = writer->shape.format;
    bool is_endless = format->kind == AUDIO_WAV && writer->origin < 0 && !writer->holds_all;
    if (format->max_bytes > 0 && sample_bytes > format->max_bytes && !is_endless)
        return FAIL_BECAUSE(error, CAUSE_LONG_SOUND, "%s: too long for %s, which holds 4 GB", writer->sink->name,
                            format->name);
    return true;
}

bool audio_writer_add(AudioWriter *writer, const Sound *sound, Error *error) {
    if (writer->encoded)
        return writer->encoder->write(writer->encoded, sound, error);
    writer->sample_bytes += (double)sound_length(sound) * sound->channels * writer->shape.bits / 8;
    if (writer->shape.format->kind == AUDIO_VORBIS) {
        choose_serial(writer, sound);
        sound_restart(&writer->reordered, sound);
        if (!sound_append_part(&writer->reordered, sound, 0, sound_length(sound), error))
            return false;
        vorbis_order_move(&writer->reordered, true);
        sound = &writer->reordered;
    }
    if (!check_size(writer, writer->sample_bytes, error) || !write_samples(writer, sound, error))
        return false;
    bool waits = writer->holds_all || writer->held.size < (writer->origin < 0 ? 1 : FILE_PIECE_BYTES);
    return waits || send_held(writer, error);
}

bool audio_writer_end(AudioWriter *writer, bool keep, Error *error) {
    if (writer->encoded)
        keep = writer->encoder->end(writer->encoded, keep, error);
    if (writer->file) {
        if (sf_close(writer->file) != 0 && keep)
            keep = FAIL(error, "%s: cannot finish the audio file", writer->sink->name);
        if (keep && writer->memory.failure)
            keep = FAIL(error, "%s: %s", writer->sink->name, strerror(writer->memory.failure));
        writer->holds_all = true;
        keep = keep && send_held(writer, error);
    }
    buffer_free(&writer->held);
    sound_free(&writer->reordered);
    free(writer);
    return keep;
}

static bool write_resampled(AudioWriter *writer, const Sound *sound, Error *error) {
    Sound block = {.rate = writer->shape.rate, .channels = sound->channels};
    Resampler resampler;
    size_t length = sound_length(sound), done = 0;
    bool ok = resampler_open(&resampler, sound->rate, &block, error);
    for (size_t count = 1; ok && count > 0; done += count) {
        count = length - done < BLOCK_SAMPLES ? length - done : BLOCK_SAMPLES;
        block.samples.size = 0;
        ok = resampler_feed(&resampler, count ? sound_samples(sound) + done * (size_t)sound->channels : NULL, count,
                            error) &&
             audio_writer_add(writer, &block, error);
    }
    resampler_close(&resampler);
    sound_free(&block);
    return ok;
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

bool audio_write(const Sound *sound, AudioShape shape, Sink *sink, Error *error) {
    AudioWriter *writer = audio_writer_begin(shape, sink, error);
    if (!writer)
        return false;
    writer->holds_all = true;
    if (shape.format->kind == AUDIO_VORBIS)
        choose_serial(writer, sound);
    if (sound->is_loop && shape.format->kind == AUDIO_WAV)
        mark_loop(writer->file, sound);
    double sample_bytes = sound_seconds(sound) * shape.rate * shape.channels * shape.bits / 8;
    bool ok = check_size(writer, sample_bytes, error) && write_resampled(writer, sound, error);
    return audio_writer_end(writer, ok, error);
}
