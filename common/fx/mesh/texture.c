#include "fx/mesh/texture.h"

#include "fx/mesh/srgb.h"
#include "image/resample.h"

// Keeps texel coordinates within an int.
#define MAX_REPEATS 16000.0f

bool mesh_texture_make(MeshTexture *texture, Frame *picture, Error *error) {
    frame_swap(&texture->levels[0], picture);
    frame_drop_unused_alpha(&texture->levels[0]);
    for (texture->level_count = 1; texture->level_count < MESH_TEXTURE_LEVELS; texture->level_count++) {
        const Frame *last = &texture->levels[texture->level_count - 1];
        if (last->width == 1 && last->height == 1)
            break;
        Size half = {divide_up(last->width, 2), divide_up(last->height, 2)};
        if (!resample(&texture->levels[texture->level_count], last, half, RESAMPLE_AREA, error))
            return false;
    }
    return true;
}

void mesh_texture_free(MeshTexture *texture) {
    for (int i = 0; i < MESH_TEXTURE_LEVELS; i++)
        frame_free(&texture->levels[i]);
}

static int wrap(int at, int size, MeshWrap mode) {
    if (at >= 0 && at < size)
        return at;
    if (mode == MESH_WRAP_CLAMP)
        return clamp_int(at, 0, size - 1);
    if (mode == MESH_WRAP_REPEAT)
        return wrap_int(at, size);
    int folded = wrap_int(at, 2 * size);
    return folded < size ? folded : 2 * size - 1 - folded;
}

// Adds a bilinear sample to `sum`.
static void add_level(const Frame *level, MeshMap map, MeshTexturePoint point, bool is_srgb, float share,
                      MeshTexel *sum) {
    float x = clampf(point.u, -MAX_REPEATS, MAX_REPEATS) * (float)level->width - 0.5f;
    float y = clampf(1 - point.v, -MAX_REPEATS, MAX_REPEATS) * (float)level->height - 0.5f;
    if (map.is_nearest) {
        x = floorf(x + 0.5f);
        y = floorf(y + 0.5f);
    }
    float left = floorf(x), top = floorf(y);
    for (int i = 0; i < 4; i++) {
        float weight = share * (i % 2 ? x - left : 1 - (x - left)) * (i / 2 ? y - top : 1 - (y - top));
        Color texel = frame_get(level, wrap((int)left + i % 2, level->width, map.wrap_u),
                                wrap((int)top + i / 2, level->height, map.wrap_v));
        Vector3 color = is_srgb ? mesh_srgb_decode(texel) : v3_scale((Vector3){texel.r, texel.g, texel.b}, 1.0f / 255);
        sum->color = v3_step(sum->color, color, weight);
        sum->alpha += weight * (float)texel.a / 255;
    }
}

MeshTexel mesh_texture_sample(const MeshTexture *texture, MeshMap map, MeshTexturePoint point, bool is_srgb) {
    float texels = point.width * sqrtf((float)size_area(frame_size(&texture->levels[0])));
    float level = texels > 1 ? clampf(log2f(texels), 0, (float)(texture->level_count - 1)) : 0;
    int finer = (int)level;
    float coarser_share = level - (float)finer;
    map.is_nearest &= level == 0;
    MeshTexel sum = {0};
    add_level(&texture->levels[finer], map, point, is_srgb, 1 - coarser_share, &sum);
    if (coarser_share > 0)
        add_level(&texture->levels[finer + 1], map, point, is_srgb, coarser_share, &sum);
    return sum;
}
