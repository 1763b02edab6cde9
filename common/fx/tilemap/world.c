#include "fx/tilemap/world.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/memory.h"
#include "image/draw.h"
#include "image/resample.h"

#include <string.h>

enum { MOST_TEXTURES = 1024, MOST_LIGHTS = 4096, LEAST_TEXTURE_BITS = 4, MOST_TEXTURE_BITS = 7 };
enum { FLOOR_GLOSS = 105, WATER_GLOSS = 200 }; // of 255

static const Color DUSK_ZENITH = {9, 8, 30, 255}, DUSK_HORIZON = {74, 44, 104, 255};

static bool is_block(TileShape shape) {
    return shape == SHAPE_BLOCK || shape == SHAPE_DOOR || shape == SHAPE_BULB;
}

static bool is_ground(TileShape shape) {
    return shape == SHAPE_FLOOR || shape == SHAPE_WATER || shape == SHAPE_LEDGE;
}

static bool has_block(const Room *room, const TileSet *set, int x, int y) {
    if (x < 0 || y < 0 || x >= room->size.width || y >= room->size.height)
        return true;
    Cell cell = room->cells[y * room->size.width + x];
    return is_block(room_block_shape(cell, set)) || is_block(room_floor_shape(cell, set));
}

static bool joins_floors(const Room *room, const TileSet *set, int x, int y) {
    return !(has_block(room, set, x - 1, y) || has_block(room, set, x + 1, y)) ||
           !(has_block(room, set, x, y - 1) || has_block(room, set, x, y + 1));
}

static bool find_texture(BlockWorld *world, Cell tiles, Surface surface, int16_t *texture, Error *error) {
    for (int i = 0; i < world->texture_count; i++) {
        const TextureSource *known = &world->sources[i];
        if (known->tiles.block == tiles.block && known->tiles.floor == tiles.floor && known->surface == surface) {
            *texture = (int16_t)i;
            return true;
        }
    }
    if (world->texture_count == MOST_TEXTURES)
        return FAIL(error, "a walk has a limit of %d kinds of cell", MOST_TEXTURES);
    *texture = (int16_t)world->texture_count;
    TextureSource *added = ARRAY_PUSH(world->sources, world->texture_count, error);
    if (added)
        *added = (TextureSource){tiles, surface};
    return added != NULL;
}

// The mean of the tile's colours, in which the bright ones count most. It is deepened, as the glow of a lamp looks.
static bool add_light(BlockWorld *world, int x, int y, const Frame *picture, Error *error) {
    if (world->light_count == MOST_LIGHTS)
        return FAIL(error, "a walk has a limit of %d bulbs and lamps", MOST_LIGHTS);
    world->cells[y * world->size.width + x].light = (int16_t)world->light_count;
    WorldLight *light = ARRAY_PUSH(world->lights, world->light_count, error);
    if (!light)
        return false;
    double sums[3] = {1, 1, 1};
    for (const uint8_t *pixel = picture->pixels; pixel < picture->pixels + frame_bytes(picture); pixel += 4)
        for (int c = 0; c < 3; c++)
            sums[c] += pixel[c] * pixel[c] * pixel[3];
    *light = (WorldLight){x, y};
    for (int c = 0; c < 3; c++)
        light->color[c] = (float)pow(sums[c] / fmax(sums[0], fmax(sums[1], sums[2])), 1.25);
    return true;
}

// Leaves the floor WORLD_NONE where the cell names none.
static bool build_cell(BlockWorld *world, const Room *room, const TileSet *set, int x, int y, Error *error) {
    WorldCell *cell = &world->cells[y * world->size.width + x];
    Cell tiles = room->cells[y * room->size.width + x];
    TileShape upper = room_block_shape(tiles, set), lower = room_floor_shape(tiles, set);
    if (upper == SHAPE_DOOR && joins_floors(room, set, x, y))
        upper = SHAPE_NOTHING;
    bool upper_shines = upper == SHAPE_BULB || upper == SHAPE_LAMP, shines = upper_shines || lower == SHAPE_BULB;
    *cell =
        (WorldCell){WORLD_NONE, WORLD_NONE, WORLD_NONE, WORLD_NONE, (is_ground(upper) ? upper : lower) == SHAPE_WATER};
    if (shines && !add_light(world, x, y, &tiles_at(set, upper_shines ? tiles.block : tiles.floor)->picture, error))
        return false;
    if ((is_ground(upper) || is_ground(lower)) && !is_block(lower) &&
        !find_texture(world, is_ground(upper) ? tiles : (Cell){tiles.floor, -1},
                      cell->is_water ? SURFACE_WATER : SURFACE_FLOOR, &cell->floor, error))
        return false;
    if (is_block(upper) || is_block(lower))
        return find_texture(world, tiles, shines ? SURFACE_BULB : SURFACE_BLOCK, &cell->block, error);
    if (upper == SHAPE_SPRITE || upper == SHAPE_LAMP)
        return find_texture(world, (Cell){tiles.block, -1}, shines ? SURFACE_LAMP : SURFACE_SPRITE, &cell->sprite,
                            error);
    return true;
}

// Cells that name no floor take the nearest one.
static bool spread_floors(BlockWorld *world, const TileSet *set, Error *error) {
    int area = world->size.width * world->size.height, count = 0;
    int *queue = memory_array((size_t)area, sizeof *queue, error);
    if (!queue)
        return false;
    for (int i = 0; i < area; i++)
        if (world->cells[i].floor != WORLD_NONE)
            queue[count++] = i;
    bool ok = true;
    if (count == 0) {
        queue[count++] = 0;
        ok = find_texture(world, (Cell){(int16_t)tiles_find(set, "floor"), -1}, SURFACE_FLOOR, &world->cells->floor,
                          error);
    }
    for (int next = 0; ok && next < count; next++) {
        for (int side = 0; side < SIDE_COUNT; side++) {
            int x = queue[next] % world->size.width + side_x[side], y = queue[next] / world->size.width + side_y[side];
            if (!world_holds(world, x, y) || world_cell(world, x, y)->floor != WORLD_NONE)
                continue;
            queue[count] = y * world->size.width + x;
            world->cells[queue[count++]].floor = world->cells[queue[next]].floor;
        }
    }
    free(queue);
    return ok;
}

// Of a lamp on a wall, only the lamp shines.
static uint8_t alpha_of(Surface surface, Color color, uint8_t upper_alpha, bool lower_shines) {
    switch (surface) {
    case SURFACE_FLOOR:
        return to_byte(FLOOR_GLOSS * (1 - color_luma(color) / 255)); // it shows best on dark ones
    case SURFACE_WATER:
        return WATER_GLOSS;
    case SURFACE_BLOCK:
        return 0;
    case SURFACE_BULB:
        return lower_shines ? 255 : upper_alpha;
    default:
        return color.a;
    }
}

static bool paint_texture(BlockWorld *world, int texture, const TileSet *set, Error *error) {
    TextureSource source = world->sources[texture];
    const Frame *upper = &tiles_at(set, source.tiles.block)->picture;
    bool is_sprite = source.surface == SURFACE_SPRITE || source.surface == SURFACE_LAMP;
    bool lower_shines = room_floor_shape(source.tiles, set) == SHAPE_BULB;
    Frame whole = {0}, level = {0}, cover = {0};
    bool ok = frame_shape(&whole, upper->width, upper->height, 4, error);
    if (ok) {
        draw_fill(&whole, (Rect){0, 0, whole.width, whole.height}, (Color){0, 0, 0, is_sprite ? 0 : 255});
        if (source.tiles.floor >= 0)
            draw_frame_over(&whole, &tiles_at(set, source.tiles.floor)->picture, 0, 0);
        draw_frame_over(&whole, upper, 0, 0);
    }
    for (int i = 0; ok && i <= world->texture_bits; i++) {
        int side = 1 << (world->texture_bits - i);
        ok = resample(&level, &whole, (Size){side, side}, RESAMPLE_AREA, error) &&
             resample(&cover, upper, (Size){side, side}, RESAMPLE_AREA, error);
        Color *texels = world->texels + world_texture_start(world, texture, i);
        for (int at = 0; ok && at < side * side; at++) {
            texels[at] = frame_get(&level, at % side, at / side);
            texels[at].a =
                alpha_of(source.surface, texels[at], frame_get(&cover, at % side, at / side).a, lower_shines);
        }
    }
    frame_free(&whole);
    frame_free(&level);
    frame_free(&cover);
    return ok;
}

static bool paint_textures(BlockWorld *world, const TileSet *set, Error *error) {
    int side = max_int(set->size.width, set->size.height);
    // A side that is no power of two is enlarged further, so that its pixels stay about square and crisp.
    if (side & (side - 1))
        side *= 2;
    world->texture_bits = clamp_int((int)ceil(log2(side)), LEAST_TEXTURE_BITS, MOST_TEXTURE_BITS);
    world->texels = memory_zeroed((size_t)world_texture_start(world, world->texture_count, 0), sizeof(Color), error);
    for (int i = 0; world->texels && i < world->texture_count; i++)
        if (!paint_texture(world, i, set, error))
            return false;
    return world->texels != NULL;
}

bool world_build(BlockWorld *world, const Room *room, const TileSet *set, Error *error) {
    if (max_int(room->size.width, room->size.height) > WORLD_MAX_SIDE)
        return FAIL(error, "a walk has a limit of %d cells a side", WORLD_MAX_SIDE);
    world->size = room->size;
    world->zenith = set->has_skin ? color_mix(set->skin.black, color_rgb(0), 0.5) : DUSK_ZENITH;
    world->horizon = set->has_skin ? color_mix(set->skin.black, set->skin.red, 0.4) : DUSK_HORIZON;
    world->cells = memory_array((size_t)size_area(room->size), sizeof *world->cells, error);
    if (!world->cells)
        return false;
    for (int y = 0; y < room->size.height; y++)
        for (int x = 0; x < room->size.width; x++)
            if (!build_cell(world, room, set, x, y, error))
                return false;
    return spread_floors(world, set, error) && paint_textures(world, set, error);
}

void world_free(BlockWorld *world) {
    free(world->cells);
    free(world->lights);
    free(world->sources);
    free(world->texels);
}

double world_clearance(const BlockWorld *world, double x, double y) {
    int column = (int)floor(x), row = (int)floor(y);
    double nearest = 1;
    for (int top = row - 1; top <= row + 1; top++) {
        for (int left = column - 1; left <= column + 1; left++) {
            if (!world_is_block(world, left, top))
                continue;
            double across = x - clamp(x, left, left + 1), down = y - clamp(y, top, top + 1);
            double square = across * across + down * down;
            nearest = square < nearest ? square : nearest;
        }
    }
    return sqrt(nearest);
}
