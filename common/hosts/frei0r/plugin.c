// frei0r's calls, over libbendkit.
#include "hosts/frei0r/control.h"

#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REMEMBERED_MESSAGES = 16, NAME_SIZE = 96 };

static const double LATEST_SECONDS = 1e6;

extern const char plugin_tool[]; // see build.mk

static PluginControl controls[PLUGIN_MOST_CONTROLS];
static int control_count;

typedef struct {
    int width, height;
    double positions[PLUGIN_MOST_CONTROLS];
    char *texts[PLUGIN_MOST_CONTROLS]; // NULL until the host sets one
    bool is_moved[PLUGIN_MOST_CONTROLS];
    bool is_changed[PLUGIN_MOST_CONTROLS]; // since the chain was told
    bool is_current;                       // the chain has been opened, or has failed to be, with the present texts
    BendkitChain *chain;                   // NULL while pictures pass through
    double last_time;
    bool counts_seconds;
} Plugin;

// melt has an instance for each thread, and all of them meet the same fault in every frame.
static void say_once(const BendkitError *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static BendkitError said[REMEMBERED_MESSAGES];
    static unsigned count;
    BendkitError fault = *error;
    int frame_prefix = 0;
    sscanf(error->message, "frame %*[0-9]: %n", &frame_prefix); // NOLINT(cert-err34-c)
    snprintf(fault.message, sizeof fault.message, "%s", error->message + frame_prefix);
    for (char *at = fault.message; *at; at++)
        *at = (unsigned char)*at < ' ' ? '?' : *at;
    pthread_mutex_lock(&lock);
    bool is_new = true;
    for (int i = 0; i < REMEMBERED_MESSAGES; i++)
        is_new &= strcmp(said[i].message, fault.message) != 0;
    if (is_new) {
        said[count++ % REMEMBERED_MESSAGES] = fault;
        fprintf(stderr, "bendkit: %s; the picture is left as it is\n", fault.message);
    }
    pthread_mutex_unlock(&lock);
}

static void list_controls(void) {
    control_count = plugin_controls_list(plugin_tool, controls);
}

// Some hosts ask what a plug-in is before they call this.
int f0r_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, list_controls);
    return 1;
}

void f0r_deinit(void) {}

void f0r_get_plugin_info(f0r_plugin_info_t *info) {
    static char name[NAME_SIZE];
    if (!*name)
        snprintf(name, sizeof name, "bendkit%s%s", *plugin_tool ? " " : "", plugin_tool);
    f0r_init();
    const char *summary = bendkit_tool_summary(plugin_tool);
    *info = (f0r_plugin_info_t){.name = name,
                                .author = "bendkit",
                                .plugin_type = F0R_PLUGIN_TYPE_FILTER,
                                .color_model = F0R_COLOR_MODEL_RGBA8888,
                                .frei0r_version = FREI0R_MAJOR_VERSION,
                                .major_version = 1,
                                .num_params = control_count,
                                .explanation = summary ? summary : "Run a look, or any chain of bendkit's tools."};
}

void f0r_get_param_info(f0r_param_info_t *info, int index) {
    f0r_init();
    if (index >= 0 && index < control_count)
        *info = (f0r_param_info_t){controls[index].name, controls[index].type, controls[index].explanation};
}

f0r_instance_t f0r_construct(unsigned int width, unsigned int height) {
    f0r_init();
    Plugin *plugin = calloc(1, sizeof *plugin);
    if (!plugin)
        return NULL;
    *plugin = (Plugin){(int)width, (int)height, .last_time = NAN};
    for (int i = 0; i < control_count; i++)
        plugin->positions[i] = controls[i].initial;
    return plugin;
}

void f0r_destruct(f0r_instance_t instance) {
    Plugin *plugin = instance;
    if (!plugin)
        return;
    bendkit_close(plugin->chain);
    for (int i = 0; i < control_count; i++)
        free(plugin->texts[i]);
    free(plugin);
}

static const char *text_of(const Plugin *plugin, int index) {
    const char *text = plugin->texts[index] ? plugin->texts[index] : controls[index].initial_text;
    return text ? text : "";
}

static void set_text(Plugin *plugin, int index, const char *text) {
    char *copy = text && strcmp(text, text_of(plugin, index)) != 0 ? strdup(text) : NULL;
    if (!copy)
        return;
    free(plugin->texts[index]);
    plugin->texts[index] = copy;
    plugin->is_current = false;
}

// A slider that has never been moved leaves its option to the preset.
static void set_position(Plugin *plugin, int index, double position) {
    if (!isfinite(position) || position == plugin->positions[index])
        return;
    int first = index - controls[index].part;
    plugin->positions[index] = position;
    plugin->is_moved[first] |= plugin_control_is_moved(&controls[index], position);
    plugin->is_changed[first] = plugin->is_moved[first];
}

void f0r_set_param_value(f0r_instance_t instance, f0r_param_t param, int index) {
    if (index < 0 || index >= control_count)
        return;
    if (controls[index].type == F0R_PARAM_STRING)
        set_text(instance, index, *(f0r_param_string *)param);
    else
        set_position(instance, index, *(double *)param);
}

void f0r_get_param_value(f0r_instance_t instance, f0r_param_t param, int index) {
    if (index < 0 || index >= control_count)
        return;
    if (controls[index].type == F0R_PARAM_STRING)
        *(const char **)param = text_of(instance, index);
    else
        *(double *)param = ((const Plugin *)instance)->positions[index];
}

// What is typed into a control stays one word, whatever it holds.
static void write_option(FILE *out, const char *name, const char *value) {
    fprintf(out, " --%s=", name);
    for (; *value; value++)
        fprintf(out, *value == '\n' ? "'%c'" : "\\%c", *value);
}

static void write_control(const Plugin *plugin, int index, FILE *out) {
    const PluginControl *control = &controls[index];
    const char *text = text_of(plugin, index);
    if (plugin->is_moved[index]) {
        char value[PLUGIN_NUMBERS_SIZE];
        plugin_control_value(control, &plugin->positions[index], value);
        write_option(out, control->option.name, value);
    } else if (*text && control->option.name) {
        write_option(out, control->option.name, text);
    } else if (text[strspn(text, " \t\r\n")]) {
        fprintf(out, " %s %s", *plugin_tool || ftell(out) == 0 ? "" : "|", text);
    }
}

static void open_chain(Plugin *plugin) {
    char *stages = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&stages, &length);
    if (!out)
        return;
    fputs(plugin_tool, out);
    for (int i = 0; i < control_count; i++)
        write_control(plugin, i, out);
    bool is_written = fclose(out) == 0;
    BendkitError error;
    bendkit_close(plugin->chain);
    plugin->chain = is_written && length > 0 ? bendkit_open(stages, NULL, &error) : NULL;
    if (!plugin->chain && is_written && length > 0)
        say_once(&error);
    free(stages);
    plugin->is_current = true;
}

static bool move_option(const Plugin *plugin, int index) {
    char name[NAME_SIZE], value[PLUGIN_NUMBERS_SIZE];
    snprintf(name, sizeof name, "1.%s", controls[index].option.name);
    plugin_control_value(&controls[index], &plugin->positions[index], value);
    return plugin->chain && bendkit_set(plugin->chain, name, value, NULL) == 0;
}

// A value that is refused is tried once more with all the others, which may have moved to suit it.
static void update_chain(Plugin *plugin) {
    for (int i = 0; i < control_count; i++) {
        if (plugin->is_current && plugin->is_changed[i])
            plugin->is_current = move_option(plugin, i);
        plugin->is_changed[i] = false;
    }
    if (!plugin->is_current)
        open_chain(plugin);
}

static bool is_ffmpeg(const void *caller) {
    Dl_info host;
    if (!dladdr(caller, &host) || !host.dli_fname)
        return false;
    const char *slash = strrchr(host.dli_fname, '/'), *name = slash ? slash + 1 : host.dli_fname;
    return strstr(name, "avfilter") || strstr(name, "ffmpeg") || strstr(name, "ffplay");
}

// frei0r counts in seconds, and ffmpeg in milliseconds; if a step between its frames is less than 1, this version has
// come round. Returns -1, for the frame after the last, if the time makes no sense.
static double seconds_of(Plugin *plugin, double time, const void *caller) {
    if (isnan(plugin->last_time))
        plugin->counts_seconds = !is_ffmpeg(caller);
    plugin->counts_seconds |= time > plugin->last_time && time < plugin->last_time + 1;
    plugin->last_time = isfinite(time) ? time : 0;
    double seconds = plugin->counts_seconds ? time : time / 1000;
    return seconds >= 0 && seconds <= LATEST_SECONDS ? seconds : -1;
}

static void update(Plugin *plugin, double seconds, const uint32_t *inframe, uint32_t *outframe) {
    BendkitFrame in = {(unsigned char *)inframe, plugin->width, plugin->height, 4}, out = in;
    BendkitError error;
    out.pixels = (unsigned char *)outframe;
    update_chain(plugin);
    if (plugin->chain && bendkit_render(plugin->chain, &in, seconds, &out, &error) == 0)
        return;
    if (plugin->chain)
        say_once(&error);
    memmove(outframe, inframe, (size_t)in.width * (size_t)in.height * sizeof *inframe);
}

void f0r_update(f0r_instance_t instance, double time, const uint32_t *inframe, uint32_t *outframe) {
    update(instance, seconds_of(instance, time, __builtin_return_address(0)), inframe, outframe);
}
