#include "fx/mesh/gltf.h"

#include "base/base64.h"
#include "base/memory.h"
#include "base/text.h"
#include "fx/mesh/model.h"

#include <endian.h>
#include <jansson.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE = 5121, SHORT = 5122, UNSIGNED_SHORT = 5123, FLOAT = 5126 };
enum { GLB_JSON_SIZE_AT = 12, GLB_JSON_AT = 20, GLB_CHUNK_HEAD = 8 };

typedef struct {
    const uint8_t *data;
    size_t size;
} Span;

typedef struct {
    const MeshFile *file;
    json_t *root;
    Span binary_chunk; // of a GLB, with its head
    Asset *buffers;    // each is read when it is first needed
    size_t buffer_count;
    Buffer *floats;
    json_t *converted; // accessors' new numbers, by their old ones
} Gltf;

static json_t *element(const Gltf *gltf, const char *list, const json_t *index) {
    return json_is_integer(index) ? json_array_get(json_object_get(gltf->root, list), (size_t)json_integer_value(index))
                                  : NULL;
}

// 0 if it is missing, or no size.
static size_t size_field(const json_t *object, const char *key) {
    double value = json_number_value(json_object_get(object, key));
    return value > 0 && value <= UINT32_MAX ? (size_t)value : 0;
}

static bool read_buffer(Gltf *gltf, const json_t *index, Span *bytes, Error *error) {
    const json_t *buffer = element(gltf, "buffers", index);
    if (!buffer || (size_t)json_integer_value(index) >= gltf->buffer_count)
        return FAIL(error, "an accessor has no buffer");
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri) {
        Span chunk = gltf->binary_chunk;
        *bytes =
            chunk.size > GLB_CHUNK_HEAD ? (Span){chunk.data + GLB_CHUNK_HEAD, chunk.size - GLB_CHUNK_HEAD} : (Span){0};
        return true;
    }
    Asset *asset = &gltf->buffers[json_integer_value(index)];
    const char *comma = strncmp(uri, "data:", strlen("data:")) == 0 ? strchr(uri, ',') : NULL;
    if (!asset->bytes.data && (comma ? !base64_decode(comma + 1, &asset->bytes, error)
                                     : !mesh_read_companion(gltf->file, uri, ASSET_BYTES, asset, error)))
        return false;
    *bytes = (Span){asset->bytes.data, asset->bytes.size};
    return true;
}

static size_t component_bytes(size_t type) {
    if (type == BYTE || type == UNSIGNED_BYTE)
        return 1;
    return type == SHORT || type == UNSIGNED_SHORT ? 2 : 4;
}

static double read_component(const uint8_t *at, size_t type, bool is_normalized) {
    uint32_t bits = 0;
    memcpy(&bits, at, component_bytes(type));
    bits = le32toh(bits);
    float number;
    switch (type) {
    case BYTE:
        return is_normalized ? fmax((int8_t)bits / 127.0, -1) : (int8_t)bits;
    case UNSIGNED_BYTE:
        return is_normalized ? bits / 255.0 : bits;
    case SHORT:
        return is_normalized ? fmax((int16_t)bits / 32767.0, -1) : (int16_t)bits;
    case UNSIGNED_SHORT:
        return is_normalized ? bits / 65535.0 : bits;
    case FLOAT:
        memcpy(&number, &bits, sizeof number);
        return number;
    default:
        return bits;
    }
}

// Evenly spaced elements in a buffer.
typedef struct {
    const uint8_t *first;
    size_t stride;
} Elements;

// `owner` has the bufferView and the byteOffset.
static bool find_elements(Gltf *gltf, const json_t *owner, size_t count, size_t each, Elements *elements,
                          Error *error) {
    const json_t *view = element(gltf, "bufferViews", json_object_get(owner, "bufferView"));
    Span bytes;
    if (!read_buffer(gltf, json_object_get(view, "buffer"), &bytes, error))
        return false;
    size_t start = size_field(view, "byteOffset") + size_field(owner, "byteOffset");
    size_t stride = size_field(view, "byteStride") > 0 ? size_field(view, "byteStride") : each;
    if (count == 0 || (double)start + (double)(count - 1) * (double)stride + (double)each > (double)bytes.size)
        return FAIL(error, "an accessor reaches past the end of its buffer");
    *elements = (Elements){bytes.data + start, stride};
    return true;
}

typedef struct {
    size_t type, count;
    size_t width, new_width; // components in an element; any that is added is 1
    bool is_normalized;
    float *to;
} Conversion;

static void convert_element(const Conversion *conversion, const uint8_t *from, size_t index) {
    for (size_t c = 0; c < conversion->new_width; c++)
        conversion->to[index * conversion->new_width + c] =
            c < conversion->width ? (float)read_component(from + c * component_bytes(conversion->type),
                                                          conversion->type, conversion->is_normalized)
                                  : 1;
}

// A sparse accessor replaces some of the elements.
static bool convert_elements(Gltf *gltf, const json_t *accessor, const Conversion *conversion, Error *error) {
    size_t each = conversion->width * component_bytes(conversion->type);
    Elements values, places;
    if (!find_elements(gltf, accessor, conversion->count, each, &values, error))
        return false;
    for (size_t i = 0; i < conversion->count; i++)
        convert_element(conversion, values.first + i * values.stride, i);
    const json_t *sparse = json_object_get(accessor, "sparse"), *indices = json_object_get(sparse, "indices");
    size_t count = size_field(sparse, "count"), index_type = size_field(indices, "componentType");
    if (count > 0 && (!find_elements(gltf, indices, count, component_bytes(index_type), &places, error) ||
                      !find_elements(gltf, json_object_get(sparse, "values"), count, each, &values, error)))
        return false;
    for (size_t i = 0; i < count; i++) {
        double place = read_component(places.first + i * places.stride, index_type, false);
        if (place >= 0 && place < (double)conversion->count)
            convert_element(conversion, values.first + i * values.stride, (size_t)place);
    }
    return true;
}

// Appends to one of the document's lists, and gives the new number.
static json_int_t add_element(const Gltf *gltf, const char *list, json_t *item) {
    json_t *items = json_object_get(gltf->root, list);
    json_array_append_new(items, item);
    return (json_int_t)json_array_size(items) - 1;
}

static bool add_float_accessor(Gltf *gltf, const json_t *accessor, Conversion *conversion, json_int_t *number,
                               Error *error) {
    Buffer *floats = gltf->floats;
    size_t size = conversion->count * conversion->new_width * sizeof(float);
    if (!buffer_reserve(floats, size + 1, error))
        return false;
    conversion->to = (float *)(floats->data + floats->size);
    if (!convert_elements(gltf, accessor, conversion, error))
        return false;
    json_int_t view = add_element(gltf, "bufferViews",
                                  json_pack("{sI sI sI}", "buffer", (json_int_t)gltf->buffer_count, "byteOffset",
                                            (json_int_t)floats->size, "byteLength", (json_int_t)size));
    floats->size += size;
    char shape[] = {'V', 'E', 'C', (char)('0' + conversion->new_width), 0};
    *number = add_element(gltf, "accessors",
                          json_pack("{sI si sI ss}", "bufferView", view, "componentType", FLOAT, "count",
                                    (json_int_t)conversion->count, "type", shape));
    return true;
}

// An accessor with no bufferView is Draco's, which assimp unpacks.
static bool restate_attribute(Gltf *gltf, const char *name, json_t *index, Error *error) {
    const json_t *accessor = element(gltf, "accessors", index);
    const char *shape = json_string_value(json_object_get(accessor, "type"));
    if (size_field(accessor, "count") > (size_t)3 * MESH_MAX_TRIANGLES)
        return mesh_model_check_count((double)size_field(accessor, "count") / 3, error);
    if (!shape || !text_lists("VEC2 VEC3 VEC4", shape) || !json_object_get(accessor, "bufferView") ||
        strncmp(name, "JOINTS", 6) == 0)
        return true;
    bool is_color = strncmp(name, "COLOR", 5) == 0;
    Conversion conversion = {size_field(accessor, "componentType"), size_field(accessor, "count"),
                             (size_t)(shape[3] - '0')};
    conversion.new_width = is_color ? 4 : conversion.width;
    conversion.is_normalized = is_color || json_is_true(json_object_get(accessor, "normalized"));
    if (conversion.count == 0 || (conversion.type == FLOAT && conversion.new_width == conversion.width))
        return true;
    char key[32];
    snprintf(key, sizeof key, "%lld %d", (long long)json_integer_value(index), is_color);
    json_int_t number = json_integer_value(json_object_get(gltf->converted, key));
    if (number == 0 && !add_float_accessor(gltf, accessor, &conversion, &number, error))
        return false;
    json_object_set_new(gltf->converted, key, json_integer(number));
    json_integer_set(index, number);
    return true;
}

// Morph targets and animations are not drawn, so nothing in them need be understood.
static bool restate_meshes(Gltf *gltf, Error *error) {
    const json_t *meshes = json_object_get(gltf->root, "meshes");
    json_object_del(gltf->root, "animations");
    for (size_t m = 0; m < json_array_size(meshes); m++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, m), "primitives");
        for (size_t p = 0; p < json_array_size(primitives); p++) {
            json_t *primitive = json_array_get(primitives, p), *attributes = json_object_get(primitive, "attributes");
            json_object_del(primitive, "targets");
            for (void *at = json_object_iter(attributes); at; at = json_object_iter_next(attributes, at))
                if (!restate_attribute(gltf, json_object_iter_key(at), json_object_iter_value(at), error))
                    return false;
        }
    }
    if (gltf->floats->size > 0)
        add_element(gltf, "buffers",
                    json_pack("{ss sI}", "uri", GLTF_FLOATS_NAME, "byteLength", (json_int_t)gltf->floats->size));
    return true;
}

// assimp ties a joint to its node by name alone.
static void name_nodes(const Gltf *gltf) {
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        json_object_set_new(json_array_get(nodes, i), "name", json_sprintf("node %zu", i));
}

static void choose_texture_sources(const Gltf *gltf) {
    static const char *const extensions[] = {"EXT_texture_webp", "EXT_texture_avif", "KHR_texture_basisu"};
    const json_t *textures = json_object_get(gltf->root, "textures");
    for (size_t i = 0; i < json_array_size(textures); i++) {
        json_t *texture = json_array_get(textures, i);
        for (int e = 0; e < COUNT_OF(extensions) && !json_object_get(texture, "source"); e++)
            json_object_set(
                texture, "source",
                json_object_get(json_object_get(json_object_get(texture, "extensions"), extensions[e]), "source"));
    }
}

// What only lights or refines a material may be passed over.
static bool check_extensions(const Gltf *gltf, Error *error) {
    static const char known[] = "KHR_mesh_quantization KHR_draco_mesh_compression KHR_texture_transform "
                                "EXT_texture_webp EXT_texture_avif KHR_texture_basisu KHR_lights_punctual "
                                "KHR_technique_webgl KHR_techniques_webgl";
    const json_t *required = json_object_get(gltf->root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !text_lists(known, name) && strncmp(name, "KHR_materials_", strlen("KHR_materials_")) != 0)
            return FAIL(error, "it needs the glTF extension %.80s, which is not supported", name);
    }
    const json_t *nodes = json_object_get(gltf->root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (json_object_get(json_object_get(json_array_get(nodes, i), "extensions"), "EXT_mesh_gpu_instancing"))
            return FAIL(error, "it needs the glTF extension EXT_mesh_gpu_instancing, which is not supported");
    return true;
}

static bool append_glb(const Gltf *gltf, const char *json, Buffer *out, Error *error) {
    size_t padding = -strlen(json) % 4, json_size = strlen(json) + padding;
    uint32_t head[] = {htole32(2), htole32((uint32_t)(GLB_JSON_AT + json_size + gltf->binary_chunk.size)),
                       htole32((uint32_t)json_size)};
    return buffer_append(out, "glTF", 4, error) && buffer_append(out, head, sizeof head, error) &&
           buffer_printf(out, error, "JSON%s%*s", json, (int)padding, "") &&
           buffer_append(out, gltf->binary_chunk.data, gltf->binary_chunk.size, error);
}

static bool restate(Gltf *gltf, Buffer *restated, Error *error) {
    gltf->buffer_count = json_array_size(json_object_get(gltf->root, "buffers"));
    gltf->buffers = memory_zeroed(gltf->buffer_count + 1, sizeof *gltf->buffers, error);
    if (!gltf->buffers || !check_extensions(gltf, error) || !restate_meshes(gltf, error))
        return false;
    name_nodes(gltf);
    choose_texture_sources(gltf);
    char *json = json_dumps(gltf->root, JSON_COMPACT);
    if (!json)
        return FAIL(error, "out of memory");
    bool ok = gltf->file->format == MESH_FORMAT_GLB ? append_glb(gltf, json, restated, error)
                                                    : buffer_append(restated, json, strlen(json), error);
    free(json);
    return ok;
}

bool gltf_restate(const MeshFile *file, Buffer *restated, Buffer *floats, Error *error) {
    Gltf gltf = {file, .floats = floats};
    Span json = {file->bytes->data, file->bytes->size};
    if (file->format == MESH_FORMAT_GLB) {
        size_t size =
            json.size < GLB_JSON_AT ? SIZE_MAX : (size_t)read_component(json.data + GLB_JSON_SIZE_AT, 0, false);
        if (size == SIZE_MAX || size > json.size - GLB_JSON_AT)
            return true;
        gltf.binary_chunk = (Span){json.data + GLB_JSON_AT + size, json.size - GLB_JSON_AT - size};
        json = (Span){json.data + GLB_JSON_AT, size};
    }
    gltf.root = json_loadb((const char *)json.data, json.size, JSON_DISABLE_EOF_CHECK, NULL);
    gltf.converted = json_object();
    // In version 1 the lists are objects.
    bool ok = !json_is_array(json_object_get(gltf.root, "accessors")) || restate(&gltf, restated, error);
    for (size_t i = 0; gltf.buffers && i < gltf.buffer_count; i++)
        asset_free(&gltf.buffers[i]);
    free(gltf.buffers);
    json_decref(gltf.converted);
    json_decref(gltf.root);
    return ok;
}
