// Palettes as programs and sites save them.
#pragma once
#include "image/color/palette.h"
#include "image/frame.h"

// Reads GIMP's .gpl, JASC's .pal, Paint.NET's .txt, or a list of colours, cutting up `text`. Errors give the line.
bool palette_parse(Palette *palette, char *text, Error *error);

// Whether the bytes are Adobe's .ase or .act, or a RIFF .pal. An .act has no signature, so the extension counts too.
bool palette_is_binary(const uint8_t *bytes, size_t size, const char *extension);
bool palette_unpack(Palette *palette, const uint8_t *bytes, size_t size, Error *error);

// A swatch's colours in the order in which they appear. Clear pixels do not count.
bool palette_from_swatch(Palette *palette, const Frame *swatch, Error *error);
