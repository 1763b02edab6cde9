#include "fx/attractor/params.h"

#include "base/text.h"

static const Size DEFAULT_SIZE = {1920, 1080}, DEFAULT_ANIMATION_SIZE = {1280, 720}, DEFAULT_CELL_SIZE = {512, 384};

// From this size on a pixel is too small to see, and one cell for each saves most of the memory and much of the time.
static const double FINE_PIXELS = 16e6;

static Size size_of(const AttractorParams *params, bool is_animated) {
    if (params->size.width)
        return params->size;
    if (params->sheet.width)
        return DEFAULT_CELL_SIZE;
    if (params->picture.size.width)
        return params->picture.size;
    return is_animated ? DEFAULT_ANIMATION_SIZE : DEFAULT_SIZE;
}

AttractorPicture attractor_picture(const AttractorParams *params, bool is_animated) {
    AttractorPicture picture = params->picture;
    picture.is_brief = is_animated || params->sheet.width;
    picture.size = size_of(params, is_animated);
    if (picture.toning.supersample == OPTION_UNSET)
        picture.toning.supersample = size_area(picture.size) < FINE_PIXELS ? 2 : 1;
    if (picture.render == RENDER_SOLID && picture.viewpoint.color_by == COLOR_BY_DENSITY)
        picture.viewpoint.color_by = COLOR_BY_SPEED;
    return picture;
}

Ramp attractor_ramp(const AttractorParams *params, const System *system) {
    const Asset *palette = &params->palette;
    AttractorPicture picture = attractor_picture(params, false);
    Ramp ramp = palette->name ? *palette->ramp : picture_own_ramp(&picture, system);
    if (palette->name && text_find_name(ramp_names, palette->name) >= 0)
        picture_suit_ground(&picture, &ramp);
    return ramp;
}

bool attractor_check_depth(const AttractorParams *params, const System *system, Error *error) {
    if (system->family->dimensions == 3 || !attractor_needs_depth(params))
        return true;
    const char *what = params->picture.viewpoint.camera.anaglyph ? "an anaglyph" : "colour by depth";
    return FAIL_USAGE(error, "%s needs a 3D attractor, and %s is flat",
                      params->picture.render == RENDER_SOLID ? "a solid" : what, system->family->name);
}
