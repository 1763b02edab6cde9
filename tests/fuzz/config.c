// Config files, every type of option, and sweeps. What is read must be written and read again.
#include "fuzz.h"

#include "cli/config.h"

typedef struct {
    bool flag;
    int whole, choice;
    double number, pair[2];
    NumberList list;
    Color color;
    ChoiceSet set;
    Size size;
    Rect crop;
    Range range;
    const char *text;
    TextList texts;
} Params;

#define ROW(field, ...)                                                                                                \
    { #field, OPTION_AT(Params, field), "X", "", .min = -1e6, .max = 1e6, __VA_ARGS__ }
static const Option options[] = {
    ROW(flag, ),
    ROW(whole, ),
    {"choice", OPTION_AT(Params, choice), "X", "", OPTION_CHOICES("a", "b")},
    ROW(number, ),
    ROW(pair, ),
    ROW(list, ),
    ROW(color, ),
    ROW(set, OPTION_CHOICES("a", "b")),
    ROW(size, ),
    ROW(crop, ),
    ROW(range, ),
    ROW(text, ),
    ROW(texts, ),
    {0},
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const Command command = {"fuzz", .options = options, .params_size = sizeof(Params)};
    static Settings settings;
    Params params;
    Error error;
    Buffer written = {0};
    char *text = fuzz_text(data, size);
    if (settings_begin(&settings, &command, &params, &error) && config_parse(&settings, text, &error)) {
        for (int frame = 0; frame < 4; frame++)
            settings_sweep(&settings, GROUP_EFFECT, (SweepPoint){settings_position(&settings, frame, 4), frame % 2},
                           &params);
        if (config_write(&settings, &written, &error) && !config_parse(&settings, (char *)written.data, &error))
            abort();
    }
    settings_free(&settings);
    buffer_free(&written);
    free(text);
    return 0;
}
