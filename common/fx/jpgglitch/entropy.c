#include "fx/jpgglitch/entropy.h"

#include <endian.h>
#include <string.h>

const uint8_t entropy_natural_order[JPEG_BLOCK] = {0,  1,  8,  16, 9,  2,  3,  10, 17, 24, 32, 25, 18, 11, 4,  5,
                                                   12, 19, 26, 33, 40, 48, 41, 34, 27, 20, 13, 6,  7,  14, 21, 28,
                                                   35, 42, 49, 56, 57, 50, 43, 36, 29, 22, 15, 23, 30, 37, 44, 51,
                                                   58, 59, 52, 45, 38, 31, 39, 46, 53, 60, 61, 54, 47, 55, 62, 63};

void entropy_prepare(HuffmanTable *table) {
    int slot = 0, symbol = 0;
    memset(table->quick, 0, sizeof table->quick);
    for (int length = 1; length <= HUFFMAN_QUICK_BITS; length++)
        for (int i = 0; i < table->counts[length - 1]; i++, symbol++)
            for (int copies = 1 << (HUFFMAN_QUICK_BITS - length); copies > 0 && slot < 1 << HUFFMAN_QUICK_BITS;
                 copies--)
                table->quick[slot++] = (uint16_t)(length << 8 | table->symbols[symbol]);
}

// Codes of one length are consecutive numbers (ITU-T T.81, Annex C).
static unsigned find_long_code(const HuffmanTable *table, uint64_t bits) {
    unsigned first_code = 0, first_symbol = 0;
    for (unsigned length = 1; length <= HUFFMAN_LONGEST; length++) {
        unsigned index = (unsigned)(bits >> (64 - length)) - first_code, count = table->counts[length - 1];
        if (index < count)
            return length << 8 | table->symbols[first_symbol + index];
        first_code = (first_code + count) << 1;
        first_symbol += count;
    }
    return HUFFMAN_LONGEST << 8;
}

// Reads a symbol and the value whose size its low four bits give.
static inline unsigned read_symbol(const HuffmanTable *table, const uint8_t *data, size_t *position, int *value) {
    uint64_t bits;
    memcpy(&bits, data + *position / 8, sizeof bits);
    bits = be64toh(bits) << *position % 8;
    unsigned entry = table->quick[bits >> (64 - HUFFMAN_QUICK_BITS)];
    if (!entry)
        entry = find_long_code(table, bits);
    unsigned length = entry >> 8, size = entry & 15;
    int raw = (int)(bits << length >> 48 >> (16 - size));
    *value = raw < (1 << size) / 2 ? raw - (1 << size) + 1 : raw;
    *position += length + size;
    return entry & 255;
}

static inline bool ends_block(unsigned symbol) {
    enum { SIXTEEN_ZEROS = 0xf0 };
    return (symbol & 15) == 0 && symbol != SIXTEEN_ZEROS;
}

static inline void decode_block(const ScanCode *code, int b, const uint8_t *data, size_t *position, int16_t *block) {
    const HuffmanTable *ac = &code->tables[code->blocks[b].ac_table];
    int value;
    read_symbol(&code->tables[code->blocks[b].dc_table], data, position, &value);
    if (block)
        block[0] = (int16_t)(value * (1 << code->dc_shift));
    for (unsigned k = code->dc_only ? JPEG_BLOCK : 1; k < JPEG_BLOCK; k++) {
        unsigned symbol = read_symbol(ac, data, position, &value);
        if (ends_block(symbol))
            break;
        k += symbol >> 4;
        if (block && k < JPEG_BLOCK)
            block[entropy_natural_order[k]] = (int16_t)value;
    }
}

void entropy_decode(const ScanCode *code, const uint8_t *data, size_t *position, JpegBlock *blocks) {
    size_t at = *position;
    if (blocks)
        memset(blocks, 0, (size_t)code->block_count * sizeof *blocks);
    for (int b = 0; b < code->block_count; b++) {
        if (blocks)
            decode_block(code, b, data, &at, blocks[b]);
        else
            decode_block(code, b, data, &at, NULL);
    }
    *position = at;
}

void entropy_count_symbols(const ScanCode *code, const uint8_t *data, size_t position, float weight,
                           float uses[HUFFMAN_TABLES][256]) {
    for (int b = 0; b < code->block_count; b++) {
        int dc = code->blocks[b].dc_table, ac = code->blocks[b].ac_table, value;
        uses[dc][read_symbol(&code->tables[dc], data, &position, &value)] += weight;
        for (unsigned k = code->dc_only ? JPEG_BLOCK : 1; k < JPEG_BLOCK; k++) {
            unsigned symbol = read_symbol(&code->tables[ac], data, &position, &value);
            uses[ac][symbol] += weight;
            if (ends_block(symbol))
                break;
            k += symbol >> 4;
        }
    }
}
