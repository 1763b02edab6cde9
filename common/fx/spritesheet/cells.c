#include "fx/spritesheet/cells.h"

typedef struct {
    Clip clip;
    Frame sheet;
    CellGrid grid;
    int cells;
} CellsClip;

static bool describe(Clip *clip, int index, FrameInfo *info, bool *exists, Error *error) {
    (void)error;
    const CellsClip *self = (CellsClip *)clip;
    const FrameInfo *whole = &self->sheet.info;
    *exists = index < clip->count;
    *info = (FrameInfo){index,
                        index % self->cells,
                        index * whole->duration,
                        whole->duration,
                        index * whole->duration,
                        self->grid.cell,
                        whole->name,
                        whole->label,
                        whole->provenance,
                        .is_last = index == clip->count - 1};
    return true;
}

static Request *request(Clip *clip, int index, FrameNeeds needs, Error *error) {
    const CellsClip *self = (CellsClip *)clip;
    FrameInfo info;
    Request *request = clip_info(clip, index, &info, error) ? request_new(&info, NULL, 0, error) : NULL;
    if (!request || !needs_picture(needs))
        return request;
    Frame cell = {0};
    frame_ref(&cell, &self->sheet);
    bool ok = frame_narrow(&cell, cell_area(&self->grid, info.picture), error) && frame_make_writable(&cell, error);
    request_give_frame(request, &cell);
    if (ok)
        return request;
    request_release(request);
    return NULL;
}

static void close_sheet(Clip *clip) {
    frame_free(&((CellsClip *)clip)->sheet);
}

Clip *cells_clip(Clip *input, Frame *sheet, CellGrid grid, int cells, int count, Error *error) {
    static const ClipKind kind = {describe, request, .close = close_sheet};
    CellsClip *self = clip_new(&kind, sizeof *self, input, error);
    if (!self) {
        frame_free(sheet);
        return NULL;
    }
    frame_move(&self->sheet, sheet);
    self->grid = grid;
    self->cells = cells;
    self->clip.count = count;
    self->clip.can_seek = true;
    self->clip.needs_every_frame = false;
    return &self->clip;
}
