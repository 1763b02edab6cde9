#include "fx/tilemap/tiled_sprites.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

bool tiled_sprites_open(TiledSprites *sprites, const TiledMap *map, const EffectHost *host, const Skin *skin,
                        Error *error) {
    *sprites = (TiledSprites){.map = map, .host = host, .has_skin = skin != NULL};
    if (skin)
        sprites->skin = *skin;
    sprites->pictures = memory_zeroed((size_t)map->image_count + 1, sizeof *sprites->pictures, error);
    sprites->loaded_as = memory_zeroed((size_t)map->image_count + 1, sizeof *sprites->loaded_as, error);
    return sprites->pictures && sprites->loaded_as;
}

void tiled_sprites_free(TiledSprites *sprites) {
    for (int i = 0; sprites->pictures && i < sprites->map->image_count; i++)
        frame_free(&sprites->pictures[i]);
    free(sprites->pictures);
    free(sprites->loaded_as);
}

static void clear_key(Frame *picture, Color key) {
    for (uint8_t *pixel = picture->pixels; pixel < picture->pixels + frame_bytes(picture); pixel += 4)
        if (pixel[0] == key.r && pixel[1] == key.g && pixel[2] == key.b)
            memset(pixel, 0, 4);
}

bool tiled_sprites_load_image(TiledSprites *sprites, int image, Error *error) {
    const TiledImage *images = sprites->map->images;
    for (int i = 0; !sprites->loaded_as[image] && i < sprites->map->image_count; i++)
        if (sprites->pictures[i].pixels && strcmp(images[i].path, images[image].path) == 0 &&
            memcmp(&images[i].key, &images[image].key, sizeof(Color)) == 0)
            sprites->loaded_as[image] = i + 1;
    if (sprites->loaded_as[image])
        return true;
    Frame *picture = &sprites->pictures[image];
    Asset file = {0};
    const Buffer *embedded = images[image].embedded.size > 0 ? &images[image].embedded : NULL;
    AssetRequest request = {ASSET_PICTURE, images[image].path, .held = embedded};
    bool ok = sprites->host->read(sprites->host, request, &file, error);
    if (ok)
        frame_swap(picture, file.picture);
    asset_free(&file);
    if (!ok || !frame_add_alpha(picture, error))
        return false;
    if (images[image].key.a > 0)
        clear_key(picture, images[image].key);
    sprites->loaded_as[image] = image + 1;
    ColorMatrix matrix = color_matrix_skin(sprites->skin);
    return !sprites->has_skin || color_matrix_apply(&matrix, picture, error);
}

static int compare_id(const void *id, const void *tile) {
    return *(const int *)id - ((const TiledTile *)tile)->id;
}

static const TiledTile *find_tile(const TiledTileset *tileset, int id) {
    return tileset->tiles ? bsearch(&id, tileset->tiles, (size_t)tileset->tile_count, sizeof(TiledTile), compare_id)
                          : NULL;
}

static int image_of(const TiledTileset *tileset, const TiledTile *tile) {
    return tile && tile->image != TILED_NONE ? tile->image : tileset->image;
}

static int tiles_along(int length, int side, const TiledTileset *tileset) {
    return max_int(0, (length - tileset->margin + tileset->spacing) / (side + tileset->spacing));
}

// The area is empty if the picture has no such tile.
StampSource tiled_sprites_own(const TiledSprites *sprites, SpriteId id) {
    const TiledTileset *tileset = id.tileset == TILED_NONE ? NULL : &sprites->map->tilesets[id.tileset];
    const TiledTile *tile = tileset ? find_tile(tileset, id.tile) : NULL;
    const Frame *picture = &sprites->pictures[sprites->loaded_as[tileset ? image_of(tileset, tile) : id.tile] - 1];
    if (tile && tile->image != TILED_NONE && tile->area.width > 0)
        return (StampSource){picture, frame_clip(picture, tile->area)};
    if (!tileset || (tile && tile->image != TILED_NONE))
        return (StampSource){picture, {0, 0, picture->width, picture->height}};
    Size size = tileset->tile;
    int columns = tiles_along(picture->width, size.width, tileset);
    if (columns == 0 || id.tile / columns >= tiles_along(picture->height, size.height, tileset))
        return (StampSource){picture};
    return (StampSource){picture,
                         {tileset->margin + id.tile % columns * (size.width + tileset->spacing),
                          tileset->margin + id.tile / columns * (size.height + tileset->spacing), size.width,
                          size.height}};
}

static bool load_tile(TiledSprites *sprites, SpriteId id, Error *error) {
    const TiledTileset *tileset = &sprites->map->tilesets[id.tileset];
    int image = image_of(tileset, find_tile(tileset, id.tile));
    if (image != TILED_NONE && !tiled_sprites_load_image(sprites, image, error))
        return false;
    if (image == TILED_NONE || tiled_sprites_own(sprites, id).area.width == 0)
        return FAIL(error, "tileset '%.80s' has no tile %d", tileset->name, id.tile);
    return true;
}

static int tileset_of(const TiledMap *map, int number) {
    int found = TILED_NONE, highest = 0;
    for (int i = 0; i < map->tileset_count; i++) {
        if (map->tilesets[i].first_gid > highest && map->tilesets[i].first_gid <= number) {
            highest = map->tilesets[i].first_gid;
            found = i;
        }
    }
    return found;
}

bool tiled_sprites_load_gid(TiledSprites *sprites, uint32_t gid, int tileset, SpriteId *id, Error *error) {
    int number = (int)(gid & GID_NUMBER);
    id->tileset = tileset == TILED_NONE ? tileset_of(sprites->map, number) : tileset;
    if (id->tileset == TILED_NONE || number == 0)
        return FAIL(error, "tile number %d is in no tileset", number);
    const TiledTileset *owner = &sprites->map->tilesets[id->tileset];
    id->tile = number - (tileset == TILED_NONE ? owner->first_gid : 1);
    if (!load_tile(sprites, *id, error))
        return FAIL_IN(error, "tile number %d", number);
    const TiledTile *tile = find_tile(owner, id->tile);
    for (int i = 0; tile && i < tile->frame_count; i++)
        if (!load_tile(sprites, (SpriteId){id->tileset, tile->frames[i].tile}, error))
            return FAIL_IN(error, "the animation of tile number %d", number);
    return true;
}

// As in Tiled, a frame of no duration holds for ever.
static int tile_shown(const TiledTile *tile, int64_t milliseconds) {
    int64_t period = 0;
    bool loops = true;
    for (int i = 0; i < tile->frame_count; i++) {
        period += tile->frames[i].milliseconds;
        loops &= tile->frames[i].milliseconds > 0;
    }
    if (loops && period > 0)
        milliseconds %= period;
    for (int i = 0; i < tile->frame_count; i++) {
        milliseconds -= tile->frames[i].milliseconds;
        if (milliseconds < 0 || tile->frames[i].milliseconds == 0)
            return tile->frames[i].tile;
    }
    return tile->id;
}

StampSource tiled_sprites_at(const TiledSprites *sprites, SpriteId id, int64_t milliseconds) {
    const TiledTile *tile = id.tileset == TILED_NONE ? NULL : find_tile(&sprites->map->tilesets[id.tileset], id.tile);
    if (tile)
        id.tile = tile_shown(tile, milliseconds);
    return tiled_sprites_own(sprites, id);
}

uint64_t tiled_sprites_phase(const TiledSprites *sprites, int64_t milliseconds) {
    uint64_t phase = 0;
    for (int i = 0; i < sprites->map->tileset_count; i++) {
        const TiledTileset *tileset = &sprites->map->tilesets[i];
        for (int tile = 0; tile < tileset->tile_count; tile++)
            phase = random_key(phase, (uint64_t)tile_shown(&tileset->tiles[tile], milliseconds));
    }
    return phase;
}
