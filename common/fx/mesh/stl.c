#include "fx/mesh/stl.h"

#include "base/memory.h"

#include <string.h>

// Within a facet: a normal, three corners, and two bytes whose top bit says that they are a colour.
enum { CORNERS_AT = 12, COLOR_HIGH_BYTE_AT = 49, HAS_COLOR = 0x80 };

static uint32_t facet_count(const Buffer *bytes) {
    uint32_t count;
    memcpy(&count, bytes->data + STL_COUNT_AT, sizeof count);
    return count;
}

size_t mesh_stl_declared_bytes(const Buffer *bytes) {
    return STL_HEADER_BYTES + (bytes->size < STL_HEADER_BYTES ? 0 : (size_t)facet_count(bytes) * STL_FACET_BYTES);
}

bool mesh_stl_is_plain(const Buffer *bytes) {
    if (mesh_stl_declared_bytes(bytes) != bytes->size || memmem(bytes->data, STL_COUNT_AT, "COLOR=", strlen("COLOR=")))
        return false;
    for (size_t at = STL_HEADER_BYTES + COLOR_HIGH_BYTE_AT; at < bytes->size; at += STL_FACET_BYTES)
        if (bytes->data[at] & HAS_COLOR)
            return false;
    return true;
}

typedef struct {
    const uint8_t *facets;
    MeshModel *model;
} StlReading;

static void read_facets(void *context, int from, int to) {
    const StlReading *reading = context;
    for (int face = from; face < to; face++) {
        const uint8_t *places = reading->facets + (size_t)face * STL_FACET_BYTES + CORNERS_AT;
        MeshCorner *corners = mesh_face_corners(reading->model, face);
        for (size_t i = 0; i < 3; i++) {
            corners[i] = (MeshCorner){.color = {255, 255, 255, 255}};
            memcpy(&corners[i].position, places + i * sizeof(Vector3), sizeof(Vector3));
        }
        reading->model->faces[face] = (MeshFace){.corner_count = 3};
    }
}

bool mesh_stl_read_plain(const Buffer *bytes, MeshModel *model, Error *error) {
    model->materials = memory_array(1, sizeof *model->materials, error);
    if (!model->materials || !mesh_model_reserve(model, facet_count(bytes), error))
        return false;
    model->materials[0] = mesh_material_plain();
    model->materials[0].is_unpainted = true;
    model->material_count = 1;
    model->face_count = (int)facet_count(bytes);
    mesh_each_face(model, read_facets, &(StlReading){bytes->data + STL_HEADER_BYTES, model});
    return true;
}
