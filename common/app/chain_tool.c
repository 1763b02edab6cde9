#include "app/chain_tool.h"

#include "app/chain_text.h"
#include "app/compare/comparison.h"
#include "app/look/bend.h"
#include "app/look/builtin.h"
#include "app/look/look.h"
#include "app/look/names.h"
#include "app/picture_outputs.h"
#include "base/text.h"
#include "cli/report.h"
#include "effect/list.h"

#include <string.h>

typedef struct {
    TextList pipelines;
    TextList looks, changes;
    double strength;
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
    for (const char *const *name = look_names(); *name; name++)
        if (!buffer_printf(out, error, "  %-17s %s\n", *name,
                           builtin_look(*name) ? builtin_look(*name)->summary : "your own"))
            return false;
    return buffer_printf(out, error, "  %-17s %s\n", "random", "one that --seed invents");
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
    if (!bend_load_looks(&run->chain, &run->settings, error))
        return false;
    const Setting *pipelines = settings_find(&run->settings, "effects");
    for (int i = 0; i < pipelines->text_count; i++)
        if (!chain_text_parse(&run->chain, &run->settings, pipelines->texts[i], error))
            return false;
    return true;
}

static bool compares(const char *compare, const char *option) {
    return compare && strncmp(compare, option, strlen(option)) == 0 && strchr("=", compare[strlen(option)]);
}

static bool is_shaped_by_value(const PictureRun *run) {
    const ChainParams *params = run->params;
    bool is_random = false;
    for (int i = 0; i < params->looks.count; i++)
        is_random |= text_same_name(params->looks.items[i], "random");
    const char *compare = run->options.compare;
    return compares(compare, "look") || (is_random && compares(compare, "seed")) ||
           (params->looks.count > 0 && compares(compare, "strength"));
}

// Stages are copied and not read again, since a look may have come from a pipe, and a seed may have been drawn.
static bool load_variant(const void *context, PictureRun *run, const char *except, Error *error) {
    const PictureRun *original = context;
    bool has_own_look = is_shaped_by_value(original);
    if (has_own_look && !load_stages(run, error))
        return false;
    for (int i = 0; !has_own_look && i < original->chain.stage_count; i++) {
        const Stage *from = original->chain.stages[i];
        Stage *stage = chain_add(&run->chain, from->effect, error);
        if (!stage || !settings_copy_typed(&stage->instance.settings, &from->instance.settings, NULL, error))
            return false;
    }
    run->chain.context.has_look |= original->chain.context.has_look;
    run->chain.context.crops_on_subject |= original->chain.context.crops_on_subject;
    return picture_run_share_options(run, except, error);
}

static bool load_again(PictureRun *run, const Effect *first, Error *error) {
    (void)first;
    return load_stages(run, error) && settings_finish(&run->settings, error) &&
           picture_run_share_options(run, NULL, error);
}

static bool run_tool(PictureRun *run, const char *tools, int argc, char **argv, Error *error) {
    Settings *settings = &run->settings;
    run->load_again = load_again;
    source_begin_listing();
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
    if (run->chain.stage_count == 0 && !compares(run->options.compare, "look"))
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
        {"look", OPTION_AT(ChainParams, looks), "NAME|FILE", "a stored chain, repeatable: a file, random or one of",
         .choices = look_names(), .unsaved = true},
        {"strength", OPTION_AT(ChainParams, strength), "FACTOR", "turn the look up or down; 0 is the input",
         .initial = "1", .max = 2, .unsaved = true, .unit = UNIT_FACTOR},
        {"set", OPTION_AT(ChainParams, changes), "TOOL.OPTION=VALUE",
         "change the look's stages of that tool; repeatable", .unsaved = true},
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
