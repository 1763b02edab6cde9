// A preview in upper half blocks: each character cell is two pixels, in 24-bit colour.
#include "base/clock.h"
#include "base/maths.h"
#include "base/memory.h"
#include "codec/writer.h"
#include "image/resample.h"

#include <stdio.h>
#include <sys/ioctl.h>

enum { SPARE_ROWS = 3 }; // for the hint and the prompt

typedef struct {
    Frame small;
    Buffer text;
    int rows_drawn;
    double due; // when the frame on show ends
} Preview;

static Size preview_size(int fd, const Frame *frame) {
    struct winsize window;
    if (ioctl(fd, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row <= SPARE_ROWS)
        window = (struct winsize){.ws_row = 24, .ws_col = 80};
    return resample_fit_size((Size){frame->width, frame->height},
                             (Size){window.ws_col, 2 * (window.ws_row - SPARE_ROWS)});
}

static bool draw_rows(Preview *preview, Error *error) {
    const Frame *frame = &preview->small;
    bool ok = preview->rows_drawn == 0 || buffer_printf(&preview->text, error, "\033[%dA", preview->rows_drawn);
    preview->rows_drawn = divide_up(frame->height, 2);
    for (int y = 0; ok && y < frame->height; y += 2) {
        for (int x = 0; ok && x < frame->width; x++) {
            Color top = frame_get(frame, x, y), bottom = frame_get(frame, x, min_int(y + 1, frame->height - 1));
            ok = buffer_printf(&preview->text, error, "\033[38;2;%d;%d;%d;48;2;%d;%d;%dm\u2580", top.r, top.g, top.b,
                               bottom.r, bottom.g, bottom.b);
        }
        ok = ok && buffer_printf(&preview->text, error, "\033[0m\n");
    }
    return ok && buffer_printf(&preview->text, error, "\033[J");
}

static bool write_frame(ImageOutput *output, const Frame *frame, const Encoding *encoding, Error *error) {
    (void)encoding;
    if (!output->state && !(output->state = memory_zeroed(1, sizeof(Preview), error)))
        return false;
    Preview *preview = output->state;
    preview->text.size = 0;
    if (!resample(&preview->small, frame, preview_size(output->sink.fd, frame), RESAMPLE_AREA, error) ||
        !draw_rows(preview, error))
        return false;
    clock_wait_until(preview->due);
    preview->due = clock_seconds() + ticks_seconds(frame->info.duration);
    return sink_write(&output->sink, preview->text.data, preview->text.size, error);
}

static bool finish(ImageOutput *output, bool keep, Error *error) {
    (void)keep;
    (void)error;
    Preview *preview = output->state;
    frame_free(&preview->small);
    buffer_free(&preview->text);
    free(preview);
    return true;
}

const ImageWriter writer_terminal = {.write = write_frame, .finish = finish};
