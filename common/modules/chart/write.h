// PNG for the sound tools' charts. It is a module so that those tools link no picture library.
#pragma once
#include "base/buffer.h"
#include "image/frame.h"

typedef struct {
    // Fills an empty buffer with an RGB frame.
    bool (*write)(const Frame *frame, Buffer *out, Error *error);
} ChartWriter;

PROCESS_WIDE extern const ChartWriter chart_writer;
