#include "fx/jpgglitch/misread.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/pool.h"

// An MCU's errors: one for the DC of each plane, and one for its place.
enum { SLIDE = JPEG_MAX_PLANES, ERROR_KINDS };

// The mean drift from one whole hit.
static const double LUMA_LEVELS = 11, CHROMA_LEVELS = 15, SLIDE_SHARE_OF_WIDTH = 0.012;
static const double MOST_STRENGTH = 6;

// An error fades over this share of the picture.
static const double FADING_SHARE = 0.06;
// Less than a whole hit garbles few blocks: this power of its strength is the share that it does.
static const double GARBLE_POWER = 1.5;

typedef struct {
    const ParsedJpeg *parsed;
    const Damage *damage;
    float (*errors)[ERROR_KINDS];
    bool *garbled;
} MisreadJob;

static bool misread_mcu(const MisreadJob *job, int mcu) {
    const ParsedJpeg *parsed = job->parsed;
    size_t wrong_end = parsed->starts[mcu], right_end = wrong_end;
    entropy_decode(&job->damage->code, parsed->bits.data, &wrong_end, NULL);
    if (wrong_end == parsed->starts[mcu + 1])
        return false;
    JpegBlock right[MCU_MAX_BLOCKS], wrong[MCU_MAX_BLOCKS];
    entropy_decode(&parsed->code, parsed->bits.data, &right_end, right);
    // The padding before a restart marker is no error.
    if (wrong_end == right_end)
        return false;
    entropy_decode(&job->damage->code, parsed->bits.data, &(size_t){parsed->starts[mcu]}, wrong);
    float *errors = job->errors[mcu];
    for (int b = 0; b < parsed->code.block_count; b++)
        errors[parsed->code.blocks[b].plane] += (float)(wrong[b][0] - right[b][0]);
    errors[SLIDE] = (float)((double)wrong_end - (double)right_end);
    // Roots, so that a few huge errors do not hide the rest.
    for (int kind = 0; kind < ERROR_KINDS; kind++)
        errors[kind] = copysignf(sqrtf(fabsf(errors[kind])), errors[kind]);
    return true;
}

static void misread_rows(void *context, int top, int bottom) {
    const MisreadJob *job = context;
    int width = job->parsed->clean.mcus.width;
    for (int mcu = top * width; mcu < bottom * width; mcu++)
        job->garbled[mcu] = misread_mcu(job, mcu);
}

// Turns one kind of error into its fading sum, and returns that sum's mean size. Most of the errors' bias is taken
// out, as it would give the whole picture one even cast.
static double accumulate(const MisreadJob *job, int kind) {
    static const double BIAS_REMOVED = 0.95;
    int count = job->parsed->mcu_count, misread = 0;
    double total = 0;
    for (int mcu = 0; mcu < count; mcu++) {
        total += job->errors[mcu][kind];
        misread += job->garbled[mcu];
    }
    double bias = BIAS_REMOVED * total / max_int(misread, 1), fading = exp(-1 / (FADING_SHARE * count));
    double sum = 0, size = 0;
    for (int mcu = 0; mcu < count; mcu++) {
        sum = sum * fading + (job->garbled[mcu] ? job->errors[mcu][kind] - bias : 0);
        job->errors[mcu][kind] = (float)sum;
        size += fabs(sum);
    }
    return size / count;
}

// In MCUs or in quantized DC.
static double wished_drift(const MisreadJob *job, int kind) {
    double strength = fmin(job->damage->huffman_strength, MOST_STRENGTH);
    if (kind == SLIDE)
        return strength * SLIDE_SHARE_OF_WIDTH * job->parsed->clean.mcus.width;
    if (kind >= job->parsed->clean.plane_count)
        return 0;
    double levels = kind == 0 && job->parsed->clean.plane_count > 1 ? LUMA_LEVELS : CHROMA_LEVELS;
    return strength * levels * DC_PER_LEVEL / fmax(job->damage->steps[kind][0], 1);
}

// Keeps an even share of the marks, beginning with the first.
static void thin_out(bool *garbled, int count, double share) {
    double owed = 1;
    for (int mcu = 0; mcu < count; mcu++) {
        if (!garbled[mcu])
            continue;
        garbled[mcu] = owed >= 1;
        owed += share - garbled[mcu];
    }
}

bool misread_scan(const ParsedJpeg *parsed, const Damage *damage, McuDrift *drifts, bool *garbled, Error *error) {
    MisreadJob job = {parsed, damage, memory_zeroed((size_t)parsed->mcu_count, sizeof *job.errors, error), garbled};
    if (!job.errors)
        return false;
    pool_rows(parsed->clean.mcus.height, parsed->clean.mcus.width * JPEG_BLOCK, misread_rows, &job);
    for (int kind = 0; kind < ERROR_KINDS; kind++) {
        double size = accumulate(&job, kind);
        double gain = size > 0 ? wished_drift(&job, kind) / size : 0;
        for (int mcu = 0; mcu < parsed->mcu_count; mcu++) {
            int drift = (int)lround(clamp(job.errors[mcu][kind] * gain, INT16_MIN, INT16_MAX));
            if (kind == SLIDE)
                drifts[mcu].slide += drift;
            else
                drifts[mcu].tint[kind] += drift;
        }
    }
    thin_out(garbled, parsed->mcu_count, pow(fmin(damage->huffman_strength, 1), GARBLE_POWER));
    free(job.errors);
    return true;
}
