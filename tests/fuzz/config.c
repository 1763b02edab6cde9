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
    static const Command command = {"fuzz", .options = options};
    Arguments arguments;
    Params params;
    Error error;
    Buffer written = {0};
    char *text = fuzz_text(data, size);
    if (arguments_parse(&arguments, &command, &params, NULL, NULL, 1, (char *[]){"fuzz", NULL}, &error) &&
        config_parse(&arguments, text, &error)) {
        for (int frame = 0; frame < 4; frame++)
            arguments_sweep(&arguments, GROUP_TOOL, arguments_position(&arguments, frame, 4), frame % 2, &params);
        if (config_write(&arguments, &written, &error) && !config_parse(&arguments, (char *)written.data, &error))
            abort();
    }
    arguments_free(&arguments);
    buffer_free(&written);
    free(text);
    return 0;
}
