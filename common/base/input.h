// An effect's extra input. The effect says what it wants, and the driver reads it.
#pragma once
#include "base/buffer.h"

typedef enum {
    INPUT_NONE,
    INPUT_TEXT,      // `bytes` is a C string in UTF-8, which the effect may cut up
    INPUT_BYTES,     // `bytes` is the file as it is
    INPUT_FONT,      // a family or a file; the font library opens it, so nothing is read
    INPUT_PALETTE,   // a built-in palette or a file
    INPUT_RAMP,      // a built-in ramp, colours parted by commas, or a palette
    INPUT_SONG,      // a MIDI file
    INPUT_SUBTITLES, // SubRip, WebVTT or SubStation
    INPUT_TILED_MAP, // a map of the Tiled editor, whose text is `held`
    INPUT_PICTURE,   // for picture effects: a file's first frame
    INPUT_STREAM,    // for picture effects: frames that arrive in FrameJob.second
    INPUT_SOUND,     // for sound effects: mixed down to one channel
} InputKind;

typedef enum { TERMINAL_READ, TERMINAL_REFUSE, TERMINAL_EMPTY } TerminalRule;

typedef struct {
    InputKind kind;
    const char *name;      // "-" is standard input
    const char *named_in;  // the file that named it, to which it is relative; NULL if the user did
    size_t max_bytes;      // of text and bytes
    TerminalRule terminal; // what to do when standard input is one
    int rate;              // Hz that a sound is resampled to
    double max_seconds;    // of a sound
    bool is_confined;      // with `named_in`: only a regular file in that file's folder or below will do
    const Buffer *held;    // a picture's or a map's bytes, if they are in memory already; `name` is then not opened
} InputRequest;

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
} Input;

static inline char *input_text(const Input *input) {
    return (char *)input->bytes.data;
}

void input_free(Input *input);
