// The pixels of one GIF image. Browsers take roots of up to 11 bits, and giflib only 8.
#pragma once
#include "io/source.h"

enum { LZW_CODE_BITS = 12, LZW_CODES = 1 << LZW_CODE_BITS };

typedef struct {
    Source *source;
    bool ran_out;   // of the source
    bool has_ended; // its last block has been read
    uint8_t block[255];
    int block_size, block_at;
    uint32_t bits;
    int bit_count;
    int root_bits, code_bits, next_code, last_code;
    uint16_t prefixes[LZW_CODES];
    uint8_t suffixes[LZW_CODES], firsts[LZW_CODES];
    uint8_t pending[LZW_CODES]; // the rest of a code's pixels, last first
    int pending_count;
} LzwReader;

// Each is false if the data are damaged or cut short.
bool lzw_begin(LzwReader *lzw, Source *source);
bool lzw_read(LzwReader *lzw, uint8_t *indices, int count);

// Passes over what is left of the image's blocks.
bool lzw_end(LzwReader *lzw);
