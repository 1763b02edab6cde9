#include "codec/sound/memory.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static sf_count_t memory_length(void *context) {
    const AudioMemory *memory = context;
    return memory->sent + (sf_count_t)memory->bytes->size;
}

static sf_count_t memory_tell(void *context) {
    return ((AudioMemory *)context)->at;
}

static sf_count_t memory_seek(sf_count_t offset, int whence, void *context) {
    AudioMemory *memory = context;
    sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? memory->at : memory_length(memory);
    if (__builtin_add_overflow(base, offset, &offset) || offset < 0)
        return -1;
    return memory->at = offset;
}

static sf_count_t memory_read(void *to, sf_count_t size, void *context) {
    AudioMemory *memory = context;
    sf_count_t left = memory_length(memory) - memory->at;
    size = size < left ? size : left;
    if (size <= 0 || memory->at < memory->sent)
        return 0;
    memcpy(to, memory->bytes->data + (memory->at - memory->sent), (size_t)size);
    memory->at += size;
    return size;
}

static sf_count_t write_held(AudioMemory *memory, const void *from, sf_count_t size) {
    Buffer *bytes = memory->bytes;
    size_t at = (size_t)(memory->at - memory->sent), end = at + (size_t)size;
    Error error;
    if (!buffer_reserve(bytes, end > bytes->size ? end - bytes->size : 0, &error)) {
        memory->out_of_memory = true;
        return 0;
    }
    if (at > bytes->size)
        memset(bytes->data + bytes->size, 0, at - bytes->size);
    memcpy(bytes->data + at, from, (size_t)size);
    bytes->size = end > bytes->size ? end : bytes->size;
    memory->at += size;
    return size;
}

static sf_count_t memory_write(const void *from, sf_count_t size, void *context) {
    AudioMemory *memory = context;
    sf_count_t gone = memory->sent - memory->at;
    gone = gone < 0 ? 0 : gone < size ? gone : size;
    if (gone > 0 && memory->sent_origin >= 0 &&
        pwrite(memory->sent_fd, from, (size_t)gone, memory->sent_origin + memory->at) != gone)
        memory->failure = errno;
    memory->at += gone;
    return gone == size ? size : gone + write_held(memory, (const char *)from + gone, size - gone);
}

// libsndfile keeps the cause of a failed open in a global.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

SNDFILE *audio_open_virtual(SF_VIRTUAL_IO *calls, void *context, SF_INFO *info) {
    pthread_mutex_lock(&lock);
    SNDFILE *file = sf_open_virtual(calls, SFM_READ, info, context);
    pthread_mutex_unlock(&lock);
    return file;
}

SNDFILE *audio_open(AudioMemory *memory, int fd, int mode, SF_INFO *info, Error *error) {
    static SF_VIRTUAL_IO calls = {memory_length, memory_seek, memory_read, memory_write, memory_tell};
    pthread_mutex_lock(&lock);
    SNDFILE *file = memory ? sf_open_virtual(&calls, mode, info, memory) : sf_open_fd(fd, mode, info, SF_TRUE);
    if (!file && sf_error(NULL) == SF_ERR_UNRECOGNISED_FORMAT)
        error_set(error, ERROR_FAILURE, "not a known kind of audio, or a damaged file");
    else if (!file)
        error_set(error, ERROR_FAILURE, "%s", sf_strerror(NULL));
    pthread_mutex_unlock(&lock);
    return file;
}
