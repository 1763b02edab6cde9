// The sheet of paper: the print on it, and round that a margin with registration marks, if it has one.
#pragma once
#include "fx/halftone/press.h"

typedef struct {
    Size size;
    int margin; // pixels on each side
} PrintSheet;

PrintSheet print_sheet(Size size, bool has_marks);

static inline Size print_sheet_inside(PrintSheet sheet) {
    return (Size){sheet.size.width - 2 * sheet.margin, sheet.size.height - 2 * sheet.margin};
}

// Each lays what has the inside's size on the whole sheet, and adds the marks. The proof is changed in place.
bool print_sheet_mount_proof(PrintSheet sheet, const Press *press, Frame *proof, Error *error);
void print_sheet_mount_plate(PrintSheet sheet, const uint8_t *plate, uint8_t *whole);
