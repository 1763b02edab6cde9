#include "base/memory.h"
#include "codec/metadata_exif.h"
#include "codec/reader.h"

#include <string.h>
#include <webp/demux.h>

enum { RIFF_HEAD = 12, CHUNK_HEAD = 8 };

typedef struct {
    Buffer file;
    WebPAnimDecoder *decoder;
    WebPAnimInfo info;
    int milliseconds; // when the last frame ended
} Animation;

static size_t chunk_size(const uint8_t *head) {
    return head[4] | (size_t)head[5] << 8 | (size_t)head[6] << 16 | (size_t)head[7] << 24;
}

static Bytes find_chunk(const WebPDemuxer *demuxer, const char *name) {
    WebPChunkIterator chunk;
    if (!demuxer || !WebPDemuxGetChunk(demuxer, name, 1, &chunk))
        return (Bytes){0};
    WebPDemuxReleaseChunkIterator(&chunk);
    return (Bytes){chunk.chunk.bytes, chunk.chunk.size};
}

static bool apply_metadata(const WebPDemuxer *demuxer, Packet *packet, Error *error) {
    Frame *frame = &packet->frame;
    packet->provenance = exif_read_provenance(find_chunk(demuxer, "EXIF"));
    metadata_to_srgb(frame, find_chunk(demuxer, "ICCP"));
    return frame_orient(frame, exif_read_orientation(find_chunk(demuxer, "EXIF")), error);
}

// Makes a file that ends early into a whole one of fewer frames.
static void keep_whole_chunks(Buffer *file) {
    size_t end = RIFF_HEAD;
    for (size_t size; end + CHUNK_HEAD <= file->size; end += size) {
        size = CHUNK_HEAD + (chunk_size(file->data + end) + 1) / 2 * 2;
        if (size > file->size - end)
            break;
    }
    file->size = end;
    for (int i = 0; i < 4; i++)
        file->data[4 + i] = (uint8_t)((end - CHUNK_HEAD) >> 8 * i);
}

static bool read_animation_frame(Animation *animation, Packet *packet, Error *error) {
    uint8_t *canvas;
    int end;
    if (!WebPAnimDecoderGetNext(animation->decoder, &canvas, &end))
        return FAIL(error, "damaged WebP frame");
    if (!frame_shape(&packet->frame, animation->info.canvas_width, animation->info.canvas_height, 4, error))
        return false;
    memcpy(packet->frame.pixels, canvas, frame_bytes(&packet->frame));
    packet->size = (Size){packet->frame.width, packet->frame.height};
    packet->info = (StreamInfo){.animated = true, .plays = (int)animation->info.loop_count};
    reader_set_delay(packet, ((double)end - animation->milliseconds) / 1000);
    packet->is_decoded = true;
    animation->milliseconds = end;
    return apply_metadata(WebPAnimDecoderGetDemuxer(animation->decoder), packet, error);
}

static bool begin_animation(ImageStream *stream, Packet *packet, Error *error) {
    Animation *animation = stream->state = memory_zeroed(1, sizeof *animation, error);
    if (!animation)
        return false;
    animation->file = packet->bytes;
    packet->bytes = (Buffer){0};
    animation->decoder = WebPAnimDecoderNew(&(WebPData){animation->file.data, animation->file.size}, NULL);
    if (!animation->decoder || !WebPAnimDecoderGetInfo(animation->decoder, &animation->info))
        return FAIL(error, "damaged WebP animation");
    return read_animation_frame(animation, packet, error);
}

static bool read_frame(ImageStream *stream, Packet *packet, Error *error) {
    if (stream->state)
        return read_animation_frame(stream->state, packet, error);
    Buffer *file = &packet->bytes;
    const uint8_t *head;
    source_peek(&stream->source, RIFF_HEAD, &head);
    size_t size = CHUNK_HEAD + chunk_size(head);
    if (!source_append(&stream->source, file, size, error))
        return false;
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(file->data, file->size, &features) != VP8_STATUS_OK)
        return file->size < size ? FAIL_TRUNCATED(error, "truncated input") : FAIL(error, "damaged WebP header");
    if (!frame_check_size(features.width, features.height, error) ||
        (file->size < size && !reader_cut_short(stream, error)))
        return false;
    packet->size = (Size){features.width, features.height};
    if (!features.has_animation)
        return true;
    if (file->size < size)
        keep_whole_chunks(file);
    stream->ended = false;
    return begin_animation(stream, packet, error);
}

static bool decode_still(Packet *packet, Error *error) {
    WebPData file = {packet->bytes.data, packet->bytes.size};
    Frame *frame = &packet->frame;
    WebPBitstreamFeatures features;
    WebPGetFeatures(file.bytes, file.size, &features);
    if (!frame_shape(frame, features.width, features.height, features.has_alpha ? 4 : 3, error))
        return false;
    if (packet->lenient)
        memset(frame->pixels, 0, frame_bytes(frame));
    WebPIDecoder *decoder = WebPINewRGB(features.has_alpha ? MODE_RGBA : MODE_RGB, frame->pixels, frame_bytes(frame),
                                        (int)frame_row_bytes(frame));
    VP8StatusCode status = decoder ? WebPIUpdate(decoder, file.bytes, file.size) : VP8_STATUS_OUT_OF_MEMORY;
    WebPIDelete(decoder);
    if (status == VP8_STATUS_OUT_OF_MEMORY)
        return FAIL(error, "out of memory");
    if (status != VP8_STATUS_OK && !packet->lenient)
        return FAIL_BECAUSE(error, CAUSE_DAMAGED_INPUT, "damaged WebP data");
    WebPDemuxer *demuxer = WebPDemuxPartial(&file, &(WebPDemuxState){0});
    bool ok = apply_metadata(demuxer, packet, error);
    WebPDemuxDelete(demuxer);
    return ok;
}

static bool more_frames(ImageStream *stream) {
    return WebPAnimDecoderHasMoreFrames(((Animation *)stream->state)->decoder);
}

static void close_animation(void *state) {
    Animation *animation = state;
    WebPAnimDecoderDelete(animation->decoder);
    buffer_free(&animation->file);
    free(animation);
}

const ImageReader reader_webp = {
    .read = read_frame, .decode = decode_still, .more = more_frames, .close = close_animation};
