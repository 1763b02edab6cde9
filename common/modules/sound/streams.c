#include "base/memory.h"
#include "base/shared.h"
#include "codec/sound/live.h"
#include "codec/sound/read.h"
#include "codec/sound/write.h"
#include "io/spool.h"

#include <unistd.h>

struct SoundInput {
    Source source;
    int spool; // or -1
    LivePipe pipe;
    Recording recording;
    bool lenient;
};

static void close_input(SoundInput *input) {
    if (!input)
        return;
    recording_close(&input->recording);
    source_close(&input->source);
    if (input->spool >= 0)
        close(input->spool);
    free(input);
}

static bool open_recording(SoundInput *input, bool must_rewind, Error *error) {
    Source *source = &input->source;
    const uint8_t *bytes;
    size_t held = source_peek(source, 1, &bytes);
    if (held == 0)
        return source_check(source, error) && FAIL(error, "empty input");
    if (source->is_regular && lseek(source->fd, 0, SEEK_CUR) == (off_t)held)
        return recording_open(&input->recording, source->fd, input->lenient, error);
    if (!must_rewind && live_open(&input->pipe, source, &input->recording))
        return true;
    bool ended;
    input->spool = spool_create(error);
    if (input->spool < 0 || !spool_fill(input->spool, source, SPOOL_MAX_BYTES, &ended, error))
        return false;
    if (!ended)
        return FAIL(error, "over the limit of %d GiB for a pipe; name a file", (int)(SPOOL_MAX_BYTES >> 30));
    return recording_open(&input->recording, input->spool, input->lenient, error);
}

static SoundInput *open_input(Source *source, bool lenient, bool must_rewind, Error *error) {
    SoundInput *input = memory_zeroed(1, sizeof *input, error);
    if (!input) {
        source_close(source);
        return NULL;
    }
    *input = (SoundInput){*source, -1, .lenient = lenient};
    if (open_recording(input, must_rewind, error))
        return input;
    error_prefix(error, "%s", source->name);
    close_input(input);
    return NULL;
}

static const Sound *read_input(SoundInput *input, Error *error) {
    Recording *recording = &input->recording;
    bool ok = recording_read_block(recording, error);
    if (ok && sound_length(&recording->block) == 0)
        ok = source_check(&input->source, error) && recording_check_end(recording, input->lenient, error);
    if (!ok)
        error_prefix(error, "%s", input->source.name);
    return ok ? &recording->block : NULL;
}

static bool rewind_input(SoundInput *input, Error *error) {
    int fd = input->recording.fd;
    if (fd < 0)
        return FAIL(error, "%s: cannot go back in the sound of a pipe", input->source.name);
    recording_close(&input->recording);
    return recording_open(&input->recording, fd, input->lenient, error) || FAIL_IN(error, "%s", input->source.name);
}

static void read_in_parts(SoundInput *input, int parts) {
    input->recording.blocks_a_second = parts;
}

PROCESS_WIDE const SoundStreams sound_streams = {
    open_input,       read_input,       rewind_input,   close_input,    audio_recognise, audio_writer_begin,
    audio_writer_add, audio_writer_end, resampler_open, resampler_feed, resampler_close, read_in_parts};
