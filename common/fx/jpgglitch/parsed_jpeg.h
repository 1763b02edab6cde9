// A JPEG made ready for bending: its coefficients, where its tables lie, and where each MCU starts in its first scan.
// It is read-only once open, so threads may share it.
#pragma once
#include "codec/jpeg/segments.h"
#include "fx/jpgglitch/statistics.h"

enum { CAUSE_POKED_BEYOND_REPAIR = CAUSE_FIRST_OWN, CAUSE_POKE_PAST_END };

typedef struct {
    size_t offset; // of its first step in the file
    int step_bytes;
} QuantTable;

typedef struct {
    Buffer file;
    JpegCoefficients clean;
    QuantTable quant_tables[4];
    ScanCode code;
    JpegSegment scan;
    Buffer bits;    // the scan's data without stuffing or restart markers
    size_t *starts; // the bit where each MCU starts, and where the last one ends
    int mcu_count;
    ScanStatistics statistics;
} ParsedJpeg;

typedef struct {
    size_t offset;
    uint8_t value;
} Poke;

// Fills a zeroed ParsedJpeg from a grey or YCbCr JPEG; call parsed_jpeg_close whatever the result.
// A file that is arithmetic-coded, has no Huffman tables or has its planes in separate scans is first rewritten, with
// no loss, as a sequential one. Pokes apply to the file as given.
bool parsed_jpeg_open(ParsedJpeg *parsed, const Buffer *jpeg, const Poke *pokes, int poke_count, bool lenient,
                      Error *error);
void parsed_jpeg_close(ParsedJpeg *parsed);

// Applies pokes to a file, which must reach their offsets.
bool parsed_jpeg_poke(Buffer *file, const Poke *pokes, int poke_count, Error *error);

// Writes changed `bits` back into the scan of a copy of the file. It leaves each 0xff and the byte after it alone.
void parsed_jpeg_restuff(const ParsedJpeg *parsed, const uint8_t *bits, uint8_t *file);
