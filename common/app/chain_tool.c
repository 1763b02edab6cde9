#include "app/chain_tool.h"

#include "app/chain_text.h"
#include "app/compare/comparison.h"
#include "app/image_outputs.h"
#include "app/look/builtin.h"
#include "app/look/look.h"
#include "base/text.h"
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    TextList pipelines;
    const char *look;
} ChainParams;

typedef struct {
    const ImageEffect *const *effects;
    const char *tools;
    ChainParams params;
    Settings settings;
    ImageRun run;
} ChainTool;

static bool write_tools(const ChainTool *tool, Buffer *out, Error *error) {
    if (!buffer_printf(out, error, "Tools that bendkit -e 'TOOL OPTIONS | TOOL OPTIONS' can chain:\n"))
        return false;
    for (const ImageEffect *const *effect = tool->effects; *effect; effect++)
        if (!buffer_printf(out, error, "  %-17s %s\n", (*effect)->command.name, (*effect)->command.summary))
            return false;
    return buffer_printf(out, error, "\nEvery tool, each with its own --help:\n  %s\n", tool->tools);
}

static bool write_looks(Buffer *out, Error *error) {
    if (!buffer_printf(out, error,
                       "\nLooks, for bendkit --look NAME FILE; bendkit --compare look FILE draws them all:\n"))
        return false;
    for (const char *const *name = builtin_look_names(); *name; name++)
        if (!buffer_printf(out, error, "  %-17s %s\n", *name, builtin_look(*name)->summary))
            return false;
    return true;
}

static bool print_overview(const ChainTool *tool, Error *error) {
    Buffer text = {0};
    bool ok =
        write_tools(tool, &text, error) && write_looks(&text, error) && sink_save(NULL, text.data, text.size, error);
    buffer_free(&text);
    return ok;
}

static bool print_look(const ImageRun *run, Error *error) {
    Buffer text = {0};
    bool ok = look_write(run, &text, error) && sink_save(NULL, text.data, text.size, error);
    buffer_free(&text);
    return ok;
}

// The look's stages come first, and then those of each pipeline.
static bool load_stages(const void *context, ImageRun *run, Settings *shared, const char *look, Error *error) {
    const ChainTool *tool = context;
    if (look && !look_load(run, shared, tool->effects, look, error))
        return false;
    const Setting *pipelines = settings_find(&tool->settings, "effects");
    for (int i = 0; i < pipelines->text_count; i++)
        if (!chain_text_parse(run, tool->effects, pipelines->texts[i], error))
            return false;
    return true;
}

static bool compares_looks(const char *compare) {
    return compare && strncmp(compare, "look", strlen("look")) == 0 && strchr("=", compare[strlen("look")]);
}

static bool run_tool(ChainTool *tool, const Command *command, int argc, char **argv, Error *error) {
    ImageRun *run = &tool->run;
    Settings *settings = &tool->settings;
    if (!settings_begin(settings, command, &tool->params, error) ||
        !image_options_add(settings, &run->options, error) ||
        !arguments_read(settings, &run->common, argc, argv, error))
        return false;
    if (argc == 1)
        return print_overview(tool, error);
    const Setting *look = settings_find(settings, "look");
    if (!load_stages(tool, run, settings, look->text_count > 0 ? look->texts[0] : NULL, error))
        return false;
    for (int i = 0; i < run->stage_count; i++)
        if (!settings_finish(&run->stages[i].instance.settings, error))
            return false;
    if (setting_is_given(settings_find(settings, "print-config")) && run->stage_count > 0)
        return print_look(run, error);
    bool answered;
    if (!arguments_settle(settings, &run->common, &answered, error))
        return false;
    if (answered)
        return true;
    if (compares_looks(run->options.compare))
        return comparison_run(run, &(ChainChoice){builtin_look_names(), load_stages, tool}, error);
    if (run->stage_count == 0)
        return FAIL_USAGE(error, "give -e 'TOOL OPTIONS | TOOL OPTIONS' or --look NAME; bendkit alone lists both");
    if (run->options.compare)
        return comparison_run(run, NULL, error);
    return image_run_open(run, error) && image_outputs_make(run, error);
}

int chain_tool_main(const ImageEffect *const *effects, const char *tools, int argc, char **argv) {
    const Option options[] = {
        {"effects", OPTION_AT(ChainParams, pipelines), "CHAIN", "tools and their options, parted by |; repeatable",
         .letter = 'e', .unsaved = true},
        {"look", OPTION_AT(ChainParams, look), "NAME|FILE", "a stored chain: a file or one of",
         .choices = builtin_look_names(), .unsaved = true},
        {0},
    };
    const Command command = {"bendkit", "Run several tools, or a stored look, on pictures and video in one process.",
                             "bendkit --look home-video photo.jpg > tape.png", .options = options,
                             .params_size = sizeof(ChainParams)};
    ChainTool tool = {effects, tools, .run.settings = &tool.settings};
    Error error;
    bool ok = run_tool(&tool, &command, argc, argv, &error);
    ok = image_run_close(&tool.run, ok, &error);
    free(tool.run.stages);
    settings_free(&tool.settings);
    return report_exit(ok, &error);
}
