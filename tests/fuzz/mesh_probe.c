// The checks that a model file passes before assimp sees it.
#include "fuzz.h"

#include "fx/mesh/probe.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer bytes = {0};
    MeshFormat format;
    Error error;
    if (buffer_append(&bytes, data, size, &error))
        mesh_probe(&bytes, size % 2 ? "stl" : "", &format, &error);
    buffer_free(&bytes);
    return 0;
}
