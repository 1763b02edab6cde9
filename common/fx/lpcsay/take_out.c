#include "fx/lpcsay/take_out.h"

#include "fx/lpcsay/chip/playback.h"
#include "fx/lpcsay/chip/stream.h"
#include "fx/lpcsay/formats/hex.h"
#include "fx/lpcsay/formats/table.h"

static bool write_c(const SoundJob *job, const Speech *speech, Error *error) {
    const SoundSetup *setup = job->setup;
    const LpcsayParams *params = setup->params;
    const LpcsayShared *shared = setup->shared;
    bool is_batched_file = setup->plan.reads_files && setup->host->is_batch;
    Phrase phrase = is_batched_file ? phrases_of_file(job->name) : shared->phrases.items[job->index];
    char name[ARRAY_NAME_SIZE];
    phrases_array_name(&phrase, name);
    if (!hex_write_c(speech, params->name ? params->name : name, job->bytes, error))
        return false;
    return !job->last || hex_finish_c(speech->chip, job->bytes, error);
}

static bool write_bin(const SoundJob *job, const Speech *speech, Error *error) {
    int written = 0;
    if (!stream_write(speech, &written, job->bytes, error))
        return false;
    if (job->last && written == speech->count)
        return true;
    return FAIL(error,
                "%s: bin holds one utterance, and here are more; use hex, c or frames, or -d for separate phrases",
                job->label);
}

bool take_out_speech(const SoundJob *job, const Speech *speech, Error *error) {
    switch (job->setup->own_format) {
    case TO_HEX:
        return hex_write(speech, job->bytes, error);
    case TO_C:
        return write_c(job, speech, error);
    case TO_BIN:
        return write_bin(job, speech, error);
    case TO_FRAMES:
        return table_write_head(speech->chip, job->bytes, error) && table_write_rows(speech, job->bytes, error);
    default:
        return playback_speech(speech, job->sound, error);
    }
}
