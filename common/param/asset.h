// What an effect needs besides its frames: a palette, a font, text. The effect says what, and the program reads it.
#pragma once
#include "base/buffer.h"

typedef enum {
    ASSET_NONE,
    ASSET_TEXT,      // `bytes` is a C string in UTF-8, which the effect may cut up
    ASSET_BYTES,     // `bytes` is the file as it is
    ASSET_FONT,      // a family or a file; the font library opens it, so nothing is read
    ASSET_PALETTE,   // a built-in palette or a file
    ASSET_RAMP,      // a built-in ramp, colours parted by commas, or a palette
    ASSET_SONG,      // a MIDI file
    ASSET_SUBTITLES, // SubRip, WebVTT, SubStation or LRC
    ASSET_TILED_MAP, // a map of the Tiled editor, whose text is `held`
    ASSET_PICTURE,   // for picture effects: a file's first frame
    ASSET_GROUND,    // for picture effects: a clip that the stage is a layer over, in place of its input
    ASSET_CLIP,      // for picture effects: the effect's own clip or its side file opens it, so nothing is read
    ASSET_SOUND,     // for sound effects: mixed down to one channel
    ASSET_NOT_SOUND, // a word, which is refused if it names a sound file; nothing is read
} AssetKind;

typedef enum { TERMINAL_READ, TERMINAL_REFUSE, TERMINAL_EMPTY } TerminalRule;

typedef struct {
    AssetKind kind;
    const char *name;      // "-" is standard input
    const char *named_in;  // the file that named it, to which it is relative; NULL if the user did
    size_t max_bytes;      // of text and bytes
    TerminalRule terminal; // what to do when standard input is one
    int rate;              // Hz that a sound is resampled to
    double max_seconds;    // of a sound
    bool is_confined;      // with `named_in`: only a regular file in that file's folder or below will do
    const Buffer *held;    // a picture's or a map's bytes, if they are in memory already; `name` is then not opened
} AssetRequest;

// A zeroed Input is empty.
typedef struct {
    const char *name;  // as it was given; NULL if it was not
    const char *label; // the same for messages; NULL until it is read
    Buffer bytes;
    union {
        void *value;
        struct Palette *palette;
        struct Ramp *ramp;
        struct MidiSong *song;
        struct Subtitles *subtitles;
        struct TiledMap *tiled_map;
        struct Frame *picture;
        struct Sound *sound;
    };
    void (*empty_value)(void *value); // frees what the value holds, if it holds anything
} Asset;

static inline char *asset_text(const Asset *input) {
    return (char *)input->bytes.data;
}

void asset_free(Asset *input);
