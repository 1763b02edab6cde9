#include "codec/sound/live.h"

#include "codec/sound/memory.h"

#include <string.h>

enum { RIFF_HEAD = 12, CHUNK_HEAD = 8, FORMAT_BYTES = 16, EXTENDED_FORMAT_BYTES = 26, MOST_CHANNELS = 1024 };
enum { TAG_PCM = 1, TAG_FLOAT = 3, TAG_A_LAW = 6, TAG_MU_LAW = 7, TAG_EXTENDED = 0xfffe };

// A program that writes to a pipe puts 0, or about 2 or 4 GB, for a size that it does not know.
#define UNKNOWN_SIZE 0x7e000000
#define ENDLESS ((sf_count_t)1 << 50)

static sf_count_t pipe_length(void *context) {
    return ((const LivePipe *)context)->size;
}

static sf_count_t pipe_tell(void *context) {
    return ((const LivePipe *)context)->at;
}

static sf_count_t pipe_seek(sf_count_t offset, int whence, void *context) {
    LivePipe *pipe = context;
    return pipe->at = offset + (whence == SEEK_SET ? 0 : whence == SEEK_CUR ? pipe->at : pipe->size);
}

// It waits only for the first byte, as a decoder may ask for more than it needs.
static sf_count_t read_some(LivePipe *pipe, void *to, sf_count_t size) {
    sf_count_t skipped = pipe->at - pipe->consumed;
    const uint8_t *bytes;
    if (skipped < 0 || skipped >= SOURCE_WINDOW)
        return 0;
    sf_count_t held = (sf_count_t)source_peek(pipe->source, (size_t)skipped + 1, &bytes) - skipped;
    size = size < held ? size : held;
    if (size <= 0)
        return 0;
    memcpy(to, bytes + skipped, (size_t)size);
    pipe->at += size;
    if (pipe->is_open) {
        source_consume(pipe->source, (size_t)(skipped + size));
        pipe->consumed = pipe->at;
    }
    return size;
}

static sf_count_t pipe_read(void *to, sf_count_t size, void *context) {
    sf_count_t done = 0;
    for (sf_count_t got = 1; got > 0 && done < size; done += got)
        got = read_some(context, (char *)to + done, size - done);
    return done;
}

static uint32_t little_endian(const uint8_t *bytes, int size) {
    uint32_t value = 0;
    while (size-- > 0)
        value = value << 8 | bytes[size];
    return value;
}

// libsndfile's name for plain samples; 0 for the others.
static int coding_of(uint32_t tag, uint32_t bits) {
    static const struct {
        uint32_t tag, bits;
        int coding;
    } codings[] = {{TAG_PCM, 8, SF_FORMAT_PCM_U8},  {TAG_PCM, 16, SF_FORMAT_PCM_16},  {TAG_PCM, 24, SF_FORMAT_PCM_24},
                   {TAG_PCM, 32, SF_FORMAT_PCM_32}, {TAG_FLOAT, 32, SF_FORMAT_FLOAT}, {TAG_FLOAT, 64, SF_FORMAT_DOUBLE},
                   {TAG_A_LAW, 8, SF_FORMAT_ALAW},  {TAG_MU_LAW, 8, SF_FORMAT_ULAW}};
    for (size_t i = 0; i < sizeof codings / sizeof *codings; i++)
        if (codings[i].tag == tag && codings[i].bits == bits)
            return codings[i].coding;
    return 0;
}

// Returns the bytes of one sample of every channel, or 0 if they are not plain.
static uint32_t read_format(const uint8_t *chunk, uint32_t size, SF_INFO *info) {
    uint32_t tag = little_endian(chunk, 2), channels = little_endian(chunk + 2, 2), bits = little_endian(chunk + 14, 2);
    if (tag == TAG_EXTENDED && size >= EXTENDED_FORMAT_BYTES)
        tag = little_endian(chunk + EXTENDED_FORMAT_BYTES - 2, 2);
    *info = (SF_INFO){.samplerate = (int)(little_endian(chunk + 4, 4) & INT32_MAX),
                      .channels = (int)channels,
                      .format = SF_FORMAT_RAW | SF_ENDIAN_LITTLE | coding_of(tag, bits)};
    bool is_plain =
        coding_of(tag, bits) && channels <= MOST_CHANNELS && little_endian(chunk + 12, 2) == channels * bits / 8;
    return is_plain ? channels * bits / 8 : 0;
}

// libsndfile would look past the samples for more chunks, so it is given the samples alone.
static bool find_wav_samples(LivePipe *pipe, Recording *recording) {
    uint32_t stride = 0;
    const uint8_t *bytes;
    for (size_t at = RIFF_HEAD + CHUNK_HEAD; at <= SOURCE_WINDOW && source_peek(pipe->source, at, &bytes) >= at;) {
        uint32_t size = little_endian(bytes + at - 4, 4);
        if (memcmp(bytes + at - CHUNK_HEAD, "data", 4) == 0) {
            pipe->consumed = -(sf_count_t)at;
            pipe->size = size == 0 || size >= UNKNOWN_SIZE ? ENDLESS : size;
            recording->promised = stride > 0 && pipe->size < ENDLESS ? size / stride : 0;
            return stride > 0;
        }
        bool is_format = memcmp(bytes + at - CHUNK_HEAD, "fmt ", 4) == 0 && size >= FORMAT_BYTES;
        if (is_format && at + size <= SOURCE_WINDOW && source_peek(pipe->source, at + size, &bytes) >= at + size)
            stride = read_format(bytes + at, size, &recording->info);
        at += (size_t)size + size % 2 + CHUNK_HEAD;
    }
    return false;
}

bool live_open(LivePipe *pipe, Source *source, Recording *recording) {
    static SF_VIRTUAL_IO calls = {pipe_length, pipe_seek, pipe_read, NULL, pipe_tell};
    *pipe = (LivePipe){source, .size = ENDLESS};
    *recording = (Recording){.fd = -1};
    bool is_flac = source_starts_with(source, "fLaC", 4);
    if (!is_flac && !(source_starts_with(source, "RIFF", 4) && find_wav_samples(pipe, recording)))
        return false;
    recording->file = audio_open_virtual(&calls, pipe, &recording->info);
    if (recording->file && is_flac && recording->info.frames != SF_COUNT_MAX)
        recording->promised = recording->info.frames;
    pipe->is_open = true;
    return recording->file;
}
