#include "codec/tiled_read.h"

#include "io/companions.h"
#include "io/module.h"
#include "io/source.h"
#include "io/text_file.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

// A map may name a file in any folder, as Tiled's projects do, but no pipe or device, which could block for ever.
static bool check_file(const char *map, const char *path, Error *error) {
    struct stat status;
    if (!companion_admit(map, path, error))
        return false;
    if (stat(path, &status) != 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode) || strcmp(path, "-") == 0)
        return FAIL(error, "%s: not a regular file", path);
    return true;
}

static bool load_text(const char *map, const char *path, Buffer *text, Error *error) {
    return check_file(map, path, error) && text_file_load(path, TILED_MAX_BYTES, text, error);
}

bool tiled_read(const char *text, const char *path, TiledMap *map, Error *error) {
    const TiledParser *parser = module_find(&module_tiled, "tiled_parser", error);
    if (!parser || !parser->parse(text, path, &(TiledFiles){check_file, load_text}, map, error))
        return FAIL_IN(error, "%s", source_name(path));
    return true;
}
