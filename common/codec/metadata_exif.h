// Provenance in EXIF blocks. A block may begin with JPEG's "Exif" mark or with the TIFF header.
#pragma once
#include "base/buffer.h"
#include "base/provenance.h"
#include "codec/metadata.h"

enum { EXIF_MARK_BYTES = 6 };

// What is absent or broken stays unknown.
Provenance exif_read_provenance(Bytes exif);

// 1 to 8.
int exif_read_orientation(Bytes exif);

// Fills an empty buffer with a block that begins with the mark. It stays empty if there is nothing to say.
bool exif_write_provenance(const Provenance *provenance, Buffer *block, Error *error);
