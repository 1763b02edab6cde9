#include "fx/lpcsay/encode/moves.h"

#include "base/maths.h"

#include <stdlib.h>

MoveList moves_list(int order) {
    MoveList list = {0};
    for (int i = 0; i <= order; i++)
        for (int by = -2; by <= 2; by++)
            if (by && (i <= UNVOICED_ORDER || abs(by) == 1))
                list.moves[list.count++].by[i] = (int8_t)by;
    for (int i = 0; i < order; i++)
        for (int j = i + 1; j <= min_int(i ? i + 1 : UNVOICED_ORDER, order); j++)
            for (int signs = 0; signs < 4; signs++) {
                Move *move = &list.moves[list.count++];
                move->by[i] = signs & 1 ? 1 : -1;
                move->by[j] = signs & 2 ? 1 : -1;
            }
    return list;
}

void moves_apply_to_energy(const Move *move, LpcFrame *frame) {
    frame->energy = (uint8_t)clamp_int(frame->energy + move->by[0], 1, ENERGY_LOUDEST);
}

void moves_apply_to_filter(const Move *move, LpcFrame *frame) {
    for (int i = 0; i < ORDER; i++)
        frame->k[i] = (uint8_t)clamp_int(frame->k[i] + move->by[1 + i], 0, (1 << chip_k_bits[i]) - 1);
}
