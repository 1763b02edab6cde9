// Formulas, as an option's value and as a script. What compiles is run.
#include "fuzz.h"

#include "fx/pixscript/draw.h"
#include "fx/pixscript/script.h"

static void run_value(const char *text) {
    static const Option option = {"list", OPTION_NUMBER_LIST, 0, sizeof(NumberList), .min = -9, .max = 9};
    Error error;
    Sweep sweep;
    NumberList list;
    if (sweep_parse(&sweep, &option, text, &error)) {
        sweep_apply(&sweep, &option, (SweepPoint){0.3, .seconds = 2}, &list);
        for (int i = 0; i < list.count; i++)
            if (!(fabs(list.values[i]) <= 9))
                abort();
    }
    sweep_free(&sweep);
}

static void draw_script(const Script *script, Outside edges) {
    Error error;
    Frame rgb = {0}, rgba = {0}, out = {0};
    if (frame_shape(&rgb, 11, 2, 3, &error) && frame_shape(&rgba, 3, 1, 4, &error) &&
        frame_shape(&out, 11, 2, 4, &error)) {
        memset(rgb.pixels, 90, frame_bytes(&rgb));
        memset(rgba.pixels, 200, frame_bytes(&rgba));
        AgedFrame past[] = {{&rgb, 0}, {&rgba, 0.5f}, {&rgb, 1}};
        FormulaInputs inputs = script_inputs(script, (SweepPoint){0.3, .seconds = 2});
        drawing_run(&(Drawing){&script->any, inputs, edges, &rgb, &rgba, past, 3, &out}, &error);
    }
    frame_free(&rgb);
    frame_free(&rgba);
    frame_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Script script = {0};
    Error error;
    run_value(text);
    if (script_compile(&script, text, &error) && script_set_knobs(&script, (TextList){0}, &error))
        draw_script(&script, (Outside)(size % (OUTSIDE_CLEAR + 1)));
    script_free(&script);
    free(text);
    return 0;
}
