#include "image/color/hdr.h"

#include "base/pool.h"
#include "image/color/hdr_kernel.h"

#include <math.h>
#include <pthread.h>

static const double WHITE_NITS = 203, HLG_PEAK_NITS = 1000, PQ_PEAK_NITS = 10000, HLG_SYSTEM_GAMMA = 1.2;

static HdrTables tables;

static double hlg_scene_light(double signal) {
    static const double a = 0.17883277, b = 0.28466892, c = 0.55991073;
    return signal <= 0.5 ? signal * signal / 3 : (exp((signal - c) / a) + b) / 12;
}

static double pq_light(double signal) {
    static const double m1 = 0.1593017578125, m2 = 78.84375, c1 = 0.8359375, c2 = 18.8515625, c3 = 18.6875;
    double power = pow(signal, 1 / m2);
    return pow(fmax(power - c1, 0) / (c2 - c3 * power), 1 / m1) * PQ_PEAK_NITS / WHITE_NITS;
}

static void fill_tables(void) {
    for (int i = 0; i < HDR_STEPS; i++) {
        double x = (double)i / (HDR_STEPS - 1);
        tables.to_light[HDR_HLG][i] = (float)hlg_scene_light(x);
        tables.to_light[HDR_PQ][i] = (float)pq_light(x);
        tables.hlg_gain[i] = (float)(pow(x * x, HLG_SYSTEM_GAMMA - 1) * HLG_PEAK_NITS / WHITE_NITS);
        tables.to_level[i] = 255 * color_from_linear((float)(x * x));
    }
}

void hdr_to_frame(const HdrPicture *picture, Frame *frame) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    pool_rows(frame->height, frame->width, DISPATCH(hdr_map_rows), &(HdrJob){picture, &tables, frame});
}
