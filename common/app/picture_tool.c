#include "app/picture_tool.h"

#include "app/compare/comparison.h"
#include "app/picture_outputs.h"
#include "cli/report.h"

static bool load_own_stage(const void *effect, PictureRun *run, const char *except, Error *error) {
    return picture_run_add_own_stage(run, effect, except, error);
}

static bool load_again(PictureRun *run, const Effect *effect, Error *error) {
    run->chain.context.whole_command = &run->settings;
    return settings_finish(&run->settings, error) && picture_run_add_own_stage(run, effect, NULL, error);
}

static bool run_tool(PictureRun *run, const Effect *effect, int argc, char **argv, Error *error) {
    bool answered;
    run->load_again = load_again;
    source_begin_listing();
    if (!arguments_parse(&run->settings, &run->common, argc, argv, &answered, error))
        return false;
    if (answered)
        return true;
    if (!picture_run_add_own_stage(run, effect, NULL, error))
        return false;
    if (run->options.compare)
        return comparison_run(run, &(ChainLoader){load_own_stage, effect}, error);
    run->chain.context.whole_command = &run->settings;
    return picture_run_open(run, error) && picture_outputs_make(run, error);
}

int picture_tool_main(const Effect *effect, int argc, char **argv) {
    Error error;
    PictureRun *run = picture_run_new(&effect->command, &error);
    bool ok = run && run_tool(run, effect, argc, argv, &error);
    return report_exit(picture_run_end(run, ok, &error), &error);
}
