#include "run/ramp_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "run/palette_file.h"

#include <string.h>
#include <unistd.h>

bool ramp_load(Ramp *ramp, const char *text, Error *error) {
    if (ramp_parse(ramp, text))
        return true;
    if (text_find_name(palette_names, text) < 0 && !strpbrk(text, "./-") && access(text, F_OK) != 0) {
        char names[256];
        text_join(names, sizeof names, ramp_names, ", ");
        return FAIL_USAGE(error, "--palette takes colours parted by commas, a file or one of %s, not '%.80s'", names,
                          text);
    }
    Palette *palette = memory_array(1, sizeof *palette, error);
    bool ok = palette && palette_load(palette, text, error);
    if (ok)
        ramp_from_colors(ramp, palette->colors, palette->count);
    free(palette);
    return ok;
}
