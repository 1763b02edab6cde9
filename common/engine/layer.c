#include "engine/layer.h"

#include <string.h>

typedef struct {
    const Frame *picture;
    LayerPlace placement;
    Size ground;
} TileWork;

static bool fill_tile(void *context, void *tile, Error *error) {
    const TileWork *work = context;
    return placement_draw(tile, work->picture, &work->placement, work->ground, error);
}

static void empty_tile(void *tile) {
    frame_free(&((PlacedPicture *)tile)->frame);
}

static bool is_swept(const Settings *settings, const char *name) {
    const Setting *setting = settings ? settings_find(settings, name) : NULL;
    return setting && setting->group == GROUP_STAGE && setting_moves(setting);
}

static LayerPlace placement_of(const Laying *laying, Size top, Size ground) {
    const PlaceOptions *place = &laying->place;
    double x = isnan(place->at[0]) ? 0.5 : place->at[0] / 100, y = isnan(place->at[0]) ? 0.5 : place->at[1] / 100;
    bool follows = option_named_numbers(place->at) != OPTION_UNSET;
    if (follows) {
        const PictureSubject *subject = &laying->info->subject;
        x = subject->is_known ? subject->focus.x : 0.5;
        y = subject->is_known ? subject->focus.y : 0.5;
    }
    double covering = fmax((double)ground.width / top.width, (double)ground.height / top.height);
    double scale = isnan(place->scale) ? covering : place->scale * ground.width / top.width;
    return (LayerPlace){x * ground.width,
                        y * ground.height,
                        top.width * scale,
                        top.height * scale,
                        isnan(place->angle) ? 0 : place->angle,
                        follows || is_swept(laying->settings, "at") || is_swept(laying->settings, "scale") ||
                            is_swept(laying->settings, "angle")};
}

// The mode is then that of the base on the layer.
static bool lay_under(Frame *base, const PlacedPicture *tile, const Laying *laying, Error *error) {
    if (base->channels == 3)
        return laying->info->index > 0 || FAIL(error, "it has no transparency, so nothing would show under it");
    Frame under = {0};
    if (!frame_shape(&under, base->width, base->height, 4, error))
        return false;
    memset(under.pixels, 0, frame_bytes(&under));
    bool ok = blend_over_at(&under, &tile->frame, tile->x, tile->y, BLEND_NORMAL, laying->share, error) &&
              blend_over_at(&under, base, 0, 0, laying->mode, (BlendShare){1}, error);
    frame_swap(base, &under);
    frame_free(&under);
    return ok;
}

bool layer_lay(Frame *base, const Frame *top, const Laying *laying, StateCache *tiles, Error *error) {
    TileWork work = {top, placement_of(laying, frame_size(top), frame_size(base)), frame_size(base)};
    const double numbers[] = {work.placement.x, work.placement.y, work.placement.width, work.placement.degrees};
    StateRecipe recipe = {
        {{(uint64_t)top->info.picture}}, work.ground, sizeof(PlacedPicture), fill_tile, empty_tile, &work};
    memcpy(&recipe.key.words[1], numbers, sizeof numbers);
    State *state = state_cache_get(tiles, &recipe, error);
    if (!state)
        return false;
    const PlacedPicture *tile = state_data(state);
    bool ok = laying->goes_under
                  ? lay_under(base, tile, laying, error)
                  : blend_over_at(base, &tile->frame, tile->x, tile->y, laying->mode, laying->share, error);
    state_release(state);
    return ok;
}
