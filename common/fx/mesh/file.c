#include "fx/mesh/file.h"

#include "base/text.h"
#include "fx/mesh/memory_limit.h"
#include "fx/mesh/model.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Windows' backslashes become slashes, a URI's %20 a space, and the quotes round an OBJ's names go.
static void normalize_name(char *name, bool is_uri) {
    char *to = name;
    for (const char *from = name; *from; from++) {
        if (is_uri && from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            *to++ = (char)strtol((char[]){from[1], from[2], 0}, NULL, 16);
            from += 2;
        } else if (is_uri || *from != '"') {
            *to++ = (char)(*from == '\\' ? '/' : *from);
        }
    }
    *to = 0;
}

bool mesh_read_companion(const MeshFile *file, const char *name, AssetKind kind, Asset *input, Error *error) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", name);
    normalize_name(path, file->format == MESH_FORMAT_GLTF || file->format == MESH_FORMAT_GLB);
    if (file->companions && !buffer_append(file->companions, name, strlen(name) + 1, error))
        return false;
    AssetRequest request = {
        .kind = kind, .name = path, .named_in = file->path, .max_bytes = MESH_MAX_FILE_BYTES, .is_confined = true};
    bool ok = file->host->read(file->host, request, input, error);
    // Exporters often leave in a path from the author's machine, for a file that travels beside the model.
    if (!ok) {
        asset_free(input);
        request.name = text_base_name(path);
        ok = file->host->read(file->host, request, input, &(Error){0});
    }
    memory_limit_allow_for(input->bytes.size);
    return ok;
}
