// Frames go through the muxer one by one, because libwebp's animation encoder merges repeated frames.
// A RIFF file starts with its length, so the compressed frames are held until the end.
#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "codec/metadata_exif.h"
#include "codec/writer.h"

#include <string.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { LONGEST_DELAY_MS = (1 << 24) - 1, MOST_PLAYS = 65535 };

typedef struct {
    WebPMuxFrameInfo *frames; // their bitstreams have only sizes until the end
    int count;
    Buffer
        bitstreams; // in one block, as many small ones among the effects' large ones would keep the heap from shrinking
    Frame previous;
} Animation;

// The smallest area that holds every change. Its corner is even, as the format requires.
static Rect changed_area(const Frame *frame, const Frame *previous) {
    if (frame->channels != previous->channels)
        return (Rect){0, 0, frame->width, frame->height};
    int left = frame->width, right = 0, top = frame->height, bottom = 0;
    size_t channels = (size_t)frame->channels;
    for (int y = 0; y < frame->height; y++) {
        if (memcmp(frame_row(frame, y), frame_row(previous, y), frame_row_bytes(frame)) == 0)
            continue;
        top = min_int(top, y);
        bottom = y + 1;
        int first = 0, last = frame->width;
        while (first < left && memcmp(frame_pixel(frame, first, y), frame_pixel(previous, first, y), channels) == 0)
            first++;
        while (last > right &&
               memcmp(frame_pixel(frame, last - 1, y), frame_pixel(previous, last - 1, y), channels) == 0)
            last--;
        left = first;
        right = last;
    }
    return bottom == 0 ? (Rect){0, 0, 1, 1} : (Rect){left & ~1, top & ~1, right - (left & ~1), bottom - (top & ~1)};
}

static bool compress(const Frame *frame, Rect area, const WriteOptions *options, WebPMemoryWriter *out, Error *error) {
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigInit(&config) || !WebPPictureInit(&picture))
        return FAIL(error, "libwebp is of the wrong version");
    config.lossless = config.exact = picture.use_argb = options->lossless;
    if (!options->lossless)
        config.quality = (float)options->quality;
    picture.width = area.width;
    picture.height = area.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = out;
    bool ok = (frame->channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB)(
                  &picture, frame_pixel(frame, area.x, area.y), (int)frame_row_bytes(frame)) &&
              WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    if (!ok && picture.error_code == VP8_ENC_ERROR_PARTITION0_OVERFLOW)
        return FAIL_BECAUSE(error, CAUSE_LARGE_LOSSY_PICTURE, "the picture is too large for lossy WebP");
    return ok || FAIL(error, "out of memory");
}

static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    if (!output->state && !(output->state = memory_zeroed(1, sizeof(Animation), error)))
        return false;
    Animation *animation = output->state;
    WebPMuxFrameInfo *info = ARRAY_PUSH(animation->frames, animation->count, error);
    if (!info)
        return false;
    Rect area = changed_area(frame, &animation->previous);
    WebPMemoryWriter compressed;
    WebPMemoryWriterInit(&compressed);
    bool ok = compress(frame, area, &encoding->options, &compressed, error);
    *info = (WebPMuxFrameInfo){
        .bitstream.size = compressed.size,
        .x_offset = area.x,
        .y_offset = area.y,
        .duration = (int)clamp((double)writer_delay(frame, 1000), 0, LONGEST_DELAY_MS),
        .id = WEBP_CHUNK_ANMF,
        .dispose_method = WEBP_MUX_DISPOSE_NONE,
        .blend_method = WEBP_MUX_NO_BLEND,
    };
    ok = ok && buffer_append(&animation->bitstreams, compressed.mem, compressed.size, error);
    WebPMemoryWriterClear(&compressed);
    return ok && frame_copy(&animation->previous, frame, error);
}

static bool add_frames(WebPMux *mux, const Animation *animation, Error *error) {
    const uint8_t *bytes = animation->bitstreams.data;
    for (int i = 0; i < animation->count; i++) {
        WebPMuxFrameInfo info = animation->frames[i];
        info.bitstream.bytes = bytes;
        bytes += info.bitstream.size;
        if (WebPMuxPushFrame(mux, &info, false) != WEBP_MUX_OK)
            return FAIL(error, "out of memory");
    }
    return true;
}

static bool add_provenance(WebPMux *mux, const Provenance *provenance, Error *error) {
    Buffer exif = {0};
    bool ok = exif_write_provenance(provenance, &exif, error);
    if (ok && exif.size > 0 &&
        WebPMuxSetChunk(mux, "EXIF", &(WebPData){exif.data + EXIF_MARK_BYTES, exif.size - EXIF_MARK_BYTES}, true) !=
            WEBP_MUX_OK)
        ok = FAIL(error, "out of memory");
    buffer_free(&exif);
    return ok;
}

// The muxer turns an animation of one frame into a still.
static bool assemble(ImageOutput *output, WebPMux *mux, Error *error) {
    if (!mux)
        return FAIL(error, "out of memory");
    if (!add_frames(mux, output->state, error) || !add_provenance(mux, &output->options.provenance, error))
        return false;
    WebPData file = {0};
    WebPMuxAnimParams params = {.loop_count = min_int(output->options.info.plays, MOST_PLAYS)};
    bool ok = WebPMuxSetAnimationParams(mux, &params) == WEBP_MUX_OK && WebPMuxAssemble(mux, &file) == WEBP_MUX_OK
                  ? sink_write(&output->sink, file.bytes, file.size, error)
                  : FAIL(error, "the animation is too large for a WebP file");
    WebPDataClear(&file);
    return ok;
}

static bool finish(ImageOutput *output, bool keep, Error *error) {
    Animation *animation = output->state;
    WebPMux *mux = WebPMuxNew();
    bool ok = !keep || assemble(output, mux, error);
    WebPMuxDelete(mux);
    free(animation->frames);
    buffer_free(&animation->bitstreams);
    frame_free(&animation->previous);
    free(animation);
    return ok;
}

const ImageWriter writer_webp = {.write = write_frame, .finish = finish};
