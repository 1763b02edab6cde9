#include "run/palette_file.h"

#include "base/text.h"
#include "io/source.h"

#include <string.h>
#include <unistd.h>

enum { PALETTE_MAX_BYTES = 1 << 20 };

bool palette_load(Palette *palette, const char *name, Error *error) {
    if (palette_builtin(palette, name))
        return true;
    if (!strpbrk(name, "./-") && access(name, F_OK) != 0) {
        char names[128];
        text_join(names, sizeof names, palette_names, ", ");
        return FAIL_USAGE(error, "--palette takes a file or one of %s, not '%.80s'", names, name);
    }
    Buffer text = {0};
    bool ok = source_load_text(name, PALETTE_MAX_BYTES, &text, error) &&
              (palette_parse(palette, (char *)text.data, error) || FAIL_IN(error, "%s", source_name(name)));
    buffer_free(&text);
    return ok;
}
