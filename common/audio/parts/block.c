#include "audio/parts/block.h"

#include "base/memory.h"

static const double PEAK_FALL_SECONDS = 6;
static const float LEAST_PEAK = 0.01f;

float block_peak(const Block *block) {
    enum { LANES = 8 };
    float peaks[LANES] = {0}, peak = 0;
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i += LANES)
            for (int lane = 0; lane < LANES; lane++) {
                float level = fabsf(block->samples[c][i + lane]);
                peaks[lane] = level > peaks[lane] ? level : peaks[lane];
            }
    for (int lane = 0; lane < LANES; lane++)
        peak = peaks[lane] > peak ? peaks[lane] : peak;
    return peak;
}

void block_mean(const Block *block, float mean[restrict BLOCK_LENGTH]) {
    float share = 1.f / (float)block->channels;
    for (int i = 0; i < BLOCK_LENGTH; i++)
        mean[i] = share * block->samples[0][i];
    for (int c = 1; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++)
            mean[i] += share * block->samples[c][i];
}

void block_amplify(Block *block, Glide gain) {
    for (int c = 0; c < block->channels; c++)
        for (int i = 0; i < BLOCK_LENGTH; i++)
            block->samples[c][i] *= glide_at(gain, i);
}

Glide block_follow_peak(const Block *block, float *peak) {
    float was = *peak, fallen = was * (float)(1 - block_share(block, PEAK_FALL_SECONDS));
    *peak = fmaxf(fmaxf(fallen, LEAST_PEAK), block_peak(block));
    return glide_between(was > 0 ? was : *peak, *peak);
}

bool delay_bank_open(DelayBank *bank, int channels, int length, Error *error) {
    float *samples = memory_zeroed((size_t)channels * (size_t)length, sizeof(float), error);
    bank->lines[0].samples = samples;
    for (int c = 0; samples && c < channels; c++)
        bank->lines[c] = (DelayLine){samples + (size_t)c * (size_t)length, length};
    return samples;
}

void delay_bank_close(DelayBank *bank) {
    free(bank->lines[0].samples);
}
