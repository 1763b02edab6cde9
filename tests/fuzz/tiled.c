// A map of Tiled's, then a form feed and the text of every file that it names. Every picture is the same 16x16 one.
#include "fuzz.h"

#include "base/memory.h"
#include "codec/tiled_read.h"
#include "fx/tilemap/tiled_scene.h"
#include "io/module.h"

static const char *named_text;

static bool check_file(const char *map, const char *path, Error *error) {
    (void)map, (void)path, (void)error;
    return true;
}

static bool load_text(const char *map, const char *path, Buffer *text, Error *error) {
    (void)map, (void)path;
    return buffer_append(text, named_text, strlen(named_text), error);
}

static bool read_picture(const EffectHost *host, AssetRequest request, Asset *input, Error *error) {
    (void)host, (void)request;
    *input = (Asset){.picture = memory_zeroed(1, sizeof(Frame), error)};
    if (!input->picture || !frame_shape(input->picture, 16, 16, 4, error))
        return false;
    for (size_t i = 0; i < frame_bytes(input->picture); i++)
        input->picture->pixels[i] = (uint8_t)(i * 37);
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const EffectHost host = {.read = read_picture};
    Error error;
    const TiledParser *parser = module_find(&module_tiled, "tiled_parser", &error);
    if (!parser)
        abort();
    char *text = fuzz_text(data, size), *rest = strchr(text, '\f');
    named_text = rest ? rest + 1 : "";
    if (rest)
        *rest = 0;
    TiledMap map = {0};
    TiledScene scene = {0};
    Frame out = {0};
    frame_max_pixels = 1 << 16;
    if (parser->parse(text, "maps/map", &(TiledFiles){check_file, load_text}, &map, &error) &&
        tiled_sprites_open(&scene.sprites, &map, &host, NULL, &error) &&
        tiled_scene_build(&scene, (LayerChoice){0}, &error) &&
        tiled_layers_warn(&map, (LayerChoice){0}, true, "map", &error))
        tiled_scene_draw(&out, &scene, (int64_t)size, &error);
    frame_free(&out);
    tiled_scene_free(&scene);
    tiled_map_free(&map);
    free(text);
    return 0;
}
