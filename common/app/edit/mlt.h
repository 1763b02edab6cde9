// An edit's cuts and song as MLT XML, which Shotcut, Kdenlive and melt open.
#pragma once
#include "app/edit/edit.h"
#include "base/buffer.h"

typedef struct {
    Size size;
    Ratio rate;
    const char *song; // or NULL
    double song_start;
    bool has_clip_sound;
} MltProject;

bool mlt_write(const Edit *edit, const MltProject *project, Buffer *xml, Error *error);
