#include "fx/cmxskin/choice.h"

#include <math.h>
#include <string.h>

#define GIVEN(field) OPTION_GIVEN(states, SkinParams, field)

bool skin_choice_is_random(const SkinParams *params, const OptionStates *states) {
    bool has_colors =
        GIVEN(skin) || GIVEN(white) || GIVEN(keys.black) || GIVEN(keys.red) || GIVEN(keys.green) || GIVEN(keys.blue);
    return params->random || params->colorblind || params->sheet.width || (params->palette.name && !has_colors);
}

Skin skin_choice_skin(const SkinParams *params, const OptionStates *states, uint64_t seed) {
    const Palette *palette = params->palette.palette;
    Skin skin = params->keys;
    if (skin_choice_is_random(params, states))
        skin = skin_random(seed, palette, params->colorblind);
    else if (params->skin != OPTION_UNSET)
        skin = skin_builtin(params->skin);
    if (GIVEN(keys.black))
        skin.black = params->keys.black;
    if (GIVEN(keys.red))
        skin.red = params->keys.red;
    if (GIVEN(keys.green))
        skin.green = params->keys.green;
    if (GIVEN(keys.blue))
        skin.blue = params->keys.blue;
    return palette ? skin_snap(skin, palette) : skin;
}

ColorMatrix skin_choice_matrix(const SkinParams *params, const OptionStates *states, uint64_t seed) {
    const Palette *palette = params->palette.palette;
    Skin skin = skin_choice_skin(params, states, seed);
    ColorMatrix matrix = color_matrix_skin(skin);
    if (GIVEN(white))
        matrix = color_matrix_tint(skin.black, palette ? palette_snap(palette, params->white) : params->white);
    if (!isnan(params->matrix[0]))
        memcpy(matrix.m, params->matrix, sizeof matrix.m);
    if (params->mono)
        matrix = color_matrix_then(color_matrix_luma(), matrix);
    ColorMatrix adjustment = {0};
    for (int c = 0; c < 4; c++) {
        adjustment.m[c][c] = params->multiply[c];
        adjustment.m[c][4] = params->offset[c];
    }
    return color_matrix_then(matrix, adjustment);
}
