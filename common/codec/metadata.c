#include "codec/metadata.h"

#include "base/pool.h"

#include <lcms2.h>
#include <math.h>
#include <string.h>

const double primaries_p3[3][2] = {{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}};
const double primaries_bt2020[3][2] = {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}};

static cmsHPROFILE open_profile(Bytes profile) {
    return profile.size ? cmsOpenProfileFromMem(profile.data, (cmsUInt32Number)profile.size) : NULL;
}

// Judged by the primaries and curves, since sRGB goes by many names.
static bool is_srgb(cmsHPROFILE profile) {
    static const struct {
        cmsTagSignature colorant, curve;
        double x, y, z; // adapted to D50
    } primaries[] = {
        {cmsSigRedColorantTag, cmsSigRedTRCTag, 0.4361, 0.2225, 0.0139},
        {cmsSigGreenColorantTag, cmsSigGreenTRCTag, 0.3851, 0.7169, 0.0971},
        {cmsSigBlueColorantTag, cmsSigBlueTRCTag, 0.1431, 0.0606, 0.7141},
    };
    for (int c = 0; c < 3; c++) {
        const cmsCIEXYZ *xyz = cmsReadTag(profile, primaries[c].colorant);
        const cmsToneCurve *curve = cmsReadTag(profile, primaries[c].curve);
        if (!xyz || !curve ||
            fabs(xyz->X - primaries[c].x) + fabs(xyz->Y - primaries[c].y) + fabs(xyz->Z - primaries[c].z) > 0.002)
            return false;
        for (int level = 15; level < 255; level += 32) {
            float encoded = (float)level / 255;
            if (fabsf(color_from_linear(cmsEvalToneCurveFloat(curve, encoded)) - encoded) > 0.75f / 255)
                return false;
        }
    }
    return true;
}

bool metadata_needs_conversion(Bytes profile) {
    cmsHPROFILE opened = open_profile(profile);
    bool needed = opened && !is_srgb(opened);
    if (opened)
        cmsCloseProfile(opened);
    return needed;
}

// NULL if the profile is not for pixels of this type.
static cmsHTRANSFORM make_transform(Bytes profile, cmsUInt32Number from_type, cmsUInt32Number to_type) {
    cmsHPROFILE from = open_profile(profile);
    if (!from)
        return NULL;
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    cmsHTRANSFORM transform =
        to ? cmsCreateTransform(from, from_type, to, to_type, INTENT_PERCEPTUAL, cmsFLAGS_NOCACHE) : NULL;
    cmsCloseProfile(from);
    if (to)
        cmsCloseProfile(to);
    return transform;
}

typedef struct {
    Frame *frame;
    cmsHTRANSFORM transform;
} Conversion;

static void convert_band(void *context, int top, int bottom) {
    const Conversion *conversion = context;
    uint8_t *pixels = frame_row(conversion->frame, top);
    cmsDoTransform(conversion->transform, pixels, pixels, (cmsUInt32Number)((bottom - top) * conversion->frame->width));
}

static bool convert(Frame *frame, cmsHTRANSFORM transform) {
    if (!transform)
        return false;
    pool_rows(frame->height, frame->width, convert_band, &(Conversion){frame, transform});
    cmsDeleteTransform(transform);
    return true;
}

static void convert_grey(Frame *frame, cmsHTRANSFORM transform) {
    uint8_t levels[256], colors[256][3];
    for (int level = 0; level < 256; level++)
        levels[level] = (uint8_t)level;
    cmsDoTransform(transform, levels, colors, 256);
    cmsDeleteTransform(transform);
    for (uint8_t *pixel = frame->pixels, *end = pixel + frame_bytes(frame); pixel < end; pixel += frame->channels)
        memset(pixel, colors[pixel[0]][1], 3);
}

void metadata_to_srgb(Frame *frame, Bytes profile) {
    cmsUInt32Number type = frame->channels == 4 ? TYPE_RGBA_8 : TYPE_RGB_8;
    if (!metadata_needs_conversion(profile) || convert(frame, make_transform(profile, type, type)))
        return;
    cmsHTRANSFORM grey = make_transform(profile, TYPE_GRAY_8, TYPE_RGB_8);
    if (grey)
        convert_grey(frame, grey);
}

void metadata_primaries_to_srgb(Frame *frame, const double primaries[3][2]) {
    static const cmsCIExyY white = {0.3127, 0.3290, 1};
    cmsCIExyYTRIPLE corners = {{primaries[0][0], primaries[0][1], 1},
                               {primaries[1][0], primaries[1][1], 1},
                               {primaries[2][0], primaries[2][1], 1}};
    cmsHPROFILE to = cmsCreate_sRGBProfile();
    if (!to)
        return;
    cmsToneCurve *curve = cmsReadTag(to, cmsSigRedTRCTag);
    cmsHPROFILE from = cmsCreateRGBProfile(&white, &corners, (cmsToneCurve *[]){curve, curve, curve});
    cmsUInt32Number type = frame->channels == 4 ? TYPE_RGBA_8 : TYPE_RGB_8;
    if (from) {
        convert(frame, cmsCreateTransform(from, type, to, type, INTENT_PERCEPTUAL, cmsFLAGS_NOCACHE));
        cmsCloseProfile(from);
    }
    cmsCloseProfile(to);
}

void metadata_cmyk_to_srgb(Frame *frame, Bytes profile, bool inverted) {
    bool managed = convert(frame, make_transform(profile, inverted ? TYPE_CMYK_8_REV : TYPE_CMYK_8, TYPE_RGBA_8));
    unsigned flip = inverted ? 0 : 255;
    uint8_t *to = frame->pixels;
    for (const uint8_t *from = to, *end = from + frame_bytes(frame); from < end; from += 4) {
        unsigned paper = from[3] ^ flip;
        for (int c = 0; c < 3; c++)
            *to++ = managed ? from[c] : (uint8_t)(((from[c] ^ flip) * paper + 127) / 255);
    }
    frame->channels = 3;
    frame->stride = frame_row_bytes(frame);
}
