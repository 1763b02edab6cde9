// Each frame draws only the pixels that changed, with a palette of its own. Alpha is cut at one half.
#include "base/log.h"
#include "base/maths.h"
#include "base/memory.h"
#include "codec/writer.h"
#include "modules/gif/palette.h"

#include <cgif.h>
#include <string.h>

// Players stretch a delay that is under the shortest to ten hundredths.
enum { LARGEST_FIELD = 65535, OPAQUE_FROM = 128, SHORTEST_DELAY = 2 };

// From version 0.4, cgif merges identical frames unless it is told not to.
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES
#define KEEP_IDENTICAL_FRAMES CGIF_GEN_KEEP_IDENT_FRAMES
#else
#define KEEP_IDENTICAL_FRAMES 0
#endif

typedef struct {
    CGIF *gif;
    Buffer pending; // what cgif has produced since the last flush
    Error failure;  // of appending to it
    Frame previous;
    uint8_t *indices;
    GifPalette palette;
    long owed; // hundredths of a second that frames which were left out should have lasted
    int frames;
    bool has_warned, had_alpha;
} Animation;

static int collect_bytes(void *context, const uint8_t *bytes, const size_t size) {
    Animation *animation = context;
    return buffer_append(&animation->pending, bytes, size, &animation->failure) ? 0 : -1;
}

static bool flush(ImageOutput *output, Animation *animation, Error *error) {
    size_t size = animation->pending.size;
    animation->pending.size = 0;
    return sink_write(&output->sink, animation->pending.data, size, error);
}

static bool begin(ImageOutput *output, Error *error) {
    Animation *animation = output->state = memory_zeroed(1, sizeof *animation, error);
    if (!animation ||
        !(animation->indices = memory_array((size_t)output->size.width, (size_t)output->size.height, error)))
        return false;
    int plays = output->options.info.plays;
    CGIF_Config config = {
        .attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE | (plays == 1 ? CGIF_ATTR_NO_LOOP : 0),
        .genFlags = KEEP_IDENTICAL_FRAMES,
        .width = (uint16_t)output->size.width,
        .height = (uint16_t)output->size.height,
        .numLoops = (uint16_t)clamp_int(plays - 1, 0, LARGEST_FIELD),
        .pWriteFn = collect_bytes,
        .pContext = animation,
    };
    animation->gif = cgif_newgif(&config);
    return animation->gif || FAIL(error, "out of memory");
}

static bool is_opaque(const Frame *frame, size_t i) {
    return frame->channels == 3 || frame->pixels[4 * i + 3] >= OPAQUE_FROM;
}

// Marks the pixels to draw. A pixel cannot be drawn transparent, so when one turns so, the canvas must be cleared and
// every opaque pixel drawn again; returns whether that is the case.
static bool mark_changes(const Frame *frame, const Frame *previous, uint8_t *drawn) {
    size_t count = (size_t)frame->width * (size_t)frame->height;
    bool clears = !previous->pixels;
    for (size_t i = 0; !clears && i < count; i++) {
        bool opaque = is_opaque(frame, i), was_opaque = is_opaque(previous, i);
        clears = was_opaque && !opaque;
        drawn[i] = opaque && (!was_opaque || memcmp(frame->pixels + i * (size_t)frame->channels,
                                                    previous->pixels + i * (size_t)previous->channels, 3) != 0);
    }
    for (size_t i = 0; clears && i < count; i++)
        drawn[i] = is_opaque(frame, i);
    return clears;
}

// Negative for a frame that is left out. Frames that are too brief share the shortest delay, so the length is kept.
static long delay_of(const ImageOutput *output, Animation *animation, const Frame *frame) {
    long delay = writer_delay(frame, 100);
    if (frame->info.has_brief_delay)
        return delay;
    animation->owed += delay;
    bool is_brief = ticks_seconds(frame->info.duration) * 100 < SHORTEST_DELAY - 1e-6;
    if (is_brief && animation->owed < 1 && animation->frames > 0) {
        if (!animation->has_warned)
            log_note("%s: GIF plays at most 50 frames a second, so some are left out; WebP has no such limit",
                     output->sink.name);
        animation->has_warned = true;
        return -1;
    }
    delay = is_brief || animation->owed < SHORTEST_DELAY ? SHORTEST_DELAY : animation->owed;
    animation->owed -= delay;
    animation->frames++;
    return delay;
}

static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    if (!output->state && !begin(output, error))
        return false;
    Animation *animation = output->state;
    GifPalette *palette = &animation->palette;
    long delay = delay_of(output, animation, frame);
    if (delay < 0)
        return true;
    palette->most_colors = encoding->options.most_colors > 0 ? encoding->options.most_colors : GIF_MAX_COLORS;
    bool clears = mark_changes(frame, &animation->previous, animation->indices);
    bool has_gaps = memchr(animation->indices, 0, (size_t)frame->width * (size_t)frame->height);
    if (!gif_palette_map(palette, frame, animation->indices, error))
        return false;
    CGIF_FrameConfig config = {
        .pLocalPalette = palette->rgb[0],
        .pImageData = animation->indices,
        .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE | (!has_gaps ? 0
                                                        : clears  ? CGIF_FRAME_ATTR_HAS_ALPHA
                                                                  : CGIF_FRAME_ATTR_HAS_SET_TRANS),
        // cgif finds the window by comparing colours with the frame before, where it takes a clear pixel for black.
        .genFlags = has_gaps && !clears && !animation->had_alpha ? CGIF_FRAME_GEN_USE_DIFF_WINDOW : 0,
        .delay = (uint16_t)clamp((double)delay, 0, LARGEST_FIELD),
        .numLocalPaletteEntries = (uint16_t)(palette->count + has_gaps),
        .transIndex = (uint8_t)palette->count,
    };
    if (cgif_addframe(animation->gif, &config) != CGIF_OK)
        return FAIL(error, "out of memory");
    animation->had_alpha = has_gaps && clears;
    return flush(output, animation, error) && frame_copy(&animation->previous, frame, error);
}

static bool finish(ImageOutput *output, bool keep, Error *error) {
    Animation *animation = output->state;
    bool closed = animation->gif && cgif_close(animation->gif) == CGIF_OK;
    bool ok = !keep || (closed ? flush(output, animation, error) : FAIL(error, "out of memory"));
    buffer_free(&animation->pending);
    frame_free(&animation->previous);
    free(animation->indices);
    free(animation);
    return ok;
}

PROCESS_WIDE const ImageWriter writer_gif = {.write = write_frame, .finish = finish};
