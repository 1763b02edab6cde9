#include "fx/lpcsay/encode/voice_track.h"

#include "audio/speech_chip/chip.h"
#include "base/maths.h"

#include <pthread.h>

#define WARP 0.42       // the all-pass constant of the rms voice's mel scale
#define SHARPENING 0.3f // the share by which the envelope's ripples grow, at the same power

// The envelope is smooth, so it is taken at every second bin, up to 8 kHz.
enum { POINTS = SPECTRUM_BINS };

static float basis[CEPSTRUM_SIZE][POINTS];

static void make_basis(void) {
    for (int i = 0; i < POINTS; i++) {
        double angle = TAU / 2 * i / (POINTS - 1);
        double warped = angle + 2 * atan(WARP * sin(angle) / (1 - WARP * cos(angle)));
        for (int m = 0; m < CEPSTRUM_SIZE; m++)
            basis[m][i] = (float)(2 * cos(m * warped));
    }
}

void voice_track_spectrum(const VoiceMoment *moment, Spectrum *spectrum) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_basis);
    float ripple[POINTS] = {0};
    for (int m = 2; m < CEPSTRUM_SIZE; m++)
        for (int i = 0; i < POINTS; i++)
            ripple[i] += moment->cepstrum[m] * basis[m][i];
    float power[POINTS];
    float plain_sum = 0;
    float sharp_sum = 0;
    for (int i = 0; i < POINTS; i++) {
        float level = moment->cepstrum[0] * basis[0][i] + moment->cepstrum[1] * basis[1][i] + ripple[i];
        power[i] = expf(level + SHARPENING * ripple[i]);
        plain_sum += expf(level);
        sharp_sum += power[i];
    }
    for (int i = 0; i < SPECTRUM_BINS; i += 2)
        spectrum->power[i] = power[i / 2] * plain_sum / sharp_sum;
    for (int i = 1; i < SPECTRUM_BINS; i += 2)
        spectrum->power[i] = sqrtf(spectrum->power[i - 1]) * sqrtf(spectrum->power[i + 1]);
}
