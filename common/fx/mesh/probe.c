#include "fx/mesh/probe.h"

#include "base/text.h"
#include "fx/mesh/model.h"
#include "fx/mesh/ply_check.h"
#include "fx/mesh/stl.h"

#include <ctype.h>
#include <iconv.h>
#include <string.h>
#include <strings.h>

enum { GLB_LENGTH_AT = 8, GLB_HEADER_BYTES = 12 };

static uint32_t read_u32(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

// Some programs pad the file. assimp knows a binary STL by its exact size, so the padding is cut.
static bool check_binary_stl(Buffer *bytes, Error *error) {
    size_t declared = mesh_stl_declared_bytes(bytes);
    if (declared > bytes->size)
        return FAIL(error, "truncated STL: %zu bytes of %zu", bytes->size, declared);
    bytes->size = declared;
    if (declared == STL_HEADER_BYTES)
        return FAIL(error, "the model is empty");
    return mesh_model_check_count(read_u32(bytes->data + STL_COUNT_AT), error);
}

static bool check_text_stl(const char *text, Error *error) {
    double facets = 0;
    const char *last = text;
    for (const char *at = text; (at = strstr(at, "endfacet")); at++) {
        last = at;
        facets++;
    }
    if (!strstr(last, "endsolid"))
        return FAIL(error, "truncated STL: it has no endsolid");
    return facets > 0 ? mesh_model_check_count(facets, error) : FAIL(error, "the model is empty");
}

static bool check_glb(const Buffer *bytes, Error *error) {
    size_t declared = bytes->size < GLB_HEADER_BYTES ? GLB_HEADER_BYTES : read_u32(bytes->data + GLB_LENGTH_AT);
    return declared <= bytes->size || FAIL(error, "truncated GLB: %zu bytes of %zu", bytes->size, declared);
}

static bool check_gltf(const char *text, size_t size, Error *error) {
    while (size > 0 && (isspace((unsigned char)text[size - 1]) || !text[size - 1]))
        size--;
    return (size > 0 && text[size - 1] == '}') || FAIL(error, "truncated glTF: its JSON is not closed");
}

static bool is_obj_line(const char *line, char keyword) {
    return line[0] == keyword && (line[1] == ' ' || line[1] == '\t');
}

static int count_words(const char *line, size_t length) {
    int words = 0;
    for (size_t i = 0; i < length && line[i] != '#'; i++)
        words += !isspace((unsigned char)line[i]) && (i == 0 || isspace((unsigned char)line[i - 1]));
    return words;
}

// OBJ states no length, so only a cut inside the last vertex or face can be seen.
static bool check_obj(const char *text, const char *extension, Error *error) {
    bool has_vertex = false;
    double triangles = 0;
    for (const char *line = text; *(line += strspn(line, " \t\r\n"));) {
        size_t length = strcspn(line, "\r\n");
        bool is_vertex = is_obj_line(line, 'v'), is_face = is_obj_line(line, 'f');
        has_vertex |= is_vertex;
        if (is_face)
            triangles += max_int(count_words(line, length) - 3, 0);
        if ((is_vertex || is_face) && !line[length] && (count_words(line, length) < 4 || line[length - 1] == '/'))
            return FAIL(error, "truncated OBJ: its last line is not whole");
        line += length;
    }
    if (has_vertex)
        return mesh_model_check_count(triangles, error);
    if (text_lists("obj", extension))
        return FAIL(error, "the model is empty");
    return FAIL(error, "not a model (OBJ, STL, PLY, glTF, GLB)");
}

static void cut_start(Buffer *bytes, size_t count) {
    bytes->size -= count;
    memmove(bytes->data, bytes->data + count, bytes->size + 1);
}

static bool is_utf16(const Buffer *bytes) {
    return memcmp(bytes->data, "\xff\xfe", 2) == 0 || memcmp(bytes->data, "\xfe\xff", 2) == 0;
}

static bool convert_utf16(Buffer *bytes, Error *error) {
    Buffer converted = {0};
    size_t left = bytes->size, room = 2 * bytes->size;
    if (!buffer_reserve(&converted, room + 1, error))
        return false;
    char *from = (char *)bytes->data, *to = (char *)converted.data;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    bool ok = (intptr_t)converter != -1;
    if (ok) {
        ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
        iconv_close(converter);
    }
    *to = 0;
    converted.size = (size_t)(to - (char *)converted.data);
    buffer_free(bytes);
    *bytes = converted;
    return ok || FAIL(error, "not valid UTF-16, though it starts with that mark");
}

// Pictures and archives put other numbers where a binary STL has its count.
static bool looks_like_binary_stl(const Buffer *bytes, const char *extension) {
    if (text_lists("stl", extension))
        return true;
    return !*extension && bytes->size > STL_HEADER_BYTES && bytes->data[STL_HEADER_BYTES - 1] == 0 &&
           read_u32(bytes->data + STL_COUNT_AT) > 0;
}

bool mesh_probe(Buffer *bytes, const char *extension, MeshFormat *format, Error *error) {
    static const char mark[] = "\xef\xbb\xbf";
    *format = MESH_FORMAT_STL;
    if (bytes->size == 0)
        return FAIL(error, "empty input");
    if (mesh_stl_declared_bytes(bytes) == bytes->size && bytes->data[STL_HEADER_BYTES - 1] < '\t')
        return check_binary_stl(bytes, error);
    if (is_utf16(bytes) && !convert_utf16(bytes, error))
        return false;
    const char *text = (const char *)bytes->data;
    if (strncmp(text, mark, strlen(mark)) == 0)
        cut_start(bytes, strlen(mark));
    if (strncmp(text, "glTF", 4) == 0) {
        *format = MESH_FORMAT_GLB;
        return check_glb(bytes, error);
    }
    if (strncasecmp(text, "ply", 3) == 0 && isspace((unsigned char)text[3])) {
        *format = MESH_FORMAT_PLY;
        return mesh_ply_check(bytes, error);
    }
    bool is_text = !memchr(text, 0, bytes->size < STL_HEADER_BYTES ? bytes->size : STL_HEADER_BYTES);
    if (!is_text && looks_like_binary_stl(bytes, extension))
        return check_binary_stl(bytes, error);
    const char *first_word = text + strspn(text, " \t\r\n");
    if (strncmp(first_word, "solid", 5) == 0) {
        cut_start(bytes, (size_t)(first_word - text));
        return check_text_stl(text, error);
    }
    if (*first_word == '{') {
        *format = MESH_FORMAT_GLTF;
        return check_gltf(text, bytes->size, error);
    }
    *format = MESH_FORMAT_OBJ;
    return check_obj(text, extension, error);
}
