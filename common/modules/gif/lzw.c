#include "modules/gif/lzw.h"

enum { NO_CODE = -1 };

static void clear_table(LzwReader *lzw) {
    lzw->code_bits = lzw->root_bits + 1;
    lzw->next_code = (1 << lzw->root_bits) + 2;
    lzw->last_code = NO_CODE;
}

bool lzw_begin(LzwReader *lzw, Source *source) {
    lzw->source = source;
    lzw->root_bits = source_byte(source);
    lzw->ran_out = lzw->root_bits < 0;
    lzw->has_ended = false;
    lzw->block_size = lzw->block_at = lzw->bit_count = lzw->pending_count = 0;
    lzw->bits = 0;
    if (lzw->root_bits < 0 || lzw->root_bits >= LZW_CODE_BITS)
        return false;
    for (int code = 0; code < 1 << lzw->root_bits; code++)
        lzw->suffixes[code] = lzw->firsts[code] = (uint8_t)code;
    clear_table(lzw);
    return true;
}

static bool read_block(LzwReader *lzw) {
    if (lzw->has_ended)
        return false;
    int size = source_byte(lzw->source);
    lzw->block_at = 0;
    lzw->block_size = size > 0 ? (int)source_read(lzw->source, lzw->block, (size_t)size) : 0;
    lzw->ran_out = lzw->block_size != size;
    lzw->has_ended = size == 0 || lzw->ran_out;
    return lzw->block_size > 0;
}

static int read_code(LzwReader *lzw) {
    for (; lzw->bit_count < lzw->code_bits; lzw->bit_count += 8) {
        if (lzw->block_at == lzw->block_size && !read_block(lzw))
            return NO_CODE;
        lzw->bits |= (uint32_t)lzw->block[lzw->block_at++] << lzw->bit_count;
    }
    int code = (int)(lzw->bits & ((1u << lzw->code_bits) - 1));
    lzw->bits >>= lzw->code_bits;
    lzw->bit_count -= lzw->code_bits;
    return code;
}

// Each code after the first defines another: the last one's pixels, and the first of its own.
static bool expand_code(LzwReader *lzw) {
    int clear = 1 << lzw->root_bits, code;
    while ((code = read_code(lzw)) == clear)
        clear_table(lzw);
    int last = lzw->last_code, next = lzw->next_code;
    if (code == NO_CODE || code == clear + 1 || code > next || (code == next && last == NO_CODE))
        return false;
    if (last != NO_CODE && next < LZW_CODES) {
        lzw->prefixes[next] = (uint16_t)last;
        lzw->firsts[next] = lzw->firsts[last];
        lzw->suffixes[next] = lzw->firsts[code];
        lzw->next_code++;
    }
    if (lzw->next_code >= 1 << lzw->code_bits && lzw->code_bits < LZW_CODE_BITS)
        lzw->code_bits++;
    lzw->last_code = code;
    int count = 0;
    for (; code > clear; code = lzw->prefixes[code])
        lzw->pending[count++] = lzw->suffixes[code];
    lzw->pending[count++] = lzw->suffixes[code];
    lzw->pending_count = count;
    return true;
}

bool lzw_read(LzwReader *lzw, uint8_t *indices, int count) {
    for (int i = 0; i < count;) {
        if (lzw->pending_count == 0 && !expand_code(lzw))
            return false;
        int left = lzw->pending_count;
        while (left > 0 && i < count)
            indices[i++] = lzw->pending[--left];
        lzw->pending_count = left;
    }
    return true;
}

bool lzw_end(LzwReader *lzw) {
    while (read_block(lzw)) {
    }
    return !lzw->ran_out;
}
