#include "fx/spritesheet/pack.h"

#include "base/array.h"
#include "engine/playback.h"

#include <stdlib.h>
#include <string.h>

static bool keep_frame(void *context, void *scratch, const Frame *frame, Error *error) {
    (void)scratch;
    Pack *pack = context;
    pack->pixels += size_area(frame_size(frame));
    if (pack->pixels > frame_max_pixels)
        return FAIL_BECAUSE(error, CAUSE_LARGE_PICTURE, "%d frames make a sheet over the limit of %.0f pixels",
                            pack->count + 1, frame_max_pixels);
    Frame *slot = ARRAY_PUSH(pack->frames, pack->count, error);
    if (slot)
        frame_ref(slot, frame);
    pack->canvas = (Size){max_int(pack->canvas.width, frame->width), max_int(pack->canvas.height, frame->height)};
    return slot;
}

bool pack_gather(Pack *pack, Clip *clip, Error *error) {
    FrameConsumer consumer = {{.pixels = true}, .write = keep_frame, .context = pack};
    if (!playback_run(clip, (Range){0, INT_MAX}, &consumer, &(int){0}, error))
        return false;
    return pack->count > 0 || FAIL(error, "there are no frames");
}

static Rect rect_union(Rect a, Rect b) {
    if (a.width == 0 || b.width == 0)
        return a.width == 0 ? b : a;
    int left = min_int(a.x, b.x), top = min_int(a.y, b.y);
    return (Rect){left, top, max_int(a.x + a.width, b.x + b.width) - left,
                  max_int(a.y + a.height, b.y + b.height) - top};
}

Rect pack_visible_part(const Frame *frame, Rect area) {
    if (frame->channels == 3)
        return area;
    Rect part = {0};
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            if (frame_pixel(frame, x, y)[3] > 0)
                part = rect_union(part, (Rect){x, y, 1, 1});
    return part;
}

static Rect place_on_canvas(const Pack *pack, const Frame *frame) {
    return (Rect){(pack->canvas.width - frame->width) / 2, (pack->canvas.height - frame->height) / 2, frame->width,
                  frame->height};
}

// All frames are trimmed alike, so that the sheet is still a grid and nothing jumps.
static Rect trimmed_canvas(const Pack *pack) {
    Rect kept = {0};
    for (const Frame *frame = pack->frames; frame < pack->frames + pack->count; frame++) {
        Rect place = place_on_canvas(pack, frame);
        Rect part = pack_visible_part(frame, (Rect){0, 0, frame->width, frame->height});
        kept = rect_union(kept, (Rect){place.x + part.x, place.y + part.y, part.width, part.height});
    }
    return kept.width > 0 ? kept : (Rect){0, 0, 1, 1};
}

static void draw_cell(const Pack *pack, Frame *sheet, int index) {
    const Frame *frame = &pack->frames[index];
    Rect cell = cell_area(&pack->grid, index), place = place_on_canvas(pack, frame);
    int left = pack->kept.x - place.x, top = pack->kept.y - place.y;
    Rect part = frame_clip(frame, (Rect){left, top, cell.width, cell.height});
    for (int y = part.y; y < part.y + part.height; y++)
        for (int x = part.x; x < part.x + part.width; x++)
            frame_set(sheet, cell.x + x - left, cell.y + y - top, frame_get(frame, x, y));
}

bool pack_draw(Pack *pack, Frame *sheet, int columns, int padding, bool trims, Error *error) {
    pack->kept = trims ? trimmed_canvas(pack) : (Rect){0, 0, pack->canvas.width, pack->canvas.height};
    columns = columns > 0 ? columns : (int)ceil(sqrt(pack->count));
    pack->grid = (CellGrid){{pack->kept.width, pack->kept.height}, columns, padding};
    int64_t rows = divide_up(pack->count, columns);
    if (!frame_shape(sheet, (int64_t)columns * (pack->kept.width + padding) - padding,
                     rows * (pack->kept.height + padding) - padding, 4, error))
        return false;
    memset(sheet->pixels, 0, frame_bytes(sheet));
    for (int i = 0; i < pack->count; i++)
        draw_cell(pack, sheet, i);
    frame_drop_unused_alpha(sheet);
    sheet->info = pack->frames[0].info;
    return true;
}

static bool append_json_text(Buffer *json, const char *text, Error *error) {
    bool ok = true;
    for (const unsigned char *at = (const unsigned char *)text; ok && *at; at++)
        ok = *at < ' ' || *at == '"' || *at == '\\' ? buffer_printf(json, error, "\\u%04x", *at)
                                                    : buffer_append(json, at, 1, error);
    return ok;
}

// Frames are named by their numbers, which is what Phaser looks them up by.
static bool append_frame(const Pack *pack, int index, Buffer *json, Error *error) {
    Rect cell = cell_area(&pack->grid, index), kept = pack->kept;
    const FrameInfo *info = &pack->frames[index].info;
    int64_t milliseconds = ticks_in_units(info->time + info->duration, 1000) - ticks_in_units(info->time, 1000);
    return buffer_printf(json, error,
                         "  {\"filename\": \"%d\", \"frame\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                         "\"rotated\": false, \"trimmed\": %s,\n"
                         "   \"spriteSourceSize\": {\"x\": %d, \"y\": %d, \"w\": %d, \"h\": %d}, "
                         "\"sourceSize\": {\"w\": %d, \"h\": %d}, \"duration\": %lld}%s\n",
                         index, cell.x, cell.y, cell.width, cell.height,
                         size_equal(pack->grid.cell, pack->canvas) ? "false" : "true", kept.x, kept.y, kept.width,
                         kept.height, pack->canvas.width, pack->canvas.height, (long long)milliseconds,
                         index + 1 < pack->count ? "," : "");
}

bool pack_write_atlas(const Pack *pack, const Frame *sheet, const char *image, Buffer *json, Error *error) {
    bool ok = buffer_printf(json, error, "{\"frames\": [\n");
    for (int i = 0; ok && i < pack->count; i++)
        ok = append_frame(pack, i, json, error);
    return ok &&
           buffer_printf(json, error, " ],\n \"meta\": {\"app\": \"bendkit\", \"version\": \"%s\", \"image\": \"",
                         BENDKIT_VERSION) &&
           append_json_text(json, image, error) &&
           buffer_printf(
               json, error,
               "\", \"format\": \"RGBA8888\",\n  \"size\": {\"w\": %d, \"h\": %d}, \"scale\": \"1\", "
               "\"frameTags\": [{\"name\": \"all\", \"from\": 0, \"to\": %d, \"direction\": \"forward\"}]}}\n",
               sheet->width, sheet->height, pack->count - 1);
}

void pack_free(Pack *pack) {
    for (int i = 0; i < pack->count; i++)
        frame_free(&pack->frames[i]);
    free(pack->frames);
}
