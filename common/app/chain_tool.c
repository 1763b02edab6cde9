#include "app/chain_tool.h"

#include "app/chain_text.h"
#include "app/compare/comparison.h"
#include "app/look/builtin.h"
#include "app/look/look.h"
#include "app/picture_outputs.h"
#include "cli/report.h"
#include "effect/list.h"

#include <string.h>

typedef struct {
    TextList pipelines;
    const char *look;
    bool trust;
} ChainParams;

// One whose module cannot be loaded is left out.
static bool write_tools(const char *tools, Buffer *out, Error *error) {
    if (!buffer_printf(out, error, "Tools that bendkit -e 'TOOL OPTIONS | TOOL OPTIONS' can chain:\n"))
        return false;
    for (const char *const *name = effect_names(); *name; name++) {
        const Effect *effect = effect_find(*name, error);
        if (effect && !buffer_printf(out, error, "  %-17s %s\n", *name, effect->command.summary))
            return false;
    }
    return buffer_printf(out, error, "\nEvery tool, each with its own --help:\n  %s\n", tools);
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

static bool print_overview(const char *tools, Error *error) {
    Buffer text = {0};
    bool ok =
        write_tools(tools, &text, error) && write_looks(&text, error) && sink_save(NULL, text.data, text.size, error);
    buffer_free(&text);
    return ok;
}

static bool print_look(const PictureRun *run, Error *error) {
    Buffer text = {0};
    bool ok = look_write(&run->chain, &run->settings, &text, error) && sink_save(NULL, text.data, text.size, error);
    buffer_free(&text);
    return ok;
}

// The look's stages come first, and then those of each pipeline.
static bool load_stages(PictureRun *run, Error *error) {
    const Setting *look = settings_find(&run->settings, "look");
    if (look->text_count > 0 && !look_load(&run->chain, &run->settings, look->texts[0], error))
        return false;
    run->chain.context.crops_on_subject = look->text_count > 0;
    const Setting *pipelines = settings_find(&run->settings, "effects");
    for (int i = 0; i < pipelines->text_count; i++)
        if (!chain_text_parse(&run->chain, &run->settings, pipelines->texts[i], error))
            return false;
    return true;
}

static bool compares_looks(const char *compare) {
    return compare && strncmp(compare, "look", strlen("look")) == 0 && strchr("=", compare[strlen("look")]);
}

// Stages are copied and not read again, since a look may have come from a pipe, and a seed may have been drawn.
static bool load_variant(const void *context, PictureRun *run, const char *except, Error *error) {
    const PictureRun *original = context;
    bool has_own_look = compares_looks(original->options.compare);
    if (has_own_look && !load_stages(run, error))
        return false;
    for (int i = 0; !has_own_look && i < original->chain.stage_count; i++) {
        const Stage *from = original->chain.stages[i];
        Stage *stage = chain_add(&run->chain, from->effect, error);
        if (!stage || !settings_copy_typed(&stage->instance.settings, &from->instance.settings, NULL, error))
            return false;
    }
    return picture_run_share_options(run, except, error);
}

static bool run_tool(PictureRun *run, const char *tools, int argc, char **argv, Error *error) {
    Settings *settings = &run->settings;
    if (!arguments_read(settings, argc, argv, error))
        return false;
    if (argc == 1)
        return print_overview(tools, error);
    if (!load_stages(run, error))
        return false;
    if (setting_is_given(settings_find(settings, "print-config")) && run->chain.stage_count > 0)
        return print_look(run, error);
    bool answered;
    if (!arguments_settle(settings, &run->common, &answered, error))
        return false;
    if (answered)
        return true;
    if (run->chain.stage_count == 0 && !compares_looks(run->options.compare))
        return FAIL_USAGE(error, "give -e 'TOOL OPTIONS | TOOL OPTIONS' or --look NAME; bendkit alone lists both");
    if (run->options.compare)
        return comparison_run(run, &(ChainLoader){load_variant, run}, error);
    return picture_run_share_options(run, NULL, error) && picture_run_open(run, error) &&
           picture_outputs_make(run, error);
}

int chain_tool_main(const char *tools, int argc, char **argv) {
    const Option options[] = {
        {"effects", OPTION_AT(ChainParams, pipelines), "CHAIN", "tools and their options, parted by |; repeatable",
         .letter = 'e', .unsaved = true},
        {"look", OPTION_AT(ChainParams, look), "NAME|FILE", "a stored chain: a file or one of",
         .choices = builtin_look_names(), .unsaved = true},
        {"trust", OPTION_AT(ChainParams, trust), NULL, "let a look name any file, keep metadata and raise limits",
         .unsaved = true},
        {0},
    };
    const Command command = {"bendkit", "Run several tools, or a stored look, on pictures and video in one process.",
                             "bendkit --look home-video photo.jpg > tape.png", .options = options,
                             .params_size = sizeof(ChainParams)};
    Error error;
    PictureRun *run = picture_run_new(&command, &error);
    bool ok = run && run_tool(run, tools, argc, argv, &error);
    return report_exit(picture_run_end(run, ok, &error), &error);
}
