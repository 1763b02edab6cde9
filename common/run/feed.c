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

bool feed_fetch(Feed *feed, Packet *packet, Error *error) {
    if (!feed->is_open || image_stream_fetch(&feed->stream, packet, error))
        return true;
    return FAIL_IN(error, "%s", source_name(feed_path(feed)));
}

// A missing file passes, so that reading reports it.
bool feed_can_be_read_twice(TextList paths) {
    for (int i = 0; i < paths.count; i++) {
        struct stat status;
        int result = strcmp(paths.items[i], "-") == 0 ? fstat(STDIN_FILENO, &status) : stat(paths.items[i], &status);
        if (result == 0 && !S_ISREG(status.st_mode))
            return false;
    }
    return true;
}
