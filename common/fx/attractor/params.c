#include "fx/attractor/params.h"

#include "base/text.h"

static const Size DEFAULT_SIZE = {1920, 1080}, DEFAULT_ANIMATION_SIZE = {1280, 720}, DEFAULT_CELL_SIZE = {512, 384};

Portrait attractor_portrait(const AttractorParams *params, bool is_animated) {
    Portrait portrait = params->portrait;
    portrait.is_brief = is_animated || params->sheet.width;
    if (portrait.size.width)
        return portrait;
    if (params->sheet.width)
        portrait.size = DEFAULT_CELL_SIZE;
    else
        portrait.size = is_animated ? DEFAULT_ANIMATION_SIZE : DEFAULT_SIZE;
    return portrait;
}

Ramp attractor_ramp(const AttractorParams *params, const System *system) {
    const Input *palette = &params->palette;
    Ramp ramp = palette->name ? *palette->ramp : portrait_own_ramp(&params->portrait, system);
    if (!palette->name || text_find_name(ramp_names, palette->name) >= 0)
        portrait_suit_ground(&params->portrait, &ramp);
    return ramp;
}

bool attractor_check_depth(const AttractorParams *params, const System *system, Error *error) {
    if (system->family->dimensions == 3 || !attractor_needs_depth(params))
        return true;
    return FAIL_USAGE(error, "%s needs a 3D attractor, and %s is flat",
                      params->portrait.viewpoint.camera.anaglyph ? "an anaglyph" : "colour by depth",
                      system->family->name);
}
