// Each cell is a request that follows the one before, so only one cell's picture need be in memory at a time.
#include "app/compare/sheet_clip.h"

#include "image/chart/sheet.h"

#include <string.h>

enum { SHEET_SO_FAR, PICTURE };

typedef struct {
    Clip clip;
    bool has_input_shape;
    int count;
    SheetCell cells[];
} SheetClip;

typedef struct {
    const SheetClip *clip;
    int cell;
    Sheet sheet;
} CellWork;

// For the first cell, the clip's input stands in place of the sheet so far.
static bool place_cell(Request *request, Error *error) {
    CellWork *work = request->data;
    const SheetClip *self = work->clip;
    Request *before = request->inputs[SHEET_SO_FAR];
    const Frame *picture = &request->inputs[PICTURE]->frame;
    int columns = (int)ceil(sqrt(self->count));
    if (work->cell > 0) {
        work->sheet = ((const CellWork *)before->data)->sheet;
        work->sheet.frame = &request->frame;
        request_give_frame(request, &before->frame);
    } else if (!sheet_begin(&work->sheet, &request->frame, (Size){columns, divide_up(self->count, columns)},
                            frame_size(self->has_input_shape ? &before->frame : picture), error)) {
        return false;
    }
    return sheet_place(&work->sheet, work->cell, picture, self->cells[work->cell].label, error);
}

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    if (!clip_describe(clip->input, index, info, exists, error))
        return false;
    info->picture = index;
    info->size = (Size){0};
    info->is_still = false;
    return true;
}

static Request *add_cell(const SheetClip *self, Request *before, int cell, const FrameInfo *info, FrameNeeds needs,
                         Error *error) {
    Request *picture = request_relabel(clip_request(self->cells[cell].clip, info->index, needs, error), info, error);
    Request *request = picture ? request_new(info, needs.pixels ? place_cell : NULL, sizeof(CellWork), error) : NULL;
    if (request) {
        picture->error_context = self->cells[cell].context;
        *(CellWork *)request->data = (CellWork){self, cell};
    }
    return request_add_input(request_add_input(request, before, error), picture, error);
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    const SheetClip *self = (SheetClip *)clip;
    FrameInfo info;
    if (!clip_info(clip, index, &info, error))
        return NULL;
    needs = (FrameNeeds){.pixels = needs_picture(needs)};
    Request *sheet = clip_request(clip->input, index, needs, error);
    for (int cell = 0; sheet && cell < self->count; cell++)
        sheet = add_cell(self, sheet, cell, &info, needs, error);
    return sheet;
}

static void close_sheet(Clip *clip) {
    const SheetClip *self = (SheetClip *)clip;
    for (int i = 0; i < self->count; i++)
        clip_release(self->cells[i].clip);
}

Clip *sheet_clip(Clip *input, bool has_input_shape, const SheetCell *cells, int count, Error *error) {
    static const ClipKind kind = {describe, request, .close = close_sheet};
    SheetClip *self = clip_new(&kind, sizeof *self + (size_t)count * sizeof *cells, input, error);
    if (!self) {
        for (int i = 0; i < count; i++)
            clip_release(cells[i].clip);
        return NULL;
    }
    self->has_input_shape = has_input_shape;
    self->count = count;
    memcpy(self->cells, cells, (size_t)count * sizeof *cells);
    for (int i = 0; i < count; i++) {
        self->clip.count = max_int(self->clip.count, cells[i].clip->count);
        self->clip.can_seek &= cells[i].clip->can_seek;
        self->clip.needs_every_frame |= cells[i].clip->needs_every_frame;
    }
    return &self->clip;
}
