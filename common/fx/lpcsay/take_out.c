#include "fx/lpcsay/take_out.h"

#include "fx/lpcsay/hex.h"
#include "fx/lpcsay/stream.h"
#include "fx/lpcsay/table.h"

#include <ctype.h>
#include <stdio.h>

enum { ARRAY_NAME_SIZE = 2 + SCRIPT_NAME_SIZE };

// Arrays are named as Talkie's own are: spHELLO.
static bool name_array(const SoundJob *job, char name[ARRAY_NAME_SIZE], Error *error) {
    const SoundSetup *setup = job->setup;
    Phrases alone = {0};
    bool is_batched_file = setup->plan.reads_files && setup->host->is_batch;
    if (is_batched_file && !phrases_add_file(&alone, job->name, error))
        return false;
    snprintf(name, ARRAY_NAME_SIZE, "sp%s",
             is_batched_file ? phrases_at(&alone, 0)->name : setup->plan.items.items[job->index]);
    phrases_free(&alone);
    for (char *at = name + 2; *at; at++)
        *at = (char)toupper((unsigned char)*at);
    return true;
}

static bool write_c(const SoundJob *job, const Speech *speech, Error *error) {
    const LpcsayParams *params = job->setup->params;
    char name[ARRAY_NAME_SIZE];
    if (!name_array(job, name, error))
        return false;
    if (job->first && !hex_write_c_preamble(speech->chip, job->bytes, error))
        return false;
    return hex_write_c(speech, params->name ? params->name : name, job->bytes, error);
}

static bool write_bin(const SoundJob *job, const Speech *speech, Error *error) {
    int written = 0;
    if (!stream_write(speech, &written, job->bytes, error))
        return false;
    if (job->last && written == speech_count(speech))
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
        return chip_speak(speech, job->sound, error);
    }
}
