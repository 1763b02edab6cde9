#include "app/image_tool.h"

#include "app/compare/comparison.h"
#include "app/image_outputs.h"
#include "cli/report.h"

static bool run_tool(ImageRun *run, int argc, char **argv, Error *error) {
    Stage *stage = &run->stages[0];
    Settings *settings = &stage->instance.settings;
    bool answered;
    if (!instance_begin(&stage->instance, &stage->effect->command, error) ||
        !image_options_add(settings, &run->options, error) ||
        !arguments_parse(settings, &run->common, argc, argv, &answered, error))
        return false;
    if (answered)
        return true;
    if (run->options.compare)
        return comparison_run(run, NULL, error);
    return image_run_open(run, error) && image_outputs_make(run, error);
}

int image_tool_main(const ImageEffect *effect, int argc, char **argv) {
    Stage stage = {.effect = effect};
    ImageRun run = {.stages = &stage, .stage_count = 1, .settings = &stage.instance.settings};
    Error error;
    bool ok = run_tool(&run, argc, argv, &error);
    return report_exit(image_run_close(&run, ok, &error), &error);
}
