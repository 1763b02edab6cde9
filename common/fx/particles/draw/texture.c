#include "fx/particles/draw/texture.h"

#include "base/maths.h"
#include "base/memory.h"
#include "image/resample.h"

static void copy_texels(float *texels, const Frame *square) {
    for (int y = 0; y < square->height; y++)
        for (int x = 0; x < square->width; x++) {
            Color color = frame_get(square, x, y);
            float *texel = texels + 4 * ((y + 1) * (square->width + 2) + x + 1), share = (float)color.a / (255 * 255);
            texel[0] = (float)color.r * share;
            texel[1] = (float)color.g * share;
            texel[2] = (float)color.b * share;
            texel[3] = 255 * share;
        }
}

bool particles_texture_make(Texture *texture, const Frame *picture, Error *error) {
    float longer = (float)max_int(picture->width, picture->height);
    *texture = (Texture){.stretch_x = longer / (float)picture->width, .stretch_y = longer / (float)picture->height};
    Frame square = {0};
    bool ok = true;
    for (int level = 0, side = TEXTURE_SIDE; ok && level < TEXTURE_LEVELS; level++, side /= 2) {
        texture->levels[level] = memory_zeroed((size_t)(side + 2) * (side + 2), 4 * sizeof(float), error);
        ok = texture->levels[level] && resample(&square, picture, (Size){side, side}, RESAMPLE_AREA, error);
        if (ok)
            copy_texels(texture->levels[level], &square);
    }
    frame_free(&square);
    return ok;
}

void particles_texture_free(Texture *texture) {
    for (int level = 0; level < TEXTURE_LEVELS; level++)
        free(texture->levels[level]);
}
