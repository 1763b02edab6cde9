#include "audio/parts/starved.h"

#include "base/memory.h"

#include <string.h>

static const double LEAST_FRAME_SECONDS = 0.02, MOST_FAULTS_A_SECOND = 6;
static const double FULL_BAND_HZ = 20000, STARVED_BAND_HZ = 4500;
static const float FULL_DEPTH_DB = 80, STARVED_DEPTH_DB = 16, BAND_DEPTH_SPREAD_DB = 9;
static const float TREBLE_FAVOUR_HZ = 700; // above this, a partial counts for more than its power
enum { LONGEST_FAULT_FRAMES = 14, MOST_SHIFT_BINS = 24, NARROWEST_BAND_BINS = 4 };

StarvedCodec *starved_codec_new(const Block *block, Error *error) {
    StarvedCodec *codec = memory_zeroed(1, sizeof *codec + (size_t)block->channels * sizeof(StarvedChannel), error);
    if (!codec)
        return NULL;
    int size = 2 * BLOCK_LENGTH;
    while (size < FFT_MAX_SIZE && size < LEAST_FRAME_SECONDS * block->rate)
        size *= 2;
    fft_plan(&codec->plan, size);
    for (int i = 0; i < size; i++)
        codec->window[i] = (float)sin(TAU / 2 * (i + 0.5) / size);
    codec->delay = size;
    return codec;
}

static int band_end(int first, int bins) {
    return min_int(first + max_int(first / 5, NARROWEST_BAND_BINS), bins);
}

// Each band gets a step of its own, by the luck of the bit allocation. What is under half a step is a hole.
static void starve(FftValue *bins, int count, const Block *block, Random random) {
    float amount = (float)block->now.of[PART_STARVE], bin_hertz = (float)block->rate / 2 / (float)count;
    double top_hertz = FULL_BAND_HZ * pow(STARVED_BAND_HZ / FULL_BAND_HZ, amount) * random_range(&random, 1, 1.3);
    float depth = (float)lerp(FULL_DEPTH_DB, STARVED_DEPTH_DB, sqrtf(amount)), strongest = 0;
    for (int k = 0; k < count; k++) {
        float power = bins[k].real * bins[k].real + bins[k].imaginary * bins[k].imaginary;
        power *= 1 + (float)k * bin_hertz / TREBLE_FAVOUR_HZ;
        strongest = power > strongest ? power : strongest;
    }
    for (int first = 0, end; first < count; first = end) {
        end = band_end(first, count);
        float hertz = (float)first * bin_hertz;
        float decibels = depth + BAND_DEPTH_SPREAD_DB * (float)random_range(&random, -1, 1);
        float step = sqrtf(strongest) * powf(10, -decibels / 20) / (1 + hertz / TREBLE_FAVOUR_HZ) * 2 + 1e-12f;
        for (int k = first; k < end; k++) {
            bins[k].real = hertz > top_hertz ? 0 : rintf(bins[k].real / step) * step;
            bins[k].imaginary = hertz > top_hertz ? 0 : rintf(bins[k].imaginary / step) * step;
        }
    }
}

static void damage(const StarvedCodec *codec, StarvedChannel *channel, FftValue *bins, int count) {
    Random random = {codec->fault};
    if (codec->packet == PACKET_LOST) {
        memcpy(bins, channel->good, (size_t)count * sizeof *bins);
        return;
    }
    memcpy(channel->good, bins, (size_t)count * sizeof *bins);
    if (codec->packet == PACKET_SHIFTED) {
        int shift = 2 + random_below(&random, MOST_SHIFT_BINS) + codec->bad_frames;
        for (int k = 0; k < count; k++)
            bins[k] = k >= shift ? channel->good[k - shift] : (FftValue){0};
    }
    for (int first = 0; codec->packet == PACKET_MISSCALED && first < count; first = band_end(first, count)) {
        float gain = exp2f((float)random_range(&random, -4, first < count / 16 ? 0.5 : 3));
        for (int k = first; k < band_end(first, count); k++)
            bins[k] = (FftValue){gain * bins[k].real, gain * bins[k].imaginary};
    }
}

// The inverse transform is that of the conjugate.
static void code_frame(const StarvedCodec *codec, StarvedChannel *channel, const Block *block) {
    const FftPlan *plan = &codec->plan;
    int size = plan->size, hop = size / 2;
    FftValue spectrum[FFT_MAX_SIZE], wave[FFT_MAX_SIZE];
    for (int i = 0; i < size; i++)
        spectrum[plan->reversed[i]] = (FftValue){channel->input[i] * codec->window[i], 0};
    fft_transform(plan, spectrum);
    if (block->now.of[PART_STARVE] > 0)
        starve(spectrum, hop, block, block_random(block, PART_STARVE));
    damage(codec, channel, spectrum, hop);
    wave[plan->reversed[hop]] = (FftValue){0};
    for (int k = 0; k < hop; k++) {
        wave[plan->reversed[(size - k) % size]] = spectrum[k];
        wave[plan->reversed[k]] = (FftValue){spectrum[k].real, -spectrum[k].imaginary};
    }
    fft_transform(plan, wave);
    for (int i = 0; i < hop; i++) {
        channel->output[i] = channel->output[hop + i] + wave[i].real * codec->window[i] / (float)size;
        channel->output[hop + i] = wave[hop + i].real * codec->window[hop + i] / (float)size;
        channel->input[i] = channel->input[hop + i];
    }
}

static void receive_packet(StarvedCodec *codec, const Block *block) {
    if (codec->bad_frames > 0 && --codec->bad_frames > 0)
        return;
    Random random = block_random(block, PART_DAMAGE);
    double chance = block->now.of[PART_DAMAGE] * MOST_FAULTS_A_SECOND * codec->plan.size / 2 / block->rate;
    codec->packet = random_unit(&random) < chance ? 1 + random_below(&random, PACKET_STATES - 1) : PACKET_GOOD;
    codec->bad_frames = codec->packet == PACKET_GOOD ? 0 : 3 + random_below(&random, LONGEST_FAULT_FRAMES);
    codec->fault = random_bits(&random);
}

void starved_codec_run(StarvedCodec *codec, Block *block) {
    int hop = codec->plan.size / 2;
    for (int c = 0; c < block->channels; c++) {
        memcpy(codec->channels[c].input + hop + codec->filled, block->samples[c], sizeof block->samples[c]);
        memcpy(block->samples[c], codec->channels[c].output + codec->filled, sizeof block->samples[c]);
    }
    codec->filled = (codec->filled + BLOCK_LENGTH) % hop;
    if (codec->filled > 0)
        return;
    receive_packet(codec, block);
    for (int c = 0; c < block->channels; c++)
        code_frame(codec, &codec->channels[c], block);
}
