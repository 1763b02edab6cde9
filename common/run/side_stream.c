#include "run/side_stream.h"

#include "base/memory.h"
#include <math.h>

void side_stream_open(SideStream *stream, const char *const *path, ReadOptions options) {
    *stream = (SideStream){.feed = {.paths = {1, path}, .options = options}};
}

void side_stream_close(SideStream *stream) {
    side_frame_release(stream->current);
    packet_free(&stream->packet);
    feed_close(&stream->feed);
}

void side_frame_release(SideFrame *frame) {
    if (!frame || --frame->users > 0)
        return;
    frame_free(&frame->frame);
    free(frame);
}

static bool share_packet(SideStream *stream, Error *error) {
    if (!packet_decode(&stream->packet, error) || !packet_square_pixels(&stream->packet, error))
        return FAIL_IN(error, "%s", source_name(feed_path(&stream->feed)));
    side_frame_release(stream->current);
    stream->current = memory_zeroed(1, sizeof(SideFrame), error);
    if (!stream->current)
        return false;
    frame_swap(&stream->current->frame, &stream->packet.frame);
    stream->current->id = (uint64_t)stream->feed.frames;
    stream->current->users = 1;
    return true;
}

static bool is_behind(const SideStream *stream, int index, double seconds) {
    static const double SLACK = 0.002; // containers round their times
    return isnan(stream->end) ? stream->feed.frames <= index : stream->end <= seconds + SLACK;
}

static bool advance(SideStream *stream, bool *got, Error *error) {
    const Packet *packet = &stream->packet;
    if (!feed_read(&stream->feed, &stream->packet, got, error))
        return false;
    if (!*got)
        return true;
    if (packet->format->is_video || stream->follows_time)
        stream->end += packet_seconds(packet, NAN);
    else
        stream->end = NAN;
    return feed_fetch(&stream->feed, &stream->packet, error);
}

SideFrame *side_stream_frame(SideStream *stream, int index, double seconds, Error *error) {
    int frames_before = stream->feed.frames;
    for (bool got = true; got && is_behind(stream, index, seconds);)
        if (!advance(stream, &got, error))
            return NULL;
    if (stream->feed.frames > frames_before && !share_packet(stream, error))
        return NULL;
    stream->current->users++;
    return stream->current;
}
