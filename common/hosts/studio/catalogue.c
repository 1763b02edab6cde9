#include "hosts/studio/catalogue.h"

#include "app/look/builtin.h"
#include "app/look/names.h"
#include "cli/help.h"
#include "effect/list.h"
#include "engine/group.h"
#include "param/formula/formula.h"

#include <float.h>
#include <string.h>

static json_t *describe_option(const Effect *effect, const Setting *setting) {
    const Option *option = setting->option;
    return json_pack("{ss ss si ss? ss? ss? sf sf ss so ss? sb sb sb sb sb}", "name", option->name, "type",
                     help_type_name(option), "count", option->type == OPTION_NUMBERS ? value_number_count(option) : 1,
                     "value", option->value, "help", option->help, "initial", option->initial, "min",
                     fmax(option->min, -DBL_MAX), "max", fmin(option->max, DBL_MAX), "unit", unit_name(option->unit),
                     "choices", studio_json_names(option->choices), "excludes", option->excludes, "sweeps",
                     value_can_sweep(option), "isFormula", option->holds_formula, "takesFile",
                     studio_takes_file(effect, option), "repeats", option->type == OPTION_TEXT_LIST, "isOwn",
                     setting->group == GROUP_EFFECT || strcmp(option->name, "operand") == 0);
}

static json_t *describe_options(const Effect *effect, const Settings *settings) {
    json_t *rows = json_array();
    for (int i = 0; i < settings->count; i++)
        if (studio_offers(settings->items[i].option))
            json_array_append_new(rows, describe_option(effect, &settings->items[i]));
    return rows;
}

// NULL for one whose module cannot be loaded.
static json_t *describe_tool(const Effect *effect) {
    Stage *stage = effect ? stage_new(effect, &(Error){0}) : NULL;
    if (!stage)
        return NULL;
    const Command *command = &effect->command;
    const Settings *settings = &stage->instance.settings;
    json_t *tool =
        json_pack("{ss ss? ss? sb sb so}", "name", command->name, "summary", command->summary, "main",
                  command->main_options, "isGenerator", effect->is_generator, "hasScript",
                  settings_find(settings, "print-script") != NULL, "options", describe_options(effect, settings));
    stage_free(stage);
    return tool;
}

static json_t *list_tools(void) {
    json_t *tools = json_array();
    for (const char *const *name = effect_names(); *name; name++)
        json_array_append_new(tools, describe_tool(effect_find(*name, &(Error){0})));
    return tools;
}

static json_t *list_looks(void) {
    json_t *looks = json_array();
    for (const char *const *name = look_names(); *name; name++) {
        const BuiltinLook *builtin = builtin_look(*name);
        json_array_append_new(looks,
                              json_pack("{ss ss}", "name", *name, "summary", builtin ? builtin->summary : "your own"));
    }
    return looks;
}

// Those that a slider can follow, of what a file can supply.
static json_t *list_signals(void) {
    const unsigned hearing = 1u << NEED_SOUND | 1u << NEED_BEATS;
    const unsigned supplied = hearing | 1u << NEED_TIME | 1u << NEED_COUNT | 1u << NEED_SUBJECT;
    json_t *signals = json_array();
    for (const SignalRow *signal = signal_table; signal->name; signal++) {
        bool needs_number = signal->argument == SIGNAL_TAKES_NUMBER && !signal->is_optional;
        if (signal->is_unbounded || signal->needs & ~supplied)
            continue;
        json_array_append_new(signals, json_pack("{ss ss? sb}", "name", signal->name, "argument",
                                                 needs_number ? signal->placeholder : NULL, "hears",
                                                 (signal->needs & hearing) != 0));
    }
    return signals;
}

bool studio_call_catalogue(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)studio, (void)request;
    PictureRun *run = studio_blank_run(&fault->error);
    if (!run)
        return false;
    json_t *catalogue =
        json_pack("{so so so so so}", "tools", list_tools(), "look", describe_tool(&group_effect), "shared",
                  describe_options(NULL, &run->settings), "looks", list_looks(), "signals", list_signals());
    return picture_run_end(run, studio_json_write(catalogue, &reply->body, &fault->error), &fault->error);
}

static bool keep_printed(void *context, const Buffer *text, Error *error) {
    const Services *services = context;
    return buffer_append((Buffer *)services->reader.context, text->data, text->size, error);
}

static bool print_script(const json_t *stage, Buffer *text, StudioFault *fault) {
    Error *error = &fault->error;
    Buffer line = {0};
    StudioRun *run = NULL;
    if (studio_stage_write(stage, 0, (StudioWording){FILES_BY_PATH, 1}, &line, error) &&
        buffer_printf(&line, error, " --print-script"))
        run = studio_run_load_text((const char *)line.data, (const char *const[]){NULL}, fault);
    Services services = {.reader.context = text};
    if (run) {
        run->run->chain.context.services = services_for_effects(&services);
        run->run->chain.context.services.print = keep_printed;
    }
    bool ok = run && buffer_append(text, "", 0, error) && chain_open(&run->run->chain, error);
    studio_run_release(run);
    buffer_free(&line);
    return ok;
}

bool studio_call_script(Studio *studio, json_t *request, StudioReply *reply, StudioFault *fault) {
    (void)studio;
    Buffer text = {0};
    Formula *formula = NULL;
    if (print_script(json_object_get(request, "stage"), &text, fault))
        formula = formula_compile((const char *)text.data, FORMULA_SCRIPT, &fault->error);
    json_t *script = formula ? json_pack("{so s[]}", "text", studio_json_text((char *)text.data), "knobs") : NULL;
    for (int i = 0; formula && i < formula->knob_count; i++) {
        const FormulaKnob *knob = &formula->knobs[i];
        json_array_append_new(json_object_get(script, "knobs"),
                              json_pack("{ss sf sf sf}", "name", knob->name, "initial", knob->initial, "min", knob->min,
                                        "max", knob->max));
    }
    bool ok = formula && studio_json_write(script, &reply->body, &fault->error);
    formula_free(formula);
    buffer_free(&text);
    return ok;
}
