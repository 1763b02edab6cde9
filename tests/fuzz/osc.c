#include "fuzz.h"

#include "app/live/osc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Controls arriving, frame;
    osc_read_packet(&arriving, data, size);
    controls_take(&frame, &arriving, 0.1);
    return 0;
}
