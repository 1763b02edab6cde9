#include "image/color/grade.h"

#include "base/maths.h"
#include "image/color/color.h"
#include "image/color/color_matrix.h"
#include "image/color/curves.h"

// What a warmth of 1 does to each channel. Together they leave a grey about as bright.
static const double WARMTH_STOPS[3] = {0.45, -0.05, -0.8};
static const double KNEE_LIGHT = 0.5;

// Above the knee the gain eases off, so that only white becomes white.
static double expose(double light, double gain) {
    double over = light * gain - KNEE_LIGHT;
    if (gain <= 1 || over <= 0)
        return light * gain;
    return KNEE_LIGHT + over / (1 + over * (1 / (1 - KNEE_LIGHT) - 1 / (gain - KNEE_LIGHT)));
}

// Its slope at the middle is `contrast`. Over 1 it is an S that keeps black and white, so nothing clips.
static double add_contrast(double level, double contrast) {
    if (contrast <= 1)
        return 0.5 + (level - 0.5) * contrast;
    double rising = pow(level, contrast);
    return rising / (rising + pow(1 - level, contrast));
}

static Curves tone_curves(const Grade *grade) {
    Curves curves;
    for (int c = 0; c < 3; c++) {
        double gain = exp2(grade->exposure + grade->warmth * WARMTH_STOPS[c]);
        for (int i = 0; i < 256; i++) {
            double level = color_from_linear((float)expose(color_to_linear((float)i / 255), gain));
            curves.of[c][i] = to_byte((float)(255 * add_contrast(clamp(level, 0, 1), grade->contrast)));
        }
    }
    return curves;
}

// Turns a colour about the line of greys and scales its distance from it. Its luma is kept.
static ColorMatrix chroma_matrix(const Grade *grade) {
    static const double luma[3] = {LUMA_RED, LUMA_GREEN, LUMA_BLUE};
    double along = grade->saturation * cos(grade->hue * RADIANS_PER_DEGREE);
    double across = grade->saturation * sin(grade->hue * RADIANS_PER_DEGREE) / sqrt(3);
    ColorMatrix matrix = {.m[3][3] = 1};
    for (int in = 0; in < 3; in++) {
        double turned[3], turned_luma = 0;
        turned[in] = along;
        turned[(in + 1) % 3] = across;
        turned[(in + 2) % 3] = -across;
        for (int c = 0; c < 3; c++)
            turned_luma += luma[c] * turned[c];
        for (int c = 0; c < 3; c++)
            matrix.m[c][in] = turned[c] - turned_luma + luma[in];
    }
    return matrix;
}

bool grade_apply(const Grade *grade, Frame *frame, Error *error) {
    if (grade->exposure != 0 || grade->warmth != 0 || grade->contrast != 1) {
        Curves curves = tone_curves(grade);
        curves_apply(&curves, frame);
    }
    if (grade->saturation == 1 && grade->hue == 0)
        return true;
    ColorMatrix matrix = chroma_matrix(grade);
    return color_matrix_apply(&matrix, frame, error);
}
