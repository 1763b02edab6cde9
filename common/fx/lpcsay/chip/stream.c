#include "fx/lpcsay/chip/stream.h"

int stream_frame_bits(const Chip *chip, const LpcFrame *frame) {
    int bits = ENERGY_BITS + (frame_sounds(frame) ? 1 + chip->pitch_bits : 0);
    for (int i = 0; i < frame_order(frame); i++)
        bits += chip_k_bits[i];
    return bits;
}

// Bits past the end are zero.
static uint8_t take_bits(const uint8_t *bytes, size_t size, size_t *bit, int count) {
    int value = 0;
    for (; count > 0; count--, ++*bit)
        value = value << 1 | (*bit / 8 < size && bytes[*bit / 8] >> *bit % 8 & 1);
    return (uint8_t)value;
}

bool stream_read(const uint8_t *bytes, size_t size, size_t *used, Speech *speech, Error *error) {
    size_t bit = 0;
    LpcFrame frame;
    do {
        frame = (LpcFrame){.energy = take_bits(bytes, size, &bit, ENERGY_BITS)};
        if (frame_sounds(&frame)) {
            frame.repeat = take_bits(bytes, size, &bit, 1);
            frame.pitch = take_bits(bytes, size, &bit, speech->chip->pitch_bits);
        }
        for (int i = 0; i < frame_order(&frame); i++)
            frame.k[i] = take_bits(bytes, size, &bit, chip_k_bits[i]);
        if (bit > size * 8) {
            frame = (LpcFrame){.energy = ENERGY_STOP};
            bit = size * 8;
        }
        if (!speech_append(speech, frame, error))
            return false;
    } while (frame.energy != ENERGY_STOP);
    *used = (bit + 7) / 8;
    return true;
}

static bool put_bits(Buffer *bytes, size_t *bit, int value, int count, Error *error) {
    for (; count-- > 0; ++*bit) {
        if (*bit % 8 == 0 && !buffer_append(bytes, "", 1, error))
            return false;
        bytes->data[bytes->size - 1] |= (value >> count & 1) << *bit % 8;
    }
    return true;
}

static bool put_frame(Buffer *bytes, size_t *bit, const Chip *chip, const LpcFrame *frame, Error *error) {
    if (!put_bits(bytes, bit, frame->energy, ENERGY_BITS, error))
        return false;
    if (!frame_sounds(frame))
        return true;
    if (!put_bits(bytes, bit, frame->repeat, 1, error) || !put_bits(bytes, bit, frame->pitch, chip->pitch_bits, error))
        return false;
    for (int i = 0; i < frame_order(frame); i++)
        if (!put_bits(bytes, bit, frame->k[i], chip_k_bits[i], error))
            return false;
    return true;
}

bool stream_write(const Speech *speech, int *at, Buffer *bytes, Error *error) {
    size_t bit = 0;
    while (*at < speech->count) {
        const LpcFrame *frame = &speech->frames[(*at)++];
        if (!put_frame(bytes, &bit, speech->chip, frame, error))
            return false;
        if (frame->energy == ENERGY_STOP)
            break;
    }
    return true;
}
