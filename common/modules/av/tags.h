// Provenance in a container's tags, under the names that phones use.
#pragma once
#include "base/provenance.h"
#include "modules/av/libav.h"

Provenance tags_read(const AVDictionary *tags);
void tags_write(const Provenance *provenance, AVDictionary **tags);
