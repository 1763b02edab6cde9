#include "codec/boxes.h"

#include <math.h>
#include <string.h>

Bytes bytes_after(Bytes bytes, size_t count) {
    return count < bytes.size ? (Bytes){bytes.data + count, bytes.size - count} : (Bytes){0};
}

uint64_t bytes_take_number(Bytes *bytes, size_t size) {
    uint64_t number = 0;
    for (size_t i = 0; size <= bytes->size && i < size; i++)
        number = number << 8 | bytes->data[i];
    *bytes = bytes_after(*bytes, size);
    return number;
}

// A size of 1 is followed by one of 64 bits, and 0 means to the end.
bool box_next(Bytes *boxes, IsoBox *box) {
    if (boxes->size < 8)
        return false;
    Bytes rest = *boxes;
    uint64_t size = bytes_take_number(&rest, 4);
    box->type = rest.data;
    rest = bytes_after(rest, 4);
    if (size == 1)
        size = bytes_take_number(&rest, 8);
    if (size == 0 || size > boxes->size)
        size = boxes->size;
    size_t head = boxes->size - rest.size;
    if (size < head)
        return false;
    box->body = (Bytes){rest.data, size - head};
    *boxes = bytes_after(*boxes, size);
    return true;
}

bool box_is(const IsoBox *box, const char type[4]) {
    return memcmp(box->type, type, 4) == 0;
}

Bytes box_find(Bytes boxes, const char *path) {
    for (IsoBox box; box_next(&boxes, &box);)
        if (box_is(&box, path))
            return path[4] ? box_find(box.body, path + 5) : box.body;
    return (Bytes){0};
}

static double take_fraction(Bytes *body) {
    double numerator = (int32_t)bytes_take_number(body, 4);
    double denominator = (double)bytes_take_number(body, 4);
    return denominator > 0 ? numerator / denominator : NAN;
}

// It gives a width and a height, and how far their middle lies from the picture's.
Rect box_clean_aperture(Bytes body, Size size) {
    double width = round(take_fraction(&body));
    double height = round(take_fraction(&body));
    double left = floor(take_fraction(&body) + (size.width - width) / 2);
    double top = floor(take_fraction(&body) + (size.height - height) / 2);
    bool is_inside = left >= 0 && top >= 0 && left + width <= size.width && top + height <= size.height;
    if (!is_inside || !(width >= 1 && height >= 1))
        return (Rect){0, 0, size.width, size.height};
    return (Rect){(int)left, (int)top, (int)width, (int)height};
}
