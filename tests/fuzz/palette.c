// Palette files and ramps.
#include "fuzz.h"

#include "image/color/palette.h"
#include "image/color/palette_file.h"
#include "image/color/ramp.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Palette palette;
    char *text = fuzz_text(data, size);
    ramp_parse(&(Ramp){0}, text);
    if (palette_parse(&palette, text, &(Error){0}))
        palette_snap(&palette, color_rgb(0x808080));
    if (palette_is_binary(data, size, "act"))
        palette_unpack(&palette, data, size, &(Error){0});
    free(text);
    return 0;
}
