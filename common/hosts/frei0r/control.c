#include "hosts/frei0r/control.h"

#include "base/maths.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// ffmpeg parts a plug-in's parameters with |, so a chain of several stages arrives as several.
enum { CHAIN_PARTS = 8 };

static const double WIDEST_EVEN_RANGE = 16, HALF_TURN = 180, ROUNDING = 0.0006;

// Where the slider rests of an option that the effect decides. Nobody types these.
static const double UNDECIDED = 0.499, UNDECIDED_SPAN[PLUGIN_MOST_PARTS] = {0.249, 0.801};

typedef enum { SCALE_EVEN, SCALE_BY_RATIO, SCALE_BY_RATIO_FROM_ZERO } ScaleKind;

typedef struct {
    ScaleKind kind;
    double low, high;
} Scale;

static bool has_unit(const BendkitOption *option, const char *unit) {
    return option->unit && strcmp(option->unit, unit) == 0;
}

// A share is its slider's own position. A wide range would leave its useful part in the first hundredth of an even one.
static Scale scale_of(const BendkitOption *option) {
    if (has_unit(option, "degrees"))
        return (Scale){SCALE_EVEN, fmax(option->min, -HALF_TURN), fmin(option->max, HALF_TURN)};
    if (option->min >= 0 && option->max <= 1)
        return (Scale){SCALE_EVEN, 0, 1};
    if (option->min < 0 && option->count > 1)
        return (Scale){SCALE_EVEN, fmax(option->min, -2), fmin(option->max, 2)};
    if (option->min < 0 || option->max - option->min <= WIDEST_EVEN_RANGE || has_unit(option, "percent"))
        return (Scale){SCALE_EVEN, option->min, option->max};
    return (Scale){option->min > 0 ? SCALE_BY_RATIO : SCALE_BY_RATIO_FROM_ZERO, option->min, option->max};
}

static double value_at(Scale scale, double position) {
    if (scale.kind == SCALE_EVEN)
        return lerp(scale.low, scale.high, position);
    return scale.kind == SCALE_BY_RATIO ? scale.low * pow(scale.high / scale.low, position)
                                        : pow(scale.high + 1, position) - 1;
}

static double position_of(Scale scale, double value) {
    if (scale.kind == SCALE_EVEN)
        return (value - scale.low) / (scale.high - scale.low);
    return scale.kind == SCALE_BY_RATIO ? log(value / scale.low) / log(scale.high / scale.low)
                                        : log1p(value) / log1p(scale.high);
}

static double initial_position(const BendkitOption *option, int part) {
    if (!option->value)
        return option->count > 1 && option->max <= 1 ? UNDECIDED_SPAN[part] : UNDECIDED;
    const char *comma = strchr(option->value, ',');
    return clamp(position_of(scale_of(option), strtod(part > 0 && comma ? comma + 1 : option->value, NULL)), 0, 1);
}

static PluginControl slider(const BendkitOption *option, int part) {
    PluginControl control = {.type = F0R_PARAM_DOUBLE, *option, part, initial_position(option, part)};
    Scale scale = scale_of(option);
    snprintf(control.name, sizeof control.name, "%s%s", option->name, option->count == 1 ? "" : part ? "-2" : "-1");
    snprintf(control.explanation, sizeof control.explanation, "%s; from %g through %.3g to %g", option->help, scale.low,
             value_at(scale, 0.5), scale.high);
    return control;
}

static PluginControl other_control(const BendkitOption *option) {
    PluginControl control = {.type = strcmp(option->type, "flag") == 0 ? F0R_PARAM_BOOL : F0R_PARAM_STRING, *option};
    snprintf(control.name, sizeof control.name, "%s", option->name);
    size_t room = sizeof control.explanation;
    size_t length = (size_t)snprintf(control.explanation, room, "%s", option->help);
    for (const char *const *choice = option->choices; choice && *choice && length < room; choice++)
        length += (size_t)snprintf(control.explanation + length, room - length, "%s%s",
                                   choice == option->choices ? ": " : ", ", *choice);
    return control;
}

static int list_chain_controls(PluginControl *controls) {
    controls[0] = (PluginControl){"chain", "a look's name, or tools and their options as bendkit -e takes them",
                                  F0R_PARAM_STRING, .initial_text = "home-video"};
    for (int i = 1; i < CHAIN_PARTS; i++) {
        controls[i] = (PluginControl){"", "further stages", F0R_PARAM_STRING};
        snprintf(controls[i].name, sizeof controls[i].name, "then-%d", i);
    }
    return CHAIN_PARTS;
}

static int list_tool_controls(const char *tool, PluginControl *controls) {
    int count = 0;
    BendkitOption option;
    for (int i = 0; count + PLUGIN_MOST_PARTS < PLUGIN_MOST_CONTROLS && bendkit_tool_option(tool, i, &option) == 0;
         i++) {
        if (option.count == 0 || option.count > PLUGIN_MOST_PARTS)
            controls[count++] = other_control(&option);
        for (int part = 0; option.count <= PLUGIN_MOST_PARTS && part < option.count; part++)
            controls[count++] = slider(&option, part);
    }
    controls[count++] = (PluginControl){"options", "any others, as on the tool's command line", F0R_PARAM_STRING};
    return count;
}

// An editor's locale may write a comma in its numbers.
static locale_t use_plain_numbers(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void use_locale_again(locale_t host_locale) {
    locale_t plain = uselocale(host_locale);
    if (plain != host_locale)
        freelocale(plain);
}

int plugin_controls_list(const char *tool, PluginControl controls[PLUGIN_MOST_CONTROLS]) {
    locale_t host_locale = use_plain_numbers();
    int count = *tool ? list_tool_controls(tool, controls) : list_chain_controls(controls);
    use_locale_again(host_locale);
    return count;
}

bool plugin_control_is_moved(const PluginControl *control, double position) {
    return fabs(position - control->initial) > ROUNDING;
}

void plugin_control_value(const PluginControl *control, const double *positions, char text[PLUGIN_NUMBERS_SIZE]) {
    const BendkitOption *option = &control->option;
    if (control->type == F0R_PARAM_BOOL) {
        snprintf(text, PLUGIN_NUMBERS_SIZE, "%s", positions[0] >= 0.5 ? "yes" : "no");
        return;
    }
    locale_t host_locale = use_plain_numbers();
    int length = 0;
    for (int part = 0; part < option->count; part++) {
        double value = clamp(value_at(scale_of(option), clamp(positions[part], 0, 1)), option->min, option->max);
        length += snprintf(text + length, (size_t)(PLUGIN_NUMBERS_SIZE - length), "%s%.15g", part ? "," : "",
                           strcmp(option->type, "int") == 0 ? round(value) : value);
    }
    use_locale_again(host_locale);
}
