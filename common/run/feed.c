#include "run/feed.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

void feed_close(Feed *feed) {
    if (feed->is_open)
        image_stream_close(&feed->stream);
    feed->is_open = false;
}

bool feed_more(Feed *feed) {
    if (feed->is_open && !image_stream_more(&feed->stream))
        feed_close(feed);
    return feed->is_open || feed->opened < feed->paths.count;
}

bool feed_read(Feed *feed, Packet *packet, bool *got, Error *error) {
    *got = false;
    while (feed_more(feed)) {
        if (!feed->is_open) {
            feed->frames_of_file = 0;
            feed->is_open = image_stream_open(&feed->stream, feed->paths.items[feed->opened++], feed->options, error);
        }
        if (feed->is_open && image_stream_read(&feed->stream, packet, error)) {
            feed->frames++;
            feed->frames_of_file++;
            *got = true;
            return true;
        }
        if (feed->options.lenient && feed->frames_of_file > 0 && error->kind == ERROR_TRUNCATED)
            continue;
        if (feed->frames_of_file > 0)
            error_prefix(error, "frame %d", feed->frames);
        return FAIL_IN(error, "%s", source_name(feed_path(feed)));
    }
    return true;
}

// A missing file passes, so that reading reports it.
static bool can_be_read_twice(const char *path) {
    struct stat status;
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0 ||
           S_ISREG(status.st_mode);
}

bool feed_count(const Feed *feed, int *count, Error *error) {
    *count = 0;
    for (int i = 0; i < feed->paths.count; i++)
        if (!can_be_read_twice(feed->paths.items[i]))
            return true;
    off_t origin = lseek(STDIN_FILENO, 0, SEEK_CUR);
    Feed trial = *feed;
    Packet packet = {0};
    bool ok = true;
    for (bool got = true; ok && got;)
        ok = feed_read(&trial, &packet, &got, error);
    *count = trial.frames;
    feed_close(&trial);
    packet_free(&packet);
    for (int i = 0; i < feed->paths.count; i++)
        if (strcmp(feed->paths.items[i], "-") == 0)
            lseek(STDIN_FILENO, origin, SEEK_SET);
    return ok;
}
