// What the program offers an effect of any kind, from `open` to `close`.
#pragma once
#include "image/grey.h"
#include "param/settings.h"

typedef struct EffectHost EffectHost;
struct EffectHost {
    const OptionStates *options;
    TextList operands; // for a generator to make its subjects of
    uint64_t seed;
    bool is_batch;          // each subject goes to a file of its own
    bool has_picture_below; // it is a stage over a picture: a filter, or else a layer
    bool has_sweep;         // some option, the shared ones included, changes from frame to frame
    bool has_timed_sweep;   // one does so by timed keys or a follower

    // Every option of the command, where the effect is all that it runs; else NULL.
    const Settings *whole_command;

    // Reads what no option names: an operand, or a file that an asset names. Call asset_free whatever the result.
    // The error names the file. Any thread may call it.
    bool (*read)(const EffectHost *host, AssetRequest request, Asset *asset, Error *error);

    // For `open`: writes text at once. If anything is printed, that is the run's whole output.
    bool (*print)(const EffectHost *host, const Buffer *text, Error *error);

    // Writes a file beside the output. It is put in place only if the whole run succeeds.
    bool (*save)(const EffectHost *host, const char *path, const Buffer *bytes, Error *error);
    // The same for a grey PNG, in a folder that is made if need be. For picture effects.
    bool (*save_grey)(const EffectHost *host, const char *folder, const char *name, const GreyPicture *picture,
                      Error *error);
    const char *output_name; // of the output's file; "" if it has none

    void *instance;
};
