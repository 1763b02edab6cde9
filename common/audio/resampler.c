#include "audio/resampler.h"

#include <pthread.h>
#include <soxr.h>

enum { SPARE_LENGTH = 1024 };

bool resampler_open(Resampler *resampler, int rate, Sound *out, Error *error) {
    // libsoxr sets up its shared tables in soxr_create, unguarded.
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    *resampler = (Resampler){.ratio = (double)out->rate / rate, .out = out};
    if (rate == out->rate)
        return true;
    soxr_error_t fault = NULL;
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    soxr_runtime_spec_t one_thread = soxr_runtime_spec(1);
    pthread_mutex_lock(&lock);
    resampler->soxr = soxr_create(rate, out->rate, (unsigned)out->channels, &fault, NULL, &quality, &one_thread);
    pthread_mutex_unlock(&lock);
    return !fault || FAIL(error, "cannot resample %d Hz to %d Hz: %s", rate, out->rate, fault);
}

bool resampler_feed(Resampler *resampler, const float *samples, size_t length, Error *error) {
    Buffer *out = &resampler->out->samples;
    size_t channels = (size_t)resampler->out->channels, stride = channels * sizeof(float);
    if (!resampler->soxr)
        return !samples || buffer_append(out, samples, length * stride, error);
    size_t room = (size_t)((double)length * resampler->ratio) + SPARE_LENGTH, used = 0, made = 0;
    do {
        if (!buffer_reserve(out, room * stride, error))
            return false;
        soxr_error_t fault = soxr_process(resampler->soxr, samples, length, &used, out->data + out->size, room, &made);
        if (fault)
            return FAIL(error, "cannot resample: %s", fault);
        out->size += made * stride;
        if (samples) {
            samples += used * channels;
            length -= used;
        }
    } while (samples ? length > 0 : made > 0);
    return true;
}

void resampler_close(Resampler *resampler) {
    if (resampler->soxr)
        soxr_delete(resampler->soxr);
    resampler->soxr = NULL;
}

bool resampler_convert(Sound *sound, int rate, Error *error) {
    if (rate == sound->rate)
        return true;
    Sound converted = {.rate = rate, .channels = sound->channels};
    Resampler resampler;
    bool ok = resampler_open(&resampler, sound->rate, &converted, error) &&
              resampler_feed(&resampler, sound_samples(sound), sound_length(sound), error) &&
              resampler_feed(&resampler, NULL, 0, error);
    resampler_close(&resampler);
    sound_free(ok ? sound : &converted);
    if (ok)
        *sound = converted;
    return ok;
}
