#include "codec/sound/length.h"

#include "codec/sound/memory.h"

#include <endian.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { OGG_PAGE_HEAD = 27, OGG_LARGEST_PAGE = 65307, OGG_LAST_PAGE = 4, MP3_HEAD_BYTES = 256, MP3_FRAME = 1152 };

// A program that writes to a pipe puts about 2 or 4 GB in the header, for a size that it does not know.
#define UNKNOWN_SIZE 0x7e000000
#define PRETENDED_SIZE ((sf_count_t)1 << 40)

typedef struct {
    int fd;
    sf_count_t at;
} LongFile;

static sf_count_t long_length(void *context) {
    (void)context;
    return PRETENDED_SIZE;
}

static sf_count_t long_seek(sf_count_t offset, int whence, void *context) {
    LongFile *file = context;
    if (whence == SEEK_SET)
        file->at = offset;
    else
        file->at = (whence == SEEK_END ? PRETENDED_SIZE : file->at) + offset;
    return file->at;
}

static sf_count_t long_read(void *to, sf_count_t size, void *context) {
    LongFile *file = context;
    ssize_t got = pread(file->fd, to, (size_t)size, file->at);
    file->at = got > 0 ? file->at + got : PRETENDED_SIZE;
    return got > 0 ? got : 0;
}

static sf_count_t long_tell(void *context) {
    return ((const LongFile *)context)->at;
}

// libsndfile shortens a header's length to the file's, so it is told that the file is very long.
static bool header_promises_more(int fd, double frames_read) {
    static SF_VIRTUAL_IO calls = {long_length, long_seek, long_read, NULL, long_tell};
    SF_INFO info = {0};
    SNDFILE *file = audio_open_virtual(&calls, &(LongFile){fd}, &info);
    if (!file)
        return false;
    sf_close(file);
    double promised_bytes = (double)info.frames * (double)lseek(fd, 0, SEEK_END) / (frames_read + 1);
    return (double)info.frames > frames_read + 1 && (promised_bytes < UNKNOWN_SIZE || frames_read == 0);
}

// libsndfile takes a Wave64's length from the file's alone.
static bool wave64_promises_more(int fd) {
    enum { SIZE_AT = 16 };
    uint64_t size = 0;
    return pread(fd, &size, sizeof size, SIZE_AT) == sizeof size && le64toh(size) < UNKNOWN_SIZE &&
           le64toh(size) > (uint64_t)lseek(fd, 0, SEEK_END) + 8;
}

// The last page is flagged, and whole.
static bool ogg_lacks_end(int fd) {
    uint8_t tail[2 * OGG_LARGEST_PAGE];
    off_t start = lseek(fd, 0, SEEK_END) - (off_t)sizeof tail;
    ssize_t size = pread(fd, tail, sizeof tail, start > 0 ? start : 0);
    for (ssize_t at = size - OGG_PAGE_HEAD; at >= 0; at--) {
        if (memcmp(tail + at, "OggS", 5) != 0)
            continue;
        int segments = tail[at + OGG_PAGE_HEAD - 1];
        ssize_t end = at + OGG_PAGE_HEAD + segments;
        for (int i = 0; end <= size && i < segments; i++)
            end += tail[at + OGG_PAGE_HEAD + i];
        return !(tail[at + 5] & OGG_LAST_PAGE) || end > size;
    }
    return false;
}

// Only an encoder's own first frame, after any ID3 tag, states an MP3's length.
static bool mp3_promises_more(int fd, double frames_read) {
    uint8_t head[MP3_HEAD_BYTES] = {0};
    if (pread(fd, head, sizeof head, 0) > 0 && memcmp(head, "ID3", 3) == 0 &&
        pread(fd, head, sizeof head, 10 + (head[6] << 21 | head[7] << 14 | head[8] << 7 | head[9])) <= 0)
        return false;
    const uint8_t *tag = memmem(head, sizeof head / 2, "Xing", 4);
    if (!tag)
        tag = memmem(head, sizeof head / 2, "Info", 4);
    if (!tag || !(tag[7] & 1))
        return false;
    uint32_t frames;
    memcpy(&frames, tag + 8, sizeof frames);
    int samples = head[1] & 8 ? MP3_FRAME : MP3_FRAME / 2;
    return (double)be32toh(frames) * samples > frames_read + 4 * MP3_FRAME;
}

bool audio_is_cut_short(int fd, const SF_INFO *info, double frames_read) {
    switch (info->format & SF_FORMAT_TYPEMASK) {
    case SF_FORMAT_FLAC:
        return info->frames != SF_COUNT_MAX && frames_read < (double)info->frames;
    case SF_FORMAT_OGG:
        return ogg_lacks_end(fd);
    case SF_FORMAT_MPEG:
        return mp3_promises_more(fd, frames_read);
    case SF_FORMAT_W64:
        return wave64_promises_more(fd);
    default:
        return header_promises_more(fd, frames_read);
    }
}
