#include "cli/arguments.h"

#include "base/cpu.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/pool.h"
#include "cli/command_line.h"
#include "cli/completion.h"
#include "cli/config.h"
#include "cli/help.h"
#include "cli/report.h"
#include "io/sink.h"
#include "io/text_file.h"

#define AT(field) OPTION_AT(CommonOptions, field)
static const Option common_options[] = {
    {"output", AT(output), "FILE", "write to FILE instead of standard output", .letter = 'o', .unsaved = true,
     .excludes = "out-dir"},
    {"out-dir", AT(out_dir), "DIR", "write one file for each input into DIR", .letter = 'd', .unsaved = true},
    {"recursive", AT(recursive), NULL, "with -d, descend into folders", .letter = 'r', .unsaved = true},
    {"update", AT(update), NULL, "with -d, skip outputs newer than all their inputs", .letter = 'u', .unsaved = true},
    {"seed", AT(seed), "N|random", "seed for all that is random", .initial = "1", .letter = 's'},
    {"jobs", AT(jobs), "N", "threads (default: one for each processor)", .min = 1, .max = POOL_MAX_THREADS,
     .letter = 'j', .fixed = true, .unsaved = true, .unit = UNIT_COUNT},
    {"verbose", AT(verbose), NULL, "say what is being done", .letter = 'v', .unsaved = true},
    {"config", AT(config), "FILE", "read 'option = value' lines", .unsaved = true},
    {"encoding", AT(encoding), "NAME", "of text files that are not UTF-8"},
    {"print-config", AT(print_config), NULL, "write the options as a config file", .unsaved = true},
    {"completion", AT(completion), "SHELL", "write a completion script", .choices = completion_shells, .unsaved = true},
    {"list-options", AT(list_options), NULL, "write the option table as TSV", .unsaved = true},
    {"help", AT(help), NULL, "show this help", .letter = 'h', .unsaved = true},
    {"version", AT(version), NULL, "show the version", .letter = 'V', .unsaved = true},
    {0},
};

// Leaves `text` empty if no option asks for an answer.
static bool write_answer(const Settings *settings, const CommonOptions *common, Buffer *text, Error *error) {
    if (common->help)
        return help_write(settings, text, error);
    if (common->version)
        return buffer_printf(text, error, "%s (bendkit) %s\n", settings->command->name, BENDKIT_VERSION);
    if (common->list_options)
        return help_write_table(settings, text, error);
    if (common->completion != OPTION_UNSET)
        return completion_write(settings, (CompletionShell)common->completion, text, error);
    if (common->print_config)
        return config_write(settings, text, error);
    return true;
}

static bool print_answer(const Settings *settings, const CommonOptions *common, bool *answered, Error *error) {
    Buffer text = {0};
    bool ok = write_answer(settings, common, &text, error);
    *answered = text.size > 0;
    if (ok && *answered)
        ok = sink_save(NULL, text.data, text.size, error);
    buffer_free(&text);
    return ok;
}

static bool check_common(const CommonOptions *common, Error *error) {
    if ((common->recursive || common->update) && !common->out_dir)
        return FAIL_USAGE(error, "--%s needs -d DIR", common->recursive ? "recursive" : "update");
    if ((common->output && !*common->output) || (common->out_dir && !*common->out_dir))
        return FAIL_USAGE(error, "--%s takes a name, not ''", common->output ? "output" : "out-dir");
    if (cpu_unknown_cap)
        return FAIL_USAGE(error, "BENDKIT_CPU takes one of baseline, avx2, avx512, not '%.80s'", cpu_unknown_cap);
    return true;
}

bool arguments_add_common(Settings *settings, CommonOptions *common, Error *error) {
    return settings_add(settings, common_options, GROUP_COMMON, common, error);
}

static bool take_encoding(const Settings *settings, Error *error) {
    const Setting *encoding = settings_find(settings, "encoding");
    if (encoding->text_count == 0 || text_file_set_encoding(encoding->texts[0]))
        return true;
    return FAIL_USAGE(error, "--encoding takes a name from 'iconv -l', such as cp1252 or utf-16, not '%.80s'",
                      encoding->texts[0]);
}

bool arguments_read(Settings *settings, int argc, char **argv, Error *error) {
    report_begin(settings->command->name);
    if (!command_line_read(settings, argc, argv, error))
        return false;
    if (!take_encoding(settings, error))
        return false;
    const Setting *config = settings_find(settings, "config");
    return config->text_count == 0 || config_read(settings, config->texts[0], error);
}

bool arguments_settle(Settings *settings, CommonOptions *common, bool *answered, Error *error) {
    if (!take_encoding(settings, error))
        return false;
    if (!settings_finish(settings, error))
        return false;
    log_handler.is_verbose = common->verbose;
    pool_set_threads(common->jobs == OPTION_UNSET ? 0 : common->jobs);
    memory_keep_freed();
    if (!print_answer(settings, common, answered, error))
        return false;
    return *answered || check_common(common, error);
}

bool arguments_parse(Settings *settings, CommonOptions *common, int argc, char **argv, bool *answered, Error *error) {
    return arguments_read(settings, argc, argv, error) && arguments_settle(settings, common, answered, error);
}
