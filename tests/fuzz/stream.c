// Splitting a stream into images, and every image reader.
#include "fuzz.h"

#include "codec/image_read.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    int fd = memfd_create("input", 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", fd);
    frame_max_pixels = 1 << 14;
    ImageStream stream;
    Packet packet = {0};
    Error error;
    if (write(fd, data, size) == (ssize_t)size &&
        image_stream_open(&stream, path, (ReadOptions){.lenient = size % 2}, &error)) {
        stream.source.is_regular = size % 4 < 2;
        while (image_stream_more(&stream) && image_stream_read(&stream, &packet, &error))
            packet_decode(&packet, &error);
        image_stream_close(&stream);
    }
    packet_free(&packet);
    close(fd);
    return 0;
}
