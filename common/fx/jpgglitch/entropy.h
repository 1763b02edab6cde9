// A Huffman decoder for a JPEG's first scan that takes any bits at all: a bad code is read as the end of a block.
#pragma once
#include "codec/jpeg/coefficients.h"

// Tables 0 to 3 are for DC and 4 to 7 for AC.
enum { HUFFMAN_TABLES = 8, HUFFMAN_AC = 4, HUFFMAN_QUICK_BITS = 10, HUFFMAN_LONGEST = 16, MCU_MAX_BLOCKS = 10 };

// Enough for any MCU: a code and a value for each coefficient.
enum { MCU_MAX_BYTES = MCU_MAX_BLOCKS * JPEG_BLOCK * 4 + 8 };

// Where coefficient k of the zigzag order lies in a block.
extern const uint8_t entropy_natural_order[JPEG_BLOCK];

typedef struct {
    size_t offset; // of its symbols in the file; 0 if the file lacks the table
    int count;
    uint8_t counts[HUFFMAN_LONGEST], symbols[256];
    uint16_t quick[1 << HUFFMAN_QUICK_BITS]; // length << 8 | symbol; 0 for longer codes
} HuffmanTable;

typedef struct {
    HuffmanTable tables[HUFFMAN_TABLES];
    bool dc_only; // the first scan of a progressive file
    int dc_shift; // the low bits of DC that this scan leaves out
    int block_count;
    struct {
        int plane, index, dc_table, ac_table;
    } blocks[MCU_MAX_BLOCKS];
} ScanCode;

// Fills `quick`, after the counts or symbols have changed.
void entropy_prepare(HuffmanTable *table);

// Decodes the MCU at bit *position of data without stuffing, and moves on. MCU_MAX_BYTES must be readable from there.
// Each block's DC is the difference from the one before. With `blocks` NULL the MCU is only passed over.
void entropy_decode(const ScanCode *code, const uint8_t *data, size_t *position, JpegBlock *blocks);

// Adds `weight` to uses[table][symbol] for each symbol of the MCU at that bit.
void entropy_count_symbols(const ScanCode *code, const uint8_t *data, size_t position, float weight,
                           float uses[HUFFMAN_TABLES][256]);
