#include "media/assets.h"

#include "base/memory.h"
#include "base/text.h"
#include "codec/midi/read.h"
#include "codec/sound/format.h"
#include "codec/subtitle_read.h"
#include "codec/tiled_read.h"
#include "image/color/palette_file.h"
#include "image/color/ramp.h"
#include "io/companions.h"
#include "io/source.h"
#include "io/text_file.h"
#include "param/value.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PALETTE_MAX_BYTES = 1 << 20 };

static bool check_name(const Option *option, const char *path, Error *error) {
    if (!option || !option->choices || source_may_be_path(path))
        return true;
    char names[VALUE_DESCRIPTION_SIZE];
    text_join(names, sizeof names, option->choices, ", ");
    return FAIL_USAGE(error, "--%s takes %sa file or one of %s, not '%.80s'", option->name,
                      option->asset == ASSET_RAMP ? "colours parted by commas, " : "", names, path);
}

static bool is_swatch(const Buffer *bytes) {
    static const char *const marks[] = {"\x89PNG", "GIF87a", "GIF89a"};
    for (int i = 0; i < COUNT_OF(marks); i++)
        if (strncmp((const char *)bytes->data, marks[i], strlen(marks[i])) == 0)
            return true;
    return false;
}

static bool parse_swatch(const AssetReader *reader, const char *name, const Buffer *bytes, Palette *palette,
                         Error *error) {
    Asset swatch = {0};
    bool ok =
        reader->read_media(reader->context, &(AssetRequest){ASSET_PICTURE, name, .held = bytes}, name, &swatch, error);
    if (ok && !palette_from_swatch(palette, swatch.picture, error))
        ok = FAIL_IN(error, "%s", name);
    asset_free(&swatch);
    return ok;
}

static bool parse_palette(const AssetReader *reader, const char *name, Buffer *bytes, Palette *palette, Error *error) {
    if (is_swatch(bytes))
        return parse_swatch(reader, name, bytes, palette, error);
    bool ok;
    if (palette_is_binary(bytes->data, bytes->size, text_extension(name)))
        ok = palette_unpack(palette, bytes->data, bytes->size, error);
    else
        ok = text_file_decode(bytes, NULL, error) && palette_parse(palette, (char *)bytes->data, error);
    return ok || FAIL_IN(error, "%s", name);
}

static bool read_palette(const AssetReader *reader, const Option *option, const char *path, Asset *input,
                         Error *error) {
    input->palette = memory_array(1, sizeof(Palette), error);
    if (!input->palette)
        return false;
    if (palette_builtin(input->palette, path))
        return true;
    if (!strchr(path, '-') && !check_name(option, path, error))
        return false;
    return source_load(path, PALETTE_MAX_BYTES, &input->bytes, error) &&
           parse_palette(reader, source_name(path), &input->bytes, input->palette, error);
}

static bool read_ramp(const AssetReader *reader, const Option *option, const char *path, Asset *input, Error *error) {
    input->ramp = memory_array(1, sizeof(Ramp), error);
    if (!input->ramp)
        return false;
    if (ramp_parse(input->ramp, path))
        return true;
    Asset colors = {0};
    bool ok = read_palette(reader, option, path, &colors, error);
    if (ok)
        ramp_from_colors(input->ramp, colors.palette->colors, colors.palette->count);
    asset_free(&colors);
    return ok;
}

static void empty_song(void *song) {
    free(((MidiSong *)song)->notes);
}

static bool read_song(const char *path, Asset *input, Error *error) {
    input->song = memory_zeroed(1, sizeof(MidiSong), error);
    input->empty_value = empty_song;
    if (!input->song || !source_load(path, MIDI_MAX_BYTES, &input->bytes, error))
        return false;
    if (!midi_read(input->song, input->bytes.data, input->bytes.size, error))
        return FAIL_IN(error, "%s", source_name(path));
    return true;
}

static void empty_subtitles(void *subtitles) {
    subtitles_free(subtitles);
}

static bool read_subtitles(const char *path, Asset *input, Error *error) {
    input->subtitles = memory_zeroed(1, sizeof(Subtitles), error);
    input->empty_value = empty_subtitles;
    return input->subtitles && subtitles_load(path, input->subtitles, error);
}

static void empty_tiled_map(void *map) {
    tiled_map_free(map);
}

static bool read_tiled_map(const Buffer *text, const char *path, Asset *input, Error *error) {
    input->tiled_map = memory_zeroed(1, sizeof(TiledMap), error);
    input->empty_value = empty_tiled_map;
    return input->tiled_map && tiled_read((const char *)text->data, path, input->tiled_map, error);
}

static bool is_sound_file(const char *path) {
    enum { HEAD_BYTES = 16 };
    struct stat status;
    Source source;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || !source_open(&source, path, &(Error){0}))
        return false;
    const uint8_t *bytes;
    size_t size = source_peek(&source, HEAD_BYTES, &bytes);
    bool is_sound = audio_format_is_content(bytes, size) || audio_format_by_extension(text_extension(path));
    source_close(&source);
    return is_sound;
}

static bool refuse_sound(const char *path, Error *error) {
    return FAIL_BECAUSE(error, CAUSE_SOUND_AS_TEXT, "%s: holds sound, not text", source_name(path));
}

// Sound is told only once it has failed as text, which may begin with any letters.
static bool read_text(const char *path, size_t max_bytes, Buffer *bytes, Error *error) {
    bool is_loaded = source_load(path, max_bytes, bytes, error);
    bool is_sound = audio_format_is_content(bytes->data, bytes->size);
    if (is_loaded && text_file_decode(bytes, NULL, error))
        return true;
    if (is_sound || is_sound_file(path))
        return refuse_sound(path, error);
    return is_loaded && FAIL_IN(error, "%s", source_name(path));
}

static bool read_path(const AssetReader *reader, const AssetRequest *request, const Option *option, const char *path,
                      Asset *input, Error *error) {
    switch (request->kind) {
    case ASSET_TEXT:
        return check_name(option, path, error) && read_text(path, request->max_bytes, &input->bytes, error);
    case ASSET_NOT_SOUND:
        return !is_sound_file(path) || refuse_sound(path, error);
    case ASSET_BYTES:
        return source_load(path, request->max_bytes, &input->bytes, error);
    case ASSET_PALETTE:
        return read_palette(reader, option, path, input, error);
    case ASSET_RAMP:
        return read_ramp(reader, option, path, input, error);
    case ASSET_SONG:
        return read_song(path, input, error);
    case ASSET_SUBTITLES:
        return read_subtitles(path, input, error);
    case ASSET_TILED_MAP:
        return read_tiled_map(request->held, path, input, error);
    case ASSET_PICTURE:
    case ASSET_SOUND:
        return reader->read_media(reader->context, request, path, input, error);
    default:
        return request->kind != ASSET_GROUND || check_name(option, path, error);
    }
}

// Links are followed first, so that none leads out of the folder.
static bool check_confined(const char *named_in, const char *path, Error *error) {
    if (strcmp(named_in, "-") == 0)
        return FAIL(error, "%s: standard input has no folder to find it in", path);
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(error, "%s: %s", path, strerror(errno));
    if (strcmp(path, "-") != 0 && !companion_is_beside(named_in, path))
        return FAIL(error, "%s: outside the folder of the file that names it", path);
    if (!S_ISREG(status.st_mode) || strcmp(path, "-") == 0)
        return FAIL(error, "%s: not a regular file", path);
    return true;
}

bool asset_read(const AssetReader *reader, const AssetRequest *request, const Option *option, Asset *input,
                Error *error) {
    *input = (Asset){.name = request->name, .label = source_name(request->name)};
    if (!request->named_in)
        source_note_input(request->name);
    if (!request->named_in)
        return read_path(reader, request, option, request->name, input, error);
    char *path = text_path_beside(request->named_in, request->name);
    if (!path)
        return FAIL(error, "out of memory");
    bool ok = companion_admit(request->named_in, path, error);
    if (ok && request->is_confined)
        ok = check_confined(request->named_in, path, error);
    if (ok)
        ok = read_path(reader, request, option, path, input, error);
    free(path);
    return ok;
}
