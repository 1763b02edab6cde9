#include "modules/tiled/cells.h"

#include "base/base64.h"

#include <endian.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

#define WHITE_SPACE " \t\r\n"

enum { ENCODING_CSV, ENCODING_BASE64 };
enum { PACKING_NONE, PACKING_ZLIB, PACKING_GZIP, PACKING_ZSTD };
enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };

static bool check_count(size_t found, size_t count, Error *error) {
    return found == count || FAIL(error, "it has %zu cells, but its size calls for %zu", found, count);
}

static bool read_list(uint32_t *gids, size_t count, const json_t *list, Error *error) {
    if (!check_count(json_array_size(list), count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        double gid;
        if (!fields_to_number(json_array_get(list, i), &gid) || gid < 0 || gid > UINT32_MAX || gid != (uint32_t)gid)
            return FAIL(error, "cell %zu is not a tile number", i + 1);
        gids[i] = (uint32_t)gid;
    }
    return true;
}

static bool read_csv(uint32_t *gids, size_t count, const char *text, Error *error) {
    size_t found = 0;
    for (text += strspn(text, WHITE_SPACE); *text; found++) {
        char *end;
        unsigned long long gid = strtoull(text, &end, 10);
        if (end == text || gid > UINT32_MAX || !strchr("," WHITE_SPACE, *end))
            return FAIL(error, "cell %zu is '%.*s', not a tile number", found + 1,
                        (int)strnlen(text, strcspn(text, "," WHITE_SPACE)), text);
        if (found < count)
            gids[found] = (uint32_t)gid;
        text = end + strspn(end, WHITE_SPACE);
        text += *text == ',';
        text += strspn(text, WHITE_SPACE);
    }
    return check_count(found, count, error);
}

static bool inflate_exactly(void *to, size_t wanted, uint8_t *from, size_t size) {
    z_stream stream = {.next_in = from, .avail_in = (uInt)size, .next_out = to, .avail_out = (uInt)wanted};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK)
        return false;
    bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return is_whole;
}

static bool unpack(uint32_t *gids, size_t count, uint8_t *bytes, size_t size, int packing, Error *error) {
    size_t wanted = count * sizeof *gids;
    if (packing == PACKING_NONE) {
        if (!check_count(size / sizeof *gids, count, error))
            return false;
        memcpy(gids, bytes, wanted);
        return true;
    }
    bool is_whole = packing == PACKING_ZSTD ? ZSTD_decompress(gids, wanted, bytes, size) == wanted
                                            : inflate_exactly(gids, wanted, bytes, size);
    return is_whole || FAIL(error, "its compressed cells are damaged, or not the %zu that its size calls for", count);
}

bool cells_decode(uint32_t *gids, size_t count, const json_t *data, Fields *layer, Error *error) {
    int encoding = fields_choice(layer, "encoding", (const char *const[]){"csv", "base64", NULL});
    int packing = fields_choice(layer, "compression", (const char *const[]){"none", "zlib", "gzip", "zstd", NULL});
    if (layer->has_failed)
        return false;
    if (!json_is_string(data))
        return read_list(gids, count, data, error);
    if (encoding == ENCODING_CSV)
        return read_csv(gids, count, json_string_value(data), error);
    Buffer bytes = {0};
    bool ok = base64_decode(json_string_value(data), &bytes, error) &&
              unpack(gids, count, bytes.data, bytes.size, packing, error);
    buffer_free(&bytes);
    for (size_t i = 0; ok && i < count; i++)
        gids[i] = le32toh(gids[i]);
    return ok;
}
