#include "fx/cmxskin/choice.h"

#include "base/maths.h"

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

// The level that no channel of white may pass.
#define SOFT_WHITE 250.0
// How far every channel is eased as the fullest one is. With none, highlights bleach; with all, they are dull.
#define TINT_KEPT 0.3

Shoulders skin_choice_shoulders(const SkinParams *params, const OptionStates *states, uint64_t seed) {
    bool is_ready_made = params->skin != OPTION_UNSET || skin_choice_is_random(params, states);
    // Typed colours are eased only as far as they would clip, so the keys' own colours change nothing.
    double white = is_ready_made || params->highlights == HIGHLIGHTS_SOFT ? SOFT_WHITE : 255;
    Shoulders shoulders = {0};
    if (params->highlights == HIGHLIGHTS_CLIP || GIVEN(white) || !isnan(params->matrix[0]))
        return shoulders;
    ColorMatrix matrix = color_matrix_skin(skin_choice_skin(params, states, seed));
    double own[3] = {0}, most = 0;
    for (int c = 0; c < 3; c++) {
        const double *row = matrix.m[c];
        if (row[4] < white)
            own[c] = fmax(255 * (row[0] + row[1] + row[2]) / (white - row[4]) - 1, 0) / 2;
        most = fmax(most, own[c]);
    }
    for (int c = 0; c < 3; c++)
        shoulders.of[c] = (float)lerp(own[c], most, TINT_KEPT);
    return shoulders;
}
