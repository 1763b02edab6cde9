#include "image/color/indexed.h"

#include "base/memory.h"

#include <string.h>

enum { SLOT_BITS = 12, SLOTS = 1 << SLOT_BITS };

typedef struct {
    uint32_t keys[SLOTS];
    uint16_t places[SLOTS]; // an index plus 1; 0 for a free slot
} ColorIndex;

// -1 if the palette is full.
static int index_of(ColorIndex *table, IndexedFrame *indexed, Color color) {
    uint32_t key;
    memcpy(&key, &color, sizeof key);
    uint32_t slot = key * 0x9e3779b1u >> (32 - SLOT_BITS);
    while (table->places[slot] && table->keys[slot] != key)
        slot = (slot + 1) % SLOTS;
    if (!table->places[slot] && indexed->count < INDEXED_MAX_COLORS) {
        indexed->colors[indexed->count++] = color;
        table->keys[slot] = key;
        table->places[slot] = (uint16_t)indexed->count;
    }
    return table->places[slot] - 1;
}

bool indexed_from_frame(IndexedFrame *indexed, const Frame *frame, Error *error) {
    *indexed = (IndexedFrame){.indices = memory_array((size_t)frame->width, (size_t)frame->height, error)};
    if (!indexed->indices)
        return false;
    ColorIndex table = {0};
    uint8_t *to = indexed->indices;
    for (int y = 0; y < frame->height; y++) {
        for (int x = 0; x < frame->width; x++) {
            Color color = frame_get(frame, x, y);
            int index = index_of(&table, indexed, color.a ? color : (Color){0});
            if (index < 0) {
                free(indexed->indices);
                indexed->indices = NULL;
                return true;
            }
            *to++ = (uint8_t)index;
        }
    }
    return true;
}
