#include "fx/lpcsay/take_in.h"

#include "fx/lpcsay/chip/speech.h"
#include "fx/lpcsay/chip/stream.h"
#include "fx/lpcsay/encode/encoder.h"
#include "fx/lpcsay/formats/hex.h"
#include "fx/lpcsay/formats/table.h"
#include "fx/lpcsay/text/talker.h"

#include <math.h>
#include <string.h>

#define MOST_SECONDS_A_BYTE 0.5 // of a script; spelling is the slowest

enum { MAX_STREAM_BYTES = 64 << 20, RECORDING_BIT_RATE = 1800 };

static bool parse_stream(const LpcsayParams *params, const Asset *input, Speech *speech, Error *error) {
    size_t used;
    if (input->bytes.size == 0)
        return FAIL(error, "empty input");
    if (params->from == FROM_BIN)
        return stream_read(input->bytes.data, input->bytes.size, &used, speech, error);
    if (params->from == FROM_HEX && params->chip == OPTION_UNSET && hex_is_for_talkie(asset_text(input)))
        speech->chip = &chip_models[CHIP_TALKIE];
    if (params->from == FROM_HEX)
        return hex_read(asset_text(input), speech, error);
    return table_read(asset_text(input), params->chip != OPTION_UNSET, speech, error);
}

static bool read_stream(const SoundJob *job, Speech *speech, Error *error) {
    const LpcsayParams *params = job->setup->params;
    const EffectHost *host = job->setup->host;
    AssetRequest request = {
        .kind = params->from == FROM_BIN ? ASSET_BYTES : ASSET_TEXT, .name = job->name, .max_bytes = MAX_STREAM_BYTES};
    Asset input;
    bool ok = host->read(host, request, &input, error);
    if (ok && !parse_stream(params, &input, speech, error))
        ok = FAIL_IN(error, "%s", job->label);
    asset_free(&input);
    return ok;
}

static bool encode_recording(const SoundJob *job, Speech *speech, Error *error) {
    const LpcsayParams *params = job->setup->params;
    const EffectHost *host = job->setup->host;
    AssetRequest request = {
        .kind = ASSET_SOUND, .name = job->name, .rate = CHIP_RATE, .max_seconds = SPEECH_MAX_SECONDS};
    double bit_rate = params->bit_rate == OPTION_UNSET ? RECORDING_BIT_RATE : params->bit_rate;
    Asset input;
    bool ok = host->read(host, request, &input, error) && encoder_analyse(input.sound, bit_rate, speech, error);
    asset_free(&input);
    return ok;
}

// Only a script that could be too long is measured.
static bool check_length(const TalkerRequest *request, const VoiceChanges *changes, Error *error) {
    double bytes = (double)strlen(request->script);
    TalkerLength length = {bytes * MOST_SECONDS_A_BYTE, bytes};
    double longest = fmax(length.seconds, voice_changes_seconds(changes, length.seconds, length.syllables));
    if (longest <= SPEECH_MAX_SECONDS)
        return true;
    if (!talker_estimate(request, &length, error))
        return false;
    longest = fmax(length.seconds, voice_changes_seconds(changes, length.seconds, length.syllables));
    return speech_check_length(longest, error);
}

static bool read_speech(const SoundJob *job, Speech *speech, Error *error) {
    const LpcsayParams *params = job->setup->params;
    const LpcsayShared *shared = job->setup->shared;
    if (lpcsay_reads_streams(params))
        return read_stream(job, speech, error);
    if (params->from == FROM_AUDIO)
        return encode_recording(job, speech, error);
    TalkerRequest request = {.script = (const char *)shared->phrases.items[job->index].script.data,
                             .is_phonemes = params->from == FROM_PHONEMES,
                             .is_joined = params->each_line,
                             .bit_rate = params->bit_rate == OPTION_UNSET ? NAN : (double)params->bit_rate};
    if (!check_length(&request, &shared->changes, error))
        return FAIL_IN(error, "%s", job->label);
    return talker_say(&request, speech, error);
}

// A stream that no change touches stays as it is, bit for bit.
bool take_in_speech(const SoundJob *job, Speech *speech, Error *error) {
    const LpcsayParams *params = job->setup->params;
    const LpcsayShared *shared = job->setup->shared;
    if (!read_speech(job, speech, error))
        return false;
    if (!voice_changes_any(&shared->changes))
        return lpcsay_reads_streams(params) || speech_pack(speech, error);
    if (lpcsay_reads_streams(params))
        speech_unpack(speech);
    if (!voice_changes_apply(&shared->changes, speech, error))
        return FAIL_IN(error, "%s", job->label);
    return speech_pack(speech, error);
}
