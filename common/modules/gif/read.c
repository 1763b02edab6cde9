// Frames are composed as browsers do it: the canvas starts transparent, and "restore to background" clears it.
#include "base/memory.h"
#include "codec/reader.h"
#include "image/draw.h"
#include "modules/gif/lzw.h"

#include <gif_lib.h>
#include <string.h>

typedef enum { NEXT_UNKNOWN, NEXT_IMAGE, NEXT_END, NEXT_FAULT } Next;

typedef struct {
    GifFileType *gif;
    Source *source;
    bool ran_out;
    Next next;
    GraphicsControlBlock control; // for the next image
    StreamInfo info;
    Rect next_area; // of the image being read
    bool is_interlaced;
    GifColorType colors[256];
    LzwReader lzw;
    Frame canvas, saved;
    int disposal; // what the last image asked for
    Rect area;    // and where
} Animation;

static int read_bytes(GifFileType *gif, GifByteType *to, int size) {
    Animation *animation = gif->UserData;
    int got = (int)source_read(animation->source, to, (size_t)size);
    animation->ran_out |= got < size;
    return got;
}

// A block is its length and then its bytes.
static bool read_extension(Animation *animation) {
    int code;
    GifByteType *block;
    if (DGifGetExtension(animation->gif, &code, &block) != GIF_OK)
        return false;
    if (code == GRAPHICS_EXT_FUNC_CODE && block)
        DGifExtensionToGCB(block[0], block + 1, &animation->control);
    bool loops = code == APPLICATION_EXT_FUNC_CODE && block && block[0] == 11 &&
                 (memcmp(block + 1, "NETSCAPE2.0", 11) == 0 || memcmp(block + 1, "ANIMEXTS1.0", 11) == 0);
    while (block) {
        if (DGifGetExtensionNext(animation->gif, &block) != GIF_OK)
            return false;
        if (loops && block && block[0] >= 3 && block[1] == 1) {
            int repeats = block[2] | block[3] << 8;
            animation->info.plays = repeats ? repeats + 1 : 0;
        }
    }
    return true;
}

// A file that ends between two images lacks only its trailer.
static Next look_ahead(Animation *animation) {
    const uint8_t *bytes;
    if (animation->next == NEXT_UNKNOWN && animation->canvas.pixels && source_peek(animation->source, 1, &bytes) == 0)
        animation->next = NEXT_END;
    while (animation->next == NEXT_UNKNOWN) {
        GifRecordType type;
        // Some encoders end a block twice.
        while (source_peek(animation->source, 1, &bytes) && *bytes == 0)
            source_consume(animation->source, 1);
        if (DGifGetRecordType(animation->gif, &type) != GIF_OK ||
            (type == EXTENSION_RECORD_TYPE && !read_extension(animation)))
            animation->next = NEXT_FAULT;
        else if (type != EXTENSION_RECORD_TYPE)
            animation->next = type == IMAGE_DESC_RECORD_TYPE ? NEXT_IMAGE : NEXT_END;
    }
    return animation->next;
}

static bool fail_with(const Animation *animation, int code, Error *error) {
    if (animation->ran_out || animation->lzw.ran_out) {
        error_set_cause(error, ERROR_TRUNCATED, CAUSE_DAMAGED_INPUT, "truncated input");
        return false;
    }
    return FAIL(error, "damaged GIF: %s", GifErrorString(code) ? GifErrorString(code) : "it holds no picture");
}

// The image's place, and its own colours if it has any.
static bool read_image_header(Animation *animation) {
    enum { HAS_COLORS = 0x80, IS_INTERLACED = 0x40, DEPTH = 7 };
    uint8_t head[9];
    if (read_bytes(animation->gif, head, sizeof head) != sizeof head)
        return false;
    animation->next_area =
        (Rect){head[0] | head[1] << 8, head[2] | head[3] << 8, head[4] | head[5] << 8, head[6] | head[7] << 8};
    animation->is_interlaced = head[8] & IS_INTERLACED;
    memset(animation->colors, 0, sizeof animation->colors);
    const ColorMapObject *shared = animation->gif->SColorMap;
    if (head[8] & HAS_COLORS) {
        int size = 3 * (2 << (head[8] & DEPTH));
        return read_bytes(animation->gif, (GifByteType *)animation->colors, size) == size;
    }
    if (shared)
        memcpy(animation->colors, shared->Colors, (size_t)shared->ColorCount * sizeof *shared->Colors);
    return true;
}

// Undoes the last image as it asked, and keeps the canvas if this one will ask to have it back.
static bool prepare_canvas(Animation *animation, Error *error) {
    const GifFileType *gif = animation->gif;
    Frame *canvas = &animation->canvas;
    Rect area = animation->next_area;
    if (!frame_check_size(area.width, area.height, error))
        return false;
    if (!canvas->pixels) {
        // Browsers grow a screen that is too small for the first image.
        if (!frame_shape(canvas, gif->SWidth > area.x + area.width ? gif->SWidth : area.x + area.width,
                         gif->SHeight > area.y + area.height ? gif->SHeight : area.y + area.height, 4, error))
            return false;
        memset(canvas->pixels, 0, frame_bytes(canvas));
    }
    if (animation->disposal == DISPOSE_BACKGROUND)
        draw_fill(canvas, animation->area, (Color){0});
    if (animation->disposal == DISPOSE_PREVIOUS)
        frame_swap(canvas, &animation->saved);
    animation->disposal = animation->control.DisposalMode;
    animation->area = area;
    return animation->disposal != DISPOSE_PREVIOUS || frame_copy(&animation->saved, canvas, error);
}

static void paint_row(Animation *animation, const GifPixelType *indices, int y) {
    Rect span = frame_clip(&animation->canvas, (Rect){animation->area.x, y, animation->area.width, 1});
    for (int x = 0; x < span.width; x++) {
        GifColorType rgb = animation->colors[indices[x]];
        if (indices[x] != animation->control.TransparentColor)
            frame_set(&animation->canvas, span.x + x, y, (Color){rgb.Red, rgb.Green, rgb.Blue, 255});
    }
}

static bool paint_image(Animation *animation, GifPixelType *indices) {
    static const int first_row[] = {0, 4, 2, 1}, row_step[] = {8, 8, 4, 2};
    bool interlaced = animation->is_interlaced;
    if (!lzw_begin(&animation->lzw, animation->source))
        return false;
    for (int pass = 0; pass < (interlaced ? 4 : 1); pass++) {
        for (int y = first_row[pass]; y < animation->area.height; y += interlaced ? row_step[pass] : 1) {
            if (!lzw_read(&animation->lzw, indices, animation->area.width))
                return false;
            paint_row(animation, indices, animation->area.y + y);
        }
    }
    return lzw_end(&animation->lzw);
}

static bool begin(ImageStream *stream, Error *error) {
    Animation *animation = stream->state = memory_zeroed(1, sizeof *animation, error);
    int code = 0;
    if (!animation)
        return false;
    *animation =
        (Animation){.source = &stream->source, .control.TransparentColor = NO_TRANSPARENT_COLOR, .info.plays = 1};
    animation->gif = DGifOpen(animation, read_bytes, &code);
    return animation->gif || fail_with(animation, code, error);
}

static bool read_frame(ImageStream *stream, Packet *packet, Error *error) {
    bool first = !stream->state;
    if (first && !begin(stream, error))
        return false;
    Animation *animation = stream->state;
    if (look_ahead(animation) != NEXT_IMAGE || !read_image_header(animation))
        return fail_with(animation, animation->gif->Error, error);
    if (!prepare_canvas(animation, error) || !buffer_reserve(&packet->bytes, (size_t)animation->area.width, error))
        return false;
    stream->ended = !paint_image(animation, packet->bytes.data);
    if (stream->ended && !stream->options.lenient)
        return fail_with(animation, D_GIF_ERR_IMAGE_DEFECT, error);
    double seconds = animation->control.DelayTime / 100.0;
    animation->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
    animation->next = stream->ended ? NEXT_END : NEXT_UNKNOWN;
    if (first)
        animation->info.animated = look_ahead(animation) == NEXT_IMAGE;
    if (!frame_copy(&packet->frame, &animation->canvas, error))
        return false;
    if (animation->info.animated) {
        packet->info = animation->info;
        reader_set_delay(packet, seconds);
    } else {
        frame_drop_unused_alpha(&packet->frame);
    }
    packet->size = (Size){packet->frame.width, packet->frame.height};
    packet->is_decoded = true;
    return true;
}

static bool more_frames(ImageStream *stream) {
    return look_ahead(stream->state) != NEXT_END;
}

static void close_animation(void *state) {
    Animation *animation = state;
    if (animation->gif)
        DGifCloseFile(animation->gif, NULL);
    frame_free(&animation->canvas);
    frame_free(&animation->saved);
    free(animation);
}

PROCESS_WIDE const ImageReader reader_gif = {.read = read_frame, .more = more_frames, .close = close_animation};
