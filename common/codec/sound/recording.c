#include "codec/sound/recording.h"

#include "base/maths.h"
#include "codec/sound/length.h"
#include "codec/sound/memory.h"
#include "codec/sound/vorbis_order.h"
#include "io/module.h"

#include <string.h>
#include <unistd.h>

enum { BLOCK_SAMPLES = 2048, MOST_NAMED_CHANNELS = 8 };

static bool open_by_libav(Recording *recording, bool lenient, Error *error) {
    recording->reader = sound_track_reader(error);
    lseek(recording->fd, 0, SEEK_SET);
    Source source = {.is_regular = true, .fd = recording->fd};
    recording->track = recording->reader ? recording->reader->open(&source, lenient, error) : NULL;
    if (!recording->track)
        return false;
    TrackFormat format = recording->reader->describe(recording->track);
    recording->info =
        (SF_INFO){.samplerate = format.rate > 0 ? format.rate : 48000,
                  .channels = format.channels >= 1 && format.channels <= MOST_NAMED_CHANNELS ? format.channels : 2};
    char mark[4];
    if (pread(recording->fd, mark, sizeof mark, 0) == sizeof mark && memcmp(mark, "OggS", sizeof mark) == 0)
        recording->info.format = SF_FORMAT_OGG;
    double seconds;
    if (!recording->reader->measure(recording->track, &seconds, error))
        return false;
    recording->info.frames = (sf_count_t)fmin(seconds * recording->info.samplerate, 1e18);
    return true;
}

static void open_unfinished(Recording *recording, bool lenient) {
    Recording whole = {.fd = recording->fd};
    if (!open_by_libav(&whole, lenient, &(Error){0})) {
        if (whole.track)
            whole.reader->close(whole.track);
        return;
    }
    sf_close(recording->file);
    *recording = whole;
}

// libsndfile's complaint stands for a file that it knows and libav does not.
bool recording_open(Recording *recording, int fd, bool lenient, Error *error) {
    *recording = (Recording){.fd = fd};
    lseek(fd, 0, SEEK_SET);
    recording->file = audio_open(NULL, dup(fd), SFM_READ, &recording->info, error);
    if (!module_is_installed(&module_av))
        return recording->file;
    // A recorder that was interrupted leaves a length of 0 before its samples, which libav reads to the end.
    if (recording->file && recording->info.frames == 0)
        open_unfinished(recording, lenient);
    if (recording->file || recording->track)
        return true;
    Error own;
    if (open_by_libav(recording, lenient, &own))
        return true;
    if (own.cause != CAUSE_UNKNOWN_CONTENT)
        *error = own;
    return false;
}

void recording_close(Recording *recording) {
    if (recording->file)
        sf_close(recording->file);
    if (recording->track)
        recording->reader->close(recording->track);
    sound_free(&recording->block);
}

static bool decode_block(Recording *recording, Error *error) {
    Sound *block = &recording->block;
    size_t length = (size_t)max_int(BLOCK_SAMPLES / recording->info.channels, 1);
    if (recording->blocks_a_second > 0)
        length = (size_t)clamp_int(recording->info.samplerate / recording->blocks_a_second, 1, (int)length);
    *block = (Sound){recording->info.samplerate, recording->info.channels, block->samples};
    block->samples.size = 0;
    if (recording->track)
        return recording->reader->read(recording->track, block, length, error);
    if (recording->is_damaged)
        return true;
    if (!sound_extend(block, length, error))
        return false;
    sf_count_t got = sf_readf_float(recording->file, sound_samples(block), (sf_count_t)length);
    block->samples.size = (size_t)got * (size_t)block->channels * sizeof(float);
    recording->is_damaged = sf_error(recording->file);
    if ((recording->info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG)
        vorbis_order_move(block, false);
    return true;
}

bool recording_read_block(Recording *recording, Error *error) {
    if (!decode_block(recording, error))
        return false;
    recording->length += (int64_t)sound_length(&recording->block);
    return true;
}

bool recording_check_end(const Recording *recording, bool lenient, Error *error) {
    const SF_INFO *info = &recording->info;
    double length = (double)recording->length;
    bool is_short = recording->fd < 0 ? recording->length < recording->promised
                                      : !lenient && info->format && audio_is_cut_short(recording->fd, info, length);
    if (!lenient && (recording->is_damaged || is_short))
        return FAIL_BECAUSE(error, CAUSE_DAMAGED_INPUT, "damaged or truncated audio after %.2f s",
                            length / info->samplerate);
    return length > 0 || FAIL(error, "empty audio: there are no samples");
}
